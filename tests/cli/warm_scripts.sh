# shellcheck shell=bash
# A script whose llc is warm. tests/unit/warm_script_test.c compares single runs with cold ones.

write_test() {
  printf '#!/bin/sh\n%s\n' "$1" >test.sh
  chmod +x test.sh
}

reduce_with_script() {
  use_case x86-gisel-legalize
  expect_status 0 env LLC=/usr/lib/llvm-22/bin/llc "$MIR_REDUCE" input.mir --test=./test.sh \
    "${CASE_TARGET[@]/#/--llc-arg=}" --max-pass-iterations=1 --delta-passes=functions,blocks
  expect_case_holds reduced.mir
  expect_at_most "$(wc -c <reduced.mir)" $(($(wc -c <input.mir) / 2))
}

# shellcheck disable=SC2016 # The script expands these.
test_only_the_first_and_the_last_run_get_the_real_llc() {
  write_test 'echo "$LLC" >>seen; "$LLC" -run-pass=legalizer "$1" 2>&1 | grep -q "unable to legalize"'
  reduce_with_script
  expect_no_match stderr disagree
  expect_equal "$(grep -c '^/usr/lib/llvm-22/' seen)" 2
  expect_match seen /LLC/llc
}

# shellcheck disable=SC2016 # The script expands these.
test_a_script_that_looks_beside_its_llc_goes_on_cold() {
  write_test 'test -x "$(dirname "$LLC")/opt" &&
    "$LLC" -run-pass=legalizer "$1" 2>&1 | grep -q "unable to legalize"'
  reduce_with_script
  expect_match stderr 'a warm llc and a cold one disagree'
}
