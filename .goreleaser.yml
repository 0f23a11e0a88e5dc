# The grammars are C. zig compiles them for Linux and Windows on any machine; macOS needs Apple's own compiler.
version: 2
project_name: ref-check

before:
  hooks:
    - bash tools/notices.sh bin/NOTICES.txt

builds:
  - &build
    id: linux
    main: ./cmd/ref-check
    goos: [linux]
    goarch: [amd64, arm64]
    # --version prints the version that Go reads from git.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    env:
      - CGO_ENABLED=1
      - CC=zig cc -target {{ if eq .Arch "arm64" }}aarch64{{ else }}x86_64{{ end }}-linux-gnu.2.17
      - CGO_CFLAGS=-O2 -g0
  - <<: *build
    id: windows
    goos: [windows]
    goarch: [amd64]
    env:
      - CGO_ENABLED=1
      - CC=zig cc -target x86_64-windows-gnu
      - CGO_CFLAGS=-O2 -g0
  - <<: *build
    id: darwin
    goos: [darwin]
    skip: '{{ ne .Runtime.Goos "darwin" }}'
    env:
      - CGO_ENABLED=1

archives:
  # action/install.sh downloads these by name.
  - name_template: "ref-check_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files:
      - README.md
      - CHANGELOG.md
      - docs
      - { src: bin/NOTICES.txt, strip_parent: true }
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  github: { owner: refcheck, name: ref-check }
  # The release workflow publishes it once the archives have run.
  draft: true
  replace_existing_draft: true
  prerelease: auto
