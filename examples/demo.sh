#!/bin/sh
# Usage: examples/demo.sh PROGRAM OUTPUT
#
# Shows a real llc bug (machine sinking breaks a Lanai block's branches), reduces it, and shows that
# the result fails in the same way.
set -eu
reducer=$1 input=examples/crash.mir output=$2
set -- llc-22 -mtriple=lanai -run-pass=machine-sink -verify-machineinstrs -o /dev/null

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

show_failure() {
  printf '\n$ %s\n' "$*"
  (LLVM_DISABLE_SYMBOLIZATION=1 "$@" || true) 2>&1 | grep -m 1 'Bad machine code'
}

show_failure "$@" "$input"
show "$reducer" "$input" -o "$output" -- "$@"
show cat "$output"
show_failure "$@" "$output"
