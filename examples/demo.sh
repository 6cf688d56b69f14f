#!/bin/sh
# Usage: examples/demo.sh PROGRAM FOLDER
#
# Takes a real bug (machine sinking breaks a Lanai block's branches) from a C file to a lit test.
set -eu
reducer=$(realpath "$1")
mkdir -p "$2"
cp tests/cases/lanai-sink-verifier/source.c "$2/crash.c"
cd "$2"
PATH=$(dirname "$reducer"):/usr/lib/llvm-22/bin:$PATH
set -- clang-22 --target=lanai -O2 -mllvm -verify-machineinstrs -c crash.c

announce() {
  printf '\n$ %s\n' "$*"
}

show() {
  announce "$@"
  "$@"
}

announce "$@"
(LLVM_DISABLE_SYMBOLIZATION=1 "$@" -fno-crash-diagnostics || true) 2>&1 | grep -m 1 'Bad machine code'
show mir-reduce --lit-test=bug.mir --report=bug.md -- "$@"
show cat reduced.ll
show cat bug.mir

run_line=$(sed -n 's/%s/bug.mir/g; s/^# RUN: //p' bug.mir)
announce "$run_line"
sh -c "$run_line"
echo "The test passes, so the bug is there. The files are in $PWD."
