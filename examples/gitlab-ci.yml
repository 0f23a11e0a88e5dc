# Add this to .gitlab-ci.yml. It also runs on the default branch, whose report a merge request's is compared with.
ref-check:
  image: golang:1.27
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - go install github.com/refcheck/ref-check/cmd/ref-check@main
    # The report quotes annotations, so it stays out of the work tree until that has been scanned.
    - ref-check --format=gitlab >/tmp/code-quality.json || true
    - ref-check || status=$?
    - mv /tmp/code-quality.json gl-code-quality-report.json
    - exit "${status:-0}"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
