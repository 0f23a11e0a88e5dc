#!/bin/sh
cat <<END
# @ref LLP 1: want(none)
