# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is the scripts' own code.
# Which files a reduction may replace, and what it may claim of those that it wrote.

LEGALIZER=(-mtriple=x86_64 -run-pass=legalizer)

# $1 is an opcode that x86's legalizer rejects.
illegal_mir() {
  printf '%s\n' 'name: f' 'body: |' '  bb.0:' '    %0:_(s64) = G_IMPLICIT_DEF' \
    "    %1:_(s64) = $1" '    $rax = COPY %1'
}

# x86 cannot select the call. $1 needless instructions follow it.
unselectable_ir() {
  local i
  printf '%s\n' 'target triple = "x86_64-unknown-linux-gnu"' 'declare i32 @llvm.amdgcn.workitem.id.y()' \
    'define i32 @f(i32 %a) {' '  %v0 = call i32 @llvm.amdgcn.workitem.id.y()'
  for ((i = 1; i <= $1; i++)); do echo "  %v$i = mul i32 %v$((i - 1)), %a"; done
  printf '%s\n' "  ret i32 %v$1" '}'
}

write_script() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

# The command that the log $1 printed must fail with the message $2.
expect_printed_command_fails() {
  if sh -c "$(sed -n 's/^Reproduce with: //p' "$1")" >rerun.log 2>&1; then fail "it succeeds"; fi
  expect_match rerun.log "$2"
}

test_default_outputs_replace_only_our_own_files() {
  unselectable_ir 1 >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -- llc-22
  expect_status 0 "$MIR_REDUCE" input.ll -- llc-22
  expect_match stderr 'Wrote reduced.ll, reduced.mir'
  expect_status 0 "$MIR_REDUCE" reduced.ll -- llc-22
  expect_match stderr 'Wrote reduced-2.ll, reduced.mir'
  echo '; my note' >>reduced.ll
  sed -i '1i # my note' reduced.mir
  expect_status 0 "$MIR_REDUCE" input.ll -- llc-22
  expect_match stderr 'Wrote reduced-2.ll, reduced-2.mir'
  expect_match reduced.ll 'my note'
  expect_match reduced.mir 'my note'
  expect_printed_command_fails stderr 'Cannot select'
}

test_a_default_output_is_still_ours_after_in_place() {
  illegal_mir G_READCYCLECOUNTER >input.mir
  expect_status 0 "$MIR_REDUCE" input.mir --delta-passes=names -- llc-22 "${LEGALIZER[@]}"
  expect_status 0 "$MIR_REDUCE" reduced.mir --in-place -- llc-22 "${LEGALIZER[@]}"
  expect_equal "$(grep -c 'Written by' reduced.mir)" 1
  expect_status 0 "$MIR_REDUCE" input.mir -- llc-22 "${LEGALIZER[@]}"
  expect_match stderr 'Wrote reduced.mir'
}

test_two_runs_in_one_folder_keep_their_results_apart() {
  illegal_mir G_READCYCLECOUNTER >first.mir
  illegal_mir G_READSTEADYCOUNTER >second.mir
  write_script waiting-llc 'touch started; until [ -e go ]; do sleep 0.02; done; exec llc-22 "$@"'
  "$MIR_REDUCE" first.mir -- ./waiting-llc "${LEGALIZER[@]}" 2>first.log &
  until [[ -e started ]]; do sleep 0.02; done
  expect_status 0 "$MIR_REDUCE" second.mir -- llc-22 "${LEGALIZER[@]}"
  touch go
  wait $!
  expect_printed_command_fails first.log G_READCYCLECOUNTER
  expect_printed_command_fails stderr G_READSTEADYCOUNTER
}

# Only a warm llc gets its arguments from a response file.
test_in_place_leaves_the_input_where_only_a_warm_llc_fails() {
  printf '%s\n' 'name: f' 'tracksRegLiveness: true' 'body: |' '  bb.0:' '    $ecx = MOV32ri 7' \
    '    $eax = COPY $edi' '    RET64 $eax' >input.mir
  cp input.mir original.mir
  expect_status 2 "$MIR_REDUCE" input.mir --no-verify --in-place --match='Program arguments: \S+ @' \
    -- llc-22 -mtriple=x86_64 -run-pass=machine-cp
  expect_same input.mir original.mir
}

# The script accepts every candidate, but under the input's own name only the input.
test_in_place_writes_nothing_that_is_not_confirmed() {
  illegal_mir G_READCYCLECOUNTER >mine.mir
  cp mine.mir original.mir
  write_script test.sh 'cmp -s mine.mir original.mir || touch overwritten
    case $1 in */mine.mir) cmp -s "$1" original.mir ;; *) grep -q G_READ "$1" ;; esac'
  expect_status 0 "$MIR_REDUCE" mine.mir --in-place --test=./test.sh --llc=llc-22 -mtriple=x86_64
  expect_match stderr 'warning: a step is left out'
  expect_same mine.mir original.mir
  [[ ! -e overwritten ]] || fail "the input held a draft for a while"
}

