# shellcheck shell=bash
# Two commands: a fix, a regression, and debug info that changes the code.

reduce() {
  expect_status 0 "$MIR_REDUCE" --stats=stats.json "$@"
}

instructions() {
  jq .after.instructions stats.json
}

write_two_functions() {
  cat >input.ll <<'END'
target triple = "x86_64-unknown-linux-gnu"
define i32 @same(i32 %a) {
  %b = mul i32 %a, 7
  ret i32 %b
}
define i32 @zeros(i32 %a, i32 %b) {
  %c = xor i32 %a, %b
  %r = call i32 @llvm.cttz.i32(i32 %c, i1 false)
  ret i32 %r
}
declare i32 @llvm.cttz.i32(i32, i1)
END
}

write_calls() {
  cat >input.c <<'END'
int step(int);
int other(int x) { return x * 7 + 1; }
int walk(int a, int b, int c) {
  int x = step(a), y = step(b), z = step(c);
  return x * y + z + a;
}
END
}

test_a_fixed_llc_must_accept_the_result() {
  cat >input.ll <<'END'
define amdgpu_ps <2 x i32> @pair(<2 x i32> %p) {
  %q = add <2 x i32> %p, <i32 3, i32 9>
  ret <2 x i32> %q
}
END
  local flags=(-mtriple=amdgcn -mcpu=gfx900)
  reduce input.ll --lit-test=bug.mir --passing-test=fixed.ll -- llc-19 "${flags[@]}" --vs llc-22 "${flags[@]}"
  expect_equal "$(jq -r '.command | map(select(test("llc"))) | join(" ")' stats.json)" llc-19
  expect_lit 19 bug.mir
  expect_status 1 lit_with 22 bug.mir
  expect_match fixed.ll '^; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s \| FileCheck %s$'
  expect_lit 22 fixed.ll
  expect_status 1 lit_with 19 fixed.ll
}

test_a_passing_test_of_mir_has_variables() {
  printf '%s\n' 'define i8 @f(i32 %a, i32 %b) {' '%c = call i8 @llvm.ucmp.i8.i32(i32 %a, i32 %b)' \
    'ret i8 %c }' >input.ll
  local flags=(-mtriple=riscv32 -global-isel)
  reduce input.ll --passing-test=fixed.mir -- llc-19 "${flags[@]}" --vs llc-22 "${flags[@]}"
  expect_match fixed.mir '^# RUN: llc -mtriple=riscv32 -run-pass=legalizer -o - %s \| FileCheck %s$'
  expect_match fixed.mir '^# CHECK-NEXT: \[\[ICMP:%\[0-9\]\+\]\].* = G_ICMP .*\[\[\w+\]\]'
  expect_no_match fixed.mir '^# CHECK.*%[0-9]'
  expect_lit 22 fixed.mir
  expect_status 1 lit_with 19 fixed.mir
}

test_two_releases_differ_only_by_their_instructions() {
  write_two_functions
  reduce input.ll -o small.ll --report=bug.md --passing-test=fixed.ll --lit-test=bug.ll -- \
    llc-19 -O2 -filetype=obj --vs llc-22 -O2 -filetype=obj
  expect_match small.ll cttz
  expect_at_most "$(instructions)" 2
  expect_match stderr 'first differs after'
  expect_match bug.md '^```diff'
  expect_match bug.md '^\+  testl'
  expect_lit 22 fixed.ll
  expect_status 1 lit_with 19 fixed.ll
  expect_lit 19 bug.ll
  expect_status 1 lit_with 22 bug.ll
}

test_the_first_pass_that_differs_is_named_and_the_mir_starts_there() {
  cat >input.c <<'END'
float sum(float a, float b, float c, float d) { return ((a / 3.0f + b) + c) + d; }
int other(int x) { return x * 7 + 1; }
END
  local clang=(clang-22 --target=x86_64-linux-gnu -O1 -ffast-math -c)
  reduce input.c -- "${clang[@]}" --vs "${clang[@]}" -mllvm -x86-machine-combiner=false
  expect_match stderr 'first differs after machine-combiner'
  expect_match reduced.mir ADDSS
  cp reduced.mir input.mir
  mapfile -t words < <(jq -r '.command[]' stats.json)
  reduce input.mir -- "${words[@]}" --vs "${words[@]}" -x86-machine-combiner=false
  expect_equal "$(jq -r .first_difference stats.json)" machine-combiner
}

test_more_spills() {
  write_calls
  clang-22 --target=x86_64-linux-gnu -O2 -S -emit-llvm input.c -o input.ll
  local fast=(llc-22 -O2 -regalloc=fast -optimize-regalloc=0)
  reduce input.ll -o small.ll --count=Spill -- "${fast[@]}" --vs llc-22 -O2
  expect_at_most "$(instructions)" 4
  "${fast[@]}" small.ll -o fast.s
  llc-22 -O2 small.ll -o greedy.s
  expect_match fast.s Spill
  expect_no_match greedy.s Spill
  expect_status 2 "$MIR_REDUCE" input.ll --count=Spill -- llc-22 -O2 --vs "${fast[@]}"
  expect_match stderr "'Spill' matches 0 times in the first command's output, and [1-9]"
}

test_debug_info_that_changes_the_code() {
  reduce "$ROOT/tests/cases/riscv-licm-hoist/source.c" -o small.ll --debug-invariance -- \
    clang-22 --target=hexagon -O2 -g -c
  mapfile -t words < <(jq -r '.command[]' stats.json)
  opt-22 -strip-debug -S small.ll -o stripped.ll
  local name
  for name in small stripped; do
    "${words[@]}" $name.ll | grep -E '^\s+[^./[:space:]]' | sed 's, *//.*,,' >$name.s
  done
  expect_status 1 cmp small.s stripped.s
  expect_at_most "$(instructions)" 25
}

test_commands_that_do_not_differ() {
  write_two_functions
  expect_status 2 "$MIR_REDUCE" input.ll -- llc-22 -O2 --vs llc-22 -O2 -asm-verbose=false
  expect_match stderr 'the instructions are the same under both commands'
  expect_status 2 "$MIR_REDUCE" input.ll --debug-invariance -- llc-22 -O2
  expect_match stderr 'the same without debug info'
  expect_status 2 "$MIR_REDUCE" input.ll -- llc-22 --vs llc-22 -no-such-flag
  expect_match stderr 'the command after --vs fails'
  expect_status 1 "$MIR_REDUCE" input.ll -- llc-22 --vs
  expect_status 1 "$MIR_REDUCE" input.ll --count=x -- llc-22
  expect_status 1 "$MIR_REDUCE" input.ll --passing-test=t.ll -- llc-22
}
