# shellcheck shell=bash
# Whole reductions: what comes out, and that it is always the same.

# CASE MOST_INSTRUCTIONS MOST_BLOCKS MOST_BYTES
expect_small() {
  use_case "$1"
  reduce_case --stats=stats.json
  expect_case_holds reduced.mir
  expect_status 0 "$MIR_REDUCE" check reduced.mir
  expect_at_most "$(jq .after.instructions stats.json)" "$2"
  expect_at_most "$(jq .after.blocks stats.json)" "$3"
  expect_at_most "$(unmarked reduced.mir | wc -c)" "$4"

  mv reduced.mir input.mir
  reduce_case
  expect_same reduced.mir input.mir
}

test_crashes_shrink_to_a_fixed_point() {
  expect_small amdgpu-out-of-registers 1 1 170
  expect_small bpf-stack-limit 1 1 120
  expect_small i386-inline-asm-regs 2 1 480
  expect_small lanai-sink-verifier 5 3 240
  expect_small wasm19-eh-coalescer 4 1 140
  expect_small win64-funclet-segv 0 2 280
}

test_wrong_output_shrinks_to_a_fixed_point() {
  expect_small aarch64-early-ifcvt 4 3 250
  expect_small hexagon-bundle-hwloop 4 3 380
  expect_small wasm-eh-unwind-map 2 3 420
  expect_small x86-instr-ref 2 1 820
  expect_small x86-jump-table 1 2 260
}

test_the_result_is_ready_to_paste() {
  use_case x86-gisel-legalize
  reduce_case
  printf '%s\n' --- 'name: f' 'tracksRegLiveness: true' 'body: |' '  bb.0:' \
    '    %0:_(s64) = G_READCYCLECOUNTER' ... >expected
  expect_same reduced.mir expected
}

test_a_pattern_points_to_the_shortest_function_that_shows_it() {
  local body n=0
  for body in NOOP 'INT3;PAUSE;PAUSE' NOOP 'INT3;LFENCE' NOOP NOOP 'INT3;PAUSE;PAUSE' NOOP; do
    printf '%s\n' --- "name: f$((n++))" 'body: |' '  bb.0:' "    ${body//;/$'\n'    }" ...
  done >input.mir
  expect_status 0 "$MIR_REDUCE" input.mir --match=INT3 --delta-passes=functions --stats=stats.json -- \
    llc-22 -mtriple=x86_64 -run-pass=postrapseudos -o -
  expect_match reduced.mir 'name: +f3'
  expect_equal "$(jq '.history[1].size.functions' stats.json)" 1
}

test_a_pattern_may_need_two_functions() {
  printf -- '---\nname: %s\nbody: |\n  bb.0:\n    %s\n...\n' a INT3 b NOOP c PAUSE >input.mir
  expect_status 0 "$MIR_REDUCE" input.mir --match='(?s)INT3.*PAUSE' -- \
    llc-22 -mtriple=x86_64 -run-pass=postrapseudos -o -
  expect_equal "$(grep -c '^name:' reduced.mir)" 2
}

test_jobs_and_warmth_do_not_change_the_result() {
  local name
  for name in riscv-licm-hoist wasm-eh-try-table lanai-sink-verifier; do
    use_case "$name"
    reduce_case -j1 -o one.mir
    reduce_case -j8 -o eight.mir
    expect_same one.mir eight.mir
  done
  reduce_case --no-warm -o cold.mir
  expect_same one.mir cold.mir
}

test_the_way_a_file_was_saved_does_not_matter() {
  use_case aarch64-early-ifcvt
  reduce_case -o clean.mir
  {
    printf '# RUN: llc %%s -o - | FileCheck %%s\n# caf\xc3\xa9\n\n'
    sed -E 's/^(    %.*)$/\1   ; CHECK: x/; s/^(name:) +/\1\t/; s/$/\r/' input.mir
  } | head -c -2 >saved.mir
  mv saved.mir input.mir
  reduce_case -o messy.mir
  expect_same clean.mir messy.mir
}

test_comments_go_even_from_a_minimal_input() {
  printf '%s\n' --- 'name: f' 'body: |' '  bb.0:' '    NOOP' ... >minimal.mir
  sed 's/NOOP/NOOP ; CHECK: NOOP/' minimal.mir >input.mir
  expect_status 0 "$MIR_REDUCE" input.mir --match=NOOP -- llc-22 -mtriple=x86_64 -run-pass=none -o -
  expect_same reduced.mir minimal.mir
}

