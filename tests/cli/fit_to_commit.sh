# shellcheck shell=bash
# shellcheck disable=SC2016 # These are registers.
# The lit tests that we write can go into LLVM's tree as they are.

reduce() {
  expect_status 0 "$MIR_REDUCE" "$@"
}

# Writes input.mir: one block with the live-ins $1, and an instruction for each further argument.
write_block() {
  printf '%s\n' 'name: f' 'tracksRegLiveness: true' 'body: |' '  bb.0:' "    liveins: $1" >input.mir
  printf '    %s\n' "${@:2}" >>input.mir
}

write_loads() {
  write_block '$x0, $x1' '$x4, $x5 = LDPXi $x1, 4 :: (load (s64))' '$x2 = LDRXui $x0, 0 :: (load (s64))' \
    '$x3 = LDRXui $x0, 1 :: (load (s64))' 'RET_ReallyLR implicit $x2, implicit $x3, implicit $x4, implicit $x5'
}

# LLVM's update scripts replace the checks in a function's body, and keep all others.
expect_checks_in_bodies() {
  expect_match "$1" '^ *; CHECK'
  sed -E '/^define .*\{$/,/^\}/d; /^body: /,/^\.\.\./d' "$1" >outside
  expect_no_match outside 'CHECK(-[A-Z]+)?:'
}

expect_test_of_pass() {
  expect_checks_in_bodies "$1"
  expect_match "$1" '^# RUN: .* -verify-machineinstrs '
  expect_lit 22 "$1"
  sed -E 's/-run-pass=[^ ]+/-run-pass=none/' "$1" >idle.mir
  expect_status 1 lit_with 22 idle.mir
}

test_checks_stand_in_the_function() {
  local name flags=(-mtriple=riscv32 -global-isel)
  for name in fixed.ll fixed.mir; do
    reduce "$ROOT/examples/wrong-code/order.ll" --passing-test=$name -- llc-19 "${flags[@]}" --vs llc-22 "${flags[@]}"
    expect_checks_in_bodies $name
    expect_lit 22 $name
  done
  write_loads
  reduce input.mir --match='LDPXi .x0' --lit-test=bug.mir -- llc-22 -mtriple=aarch64 -run-pass=aarch64-ldst-opt -o -
  expect_checks_in_bodies bug.mir
  expect_lit 22 bug.mir
}

test_each_function_has_its_own_checks() {
  printf '%s\n' 'define i32 @one(i32 %a) {' '%r = mul i32 %a, %a' 'ret i32 %r }' \
    'define i32 @two(i32 %a) {' '%r = sdiv i32 9, %a' 'ret i32 %r }' >input.ll
  reduce input.ll -o small.ll --delta-passes=numbers --keep-names --passing-test=fixed.ll -- \
    llc-22 -mtriple=riscv32 --vs llc-22 -mtriple=riscv32 -mattr=+m
  expect_equal "$(grep -A1 '^define' fixed.ll | grep -c 'CHECK-LABEL: \(one\|two\):')" 2
  expect_lit 22 fixed.ll
}

test_a_pass_must_make_the_match() {
  write_loads
  reduce input.mir --match=LDPXi --passing-test=pair.mir -- llc-22 -mtriple=aarch64 -run-pass=aarch64-ldst-opt
  expect_no_match stderr warning
  expect_no_match reduced.mir LDPXi
  expect_match pair.mir '^    RET_ReallyLR implicit \$x2, implicit \$x3$'
  expect_test_of_pass pair.mir
  expect_status 2 "$MIR_REDUCE" input.mir --match=LDPXi --passing-test=no.mir -- \
    llc-22 -mtriple=aarch64 -run-pass=machine-cp
  expect_match stderr 'just as well without the pass'
}

test_a_test_of_a_pass_is_valid_after_the_pass() {
  use_case aarch64-early-ifcvt
  reduce input.mir --match='= CSELWr ' --passing-test=select.mir -- llc-22 -mtriple=aarch64 -run-pass=early-ifcvt
  expect_test_of_pass select.mir
  use_case lanai-sink-verifier
  expect_status 1 "$MIR_REDUCE" input.mir --passing-test=no.mir -- llc-22 -mtriple=lanai -run-pass=machine-sink
  expect_match stderr 'needs a fixed llc'
}

test_a_match_that_needs_no_pass_gets_a_warning() {
  write_loads
  local command=(llc-22 -mtriple=aarch64 -run-pass=aarch64-ldst-opt -o -)
  reduce input.mir --match='x5 = LDPXi' -- "${command[@]}"
  expect_match stderr 'warning: the result matches without aarch64-ldst-opt too'
  # The manual's example.
  use_case aarch64-early-ifcvt
  reduce input.mir --match='(?s)EORWrr((?!bb\.).)*CSELWr' -- llc-22 -mtriple=aarch64 -run-pass=early-ifcvt -o -
  expect_no_match stderr warning
}

test_a_deleted_instruction_is_checked() {
  write_block '$x0, $x1' '$x8 = COPY $x0' '$x0 = ADDXri $x1, 1, 0' 'RET_ReallyLR implicit $x0'
  local llc=(llc-22 -mtriple=aarch64 -o -)
  reduce input.mir --passing-test=copy.mir -- "${llc[@]}" -run-pass=machine-cp
  expect_test_of_pass copy.mir
  reduce input.mir --passing-test=fixed.mir -- "${llc[@]}" -run-pass=none --vs "${llc[@]}" -run-pass=machine-cp
  expect_lit 22 fixed.mir
  sed -i 's/-run-pass=machine-cp/-run-pass=none/' fixed.mir
  expect_status 1 lit_with 22 fixed.mir
}

