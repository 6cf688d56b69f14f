# shellcheck shell=bash
# What is said of two commands that both succeed must be true of their output.

X86=(llc-22 -mtriple=x86_64-linux-gnu)

reduce() {
  expect_status 0 "$MIR_REDUCE" --stats=stats.json --report=bug.md --lit-test=bug.ll -o small.ll "$@"
}

# expect_test_fails_with OLD NEW: bug.ll passes, but not with the flag NEW in place of OLD.
expect_test_fails_with() {
  expect_lit 22 bug.ll
  sed "/RUN:/s/ $1 / $2 /" bug.ll >fixed.ll
  expect_status 1 lit_with 22 fixed.ll
}

write_division() {
  printf '%s\n' 'define i32 @share(i32 %a) {' '%b = sdiv i32 %a, 7' 'ret i32 %b }' >input.ll
}

test_a_test_of_what_is_missing_fails_once_it_is_there() {
  write_division
  reduce input.ll --no-match=idiv -- "${X86[@]}" -O2 --vs "${X86[@]}" -O0
  expect_test_fails_with -O2 -O0
  expect_match bug.md '^# .*output does not match idiv$'
  expect_match bug.md '^idiv$'
  reduce input.ll --match=retq --no-match=idiv --delta-passes=functions -- "${X86[@]}" -O2 -o -
  expect_test_fails_with -O2 -O0
}

test_a_pattern_does_not_keep_the_code_from_being_counted() {
  write_division
  reduce input.ll --count=idiv --no-match=call -- "${X86[@]}" -O0 --vs "${X86[@]}" -O2
  expect_match small.ll sdiv
}

test_a_whole_word_is_checked_as_one() {
  printf '%s\n' 'define i32 @f(i32 %a, i32 %b) {' '%c = or i32 %a, %b' 'ret i32 %c }' >input.ll
  reduce input.ll '--match=\borl\b' -- "${X86[@]}" -o -
  expect_lit 22 bug.ll
  sed 's/= or /= xor /' bug.ll >fixed.ll
  expect_status 1 lit_with 22 fixed.ll
}

test_a_remark_is_no_difference_in_the_code() {
  write_division
  local remarks=-pass-remarks-analysis=prologepilog
  reduce input.ll --count=remark -- "${X86[@]}" "$remarks" --vs "${X86[@]}"
  expect_equal "$(jq .first_difference stats.json)" null
  expect_no_match bug.md 'code differs'
  expect_match bug.md '^\+remark: '
  expect_test_fails_with "$remarks" -O2
}

test_a_pass_that_only_the_second_command_runs_is_named() {
  printf '%s\n' 'define void @f(i1 %c, ptr %p) {' 'br i1 %c, label %rare, label %done, !prof !0' \
    'rare: store volatile i8 0, ptr %p' 'br label %done' 'done: ret void }' \
    '!0 = !{!"branch_weights", i32 1, i32 1000}' >input.ll
  reduce input.ll --delta-passes=functions -- "${X86[@]}" -disable-block-placement --vs "${X86[@]}"
  expect_equal "$(jq -r .first_difference stats.json)" block-placement
}

test_the_output_of_opt_is_counted_by_function() {
  printf '%s\n' 'define i32 @worse(i32 %a) {' '%b = mul i32 %a, 2' 'ret i32 %b }' \
    'define i32 @better(i32 %a) {' '%b = shl i32 %a, 0' 'ret i32 %b }' >input.ll
  reduce input.ll --count=shl -- opt-22 -passes=instcombine --vs opt-22 -passes=sroa
  expect_match stderr 'in the function worse,'
}

test_an_instruction_that_is_gone_from_the_last_block_is_checked() {
  printf '%s\n' 'name: f' 'tracksRegLiveness: true' 'body: |' '  bb.0:' "    liveins: \$edx" \
    "    %0:gr32 = COPY \$edx" | sed '1i---' >input.mir
  expect_status 0 "$MIR_REDUCE" input.mir --lit-test=bug.mir -- \
    "${X86[@]}" -run-pass=dead-mi-elimination --vs "${X86[@]}" -run-pass=none
  expect_no_match bug.mir ModuleID
  expect_no_match stderr "first differs"
  expect_lit 22 bug.mir
  sed 's/=dead-mi-elimination/=none/' bug.mir >fixed.mir
  expect_status 1 lit_with 22 fixed.mir
}

test_bitcode_becomes_text_that_both_releases_read() {
  printf '%s\n' 'define i32 @zeros(ptr nocapture %p) {' '%a = load i32, ptr %p' \
    '%r = call i32 @llvm.cttz.i32(i32 %a, i1 false)' 'ret i32 %r }' | opt-19 -o input.bc
  reduce input.bc -- "${X86[@]}" --vs llc-19 -mtriple=x86_64-linux-gnu
  expect_match small.ll cttz
}

test_two_silent_programs_are_not_said_to_agree() {
  write_division
  printf '#!/bin/sh\nexec %s "$@"\n' "${X86[*]}" >compile
  chmod +x compile
  expect_status 1 "$MIR_REDUCE" input.ll -- ./compile -O0 --vs ./compile -O2
  expect_match stderr 'prints nothing to compare'
}