test_typed_pointers_and_the_part_of_a_body_that_is_needed() {
  cat >input.ll <<'IR'
%struct.Secret = type { i32, i32 }
declare void @use(%struct.Secret*)
define i32 @secret_function(%struct.Secret* %0, i32 %1) nounwind {
  %slot = alloca %struct.Secret
  %3 = icmp eq i32 %1, 0
  br i1 %3, label %4, label %6
4:
  call void @use(%struct.Secret* %slot)
  %5 = getelementptr %struct.Secret, %struct.Secret* %0, i32 0, i32 1
  store volatile i32 %1, i32* %5
  br label %6
6:
  %7 = phi i32 [ 1, %2 ], [ %1, %4 ]
  ret i32 %7
}
IR
  local llc
  for llc in llc-13 llc-22; do
    "$llc" -mtriple=x86_64 -stop-after=finalize-isel input.ll -o input.mir
    expect_status 0 "$MIR_REDUCE" input.mir '--match=LEA64r %stack\.\d+\.\w' -- \
      "$llc" -mtriple=x86_64 -run-pass=none -o -
    expect_match reduced.mir '^    %a = alloca %T$'
    expect_match reduced.mir 'define void @f\(\) \{$'
    expect_no_match reduced.mir 'ecret|icmp|phi|store|br '

    expect_status 0 "$MIR_REDUCE" input.mir '--match=into %ir\.' -- \
      "$llc" -mtriple=x86_64 -run-pass=none -o -
    expect_match reduced.mir 'into %ir\.[a-z]\)'
    expect_no_match reduced.mir 'ecret|icmp|phi|alloca|br '
  done
}

test_pinned_blocks_are_named_once_and_the_rest_is_reduced() {
  local command=('--match=blockaddress\(' -- llc-22 -mtriple=x86_64 -run-pass=none -o -)
  cp "$ROOT/tests/golden/pin-address.mir" input.mir
  expect_status 0 "$MIR_REDUCE" input.mir "${command[@]}"
  expect_equal "$(grep -c "function 'f': cannot delete bb.1: a blockaddress in @table" stderr)" 1
  expect_no_match reduced.mir NOOP

  rm reduced.mir
  printf '#!/bin/sh\ntouch ran\n' >test.sh
  chmod +x test.sh
  expect_status 1 "$MIR_REDUCE" input.mir --strict --test=./test.sh
  expect_match stderr 'cannot delete bb.1'
  [[ ! -e ran && ! -e reduced.mir ]] || fail "--strict ran a test"
}

test_a_chain_of_100000_blocks() {
  awk 'BEGIN {
    print "name: f\nbody: |"
    for (i = 0; i < 100000; i++) print "  bb." i ":\n    " (i == 61234 ? "TRAP" : "NOOP")
  }' >input.mir
  printf '#!/bin/sh\nexec grep -q TRAP "%s"\n' "\$1" >test.sh
  chmod +x test.sh
  ulimit -s 1024
  expect_status 0 "$MIR_REDUCE" input.mir --test=./test.sh --no-verify
  printf '%s\n' --- 'name: f' 'body: |' '  bb.0:' '    TRAP' ... >expected
  expect_same reduced.mir expected
}

test_every_pass_is_in_the_manual_and_has_a_golden_test() {
  local name
  expect_status 0 "$MIR_REDUCE" --print-delta-passes
  while read -r name _; do
    expect_match "$ROOT/docs/passes.md" "^\| \`$name\` \|"
    grep -qE "^# PASS: $name( |$)" "$ROOT"/tests/golden/*.mir || fail "$name has no golden test"
  done < <(grep -vE '  (IR|--run): ' stdout)
  while read -r name _; do
    expect_match "$ROOT/docs/ir-passes.md" "^\| \`$name\` \|"
    grep -qE "^; PASS: $name( |$)" "$ROOT"/tests/golden/ir/*.ll || fail "$name has no golden test"
  done < <(grep '  IR: ' stdout)
  expect_match stdout '^depth  *--run: '
  while read -r name _; do
    expect_match "$ROOT/docs/interpreter.md" "^\| \`$name\` \|"
  done < <(grep '  --run: ' stdout)
}
