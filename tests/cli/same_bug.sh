# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is MIR, or the scripts' own code.
# A result shows the input's own bug, and its test and report can be used as they are.

reduce() {
  expect_status 0 "$MIR_REDUCE" --stats=stats.json "$@"
}

write_mir() {
  printf '%s\n' --- 'name: f' 'body: |' '  bb.0:' "${@/#/    }" ... >input.mir
}

test_the_offending_instruction_stays() {
  cat >input.mir <<'END'
name: mask_used_twice
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $xmm3
    $k2 = VPMOVQ2MZ128kr $xmm3
    $ecx = KMOVBrk $k2
    $k2 = KSHIFTLBki killed $k2, 1
    $eax = KMOVBrk killed $k2
    RET64 implicit $eax, implicit $ecx
END
  reduce input.mir -- llc-22 -mtriple=x86_64 -mattr=+avx512vl,+avx512dq -run-pass=x86-compress-evex \
    -verify-machineinstrs
  expect_result_fails
  expect_match rerun.log '^- operand.*\$k[0-9]'
}

test_two_pseudo_instructions_are_two_bugs() {
  local instruction
  for instruction in '$w0 = MOVi32imm 77777' '$x0 = MOVi64imm 5'; do
    write_mir "$instruction"
    reduce input.mir -- llc-22 -mtriple=aarch64 -start-before=aarch64-asm-printer -filetype=obj
    jq .failure stats.json >>signatures
  done
  expect_equal "$(sort -u signatures | wc -l)" 2
}

test_an_assertion_in_a_header_keeps_its_caller() {
  cat >toy.cpp <<'END'
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
using namespace llvm;
namespace {
struct Toy : MachineFunctionPass {
  static char ID;
  Toy() : MachineFunctionPass(ID) {}
  long bugOne(MachineInstr &I) { return I.getOperand(1).getImm(); }
  long bugTwo(MachineInstr &I) { return I.getOperand(0).getImm() + 1; }
  bool runOnMachineFunction(MachineFunction &F) override {
    for (auto &B : F)
      for (auto &I : B) {
        if (I.isCopy()) bugOne(I);
        if (I.isImplicitDef()) bugTwo(I);
      }
    return false;
  }
};
char Toy::ID;
RegisterPass<Toy> Registration("toy", "Toy");
}
END
  g++ -std=c++17 -O0 -fPIC -shared -fno-rtti -fvisibility-inlines-hidden \
    -I"$(llvm-config-22 --includedir)" toy.cpp -o toy.so
  write_mir '%0:gr32 = MOV32ri 1' '%1:gr32 = COPY %0' '%2:gr32 = IMPLICIT_DEF' 'RET 0, %1, %2'
  reduce input.mir --lit-test=bug.mir -- llc-22 -load="$PWD/toy.so" -mtriple=x86_64 -run-pass=toy
  expect_match reduced.mir COPY
  expect_match bug.mir '^# REQUIRES: asserts$'
  expect_match bug.mir '^# CHECK: Assertion\{\{\.\*\}\}isImm\(\) && "[^"]*"$'
  expect_lit 22 bug.mir
}

test_a_sanitizers_report_keeps_its_frames() {
  cat >llc.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int get_parent(int *p) { return *p; }
static int pass_one(int *p) { return get_parent(p); }
static int pass_two(int *p) { return get_parent(p) + 1; }
int main(int count, char **words) {
  static char text[9999];
  FILE *file = fopen(words[count - 1], "r");
  if (!file || !fread(text, 1, sizeof text - 1, file)) return 0;
  int *p = malloc(4);
  free(p);
  if (strstr(text, "ONE") && strstr(text, "ALSO")) return pass_one(p);
  return strstr(text, "TWO") ? pass_two(p) : 0;
}
END
  gcc -g -w -fsanitize=address llc.c -o llc
  write_mir TWO ONE ALSO
  local limit
  for limit in 0 4G; do
    reduce input.mir --no-verify --memory-limit=$limit -- ./llc
    expect_equal "$(grep -o 'ONE\|TWO\|ALSO' reduced.mir | xargs)" 'ONE ALSO'
  done
}

test_a_type_in_the_message_pins_no_parameter() {
  echo 'define void @wide(ptr %p, i32 %n, i64 %w, i8 %c) { ret void }' >input.ll
  reduce input.ll -o small.ll --lit-test=test.ll -- llc-22 -mtriple=armv7 -global-isel
  expect_match small.ll '^define void @f\(i64( %a)?\) \{$'
  expect_match test.ll '^; CHECK: LLVM ERROR: unable to lower arguments$'
}

test_the_result_fails_on_the_inputs_cpu() {
  reduce "$ROOT/tests/cases/amdgpu-out-of-registers/input.ll" -- llc-22 -O2
  expect_match stderr '^Reproduce with: .* -mcpu=gfx908 '
  expect_status 1 llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -run-pass=greedy -o /dev/null reduced.mir
  expect_match stderr 'no registers from class'
}

