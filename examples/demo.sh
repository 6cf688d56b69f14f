#!/bin/sh
# Usage: examples/demo.sh PROGRAM FOLDER
#
# Takes two real bugs of LLVM 22 from a C file to a lit test: a crash (machine sinking breaks a Lanai
# block's branches) and a miscompile (the loop vectoriser reads the wrong bytes of a table).
set -eu
reducer=$(realpath "$1")
mkdir -p "$2"
cp tests/cases/lanai-sink-verifier/source.c "$2/crash.c"
cp examples/wrong-code/stripe.c "$2"
cd "$2"
PATH=$(dirname "$reducer"):/usr/lib/llvm-22/bin:$PATH

announce() {
  printf '\n$ %s\n' "$*"
}

show() {
  announce "$@"
  "$@"
}

run_test() {
  run_line=$(sed -n "s/%s/$1/g; s/^[#;] RUN: //p" "$1")
  announce "$run_line"
  sh -c "$run_line"
  echo "The test passes, so the bug is there."
}

set -- clang-22 --target=lanai -O2 -mllvm -verify-machineinstrs -c crash.c
announce "$@"
(LLVM_DISABLE_SYMBOLIZATION=1 "$@" -fno-crash-diagnostics || true) 2>&1 | grep -m 1 'Bad machine code'
show mir-reduce --lit-test=bug.mir --report=bug.md -- "$@"
show cat reduced.ll
show cat bug.mir
run_test bug.mir

for level in -O0 -O2; do
  show clang-22 $level stripe.c -o stripe
  show ./stripe && echo "It exits with 0, as it should." || echo "It exits with $?."
done
show mir-reduce --run -o wrong.ll --lit-test=wrong-test.ll --report=wrong.md -- clang-22 -O2 stripe.c
show cat wrong.ll
run_test wrong-test.ll
echo "The files are in $PWD."
