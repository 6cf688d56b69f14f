#!/bin/sh
# Usage: one-crashes.sh GOOD_LLC [FLAG]... --vs BAD_LLC [FLAG]... FILE
#
# Keeps FILE if the first command succeeds and the second reads it and then fails: a regression.
# Set $MESSAGE to a pattern (as for grep -E) that a line of the failure must match.

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 4 $#

with_command fails 2 "$@" && messages_match "${MESSAGE:-^}" &&
  with_command compile 1 "$@" >/dev/null
