# Copy this to .github/workflows/ref-check.yml. A private repository needs a licence for code scanning.
name: References

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write
  # Only a private repository needs this.
  actions: read

jobs:
  ref-check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: refcheck/ref-check@main
        with:
          # Empty on a push, which is checked in full.
          base: ${{ github.base_ref }}
          # Code scanning makes its own.
          annotations: false
      - if: ${{ !cancelled() && hashFiles('ref-check.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ref-check.sarif
