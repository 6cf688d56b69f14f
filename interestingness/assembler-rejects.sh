#!/bin/sh
# Usage: assembler-rejects.sh PATTERN LLC [FLAG]... --then ASSEMBLER [FLAG]... FILE
#
# Keeps FILE if llc compiles it to assembly, and the assembler then fails with a line that matches
# PATTERN (as for grep -E). ASSEMBLER is llvm-mc, clang -c or GNU as, with its flags for the target
# and without -o.

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 5 $#
pattern=$1
shift
separator=--then
folder=$(mktemp -d) || exit 2
trap 'rm -rf "$folder"' EXIT

# The assembler gets llc's output in place of the last word, which is FILE.
assemble() {
  left=$#
  for word; do
    shift
    left=$((left - 1))
    [ "$left" = 0 ] || set -- "$@" "$word"
  done
  "$@" "$folder/code.s" -o "$folder/code.o" 2>&1
}

with_command compile 1 "$@" >"$folder/code.s" || exit 1
messages=$(with_command assemble 2 "$@") && exit 1
printf '%s\n' "$messages" >&2
messages_match "$pattern"