test_a_target_that_cannot_do_something_stays_as_it_is() {
  cat >input.ll <<'END'
define half @f(half %a) #0 {
  %b = call half @llvm.ceil.f16(half %a)
  ret half %b
}
attributes #0 = { nounwind "target-features"="+zfa,+zfh,-v" }
END
  reduce input.ll -- llc-19 -mtriple=riscv32 -global-isel
  expect_match stderr '^Reproduce with: .* -mattr=\+zfa,\+zfh -run-pass=legalizer'
  expect_match reduced.ll '="\+zfa,\+zfh"'
}

test_a_crowded_instruction_of_the_input_is_no_fault_of_the_reduction() {
  cat >input.mir <<END
---
name: f
tracksRegLiveness: true
body: |
  bb.0:
    \$eax = MOV32ri 1
    KILL $(printf 'implicit-def %%%d:gr32\n' {0..7} | paste -sd,)
    RET 0, \$eax
...
END
  reduce input.mir --stats=stats.json -- llc-22 -mtriple=i386 -run-pass=greedy
  expect_equal "$(jq .after.instructions stats.json)" 1
}

test_a_symptom_is_no_test() {
  cat >input.ll <<'END'
define amdgpu_ps <2 x i32> @pair(<2 x i32> %p) {
  %q = add <2 x i32> %p, <i32 3, i32 9>
  ret <2 x i32> %q
}
END
  reduce input.ll --lit-test=bug.ll -- llc-19 -mtriple=amdgcn -mcpu=gfx900
  expect_match stderr 'MIR would hold only the symptom'
  expect_lit 19 bug.ll
  llc-22 -mtriple=amdgcn -mcpu=gfx900 reduced.ll -o /dev/null
  llc-22 -mtriple=amdgcn -mcpu=gfx900 reduced.mir -o /dev/null
}

test_check_lines_fail_once_the_match_is_gone() {
  write_mir '$eax = MOV32ri 1' '$ebx = MOV32ri 1' '$ecx = MOV32ri 1' '$edx = MOV32ri 1' RET64
  reduce input.mir --match='(?s)(MOV32ri.*?){4}' --match=RET64 --lit-test=bug.mir -- \
    llc-22 -mtriple=x86_64 -run-pass=none -o -
  expect_lit 22 bug.mir
  sed '/^ *\$ebx = MOV32ri/d' bug.mir >fewer.mir
  expect_status 1 lit_with 22 fewer.mir
  sed '/^ *RET64/d' bug.mir >other.mir
  expect_status 1 lit_with 22 other.mir
}

test_a_flaky_failure_is_written_up_from_a_run_that_showed_it() {
  cat >flaky-llc <<'END'
#!/bin/bash
case "$*" in *run-pass=none* | *--version*) exec llc-22 "$@" ;; esac
n=$(cat count); echo $((n + 1)) >count
((n % 3)) || exec llc-22 "$@"
END
  chmod +x flaky-llc
  write_mir '%1:_(s64) = G_READCYCLECOUNTER' '$rax = COPY %1'
  local phase
  for phase in 0 1 2; do
    echo $phase >count
    reduce input.mir -j1 --repeat=5 --delta-passes=instructions --lit-test=bug.mir --report=bug.md -- \
      ./flaky-llc -mtriple=x86_64 -run-pass=legalizer
    expect_match bug.mir 'RUN: not'
    expect_match bug.md 'unable to legalize'
    expect_match bug.md 'may take several runs'
  done
}

test_a_report_has_other_releases_and_none_of_the_users_folders() {
  mkdir -p 'my work/bin' other
  ln -s /usr/lib/llvm-19/bin/llc 'my work/bin/llc'
  cat >other/input.ll <<'END'
define i8 @f(i32 %a, i32 %b) {
  %c = call i8 @llvm.ucmp.i8.i32(i32 %a, i32 %b)
  ret i8 %c
}
END
  local top=$PWD
  cd 'my work' || return
  reduce "$top/other/input.ll" --report=bug.md -- "$PWD/bin/llc" -mtriple=riscv32 -global-isel
  expect_no_match bug.md "$top|$TMPDIR|PrintStackTrace|PassManager|libc\.so"
  expect_match bug.md 'reportGISelFailure'
  expect_match bug.md '^\| llc-22 \| passes \| passes \|$'
  expect_match bug.md '^\| llc-13 \| cannot read it \| cannot read it \|$'
  expect_no_match bug.md '^\| llc-19 '
}

# llc 16 overlooks the attribute. Any llc refuses, in the same words, a section without a comma.
test_a_renamed_section_stays_valid() {
  echo '@acme = global i32 1 "data-section"="__ACME,__acme"' >input.ll
  reduce input.ll -o small.ll -- llc-16 -mtriple=arm64-apple-macosx
  expect_no_match small.ll 'ACME|acme'
  expect_status 0 llc-22 -mtriple=arm64-apple-macosx small.ll -o small.s
}
