# shellcheck shell=bash
# shellcheck disable=SC2016 # jq filters expand their own variables.
# Triage of what a compiler takes: C files and crash scripts.
# shellcheck source=tests/cli/triage.bash
. "$ROOT/tests/cli/triage.bash"

# clang-22 fails in the loop vectoriser on one file, and in instruction selection on the others.
CLANG=(--target=x86_64-linux-gnu -O2 -c -mllvm -force-target-supports-scalable-vectors
  -mllvm -scalable-vectorization=on)

failing_sources() {
  mkdir -p "$1"
  echo 'typedef __int128 Wide;' >"$1/wide.h"
  printf '%s\n' '#include "wide.h"' 'void scale(Wide *a, int n) {' \
    '#pragma clang loop vectorize_width(4, scalable)' \
    'for (int i = 0; i < n; i++) a[i] = a[i] * 3 + 1; }' >"$1/vector.c"
  echo 'int id(void) __asm__("llvm.amdgcn.workitem.id.x"); int f(void) { return id(); }' >"$1/select.c"
  { cat "$1/select.c" && echo 'int g(int x) { return x * 7; }'; } >"$1/select-too.c"
}

expect_both_halves() {
  expect_summary '[.buckets[] | [(.inputs | length), (.witnesses[0].command[0] | scan("llc|opt"))]]' \
    '[[2,"llc"],[1,"opt"]]'
  expect_match "out/$(jq -r '.buckets[1].ir_lit_test' out/summary.json)" 'opt .*-passes=.?loop-vectorize'
}

test_c_files_fail_in_both_halves_and_are_followed() {
  local test
  failing_sources in
  echo 'int fine(void) { return 0; }' >in/fine.c
  echo 'int wrong(void) { return }' >in/wrong.c
  expect_status 0 "$MIR_REDUCE" triage in -o out --per-bucket=1 -- clang-22 "${CLANG[@]}"
  expect_both_halves
  expect_summary '[.passing, .unreadable, ([.reasons[].reason] | sort)]' \
    '[["fine.c"],["wide.h","wrong.c"],["its name is not that of a source file","the compiler rejects it: error: expected expression"]]'
  for test in out/buckets/*/test.ll; do expect_lit 22 "$test"; done
  # Their RUN lines lead back to the same two programs.
  mkdir tests
  for test in out/buckets/*/test.ll; do cp "$test" "tests/$(basename "$(dirname "$test")")"; done
  expect_status 0 "$MIR_REDUCE" triage tests -o again --per-bucket=0 --llc=llc-22
  expect_equal "$(jq -c '[.buckets[].command[0]] | sort' again/summary.json)" '["llc-22","opt-22"]'
  expect_equal "$(echo ./*.o in/*.o)" './*.o in/*.o'

  # The reproducers run under llc and opt, and still count as the bugs of these inputs.
  mv out/summary.json known.json
  expect_status 0 "$MIR_REDUCE" triage in -o out --per-bucket=0 --known=known.json --fail-on-new -- \
    clang-22 "${CLANG[@]}"
  expect_summary '[.buckets[] | .state, (.inputs | length)]' '["open",2,"open",1]'
  rm in/*
  expect_status 0 "$MIR_REDUCE" triage in -o out --per-bucket=0 --known=known.json -- clang-19 "${CLANG[@]}"
  expect_summary '[(.buckets[] | .state), (.closed[] | .state, (.message | scan("scalable")))]' \
    '["open","fixed","scalable"]'
}

test_crash_scripts_need_no_command() {
  local source
  failing_sources sources
  for source in sources/*.c; do
    if clang-22 "${CLANG[@]}" -fcrash-diagnostics-dir=in "$source" 2>/dev/null; then fail "$source compiles"; fi
  done
  expect_status 0 "$MIR_REDUCE" triage in -o out --per-bucket=1
  expect_both_halves
  expect_summary '[.counts[]] | add' 3

  # A script's result depends on its source.
  echo >in/vector*.c
  expect_status 0 "$MIR_REDUCE" triage in -o out --per-bucket=0
  expect_match stderr '1 to run, 2 done before'
  expect_summary '[.passing[] | test("^vector.*sh$")]' '[true]'
}

test_a_crash_of_the_front_end_is_followed_by_its_source() {
  printf '#pragma clang __debug crash\n' >parser.c
  if clang-22 -c -fcrash-diagnostics-dir=in parser.c 2>/dev/null; then fail "it compiles"; fi
  expect_status 0 "$MIR_REDUCE" triage in -o first -- clang-22
  expect_match first/index.html 'C-Vise'
  rm in/*
  expect_status 0 "$MIR_REDUCE" triage in -o out --per-bucket=0 --known=first/summary.json -- clang-22
  expect_summary '[.buckets[] | .state, (.reduced | scan("smallest.c"))]' '["open","smallest.c"]'
}
