#!/usr/bin/env bash
# The second step of action.yml, which puts its inputs in the environment and passes the path of ref-check.
set -euo pipefail
program=$1

commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }

# Prints the commit that a revision names, after fetching the history that a merge base needs.
fetch_base() {
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
    git fetch --quiet --no-tags --unshallow origin "$(commit HEAD)" || return
  fi
  commit "$1" && return
  # With a colon or a wildcard it would be a refspec, which can move branches.
  if ! git check-ref-format --allow-onelevel "refs/heads/$1" || ! git fetch --quiet --no-tags -- origin "${1#origin/}"; then
    echo "ref-check: base $1 is neither in this clone nor a branch, tag or commit of origin" >&2
    return 2
  fi
  commit FETCH_HEAD
}

# The runner obeys lines that start with "::", and the report quotes the repository's text.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
trap 'echo "::$resume::"' EXIT

args=("--fail-on=$INPUT_FAIL_ON")
# For the first push of a branch, GitHub gives a previous commit that is all zeros.
if [[ ! $INPUT_BASE =~ ^(0{40,})?$ ]]; then
  base=$(fetch_base "$INPUT_BASE")
  args+=("--base=$base")
fi
args+=(--)
while read -r path; do
  [ -z "$path" ] || args+=("$path")
done <<<"$INPUT_PATHS"

# A report quotes annotations, so none may lie in the work tree while that is scanned.
rm -f -- "$INPUT_SARIF_FILE"
report=$(mktemp "$RUNNER_TEMP/sarif.XXXXXX")
"$program" "${args[@]}" 2>/dev/null || true
status=0
"$program" --format=sarif "${args[@]}" >"$report" || status=$?
if [ -s "$report" ]; then
  mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
  cp -- "$report" "$INPUT_SARIF_FILE"
fi
exit "$status"
