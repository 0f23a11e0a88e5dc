# Run in this folder, "golangci-lint custom" builds bin/custom-gcl with the plugin linked in.
version: v2.16.0
destination: bin
plugins:
  - module: github.com/refcheck/ref-check
    import: github.com/refcheck/ref-check/plugin
    path: .
