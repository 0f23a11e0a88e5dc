name: ref-check
description: Check the links from code to design documents, and annotate the lines whose links are broken.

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
  working-directory:
    description: The folder that paths start from, such as the path that was given to actions/checkout.
    default: .
  annotations:
    description: Whether to show findings on their lines. One of true and false.
    default: "true"
  summary:
    description: Whether to write the design that a change touches to the job summary. It needs a base. One of true and false.
    default: "true"
  sarif-file:
    description: Where to write the SARIF report, from the workspace.
    default: ref-check.sarif

runs:
  using: composite
  steps:
    - name: Install ref-check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" "$RUNNER_TEMP/ref-check"

    - name: Check references
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_ANNOTATIONS: ${{ inputs.annotations }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh" "$RUNNER_TEMP/ref-check/ref-check"
