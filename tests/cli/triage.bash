# shellcheck shell=bash
# shellcheck disable=SC2016,SC2034 # Scripts expand their own variables, and the cases use these.
# What the tests of triage share.
# Most cases use the x86 legalizer, which fails in a different way on each opcode that it lacks.

FLAGS=(-mtriple=x86_64 -run-pass=legalizer -global-isel-abort=1)
CYCLES=G_READCYCLECOUNTER
STEADY=G_READSTEADYCOUNTER
FPENV=G_GET_FPENV
LEGAL=G_IMPLICIT_DEF
RELEASES=$ROOT/tests/data/triage-releases

# mir FILE PADDING OPCODE...: a function with these opcodes, after PADDING harmless instructions.
mir() {
  local file=$1 padding=$2 opcode n
  shift 2
  mkdir -p -- "$(dirname -- "$file")"
  {
    printf -- '---\nname: f%d\ntracksRegLiveness: true\nbody: |\n  bb.0:\n' "$padding"
    echo '    %0:_(s64) = G_CONSTANT i64 1'
    for ((n = 1; n <= padding; n++)); do echo "    %$n:_(s64) = G_ADD %0, %$((n - 1))"; done
    for opcode; do
      echo "    %$n:_(s64) = $opcode"
      echo "    \$rax = COPY %$((n++))"
    done
    printf '    RET 0, implicit %s\n...\n' "\$rax"
  } >"$file"
}

three_bugs() {
  local n
  for n in 1 2 3 4; do mir "in/cycles$n" "$n" $CYCLES; done
  for n in 1 2 3; do mir "in/more/steady$n" "$n" $STEADY; done
  for n in 1 2; do mir "in/fpenv$n" "$n" $FPENV; done
  mir in/fine 1 $LEGAL
}

triage() {
  expect_status "${STATUS:-0}" "$MIR_REDUCE" triage in -o "${OUT:-out}" "$@" -- \
    "${TOOL:-llc-22}" "${FLAGS[@]}"
}

# expect_summary FILTER WANTED
expect_summary() {
  expect_equal "$(jq -c "$1" out/summary.json)" "$2"
}

expect_same_results() {
  local without_times='del(.finds, .buckets[].reductions[].seconds, .buckets[].reductions[].runs)'
  expect_equal "$(jq "$without_times" "$1/summary.json")" "$(jq "$without_times" "$2/summary.json")"
  diff -r -x report.md -x '.mir-reduce-*' "$1/buckets" "$2/buckets"
}

# wrap_llc CODE: ./llc runs CODE, with the input's path in $input, and then the real llc.
wrap_llc() {
  printf '#!/bin/bash\ninput=${*: -1}\n[[ ! -f $input ]] || { %s; }\nexec llc-22 "$@"\n' "$1" >llc
  chmod +x llc
}

# stack_dump PASS ADDRESS CALLER: what llc prints when it crashes in a function without a symbol.
stack_dump() {
  printf 'Stack dump:\n1.\tRunning pass '"'%s' on function '@f'"'\n' "$1"
  printf '0  libLLVM.so 0x00007f0000000%s\n1  libLLVM.so 0x00007f0000000001 %s() + 1\n' "$2" "$3"
}

# crashing_llc WORD OUTPUT: ./llc prints OUTPUT and aborts, if it is to compile a file with WORD.
# It stands in for a bug that moves from build to build.
crashing_llc() {
  wrap_llc "[[ \$* != *-run-pass=none* ]] && grep -q $1 \"\$input\" && echo ${2@Q} >&2 && kill -ABRT \$\$"
}
