#!/bin/sh
# Usage: outputs-differ.sh LLC [FLAG]... --vs LLC [FLAG]... FILE
#
# Keeps FILE if both commands succeed and their outputs differ. Two builds differ in much that does
# not matter, so set $ONLY to a pattern (as for grep -E) to compare only the lines that match it.

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 4 $#

# A checksum, since a shell variable cannot hold an object file.
summarise() {
  output=$(mktemp) || exit 2
  compile "$@" >"$output" && grep -aE -e "${ONLY:-^}" "$output" | cksum
  status=$?
  rm -f "$output"
  return "$status"
}

first=$(with_command summarise 1 "$@") && second=$(with_command summarise 2 "$@") &&
  [ "$first" != "$second" ]
