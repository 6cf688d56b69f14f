# shellcheck shell=bash
# From IR, bitcode, a C file or clang's crash script to a lit test and a report.

LLVM_BIN=/usr/lib/llvm-22/bin

# Also sets ${WHOLE_PIPELINE[@]}: the case's command without its choice of passes.
use_ir() {
  use_case "$1"
  cp "$ROOT/tests/cases/$1/input.ll" .
  mapfile -t WHOLE_PIPELINE < <(printf '%s\n' "${CASE_COMMAND[@]}" | grep -vE '^-(run-pass|start-)')
}

write_up() {
  mkdir -p lit
  expect_status 0 "$MIR_REDUCE" --lit-test=lit/bug.mir --report=bug.md "$@"
  cp stderr messages
}

run_lit() {
  lit_with 22 lit
}

expect_written_up() {
  run_lit >lit.log || fail "lit fails: $(cat lit.log)"
  expect_match lit.log '^PASS: '
  awk '/^```+sh$/ { getline; print }' bug.md >command.sh
  LLVM_DISABLE_SYMBOLIZATION=1 sh command.sh >command.log 2>&1 || true
  grep -qzP -e "$CASE_MATCH" command.log || fail "the report's command shows: $(cat command.log)"
}

expect_from_ir() {
  use_ir "$1"
  write_up input.ll -- "${WHOLE_PIPELINE[@]}"
  expect_written_up
  expect_match lit/bug.mir "^# RUN: $2 -o /dev/null %s 2>&1 \| FileCheck %s$"
  expect_at_most "$(wc -c <reduced.mir)" 2500
}

test_ir_diagnostic() {
  expect_from_ir bpf-stack-limit 'not llc -mtriple=bpfel -run-pass=prologepilog'
  expect_match bug.md '^# \[bpfel\] prologepilog: Looks like the BPF stack limit'
  expect_match bug.md 'LLVM version 22'
  expect_match bug.md "^\| after \| 1 .* $(wc -c <reduced.mir) \|$"
}

test_ir_fatal_error_has_a_symbolised_trace() {
  expect_from_ir riscv-scavenger 'not --crash llc -mtriple=riscv64[^ ]* .*-run-pass=prologepilog'
  expect_match bug.md '^ *#[0-9]+ 0x[0-9a-f]+ llvm::RegScavenger::'
  expect_no_match bug.md "$TMPDIR"
}

test_ir_verifier_error() {
  expect_from_ir lanai-sink-verifier 'not --crash llc -mtriple=lanai .*-run-pass=machine-sink'
}

test_ir_failure_in_the_assembler() {
  expect_from_ir aarch64-fixup-range 'not llc -mtriple=aarch64[^ ]* -filetype=obj -start-before=[^ ]*'
}

test_ir_global_isel() {
  expect_from_ir x86-gisel-legalize 'not llc -mtriple=x86_64[^ ]* .*-run-pass=legalizer'
}

# The CPU and its features decide how many registers there are, so they stay in the command.
I686='-mtriple=i386-unknown-linux-gnu -mcpu=i686 -mattr=\+cmov,\+cx8,\+x87'

test_ir_pass_that_runs_twice() {
  expect_from_ir i386-inline-asm-regs "not llc $I686 -run-pass=greedy"
  llc-22 input.ll -stop-before=dead-mi-elimination,1 -o later.mir
  expect_status 0 "$MIR_REDUCE" later.mir --narrow -- llc-22 -start-before=dead-mi-elimination,1
  expect_match stderr "^Reproduce with: llc-22 $I686 -run-pass=greedy -o /dev/null"
}

test_bitcode_gives_what_ir_gives() {
  use_ir x86-x87-stackifier
  "$LLVM_BIN/llvm-as" input.ll -o bitcode
  expect_status 0 "$MIR_REDUCE" input.ll -o text.mir -- llc-22 -O2 -o unwanted.s
  expect_status 0 "$MIR_REDUCE" bitcode -- llc-22 -O2
  expect_match stderr '^Reproduce with: llc-22 -mtriple=x86_64-unknown-linux-gnu -run-pass=x86-fp-stackifier'
  expect_same reduced.mir text.mir
  [[ ! -e unwanted.s && ! -e input.s ]] || fail "llc's own output was written"
}

