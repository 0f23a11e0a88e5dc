#!/usr/bin/env bash
# Writes to a file the licences of the modules that are linked into ref-check, which ask to be shipped with a binary.
set -euo pipefail
shopt -s nullglob nocaseglob

modules() {
  echo "Go $(go env GOROOT)"
  for system in linux darwin windows; do
    CGO_ENABLED=1 GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/ref-check
  done
}

mkdir -p "$(dirname "$1")"
modules | sort -u | while read -r name folder; do
  for file in "$folder"/{licen[cs]e,copying,notice}*; do
    printf '==== %s\n\n%s\n\n' "$name" "$(<"$file")"
  done
done >"$1"
