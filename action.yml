name: ref-check
description: Check the links from code to design documents, and write the findings as SARIF.

inputs:
  paths:
    description: Files and folders to check, one to a line.
    default: .
  base:
    description: Report only what is new since the merge base with this branch or commit. A shallow clone is deepened.
    default: ""
  fail-on:
    description: The lowest severity that fails the step. One of broken, warning and hint.
    default: broken
  sarif-file:
    description: Where to write the report.
    default: ref-check.sarif

runs:
  using: composite
  steps:
    - name: Build ref-check
      shell: bash
      env:
        # The runner's Go fetches the version that ref-check needs, and later steps keep theirs.
        GOTOOLCHAIN: auto
        GOWORK: "off"
        GOFLAGS: -buildvcs=false
        GOOS: ""
        GOARCH: ""
      run: go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/ref-check/" ./cmd/ref-check

    - name: Check references
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh" "$RUNNER_TEMP/ref-check/ref-check"
