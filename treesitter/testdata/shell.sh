#!/bin/sh
# @ref LLP 1: want(file)
set -eu

# @ref LLP 1: want(variable LIMIT)
export LIMIT=9

# @ref LLP 1: want(function deploy)
deploy() {
  # @ref LLP 1: want(variable deploy.target)
  local target="$1"
  cat <<TEXT
# @ref LLP 1: want(string)
TEXT
  case "$target" in
    # @ref LLP 1: want(statement deploy)
    prod)
      # @ref LLP 1: want(statement deploy)
      ;;
    *)
      # @ref LLP 1: want(statement deploy)
      DEBUG=1 run
      # @ref LLP 1: want(orphan deploy)
      ;;
  esac
  for host in a b; do
    ping "$host" # @ref LLP 1: want(statement deploy)
    # @ref LLP 1: want(orphan deploy)
  done
}

# @ref LLP 1: want(orphan)

deploy prod

trim() {
  eval "size=\${#${1}[@]}" "${2#"${2%%[![:space:]]*}"}"
  # @ref LLP 1: want(variable trim.size)
  size=0
}

cat <<USAGE
Run $0 with:

deploy HOST
# @ref LLP 1: want(string)

USAGE
