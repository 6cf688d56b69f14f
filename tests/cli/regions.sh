# shellcheck shell=bash
# `mir-reduce regions`, and the reduction of WebAssembly that is stackified already.

# Each argument is a block: its number and attributes, a colon, and its successors' numbers.
write_graph() {
  local block
  printf 'name: %s\nbody: |\n' "${NAME:-f}"
  for block; do
    printf '  bb.%s:\n    successors: %s\n    NOOP\n' "${block%:*}" \
      "$(sed -E 's/[0-9]+/%bb.&/g' <<<"${block#*:}")"
  done
}

expect_tree() {
  write_graph "$@" >input.mir
  expect_status 0 "$MIR_REDUCE" regions input.mir
  cat >expected
  expect_same stdout expected
}

test_nested_tries() {
  expect_tree 0:1,5 1:2,4 2:3 3:6,5 '4 (landing-pad):3' '5 (landing-pad):6' 6: <<'END'
function @f
  [1] try, top invoke bb.0, pad bb.5, continuation bb.6: bb.0 bb.2 bb.3
    [2] try, top invoke bb.1, pad bb.4, continuation bb.2: bb.1
      [3] handler, pad bb.4, continuation bb.3: bb.4
    [2] handler, pad bb.5, continuation bb.6: bb.5
END
}

test_shared_terminate_pad_and_call_that_never_returns() {
  expect_tree 0:1,2 1:4,3 2:3 '3 (landing-pad):' 4: <<'END'
function @f
  [1] try, top invoke bb.1, shared pad bb.3, continuation bb.4: bb.1
  [1] try, top invoke bb.2, shared pad bb.3, continuation none: bb.2
  [1] handler, shared pad bb.3, continuation none: bb.3
END
}

test_try_that_begins_with_a_loop() {
  expect_tree 0:1 1:2 2:3,5 3:1,4 4:6,5 '5 (landing-pad):6' 6: <<'END'
function @f
  [1] try, top invoke bb.2, pad bb.5, continuation bb.6: bb.4
    [2] loop, header bb.1, continuation bb.4: bb.1 bb.2 bb.3
    [2] handler, pad bb.5, continuation bb.6: bb.5
END
}

test_irreducible_flow() {
  expect_tree 0:1,2 1:2 2:1 <<'END'
function @f
  no regions
  irreducible edge bb.2 -> bb.1
END
}

test_names_stay_text_in_dot() {
  NAME="'a\"]; \\N&lt;'" write_graph 0:1 1:1 >input.mir
  expect_status 0 "$MIR_REDUCE" regions input.mir --dot
  expect_match stdout 'label="a\\"\]; \\\\N&amp;lt;";$'
  expect_match stdout 'subgraph cluster_.*label="loop, header bb.1'
  expect_equal "$(grep -c '{' stdout)" "$(grep -c '}' stdout)"
}

# Keeps what matches the pattern, in a case that llc has stackified with the other arguments.
reduce_stackified() {
  local match=$1
  shift
  use_case wasm-eh-unwind-map
  local llc=("$CASE_LLC" "${CASE_TARGET[@]}" "$@")
  "${llc[@]}" -run-pass=wasm-cfg-stackify input.mir -o - | sed 's/target-flags(<unknown>) //' >stackified.mir
  expect_status 0 "$MIR_REDUCE" stackified.mir "--match=$match" -- "${llc[@]}" -run-pass=none -o -
  expect_equal "$(grep -cE '^ +(BLOCK|LOOP|TRY|TRY_TABLE) ' reduced.mir)" \
    "$(grep -cE '^ +(END_(BLOCK|LOOP|TRY|TRY_TABLE)|DELEGATE)\b' reduced.mir)"
  expect_at_most "$(grep -c '^  bb\.' reduced.mir)" 4
}

test_stackified_try() {
  reduce_stackified '\bRETHROW '
  expect_match reduced.mir '^ +RETHROW 0'
  expect_match reduced.mir 'CATCH'
}

test_stackified_loop() {
  reduce_stackified '(?s)\bLOOP .*\bBR(_IF)? .*END_LOOP'
  expect_match reduced.mir '^ +BR(_IF)? [01],'
}
