# shellcheck shell=bash
# The IR module inside a .mir file, where a block address keeps it from going.

test_unlinking_blocks_makes_a_computed_goto_smaller() {
  use_case x86-computed-goto
  reduce_case --skip-delta-passes=ir-links -o linked.mir
  reduce_case --stats=stats.json -o reduced.mir
  expect_case_holds reduced.mir
  expect_match reduced.mir 'blockaddress\(@f, %a\)'
  expect_at_most "$(unmarked reduced.mir | wc -c)" $(($(wc -c <linked.mir) - 1))
  expect_equal "$(jq '[.passes[] | select(.name | startswith("ir-")).invalid] | add' stats.json)" 0
}
