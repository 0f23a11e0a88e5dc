name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  # Even reading a draft release takes this.
  contents: write

jobs:
  draft:
    # Only macOS can build for macOS, and zig builds the rest from there.
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: "1.27"
          check-latest: true
          cache: false
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
          use-cache: false
      - uses: goreleaser/goreleaser-action@v7
        with:
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ github.token }}

  try:
    needs: draft
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, archive: linux_amd64.tar.gz, unpack: tar -xzf }
          - { runner: ubuntu-24.04-arm, archive: linux_arm64.tar.gz, unpack: tar -xzf }
          - { runner: macos-15-intel, archive: darwin_amd64.tar.gz, unpack: tar -xzf }
          - { runner: macos-latest, archive: darwin_arm64.tar.gz, unpack: tar -xzf }
          - { runner: windows-latest, archive: windows_amd64.zip, unpack: unzip -q }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check the demo with the archive's program
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir dist
          cd dist
          gh release download "$GITHUB_REF_NAME" --pattern '*_${{ matrix.archive }}' --output archive
          ${{ matrix.unpack }} archive
          test "$(./ref-check --version)" = "ref-check $GITHUB_REF_NAME"
          status=0
          ./ref-check ../testdata/demo >report || status=$?
          test "$status" = 1
          # Only a build with the grammars can name a TypeScript function.
          grep 'function trapFocus' report

  publish:
    needs: try
    runs-on: ubuntu-latest
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
