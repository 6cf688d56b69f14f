# shellcheck shell=bash
# Crashes and hangs of the optimiser, from a compiler's command or from opt's.

DATA=$ROOT/tests/data/optimiser

# unoptimised RELEASE SOURCE FLAG...: writes ./input.ll.
unoptimised() {
  "clang-$1" --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes -S -emit-llvm "${@:3}" \
    "$DATA/$2" -o input.ll
}

reduce() {
  expect_status 0 "$MIR_REDUCE" --stats=stats.json "$@"
}

expect_command() {
  expect_equal "$(jq -r '.command | join(" ")' stats.json)" "$1"
}

expect_instructions() {
  expect_at_most "$(jq .after.instructions stats.json)" "$1"
}

test_a_crash_of_clang_becomes_a_test_of_one_pass() {
  reduce --lit-test=bug.ll --report=bug.md -- \
    clang-19 --target=x86_64-linux-gnu -O2 -g -fenable-matrix -c "$DATA/matrix-dot.c"
  expect_command 'opt-19 -passes=lower-matrix-intrinsics -o /dev/null'
  expect_instructions 4
  expect_no_match reduced.ll 'target triple'
  [[ ! -e reduced.mir ]] || fail "there is a reduced.mir"
  expect_match bug.ll '^; RUN: not --crash opt -passes=lower-matrix-intrinsics '
  expect_lit 19 bug.ll
  expect_match bug.md '^# lower-matrix-intrinsics: signal 11'
  expect_match bug.md '^opt-19 -passes=lower-matrix-intrinsics -o /dev/null reduced.ll$'
  expect_match bug.md '^\| opt-22 \| passes \|$'
}

test_the_flags_and_the_target_that_a_crash_needs_stay() {
  reduce -o small.ll -- clang-22 --target=x86_64-linux-gnu -O2 -c "$DATA/scalable-loop.c" \
    -mllvm -force-target-supports-scalable-vectors -mllvm -scalable-vectorization=on \
    -mllvm -inline-threshold=100
  expect_command "opt-22 -force-target-supports-scalable-vectors -scalable-vectorization=on $(
  )-passes=loop-vectorize -o /dev/null"
  expect_instructions 10
  expect_match small.ll 'target triple'
}

test_the_cpu_goes_though_the_triple_is_needed() {
  reduce -o small.ll -- clang-16 --target=aarch64-linux-gnu -march=armv8-a+sve -O2 -ffreestanding \
    -fsanitize=memory -c "$DATA/sanitized-vectors.c"
  expect_command 'opt-16 -treat-scalable-fixed-error-as-warning -passes=msan -o /dev/null'
  expect_match small.ll 'target triple = "aarch64'
  expect_no_match small.ll '"target-'
  expect_instructions 2
}

# Release 16 names no pass when it crashes, and the verifier runs long after the guilty one.
test_invalid_ir_is_traced_to_the_pass_that_made_it() {
  unoptimised 16 matrix-sum.c -fenable-matrix
  opt-16 input.ll -o input.bc
  reduce input.bc -- opt-16 -O2 -enable-matrix -disable-output
  expect_command 'opt-16 -passes=lower-matrix-intrinsics -o /dev/null'
  expect_instructions 3
  expect_match stderr 'keeping this failure: .*only work with floating-point types'
}

# The pass would fail on the input too. By the time that it runs, the allocas have gone.
test_the_ir_is_that_from_just_before_the_guilty_step() {
  unoptimised 19 tail-calls.c
  reduce input.ll -o small.ll --delta-passes=numbers -- opt-19 -O2
  expect_command 'opt-19 -passes=deadargelim -o /dev/null'
  expect_no_match small.ll alloca
}

test_passes_are_dropped_after_large_ir_has_shrunk() {
  unoptimised 19 matrix-dot.c -fenable-matrix
  seq 8000 | sed 's/.*/@padding& = global i64 0, align 8/' >>input.ll
  reduce input.ll -o small.ll -- opt-19 -O2 -enable-matrix
  expect_no_match stderr 'reproduced with'
  expect_command 'opt-19 -passes=lower-matrix-intrinsics -o /dev/null'
  expect_instructions 4
}

# Such a pass takes no steps, and release 13 cannot print its pipeline.
test_a_pass_that_cannot_be_skipped_is_found_in_every_release() {
  local release
  unoptimised 14 coroutine-alloca.cpp -std=c++20
  for release in 13 14; do
    reduce input.ll -o small.ll --delta-passes=functions -- "opt-$release" -O2
    expect_command "opt-$release -passes=coro-split -o /dev/null"
  done
  unoptimised 22 coroutine-alloca.cpp -std=c++20
  reduce input.ll -o small.ll --delta-passes=functions -- opt-22 '-passes=default<O2>'
  expect_command 'opt-22 -passes=coro-split -o /dev/null'
}

