#!/usr/bin/env bash
# The second step of action.yml, which puts its inputs in the environment and passes the path of ref-check.
set -euo pipefail
program=$1
workspace=$PWD
scratch=$(mktemp -d "$RUNNER_TEMP/reports.XXXXXX")

fail() {
  echo "ref-check: $1" >&2
  exit 2
}

commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }

# Prints the commit that a revision names, after fetching the history that a merge base needs.
fetch_base() {
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
    git fetch --quiet --no-tags --unshallow origin "$(commit HEAD)" || return
  fi
  commit "$1" && return
  # With a colon or a wildcard it would be a refspec, which can move branches.
  if git check-ref-format --allow-onelevel "refs/heads/$1" && git fetch --quiet --no-tags -- origin "${1#origin/}"; then
    commit FETCH_HEAD
    return
  fi
  # A full clone that kept no credentials cannot fetch, but has the branch under this name.
  commit "refs/remotes/origin/$1" || fail "base $1 is neither in this clone nor a branch, tag or commit of origin"
}

# Prints a folder of the repository that is checked. It is not always the working directory.
repository() {
  local first=${paths[0]:-.}
  if [ -d "$first" ]; then echo "$first"; else dirname -- "$first"; fi
}

# GitHub wants paths from the top of the repository, which a check of the folder above it would not give.
enter_only_checkout() {
  local checkouts
  if [ "${paths[*]:-.}" != . ] || git rev-parse --git-dir >/dev/null 2>&1; then
    return
  fi
  checkouts=$(find . -maxdepth 5 -name .git -prune)
  case $checkouts in
    "") ;;
    *$'\n'*) fail "there are several checkouts here; name one in working-directory" ;;
    *) cd -- "${checkouts%/.git}" ;;
  esac
}

# The runner obeys lines that start with "::", and the report quotes the repository's text.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
trap 'echo "::$resume::"' EXIT

[[ $INPUT_ANNOTATIONS =~ ^(true|false)$ ]] || fail "annotations must be true or false"
[[ $INPUT_SUMMARY =~ ^(true|false)$ ]] || fail "summary must be true or false"

paths=()
while read -r path; do
  path=${path%$'\r'}
  [ -z "$path" ] || paths+=("$path")
done <<<"$INPUT_PATHS"

# A report quotes annotations, so none may lie in the work tree while that is scanned.
rm -f -- "$INPUT_SARIF_FILE"
cd -- "${INPUT_WORKING_DIRECTORY:-.}" || fail "working-directory is not a folder"
enter_only_checkout

args=("--fail-on=$INPUT_FAIL_ON")
base=
# For the first push of a branch, GitHub gives a previous commit that is all zeros.
if [[ ! $INPUT_BASE =~ ^(0{40,})?$ ]]; then
  base=$(cd -- "$(repository)" && fetch_base "$INPUT_BASE")
  args+=("--base=$base")
fi
args+=(-- "${paths[@]:-.}")

# The SARIF run alone gives the errors and the status, which would be the same each time.
"$program" "${args[@]}" 2>/dev/null || true
if [ "$INPUT_ANNOTATIONS" = true ]; then
  "$program" --format=github "${args[@]}" >"$scratch/annotations" 2>/dev/null || true
fi
status=0
"$program" --format=sarif "${args[@]}" >"$scratch/sarif" || status=$?
if [ "$INPUT_SUMMARY" = true ] && [ -n "$base" ]; then
  # GitHub drops a summary of over 1 MiB. Without --full, this keeps far below that.
  (cd -- "$(repository)" && "$program" impact --format=markdown "--base=$base") >>"$GITHUB_STEP_SUMMARY" ||
    echo "ref-check: the job summary is missing or incomplete" >&2
fi

cd -- "$workspace"
if [ -s "$scratch/sarif" ]; then
  mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
  cp -- "$scratch/sarif" "$INPUT_SARIF_FILE"
fi

trap - EXIT
echo "::$resume::"
if [ -s "$scratch/annotations" ]; then
  echo "::group::Annotations"
  cat "$scratch/annotations"
  echo "::endgroup::"
fi
exit "$status"
