# shellcheck shell=bash
# shellcheck disable=SC2016 # jq filters expand their own variables.
# Triage of programs that may be miscompiled.
# shellcheck source=tests/cli/triage.bash
. "$ROOT/tests/cli/triage.bash"

# overflow NAME OPCODE: a program that asks whether 0 - 1 overflows. For AArch64, llc-22 makes code
# that says it does. OPCODE then combines the answer with 0.
overflow() {
  mkdir -p in
  cat >"in/$1" <<END
declare {<2 x i64>, <2 x i1>} @llvm.ssub.with.overflow.v2i64(<2 x i64>, <2 x i64>)
define i32 @overflows(<2 x i64> %a, <2 x i64> %b, i32 %n) noinline {
  %both = call {<2 x i64>, <2 x i1>} @llvm.ssub.with.overflow.v2i64(<2 x i64> %a, <2 x i64> %b)
  %lanes = extractvalue {<2 x i64>, <2 x i1>} %both, 1
  %bits = bitcast <2 x i1> %lanes to i2
  %wide = zext i2 %bits to i32
  %result = $2 i32 %wide, %n
  ret i32 %result
}
define i32 @main() {
  %status = call i32 @overflows(<2 x i64> zeroinitializer, <2 x i64> <i64 1, i64 1>, i32 0)
  ret i32 %status
}
END
}

FLAGS=(-mtriple=aarch64-linux-gnu)

test_miscompiles_are_grouped_by_pass_and_program() {
  overflow first add
  overflow second xor
  echo 'define i32 @main() { ret i32 0 }' >in/right
  overflow undefined udiv
  printf '%s\n' 'declare void @missing()' 'define i32 @main() {' 'call void @missing()' 'ret i32 0 }' \
    >in/partial
  triage --run
  expect_summary '[(.buckets[] | .inputs, .pass, .message), .passing, .undefined, .unreadable]' \
    '[["first","second"],"instruction selection","wrong code: llvm.ssub.with.overflow",["right"],["undefined"],["partial"]]'
  expect_match stderr '1 undefined: .*udiv'
  expect_lit 22 out/buckets/*/test.ll
  # The bucket's program needs nothing but its own exit status.
  llc-22 "${FLAGS[@]}" -filetype=obj out/buckets/*/reduced.ll -o small.o
  clang-22 --target=aarch64-linux-gnu -static -fuse-ld=lld small.o -o small
  expect_status 1 qemu-aarch64 ./small

  triage --run
  expect_no_match stderr running
}

test_a_miscompile_is_followed_by_running_its_program() {
  overflow first add
  OUT=first triage --run
  rm in/*
  # It compiles, and without --run too that must not pass for a fix.
  triage --known=first/summary.json
  expect_summary '[.buckets[].state]' '["open"]'
  expect_same first/buckets/*/reduced.ll out/buckets/*/reduced.ll
  TOOL=llc-16 triage --run --known=first/summary.json
  expect_summary '[.buckets[], .closed[] | .state]' '["fixed"]'
}
