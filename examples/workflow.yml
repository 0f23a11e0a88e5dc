# Copy this to .github/workflows/ref-check.yml.
name: References

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  ref-check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: refcheck/ref-check@main
        with:
          # Empty on a push, which is checked in full.
          base: ${{ github.event.pull_request.base.sha }}
      - if: ${{ !cancelled() && hashFiles('ref-check.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ref-check.sarif
