# shellcheck shell=bash
# A reduction that is stopped keeps its best result and leaves nothing behind.

# Starts a reduction whose test hangs once the output has improved. Sets $reducer, and waits until
# the hanging test has written its process id to ./hanging.
start_stalling_reduction() {
  use_case bpf-stack-limit
  cat >test.sh <<'END'
#!/bin/sh
if test -e reduced.mir && test "$(wc -c <reduced.mir)" -lt "$(wc -c <input.mir)"; then
  echo $$ >pid && mv pid hanging
  exec sleep 600
fi
llc-22 -mtriple=bpfel -run-pass=prologepilog -o /dev/null "$1" 2>&1 | grep -q 'BPF stack limit'
END
  chmod +x test.sh
  env --default-signal "$@" "$MIR_REDUCE" input.mir --test=./test.sh --llc=llc-22 -mtriple=bpfel \
    -j1 --timeout=600 --stats=stats.json 2>stderr &
  reducer=$!
  until [[ -e hanging ]]; do
    kill -0 "$reducer" || fail "the reduction ended: $(cat stderr)"
    sleep 0.02
  done
}

expect_stopped_by() {
  local status=0
  kill -"$1" "$reducer"
  wait "$reducer" || status=$?
  expect_equal "$status" $((128 + $(kill -l "$1")))
  if kill -0 "$(cat hanging)" 2>/dev/null; then fail "the test is still running"; fi
  expect_equal "$(find "$TMPDIR" -mindepth 1)$(find . -name '.mir-reduce*')" ""
  expect_case_holds reduced.mir
  expect_equal "$(jq '.after.bytes' stats.json)" "$(wc -c <reduced.mir)"
  expect_at_most "$(wc -c <reduced.mir)" $(($(wc -c <input.mir) - 1))
}

test_interrupt() {
  start_stalling_reduction
  expect_stopped_by INT
  expect_match stderr '^Wrote reduced.mir'
}

test_terminate() {
  start_stalling_reduction
  expect_stopped_by TERM
}

test_hang_up() {
  start_stalling_reduction
  expect_stopped_by HUP
}

test_nohup_is_respected() {
  start_stalling_reduction --ignore-signal=HUP
  kill -HUP "$reducer"
  expect_stopped_by TERM
}

test_kill_leaves_a_whole_output_to_go_on_from() {
  start_stalling_reduction
  kill -KILL "$reducer"
  wait "$reducer" || true
  expect_case_holds reduced.mir
  expect_status 0 "$MIR_REDUCE" reduced.mir --in-place -- "${CASE_COMMAND[@]}"
  expect_case_holds reduced.mir
  expect_at_most "$(wc -c <reduced.mir)" 1000
  rm -rf "${TMPDIR:?}"/*
}

test_closed_pipe() {
  use_case bpf-stack-limit
  local status=0 narrow
  mkfifo pipe
  # The only reader is gone before the reduction starts.
  exec 3<>pipe
  exec 4>pipe 3<&-
  for narrow in false true; do
    rm -f reduced.mir
    env --default-signal "$MIR_REDUCE" input.mir --narrow=$narrow -- "${CASE_COMMAND[@]}" 2>&4 || status=$?
    expect_equal "$status" 141
    expect_case_holds reduced.mir
    expect_equal "$(find "$TMPDIR" -mindepth 1)" ""
  done
}

test_time_limit_keeps_the_best_so_far() {
  use_case bpf-stack-limit
  reduce_case --time-limit=0.001 --narrow --stats=stats.json
  expect_case_holds reduced.mir
  expect_match stderr 'time limit'
  expect_equal "$(jq .out_of_time stats.json)" true
}

test_two_reductions_share_a_folder() {
  use_case bpf-stack-limit
  "$MIR_REDUCE" --quiet input.mir -o one.mir -- "${CASE_COMMAND[@]}" &
  reduce_case -o two.mir
  wait $!
  expect_same one.mir two.mir
}

# The command for MIR is of our own making, and is printed only at the end.
test_a_draft_names_the_command_to_go_on_with() {
  cat >input.ll <<'END'
declare void @use(ptr)
define i64 @f(i64 %a) {
  %array = alloca [600 x i8]
  call void @use(ptr %array)
  %b = mul i64 %a, %a
  ret i64 %b
}
END
  cat >llc-stalling <<'END'
#!/bin/sh
if grep -qs '^body:' reduced.mir; then touch hanging && exec sleep 600; fi
exec llc-22 "$@"
END
  chmod +x llc-stalling
  "$MIR_REDUCE" input.ll -j1 --timeout=600 -- ./llc-stalling -mtriple=bpfel 2>stderr &
  until [[ -e hanging ]]; do
    kill -0 $! || fail "the reduction ended: $(cat stderr)"
    sleep 0.02
  done
  kill -KILL $!
  wait $! || true
  local command
  read -ra command < <(sed -n 's|^# Not finished. The command so far: ./llc-stalling|llc-22|p' reduced.mir)
  expect_equal "$(grep -o -- -run-pass=prologepilog <<<"${command[*]}")" -run-pass=prologepilog
  expect_status 0 "$MIR_REDUCE" --in-place --narrow -- "${command[@]}"
  expect_match stderr 'BPF stack limit'
  expect_no_match reduced.mir 'Not finished'
  rm -rf "${TMPDIR:?}"/*
}

test_a_result_is_no_draft() {
  printf 'declare void @use(ptr)\ndefine void @f() {\n%%a = alloca [600 x i8]\ncall void @use(ptr %%a)\nret void\n}\n' >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -- llc-22 -mtriple=bpfel
  expect_no_match reduced.ll 'Not finished'
  expect_no_match reduced.mir 'Not finished'
}