test_older_llc() {
  cat >old.ll <<'END'
define void @f(x86_fp80 %x) {
  call void asm sideeffect "", "{st(1)}"(x86_fp80 %x)
  ret void
}
END
  expect_status 0 "$MIR_REDUCE" old.ll -- llc-13 -mtriple x86_64
  expect_match stderr '^Reproduce with: llc-13 -mtriple=x86_64 -run-pass=x86-codegen '
}

write_bad_assembly() {
  cat >bad.ll <<'END'
declare void @g()
declare i32 @__gxx_personality_v0(...)
define void @f() personality ptr @__gxx_personality_v0 {
  invoke void @g() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
done:
  call void asm sideeffect "no_such_mnemonic", ""()
  ret void
}
END
}

# The assembly printer of LLVM 16 has no name, and the exception labels are printed without one.
test_nameless_pass_and_symbols() {
  write_bad_assembly
  expect_status 0 "$MIR_REDUCE" bad.ll -- llc-16 -mtriple=x86_64 -filetype=obj
  expect_match stderr '^Reproduce with: llc-16 -mtriple=x86_64 -start-before=[^ ]+ -o'
  expect_match reduced.mir no_such_mnemonic
}

# The pattern needs a dump from an earlier pass than the one that fails.
test_steps_back_to_an_earlier_pass() {
  write_bad_assembly
  expect_status 0 "$MIR_REDUCE" bad.ll --match='(?s)Dump After.*error.*no_such_mnemonic' \
    --delta-passes=instructions -- llc-22 -mtriple=x86_64 -print-after=x86-return-thunks
  expect_match stderr '^Reproduce with: .*-print-after=x86-return-thunks -start-before=x86-return-thunks '
}

test_failure_that_mir_cannot_carry() {
  clang-22 --target=x86_64-pc-windows-msvc -fexceptions -fcxx-exceptions -O2 -S -emit-llvm \
    "$ROOT/tests/cases/win64-funclet-segv/source.cpp" -o funclets.ll
  expect_status 0 "$MIR_REDUCE" - --match=tryMap --verbose -- llc-22 -o - <funclets.ll
  expect_match stderr 'the result is IR: .*exception tables'
  expect_match stderr '^mir-reduce: restarted before [^ ]+, llc does not show the same'
  llc-22 -o out.s reduced.mir
  expect_match out.s tryMap
}

test_hang() {
  cat >hang.ll <<'END'
define void @f() {
  call void asm sideeffect ".rept 100000; .rept 100000; .set x, 1; .endr; .endr", ""()
  ret void
}
END
  write_up hang.ll --timeout=0.3 --delta-passes=instructions -- llc-22 -mtriple=x86_64
  expect_match reduced.mir '\.rept'
  expect_match lit/bug.mir '^# RUN: not timeout 1 llc '
  expect_match bug.md 'compilation does not finish'
  run_lit
}

test_ir_that_is_of_no_use() {
  use_ir bpf-stack-limit
  expect_status 2 "$MIR_REDUCE" input.ll -- llc-22 -bpf-stack-size=4096
  expect_match stderr 'not interesting'
  "$LLVM_BIN/llvm-as" input.ll -o input.bc
  cp input.bc original.bc
  expect_status 1 "$MIR_REDUCE" input.bc --in-place -- llc-22
  expect_same input.bc original.bc
  echo 'define nonsense' >bad.ll
  expect_status 1 "$MIR_REDUCE" bad.ll -- llc-22
  expect_match stderr 'bad.ll:1:8: error'
}

test_c_file() {
  use_case i386-inline-asm-regs
  cp "$ROOT/tests/cases/i386-inline-asm-regs/source.c" .
  write_up source.c -- clang-22 --target=i386-linux-gnu -O2 -c -MD -o source.o
  expect_written_up
  expect_match lit/bug.mir "^# RUN: not llc $I686 -run-pass=greedy "
  [[ ! -e source.o && ! -e source.d ]] || fail "clang's own outputs were written"

  expect_status 2 "$MIR_REDUCE" source.c -- clang-22 --target=x86_64-linux-gnu -O2 -c
  expect_match stderr 'compiles it without error'
  echo 'int x = ;' >typo.c
  expect_status 2 "$MIR_REDUCE" typo.c -- clang-22 -c
  expect_match stderr 'before its back end'
}

