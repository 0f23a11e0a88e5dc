# Copy this to .github/workflows/ref-check.yml.
name: References

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ref-check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: refcheck/ref-check@main
        with:
          # Empty on a push, which is checked in full.
          base: ${{ github.base_ref }}