test_a_hang_that_takes_two_passes_keeps_both() {
  unoptimised 22 nested-countdown.c
  reduce input.ll -o small.ll --timeout=0.2 --delta-passes=numbers -- \
    opt-22 -passes='function(sroa,simplifycfg,instcombine<no-verify-fixpoint>,loop(indvars,loop-unroll-full),gvn)'
  expect_command 'opt-22 -passes=indvars,loop-unroll-full -o /dev/null'
}

test_the_fixed_opt_gets_the_same_passes() {
  unoptimised 19 matrix-dot.c -fenable-matrix
  reduce input.ll -o small.ll --passing-test=fixed.ll -- opt-19 -O2 -enable-matrix \
    --vs opt-22 -O2 -enable-matrix
  expect_match fixed.ll '^; RUN: opt .*-passes=lower-matrix-intrinsics .*\| FileCheck'
  expect_lit 22 fixed.ll
  ! lit_with 19 fixed.ll >/dev/null || fail "the test passes with the bug"
}

test_the_opt_of_a_fixed_clang_gets_the_same_passes() {
  local flags=(-O2 -fenable-matrix -c "$ROOT/tests/data/optimiser/matrix-dot.c")
  reduce -o small.ll --passing-test=fixed.ll --lit-test=bug.ll -- clang-19 "${flags[@]}" \
    --vs clang-22 "${flags[@]}"
  expect_match fixed.ll '^; RUN: opt .*-passes=lower-matrix-intrinsics .*\| FileCheck'
  expect_match bug.ll '^; CHECK: Running pass "lower-matrix-intrinsics$'
  expect_lit 19 bug.ll
  reduce -o small.ll --delta-passes=functions -- clang-19 "${flags[@]}" --vs clang-19 "${flags[@]}" -O0
  expect_match stderr "^Compare with: .*annotation-remarks\)' "
}

test_a_pipeline_whose_output_is_kept_is_not_cut() {
  unoptimised 22 scalable-loop.c
  reduce input.ll -o small.ll --match=srem --delta-passes=functions -- opt-22 -O1 -S
  expect_command 'opt-22 -O1 -S -o -'
}

test_a_function_pass_that_follows_module_passes_is_found() {
  echo 'define void @f() { ret void }' >input.ll
  reduce input.ll -o small.ll -- opt-22 '-passes=default<O1>,trigger-crash-function'
  expect_command 'opt-22 -passes=trigger-crash-function -o /dev/null'
}

# The loop is in another module, and shows the crash only once it has been imported.
test_a_crash_in_a_distributed_thinlto_compile() {
  local clang=(clang-22 --target=x86_64-linux-gnu -O2 -fPIC -fvisibility=hidden)
  echo 'int ledger(void *, void *, int); __attribute__((visibility("default")))
        int caller(void *a, void *b, int n) { return ledger(a, b, n); }' >caller.c
  "${clang[@]}" -flto=thin -c caller.c "$DATA/scalable-loop.c"
  ld.lld-22 -shared --thinlto-index-only -mllvm -import-instr-limit=1000 caller.o scalable-loop.o
  reduce -o small.ll --delta-passes=functions -- "${clang[@]}" -x ir -c caller.o -o native.o \
    -fthinlto-index=caller.o.thinlto.bc -mllvm -force-target-supports-scalable-vectors \
    -mllvm -scalable-vectorization=on
  expect_match stderr '^Reproduce with: opt-22 .* -passes=loop-vectorize '
  expect_equal "$(find . -name 'native*')" ''
}

test_a_fatal_warning_of_the_optimiser_gets_a_short_pipeline() {
  printf '%s\n' 'void f(int *a, int n) {' '#pragma clang loop vectorize(enable)' \
    'for (int i = 0; i < n; i++) a[a[i]] += a[i + 1]; }' >in.c
  reduce -o small.ll --delta-passes=functions -- clang-22 -O2 -Werror -c in.c
  expect_match stderr "^Reproduce with: opt-22 .*'-passes=default<O2>' "
}

# Release 14 takes any promise for an alloca, so an argument in its place gives the same message.
test_a_crash_does_not_slip_to_a_promise_that_is_no_alloca() {
  unoptimised 14 coroutine-alloca.cpp -std=c++20
  reduce input.ll -o small.ll -- opt-14 -O2
  expect_match small.ll 'alloca i8, i[0-9]+ %'
}
