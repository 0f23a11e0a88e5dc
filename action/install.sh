#!/usr/bin/env bash
# The first step of action.yml. It puts ref-check in the folder that it is given: from the release of this very commit
# if there is one, and otherwise from source.
set -euo pipefail
folder=$1
releases=${REF_CHECK_RELEASES:-https://github.com/refcheck/ref-check/releases/download}

# The runner downloads an action as a git archive, in which git has written the commit's description to this file.
# That also serves a workflow that names the commit by its hash, which github.action_ref would not.
version=$(<"$GITHUB_ACTION_PATH/action/version")

is_release() { [[ $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]]; }

archive_name() {
  local platform
  case $RUNNER_OS/$RUNNER_ARCH in
    Linux/X64) platform=linux_amd64.tar.gz ;;
    Linux/ARM64) platform=linux_arm64.tar.gz ;;
    macOS/X64) platform=darwin_amd64.tar.gz ;;
    macOS/ARM64) platform=darwin_arm64.tar.gz ;;
    Windows/X64) platform=windows_amd64.zip ;;
    *) return 1 ;;
  esac
  echo "ref-check_${version#v}_$platform"
}

get() { curl --fail --silent --show-error --location --retry 2 --connect-timeout 20 --max-time 120 --output "$1" "$releases/$version/$1"; }

sha256() { if command -v sha256sum >/dev/null; then sha256sum "$1"; else shasum --algorithm 256 "$1"; fi; }

# Bash does not stop at an error inside a condition, so each step here returns by itself.
download() {
  local archive sum
  archive=$(archive_name) || return
  get checksums.txt || return
  get "$archive" || return
  sum=$(sha256 "$archive") || return
  if ! grep -Fqx "${sum%% *}  $archive" checksums.txt; then
    echo "::warning::$archive does not match the release's checksum, and was not used."
    return 1
  fi
  case $archive in
    *.zip) unzip -q "$archive" ref-check.exe ;;
    *) tar -xzf "$archive" ref-check ;;
  esac || return
  # It may not run here, as on a Linux with no glibc.
  ./ref-check --version
}

rm -rf -- "$folder"
mkdir -p -- "$folder"
cd -- "$folder"
if is_release && download; then
  exit
fi

echo "There is no released binary of this commit for this runner. Building ref-check from source."
rm -f ref-check ref-check.exe
# The runner's Go fetches the version that ref-check needs, and later steps keep theirs.
GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-buildvcs=false GOOS='' GOARCH='' go -C "$GITHUB_ACTION_PATH" build -o "$folder/" ./cmd/ref-check
