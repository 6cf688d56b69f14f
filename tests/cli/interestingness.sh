# shellcheck shell=bash
# The ready scripts in interestingness/, on a real llc.

X86=(llc-22 -mtriple=x86_64 -start-after=livedebugvalues)

expect_kept() {
  expect_status 0 "$ROOT/interestingness/$1" "${@:2}"
}

expect_rejected() {
  expect_status 1 "$ROOT/interestingness/$1" "${@:2}"
}

# Writes the file $1 with a function of the one instruction $2.
write_function() {
  printf -- '---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    %s\n...\n' "$2" >"$1"
}

# Sets ${llc[@]} to the case's command without its -o.
use_command_of() {
  use_case "$1"
  llc=("${CASE_COMMAND[@]:0:${#CASE_COMMAND[@]}-2}")
  write_function 'empty block.mir' ''
  # shellcheck disable=SC2016 # These are registers.
  write_function invalid.mir '$eax = COPY $ebx'
  write_function unreadable.mir NO_SUCH_OPCODE
}

test_crash() {
  use_command_of riscv-scavenger
  expect_kept crash.sh "${llc[@]}" input.mir
  expect_rejected crash.sh "${llc[@]}" 'empty block.mir'
  expect_rejected crash.sh "${X86[@]}" invalid.mir
  expect_rejected crash.sh no-such-llc input.mir
  use_command_of x86-gisel-legalize
  expect_kept crash.sh "${llc[@]}" input.mir
  use_command_of bpf-stack-limit
  expect_rejected crash.sh "${llc[@]}" input.mir
}

test_crash_message() {
  use_command_of bpf-stack-limit
  expect_kept crash-message.sh 'stack (limit|size)' "${llc[@]}" input.mir
  expect_rejected crash-message.sh 'another bug' "${llc[@]}" input.mir
  expect_rejected crash-message.sh error "${llc[@]}" unreadable.mir
}

test_verifier_error() {
  use_command_of lanai-sink-verifier
  expect_kept verifier-error.sh sinking barrier llc-22 -run-pass=machine-sink input.mir
  expect_kept verifier-error.sh . . "${llc[@]}" input.mir
  expect_rejected verifier-error.sh Coalescer barrier "${llc[@]}" input.mir
  expect_rejected verifier-error.sh sinking undefined "${llc[@]}" input.mir
  expect_rejected verifier-error.sh . . "${X86[@]}" invalid.mir
}

test_output_matches() {
  write_function input.mir INT3
  write_function unreadable.mir int3
  expect_kept output-matches.sh '^\s*int3$' "${X86[@]}" input.mir
  expect_rejected output-matches.sh hlt "${X86[@]}" input.mir
  expect_rejected output-matches.sh int3 "${X86[@]}" unreadable.mir
}

test_outputs_differ() {
  # shellcheck disable=SC2016 # This is a register.
  write_function 'a b.mir' '$eax = MOV32ri 1'
  local intel=("${X86[@]}" -x86-asm-syntax=intel)
  expect_kept outputs-differ.sh "${X86[@]}" --vs "${intel[@]}" 'a b.mir'
  expect_rejected outputs-differ.sh "${X86[@]}" --vs "${X86[@]}" 'a b.mir'
  ONLY=globl expect_rejected outputs-differ.sh "${X86[@]}" --vs "${intel[@]}" 'a b.mir'
  expect_rejected outputs-differ.sh "${X86[@]}" --vs "${X86[@]}" -bogus 'a b.mir'
  expect_equal "$(find "$TMPDIR" -mindepth 1)" ""
}

test_one_crashes() {
  use_command_of bpf-stack-limit
  local good=("${llc[@]}" -bpf-stack-size=65536)
  expect_kept one-crashes.sh "${good[@]}" --vs "${llc[@]}" input.mir
  MESSAGE=other expect_rejected one-crashes.sh "${good[@]}" --vs "${llc[@]}" input.mir
  expect_rejected one-crashes.sh "${llc[@]}" --vs "${llc[@]}" input.mir
  expect_rejected one-crashes.sh "${good[@]}" --vs "${good[@]}" input.mir
}

test_filecheck() {
  export FILECHECK=/usr/lib/llvm-22/bin/FileCheck
  printf 'CHECK: f:\nCHECK: int3\n' >checks
  write_function trap.mir INT3
  write_function halt.mir HLT
  expect_kept filecheck.sh checks "${X86[@]}" trap.mir
  expect_rejected filecheck.sh checks "${X86[@]}" halt.mir
}

test_hang() {
  write_function endless.mir 'INLINEASM &".rept 99999\0A.rept 99999\0A.set x, 1\0A.endr\0A.endr", 1'
  expect_kept hang.sh 1 "${X86[@]}" endless.mir
  use_command_of riscv-scavenger
  expect_rejected hang.sh 60 "${llc[@]}" input.mir
  expect_rejected hang.sh 60 "${llc[@]}" 'empty block.mir'
}

test_assembler_rejects() {
  printf '%s\n' 'declare void @x0()' 'declare void @other()' 'define void @caller() {' \
    'call void @other()' 'call void @x0()' 'ret void }' >input.ll
  local tools=(llc-22 -mtriple=aarch64 --then llvm-mc-22 -triple=aarch64 -filetype=obj)
  expect_kept assembler-rejects.sh 'expected label' "${tools[@]}" input.ll
  expect_rejected assembler-rejects.sh 'another error' "${tools[@]}" input.ll
  sed s/x0/y0/ input.ll >fine.ll
  expect_rejected assembler-rejects.sh . "${tools[@]}" fine.ll
  echo nonsense >unreadable.ll
  expect_rejected assembler-rejects.sh . "${tools[@]}" unreadable.ll
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --test="$ROOT/interestingness/assembler-rejects.sh" \
    --test-arg='expected label' "${tools[@]/#/--test-arg=}" --llc=llc-22
  expect_match small.ll 'call void @x0'
  expect_no_match small.ll other
}

test_each_script_documents_itself() {
  local script
  for script in "$ROOT"/interestingness/*.sh; do
    [[ -x $script ]] || continue
    expect_status 2 "$script"
    expect_match stderr "^Usage: ${script##*/} "
    expect_match "$ROOT/docs/writing-a-test.md" "\`${script##*/} "
  done
}

test_a_reduction_with_a_ready_script() {
  write_function input.mir $'NOOP\n    INT3\n    HLT'
  expect_status 0 "$MIR_REDUCE" input.mir --test="$ROOT/interestingness/output-matches.sh" \
    --test-arg=int3 "${X86[@]/#/--test-arg=}" --llc=llc-22 -mtriple=x86_64
  expect_match reduced.mir INT3
  expect_no_match reduced.mir 'NOOP|HLT'
}
