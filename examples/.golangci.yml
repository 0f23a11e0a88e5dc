# Merge this into your own .golangci.yml, and run the binary that .custom-gcl.yml builds.
version: "2"

linters:
  enable:
    - refcheck
  settings:
    custom:
      refcheck:
        type: module
        description: Checks references from code to design documents.
        # settings:
        #   min-severity: warning # or broken, or hint; unset, broken references and orphans
  # golangci-lint hides every linter's issues in generated files. To see them:
  # exclusions:
  #   generated: disable

# One renamed heading gives many issues with the same text, and by default only three are shown.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
