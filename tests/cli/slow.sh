# shellcheck shell=bash
# Compiles that take too much time or memory.

X86=(llc-22 -O2 -mtriple=x86_64-linux-gnu)

# print_loops NAME N: a function with N loops in a row. The time of Loop Strength Reduction on it
# doubles with every two or three loops, and is a fifth of a second at 22.
print_loops() {
  local i
  printf 'define i32 @%s(ptr %%p, i32 %%x0) {\nb0:\n  br label %%b1\n' "$1"
  for ((i = 1; i <= $2; i++)); do
    cat <<END
b$i:
  %c$i = phi i32 [%x$((i - 1)), %b$((i - 1))], [%x$i, %b$i]
  %x$i = add nsw i32 %c$i, -5
  load volatile i32, ptr %p
  %t$i = icmp sgt i32 %c$i, 8
  br i1 %t$i, label %b$i, label %b$((i + 1))
END
  done
  printf 'b%d:\n  ret i32 %%x%d\n}\n' "$i" "$2"
}

write_loops() {
  { print_loops small 3 && print_loops drain "$1"; } >input.ll
}

# write_assembly TEXT: a small function, and one with that inline assembly.
write_assembly() {
  printf 'define void @small() {\n  ret void\n}\n' >input.ll
  printf 'define void @f() {\n  call void asm sideeffect "%s", ""()\n  ret void\n}\n' "$1" >>input.ll
}

reduce_functions() {
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --delta-passes=functions --keep-names \
    --stats=stats.json --report=bug.md "$@"
  expect_no_match small.ll @small
}

test_the_slow_pass_is_kept() {
  write_loops 23
  reduce_functions --slow --lit-test=test.ll -- "${X86[@]}"
  expect_equal "$(jq -r .failure stats.json)" "slow in 'Loop Strength Reduction'"
  expect_match small.ll @drain
  expect_match stderr '^Reproduce with: .* -time-passes '
  expect_match bug.md '^# .*Loop Strength Reduction: takes most of the compile time'
  expect_match bug.md '^\| IR instructions \| seconds in the pass \|$'
  expect_match bug.md '^\| 17 \| 0\.[0-9]+ \|$'
  expect_match bug.md '^\| 1(17|34) \| [0-9.]+ \|$'
  expect_match test.ll 'CHECK-NEXT: Loop Strength Reduction'
}

test_a_slow_pass_of_opt_is_kept() {
  write_loops 23
  reduce_functions --slow -- opt-22 -mtriple=x86_64-linux-gnu -passes=loop-reduce
  expect_equal "$(jq -r .failure stats.json)" "slow in 'LoopStrengthReducePass'"
}

test_a_quick_compile_is_not_slow() {
  write_loops 1
  expect_status 2 "$MIR_REDUCE" input.ll --slow -- "${X86[@]}"
  expect_match stderr 'no pass is slow'
  expect_status 1 "$MIR_REDUCE" input.ll --slow -- cat
  expect_match stderr 'needs the timers of llc or opt'
}

test_slowness_under_both_commands_is_no_regression() {
  write_loops 23
  expect_status 2 "$MIR_REDUCE" input.ll --slow -- "${X86[@]}" --vs llc-22 -O3 -mtriple=x86_64-linux-gnu
  expect_match stderr 'slow under both commands'
  reduce_functions --slow -- "${X86[@]}" --vs "${X86[@]}" -disable-lsr
}

test_a_compile_that_ends_is_no_hang() {
  write_loops 22
  reduce_functions --timeout=0.05 -- "${X86[@]}"
  expect_match stderr 'slow, but no hang'
  expect_match bug.md '^# .*Loop Strength Reduction: takes most'
  expect_no_match bug.md 'not finish|still running'
}

test_a_compile_that_crashes_after_the_timeout_is_no_hang() {
  write_loops 22
  printf 'define i32 @late() {\n  %%v = call i32 @llvm.amdgcn.workitem.id.y()\n  ret i32 %%v\n}\n' >>input.ll
  reduce_functions --timeout=0.05 -- "${X86[@]}"
  expect_match stderr 'slow, but no hang'
  expect_match bug.md '^# .*Cannot select'
  expect_no_match small.ll @drain
}

# The wrapper hangs for as long as @small is there, and else is as slow as llc.
test_a_hang_that_was_reduced_to_a_slow_compile_is_no_hang() {
  write_loops 22
  cat >llc <<'END'
#!/bin/sh
for last; do :; done
case $* in
*-stop-* | *--version) ;;
*) grep -qs @small "$last" && grep -qs @drain "$last" && exec sleep 60 ;;
esac
exec llc-22 "$@"
END
  chmod +x llc
  reduce_functions --timeout=0.1 -- ./llc -O2 -mtriple=x86_64-linux-gnu
  expect_match stderr 'keeping this failure: hang'
  expect_equal "$(jq -r .failure stats.json)" "slow in 'Loop Strength Reduction'"
}

test_a_hang_is_one_only_after_a_far_longer_run() {
  write_assembly '.rept 100000; .rept 100000; .set x, 1; .endr; .endr'
  reduce_functions --timeout=0.1 -- "${X86[@]}"
  expect_match bug.md '^# .* does not finish'
  expect_match bug.md 'still running after 2 seconds'
}

test_the_limit_is_carried_whatever_the_program_or_the_pattern() {
  write_assembly '.incbin \22/dev/zero\22'
  printf '#!/bin/sh\nexec %s -o /dev/null "$@"\n' "${X86[*]}" >compile
  chmod +x compile
  reduce_functions --memory-limit=100M -- ./compile
  expect_match stderr '^Reproduce with: prlimit --data=[0-9]+ ./compile small.ll$'
  expect_status 0 "$MIR_REDUCE" small.ll --delta-passes=functions --memory-limit=100M -- ./compile
  expect_match stderr '^Reproduce with: prlimit --data=[0-9]+ ./compile .*(-run-pass|-start-before)'
  reduce_functions --memory-limit=100M --match='out of memory' -- "${X86[@]}"
  expect_match stderr '^Reproduce with: prlimit --data=[0-9]+ llc-22 '
}

test_the_command_carries_the_memory_limit() {
  write_assembly '.incbin \22/dev/zero\22'
  reduce_functions --memory-limit=300M --lit-test=test.ll -- "${X86[@]}"
  expect_equal "$(jq -r .failure stats.json)" "out of memory in 'X86 Assembly Printer'"
  local words
  mapfile -t words < <(jq -r '.command[]' stats.json)
  expect_equal "${words[*]:0:2}" "prlimit --data=$((64 << 20))"
  expect_status 134 "${words[@]}" small.ll
  expect_match stderr 'out of memory'
  expect_match bug.md "^prlimit --data=$((64 << 20)) llc"
  expect_lit 22 test.ll
}

test_both_commands_get_the_memory_limit() {
  write_assembly '.incbin \22/dev/zero\22'
  reduce_functions --memory-limit=300M -- "${X86[@]}" --vs "${X86[@]}" -no-integrated-as
  expect_match stderr "^Reproduce with: prlimit --data=$((64 << 20)) llc"
  expect_match stderr "^Compare with: +prlimit --data=$((64 << 20)) llc"
}
