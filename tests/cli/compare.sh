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
  expect_match fixed.mir '^    ; CHECK-NEXT: \[\[ICMP:%\[0-9\]\+\]\].* = G_ICMP .*\[\[\w+\]\]'
  expect_no_match fixed.mir 'CHECK.*%[0-9]'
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

# From LLVM 19 to 22, the first function grows by one instruction, and the second shrinks.
test_a_function_that_got_better_hides_none_that_got_worse() {
  cat >input.ll <<'END'
target triple = "aarch64-unknown-linux-gnu"
define ptr @pick(i32 %key, ptr %node, i32 %here) {
  %left = icmp sgt i32 %here, %key
  %offset = select i1 %left, i64 0, i64 8
  %child = getelementptr i8, ptr %node, i64 %offset
  ret ptr %child
}
define i64 @distance(i64 %a, i64 %b) {
  %less = icmp ult i64 %a, %b
  %up = sub i64 %b, %a
  %down = sub i64 %a, %b
  %r = select i1 %less, i64 %up, i64 %down
  ret i64 %r
}
END
  local count=(input.ll -o small.ll '--count=^\t[a-z]')
  reduce "${count[@]}" --report=bug.md -- llc-22 --vs llc-19
  expect_match stderr "in the function pick, .* matches [0-9] times in the first command's output, and [0-9] in"
  expect_match small.ll getelementptr
  expect_match bug.md "^In the function f, .* matches [0-9] times in the first command's output, and [0-9] in"
  expect_status 2 "$MIR_REDUCE" "${count[@]}" --function=distance -- llc-22 --vs llc-19
  expect_match stderr 'in the function distance, '
  expect_status 1 "$MIR_REDUCE" "${count[@]}" --function=absent -- llc-22 --vs llc-19
  expect_match stderr 'function named absent'
}

test_the_named_function_is_kept_though_another_got_worse_by_more() {
  cat >input.ll <<'END'
define i32 @slightly(i32 %a, i32 %b) {
  %c = sdiv i32 %a, %b
  %r = add i32 %c, 1
  ret i32 %r
}
define i32 @much(i32 %a, i32 %b) {
  %c = udiv i32 %a, %b
  %d = udiv i32 %c, %b
  %r = add i32 %d, 1
  ret i32 %r
}
END
  local commands=(llc-22 -mtriple=riscv32 --vs llc-22 -mtriple=riscv32 -mattr=+m)
  reduce input.ll -o small.ll --count=call -- "${commands[@]}"
  expect_match stderr "function much, 'call' matches 2 times in the first command's output, and 0 in"
  expect_match small.ll udiv
  reduce input.ll -o small.ll --count=call --function=slightly -- "${commands[@]}"
  expect_match small.ll sdiv
  expect_no_match small.ll 'udiv|slightly'
}

test_metadata_and_sections_are_no_instructions() {
  printf '%s\n' 'define amdgpu_kernel void @k() {' 'ret void }' >input.ll
  local os
  for os in amd-amdhsa amd-amdpal mesa-mesa3d; do
    local flags=("-mtriple=amdgcn-$os" -mcpu=gfx900)
    expect_status 2 "$MIR_REDUCE" input.ll -- llc-16 "${flags[@]}" --vs llc-22 "${flags[@]}"
    expect_match stderr 'the instructions are the same'
  done
  echo 'int f(int a) { return a + 1; }' | clang-22 --target=nvptx64 -O2 -g -S -emit-llvm -x c - -o input.ll
  expect_status 2 "$MIR_REDUCE" input.ll --debug-invariance -- llc-22
  expect_match stderr 'the same without debug info'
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

test_a_flag_that_only_changes_the_ir_is_said_not_to_count() {
  echo 'int f(int x) { return x / 3; }' >in.c
  expect_status 2 "$MIR_REDUCE" in.c -- clang-22 -O2 -c --vs clang-22 -Oz -c
  expect_match stderr 'both sides get the IR of the first command'
}

test_a_command_that_prints_no_code_shows_no_difference() {
  echo 'define i32 @f(i32 %a) { ret i32 %a }' >input.ll
  printf '#!/bin/sh\nexec llc-22 -o /dev/null "$@"\n' >silent
  chmod +x silent
  expect_status 1 "$MIR_REDUCE" input.ll -- llc-22 -o - --vs ./silent
  expect_match stderr 'the command after --vs prints nothing'
  expect_status 1 "$MIR_REDUCE" input.ll -- ./silent --vs llc-22 -o -
  expect_match stderr 'the command before --vs prints nothing'
  expect_status 1 "$MIR_REDUCE" input.ll --match=ret -- llc-22 -o - --vs llc-22
  expect_match stderr 'the command after --vs prints nothing'
}