test_a_script_must_accept_the_result_under_its_own_name() {
  unselectable_ir 1 >input.ll
  write_script test.sh 'llc-22 "$1" -o - 2>&1 | grep -q "Cannot select"'
  expect_status 0 "$MIR_REDUCE" input.ll --test=./test.sh --llc=llc-22 -o small.txt
  ./test.sh small.txt
  illegal_mir G_READCYCLECOUNTER >input.mir
  write_script test.sh 'llc-22 -mtriple=x86_64 -run-pass=legalizer "$1" -o - 2>&1 | grep -q "unable to"'
  expect_status 1 "$MIR_REDUCE" input.mir --test=./test.sh --llc=llc-22 -mtriple=x86_64 -o small.txt
  expect_match stderr 'ends in .mir, so not as small.txt'
  expect_no_match small.txt G_IMPLICIT_DEF
}

test_a_script_that_takes_only_ll_files_gets_no_reduced_mir() {
  unselectable_ir 1 >input.ll
  write_script test.sh 'case $1 in *.ll) grep -q "call.*workitem" "$1" ;; *) false ;; esac'
  expect_status 0 "$MIR_REDUCE" input.ll --test=./test.sh --llc=llc-22
  expect_match stderr 'Wrote reduced.ll after'
  ./test.sh reduced.ll
  [[ ! -e reduced.mir ]] || fail "reduced.mir is left, although the script rejects it"
}

test_the_command_for_standard_output_reads_standard_input() {
  illegal_mir G_READCYCLECOUNTER >input.mir
  expect_status 0 "$MIR_REDUCE" input.mir -o - -- llc-22 "${LEGALIZER[@]}"
  expect_printed_command_fails stderr 'unable to legalize' <stdout
}

test_a_run_goes_on_from_ir_in_a_mir_document() {
  unselectable_ir 40 >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll --delta-passes=names -o half.mir -- llc-22 -O2
  expect_match half.mir ' mul '
  expect_status 0 "$MIR_REDUCE" half.mir --in-place -- llc-22 -O2
  expect_no_match half.mir ' mul '
  expect_printed_command_fails stderr 'Cannot select'
}

test_a_result_is_confirmed_after_the_time_limit() {
  unselectable_ir 40 >input.ll
  write_script slow-llc 'for last; do :; done; echo "${last##*/}" >>names; sleep 0.3; exec llc-22 "$@"'
  expect_status 0 "$MIR_REDUCE" input.ll --time-limit=0.5 -o small.mir -- ./slow-llc -O2
  expect_match stderr 'reached the time limit'
  expect_equal "$(tail -n 1 names)" small.mir
  expect_printed_command_fails stderr 'Cannot select'
}

test_in_place_leaves_an_input_whose_name_the_script_cannot_take() {
  illegal_mir G_READCYCLECOUNTER >input.txt
  cp input.txt original
  write_script test.sh 'llc-22 -mtriple=x86_64 -run-pass=legalizer "$1" -o - 2>&1 | grep -q "unable to"'
  expect_status 1 "$MIR_REDUCE" input.txt --in-place --test=./test.sh --llc=llc-22 -mtriple=x86_64
  expect_match stderr 'accepts input.txt only under a name that ends in .mir'
  expect_same input.txt original
  expect_status 0 "$MIR_REDUCE" input.txt --in-place -- llc-22 "${LEGALIZER[@]}"
  expect_no_match input.txt G_IMPLICIT_DEF
  expect_printed_command_fails stderr 'unable to legalize'
}

# The script stops the reducer as soon as the file has changed.
test_a_stop_keeps_what_was_gained_on_ir_in_a_mir_document() {
  unselectable_ir 40 >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll --delta-passes=names -o half.mir -- llc-22 -O2
  cp half.mir original.mir
  write_script test.sh 'cmp -s half.mir original.mir || kill -TERM "$(cat pid)"
    grep -q "call.*workitem" "$1"'
  expect_status 143 bash -c 'echo $$ >pid; exec "$@"' - "$MIR_REDUCE" half.mir --in-place -j1 \
    --test=./test.sh --llc=llc-22
  expect_at_most "$(wc -c <half.mir)" $(($(wc -c <original.mir) - 1))
  expect_match half.mir '^--- \|'
  expect_match half.mir 'call.*workitem'
}

test_no_output_replaces_the_script() {
  illegal_mir G_READCYCLECOUNTER >input.mir
  write_script test.sh 'grep -q G_READ "$1"'
  cp test.sh original
  expect_status 1 "$MIR_REDUCE" input.mir --test=./test.sh --llc=llc-22 -o test.sh
  expect_match stderr 'the output test.sh is the test script'
  expect_status 1 "$MIR_REDUCE" input.mir --check=./test.sh --report=test.sh -- llc-22
  expect_match stderr 'the output test.sh is the test script'
  expect_same test.sh original
}

test_a_file_that_cannot_be_written_costs_no_other_nor_the_summary() {
  use_case x86-gisel-legalize
  expect_status 1 "$MIR_REDUCE" input.mir --lit-test=/dev/full --report=bug.md -- "${CASE_COMMAND[@]}"
  expect_match stderr 'error: cannot write /dev/full'
  expect_match stderr '^Wrote reduced.mir, bug.md after'
  expect_match stderr '^Reproduce with: llc'
  expect_match bug.md 'unable to legalize'
}

test_a_command_that_runs_in_another_folder_finds_the_result() {
  use_case x86-gisel-legalize
  mkdir build
  expect_status 0 "$MIR_REDUCE" input.mir -- env -C build "${CASE_COMMAND[@]}"
  expect_status 1 bash -c "$(sed -n 's/^Reproduce with: //p' stderr)"
  expect_match stderr 'unable to legalize'
}
