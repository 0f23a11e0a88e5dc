# For golangci-lint with our own plugin linked in: go -C tools/custom-gcl install && custom-gcl run
version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - refcheck
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    custom:
      refcheck:
        type: module
        settings:
          min-severity: hint
    exhaustive:
      default-signifies-exhaustive: true
    misspell:
      ignore-rules: [superceded, proces] # both are typos that the code must know
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/refcheck/ref-check]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
