#!/bin/sh
cd /
if cat <<'ONE'|grep -q a; then
# @ref LLP 1: want(string)
ONE
  # @ref LLP 1: want(variable found)
  found=1
fi
(cat <<-A <<B)
	it's
	A
b
B

# @ref LLP 1: want(function after)
after() { :; }