# FileCheck finds "RET_ReallyLR" in "RET_ReallyLR debug-location !1" too.
test_a_difference_at_the_end_of_a_line_is_checked() {
  printf '%s\n' 'define void @f() {' 'ret void }' | llc-22 -mtriple=aarch64 -stop-after=finalize-isel >input.mir
  local llc=(llc-22 -mtriple=aarch64 -o -)
  reduce input.mir --match='ReallyLR debug-location' --passing-test=fixed.mir -- \
    "${llc[@]}" -run-pass=mir-debugify --vs "${llc[@]}" -run-pass=none
  expect_match fixed.mir 'RET_ReallyLR\{\{\$\}\}'
  expect_lit 22 fixed.mir
  sed -i 's/-run-pass=none/-run-pass=mir-debugify/' fixed.mir
  expect_status 1 lit_with 22 fixed.mir
}

test_a_test_names_its_triple_and_cpu() {
  printf '%s\n' 'define void @f() {' 'call void asm ".error \22stop\22", ""()' 'ret void }' >input.ll
  reduce input.ll -o small.ll --lit-test=bug.ll --report=bug.md -- llc-22 -mcpu=native
  expect_match bug.ll '^; RUN: not llc -mtriple=[^ ]+ -mcpu='
  expect_no_match bug.ll native
  expect_no_match bug.md '^llc.*native.*small.ll'
  expect_lit 22 bug.ll
}

test_a_test_holds_any_bytes() {
  local bytes
  for bytes in '\02\03\04\05\06' '\0D\FF\C3' '\C3\A9'; do
    printf '%s\n' 'define void @f() {' "call void asm sideeffect \"# start${bytes}end\", \"\"()" 'ret void }' >input.ll
    reduce input.ll -o small.ll --delta-passes=numbers --keep-names --lit-test=bug.ll --match='start[^e]+end' -- \
      llc-22 -mtriple=x86_64 -no-integrated-as -o -
    expect_lit 22 bug.ll
    sed -i 's/"# start.*end"/"# start-end"/' bug.ll
    expect_status 1 lit_with 22 bug.ll
  done
}

test_a_message_holds_any_bytes() {
  printf '%s\n' 'define void @f() {' 'call void asm sideeffect ".error \22one\03 and\FF two\22", ""()' 'ret void }' >input.ll
  reduce input.ll -o small.ll --delta-passes=numbers --lit-test=bug.ll -- llc-22 -mtriple=x86_64
  expect_lit 22 bug.ll
}

test_a_release_that_ignores_something_does_not_pass() {
  printf '%s\n' 'define i64 @f(i64 %a, i1 %c) {' '%d = select i1 %c, i64 0, i64 %a' 'ret i64 %d }' >input.ll
  reduce input.ll -o small.ll --match=czero --report=bug.md -- llc-22 -mtriple=riscv64 -mattr=+zicond -o -
  expect_match bug.md '^\| llc-14 \| does not know `\+zicond` \|$'
  printf '%s\n' 'declare i8 @llvm.ucmp.i8.i32(i32, i32)' 'define i8 @f(i32 %a, i32 %b) {' \
    '%c = call i8 @llvm.ucmp.i8.i32(i32 %a, i32 %b)' 'ret i8 %c }' >input.ll
  reduce input.ll -o small.ll --delta-passes=numbers --match=sltu --report=bug.md -- llc-22 -mtriple=riscv32 -o -
  expect_match bug.md '^\| llc-16 \| does not know `llvm\.ucmp\.i8\.i32` \|$'
  expect_match bug.md '^\| llc-19 \| fails the same way \|$'
}

test_a_release_without_assertions_does_not_pass() {
  printf '%s\n' 'define void @f() {' 'ret void }' >input.ll
  mkdir bin
  cat >llc <<'END'
#!/bin/bash
[[ $* != *-run-pass=none* ]] && grep -qs define "${*: -1}" || exec llc-22 "$@"
echo "llc: Sink.cpp:4: void sink(): Assertion \`N' failed." >&2
kill -ABRT $$
END
  printf '#!/bin/sh\necho "  Optimized build with assertions."\n' >bin/llc-99
  chmod +x llc bin/llc-99
  PATH=$PWD/bin:$PATH reduce input.ll -o small.ll --report=bug.md --lit-test=bug.ll -- ./llc
  expect_match bug.md '^\| llc-19 \| cannot tell: built without assertions \|$'
  expect_match bug.md '^\| llc-99 \| passes \|$'
  expect_match bug.ll '^; REQUIRES: asserts$'
}

test_narrowing_keeps_the_features_of_the_instructions() {
  printf '%s\n' 'define i64 @f(i64 %a, i64 %b) {' '%c = mul i64 %a, %b' 'ret i64 %c }' >input.ll
  local llc=(llc-22 -mtriple=riscv64 '-mattr=+a,+m,+f,-relax')
  "${llc[@]}" -stop-before=machine-cse input.ll -o input.mir
  reduce input.mir --narrow --match=' MUL ' -- "${llc[@]}" -run-pass=machine-cse -o -
  expect_match stderr '^Reproduce with: llc-22 -mtriple=riscv64 -mattr=\+m -run-pass'
  # Without the IR, nothing can tell which feature it is.
  mv reduced.mir input.mir
  reduce input.mir --narrow --match=' MUL ' -- "${llc[@]}" -run-pass=machine-cse -o -
  expect_match stderr '^Reproduce with: llc-22 -mtriple=riscv64 -mattr=\+a,\+m,\+f -run-pass'
}
