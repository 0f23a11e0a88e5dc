# Copy this beside your .golangci.yml. "golangci-lint custom" then builds ./custom-gcl with the plugin linked in.
version: v2.16.0
plugins:
  - module: github.com/refcheck/ref-check
    import: github.com/refcheck/ref-check/plugin
    path: ../ref-check # your clone of ref-check