test_crash_script_is_read_and_never_run() {
  use_case riscv-scavenger
  expect_status 1 clang-22 --target=riscv64-linux-gnu -march=rv64gc -O2 -c \
    -fcrash-diagnostics-dir='crash files' "$ROOT/tests/cases/riscv-scavenger/source.c"
  local script=('crash files'/*.sh)
  # shellcheck disable=SC2016
  sed -i 's/^\( .*"-cc1"\)/\1 "-D" "X=$(touch ran)"/; $a touch ran' "${script[0]}"
  write_up "${script[0]}"
  expect_written_up
  [[ ! -e ran ]] || fail "the script was run"
  expect_at_most "$(wc -L <command.sh)" 150
}

test_mir_is_narrowed_only_on_request() {
  use_case x86-x87-stackifier
  local command=(llc-22 -O2 -mtriple x86_64-linux '-mattr=+avx,+bmi' -start-before=x86-fp-stackifier)
  expect_status 0 "$MIR_REDUCE" input.mir -- "${command[@]}"
  expect_match stderr '^Reproduce with: llc-22 -O2 .*-start-before'
  expect_status 0 "$MIR_REDUCE" input.mir --narrow -- "${command[@]}"
  expect_match stderr '^Reproduce with: llc-22 -mtriple=x86_64-linux -run-pass=x86-fp-stackifier -o'
}

test_march_becomes_the_triple() {
  use_ir bpf-stack-limit
  sed -i '/^target triple/d' input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -- llc-22 -march=bpfel
  expect_match stderr '^Reproduce with: llc-22 -mtriple=bpfel[^ ]* -run-pass'
}

test_list_of_passes_is_narrowed() {
  use_case x86-x87-stackifier
  expect_status 0 "$MIR_REDUCE" input.mir --narrow -- llc-22 \
    -run-pass=machine-cp,x86-fp-stackifier -run-pass prologepilog
  expect_match stderr '^Reproduce with: llc-22 -mtriple=[^ ]+ -run-pass=x86-fp-stackifier -o'
}

test_bare_signal() {
  use_case win64-funclet-segv
  write_up input.mir -- "${CASE_COMMAND[@]}"
  run_lit
  expect_match lit/bug.mir "^# CHECK: Running pass 'X86 Assembly Printer'"
}

test_wrong_output() {
  use_case aarch64-early-ifcvt
  write_up input.mir --match="$CASE_MATCH" -- "${CASE_COMMAND[@]}"
  expect_written_up
  expect_match lit/bug.mir '^# RUN: llc .*-run-pass=early-ifcvt -o - %s \| FileCheck %s$'
  expect_match lit/bug.mir '^  ; CHECK: .*CSELWr'
}

test_lit_test_notices_the_fix() {
  use_case bpf-stack-limit
  write_up input.mir -- "${CASE_COMMAND[@]}"
  sed -i 's/^# RUN: not llc/& -bpf-stack-size=4096/' lit/bug.mir
  expect_status 1 run_lit
  expect_match stdout '^FAIL: '
}

test_names_that_do_not_end_in_mir() {
  use_case bpf-stack-limit
  write_up input.mir -o out.txt --lit-test=bug.test -- "${CASE_COMMAND[@]}"
  expect_match bug.test '^# RUN: .* -x=mir %s'
  mv bug.test lit/bug.mir
  expect_written_up
}

test_awkward_words_stay_text() {
  use_case bpf-stack-limit
  # shellcheck disable=SC2016
  local word='a b"c'\''d $(touch ran) `touch ran` ``` %s %t *x* <b> {{y}} [[Z]]'
  # llc names an unknown processor in a warning, so that the pattern needs the flag.
  write_up input.mir -o "$word.mir" --match="\\Q$word\\E' is not" -- \
    llc-22 -mtriple=bpfel -mcpu="$word" -run-pass=none -o /dev/null
  CASE_MATCH="\\Q$word\\E' is not"
  expect_written_up
  expect_match lit/bug.mir '%%s %%t'
  expect_match bug.md '^````sh$'
  expect_match bug.md '^Save this as .*\\\$\(touch ran\) \\`touch.* \\\*x\\\* \\<b\\>'
  expect_equal "$(find . -name ran)" ""
}

test_keywords_in_the_mir_stay_text() {
  printf '%s\n' 'name: f' 'body: |' '  bb.0:' \
    '    INLINEASM &".error \22CHECK: never RUN: false\22", 1' >input.mir
  CASE_MATCH='CHECK: never RUN: false'
  write_up input.mir --match="$CASE_MATCH" -- llc-22 -mtriple=x86_64 -start-before=x86-asm-printer
  expect_match lit/bug.mir 'INLINEASM.*CHECK: never RUN: false'
  expect_written_up
}
