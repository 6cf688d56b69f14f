# shellcheck shell=bash
# Results that are small, that a person might have written, and that an llc with assertions takes.

test_the_properties_that_a_pass_requires_stay() {
  cat >input.mir <<'MIR'
name: f
legalized: true
regBankSelected: true
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $w0
    %0:gpr(s32) = COPY $w0
    %1:gpr(s32) = G_ADD %0, %0
    %2:gpr(s32) = G_FPOW %1, %1
    $w0 = COPY %2
    RET_ReallyLR implicit $w0
MIR
  expect_status 0 "$MIR_REDUCE" input.mir -- llc-22 -mtriple=aarch64 -run-pass=instruction-select
  expect_equal "$(grep -cE '^(legalized|regBankSelected|tracksRegLiveness): true$' reduced.mir)" 3
  expect_no_match reduced.mir G_ADD
}

test_one_use_keeps_a_value_alive() {
  cat >input.mir <<'MIR'
name: f
body: |
  bb.0:
    %0:_(s32) = COPY $edi
    %1:_(s64) = COPY $rsi
    %2:_(s64) = G_FMAXNUM %1, %1
    %3:_(s32) = G_FPTOSI %2
    %4:_(s1) = G_ICMP intpred(slt), %3, %0
    G_BRCOND %4, %bb.2
  bb.1:
    RET 0
  bb.2:
    RET 0
MIR
  expect_status 0 "$MIR_REDUCE" input.mir -- llc-22 -mtriple=x86_64 -run-pass=legalizer
  printf '%s\n' --- 'name: f' 'body: |' '  bb.0:' '    %0:_(s64) = G_IMPLICIT_DEF' \
    '    %1:_(s64) = G_FMAXNUM %0, %0' '    RET 0, implicit %1' ... >expected
  expect_same reduced.mir expected
}

test_register_pressure_rides_on_neutral_instructions() {
  use_case x86-itanium-eh-spill
  reduce_case --stats=stats.json
  expect_case_holds reduced.mir
  expect_at_most "$(jq .after.instructions stats.json)" 3
  expect_match reduced.mir '^    INLINEASM &"", 1(, implicit-def %[0-9]+:gr[0-9]+){7}$'
  expect_match reduced.mir '^    RET 0(, implicit %[0-9]+){7}$'
}

test_the_assembly_that_runs_out_of_registers_is_the_input_s_own() {
  use_case i386-inline-asm-regs
  reduce_case
  expect_match reduced.mir 'INLINEASM .*def early-clobber'
  # Eight results of one KILL do not fit in i386's registers either, whatever reads them.
  expect_equal "$(grep INLINEASM reduced.mir | grep -o '%[0-9]*' | sort -u | wc -l)" 8
  expect_no_match reduced.mir 'IMPLICIT_DEF .*implicit-def'
}

test_each_rare_pass_makes_its_case_smaller() {
  local file pass size='.after.blocks + .after.instructions' count=0
  for file in "$ROOT"/tests/cases/*/case.json; do
    pass=$(jq -r '.needs_pass // empty' "$file")
    [[ $pass ]] || continue
    use_case "$(basename "$(dirname "$file")")"
    reduce_case --stats=without.json --skip-delta-passes="$pass"
    reduce_case --stats=with.json
    expect_case_holds reduced.mir
    expect_at_most "$(jq "$size" with.json)" $(($(jq "$size" without.json) - 1))
    count=$((count + 1))
  done
  expect_equal "$count" 4
}

test_blocks_is_still_the_name_of_a_pass() {
  use_case aarch64-early-ifcvt
  reduce_case --delta-passes=blocks --stats=stats.json
  expect_equal "$(jq -c '[.passes[].name]' stats.json)" '["bypass","edges"]'
}

test_a_switch_and_a_phi_with_20000_cases() {
  awk -v n=20000 'BEGIN {
    printf "name: f\njumpTable:\n  kind: block-address\n  entries:\n    - id: 0\n      blocks: ["
    for (i = 1; i <= n; i++) printf "\"%%bb.%d\",", i
    printf "]\nbody: |\n  bb.0:\n    successors: %%bb.1"
    for (i = 2; i <= n; i++) printf ", %%bb.%d", i
    print "\n    JMP64m $noreg, 8, $rdi, %jump-table.0, $noreg"
    for (i = 1; i <= n; i++)
      print "  bb." i ":\n    %" i ":gr32 = " (i == 12345 ? "KEPT" : "MOV32ri") " 0\n    JMP_1 %bb." n + 1
    printf "  bb.%d:\n    %%0:gr32 = PHI %%1, %%bb.1", n + 1
    for (i = 2; i <= n; i++) printf ", %%%d, %%bb.%d", i, i
    print "\n    RET 0, %0"
  }' >input.mir
  printf '#!/bin/sh\nexec grep -q KEPT "%s"\n' "\$1" >test.sh
  chmod +x test.sh
  expect_status 0 "$MIR_REDUCE" input.mir --test=./test.sh --no-verify
  printf '%s\n' --- 'name: f' 'body: |' '  bb.0:' '    %0:gr32 = KEPT 0' ... >expected
  expect_same reduced.mir expected
}

test_llc_is_asked_for_a_jump_that_the_input_lacks() {
  cat >input.mir <<'MIR'
name: f
body: |
  bb.0:
  bb.1:
    NOOP
    JCC_1 %bb.1, 4, implicit $eflags
  bb.2:
    RET 0
MIR
  expect_status 0 "$MIR_REDUCE" input.mir '--match=(?s)successors: %bb.1.*NOOP.*%bb.1' -- \
    llc-22 -mtriple=x86_64 -run-pass=none -o -
  expect_match reduced.mir '^    JMP_1 %bb\.1$'
  expect_no_match reduced.mir 'bb\.2'
}
