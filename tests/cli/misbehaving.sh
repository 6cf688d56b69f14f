# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is the scripts' own code.
# Tests that misbehave cost time, and nothing else.

write_input() {
  cat >input.mir <<'END'
---
name: f
body: |
  bb.0:
    NOOP
    HLT
    INT3
    CLI
...
END
}

# Writes ./test.sh, which runs $1 and then keeps any file with INT3.
write_test() {
  write_input
  printf '#!/bin/sh\ngrep -q INT3 "$1"; verdict=$?\n%s\nexit $verdict\n' "$1" >test.sh
  chmod +x test.sh
}

reduce_with_test() {
  expect_status "$1" "$MIR_REDUCE" input.mir --test=./test.sh --llc=llc-22 -mtriple=x86_64 "${@:2}"
}

# The reduction succeeds, and leaves no file and none of the processes listed in ./pids.
expect_unharmed() {
  local pid
  cp input.mir original.mir
  reduce_with_test 0 "$@"
  expect_match reduced.mir INT3
  expect_no_match reduced.mir 'NOOP|HLT|CLI'
  expect_same input.mir original.mir
  expect_equal "$(find "$TMPDIR" -mindepth 1)" ""
  touch pids
  while read -r pid; do
    if kill -0 "$pid" 2>/dev/null; then fail "process $pid is still running"; fi
  done <pids
}

test_hangs_and_ignores_sigterm() {
  write_test 'trap "" TERM; echo $$ >>pids; test $verdict = 0 || sleep 600'
  expect_unharmed --timeout=0.5
}

test_spins_under_a_fitted_timeout() {
  write_test 'echo $$ >>pids; test -s "$1" || while :; do :; done'
  expect_unharmed
}

test_leaves_children_behind() {
  write_test 'sleep 600 & echo $! >>pids; setsid sleep 600 & echo $! >>pids'
  expect_unharmed
}

test_floods_its_output() {
  write_test 'test $verdict = 0 || yes; head -c 30000000 /dev/zero >&2'
  expect_unharmed --timeout=1
}

test_eats_memory() {
  write_test 'test $verdict = 0 || { tail /dev/zero; echo $? >>statuses; }'
  expect_unharmed --memory-limit=64M
  expect_match statuses '^1$'
}

test_reads_stdin() {
  write_test 'cat >>eaten'
  echo 'for the next command' >typed
  {
    expect_unharmed
    cat >left
  } <typed
  expect_same left typed
  expect_same eaten /dev/null
}

test_deletes_the_candidate() {
  write_test 'rm -r "$(dirname "$1")"'
  expect_unharmed
}

test_rewrites_the_candidate() {
  write_test 'echo HLT >"$1"'
  expect_unharmed
}

test_writes_into_tmpdir() {
  write_test 'cp "$1" "$(mktemp -d)/copy"; cp "$1" "$1.s"'
  expect_unharmed
}

test_kills_its_own_group() {
  write_test 'test $verdict = 0 || kill -KILL 0'
  expect_unharmed
}

test_cannot_be_run() {
  write_test ''
  chmod -x test.sh
  reduce_with_test 1
  expect_match stderr 'test.sh: it is not executable'
  write_test ''
  sed -i 's/$/\r/' test.sh
  reduce_with_test 1
  expect_match stderr 'test.sh: it has CRLF line ends'
  write_test ''
  sed -i 1d test.sh
  reduce_with_test 1
  expect_match stderr 'test.sh: it has no #! line'
}

test_ignores_its_argument() {
  write_test ''
  printf '#!/bin/sh\ngrep -q INT3 input.mir\n' >test.sh
  reduce_with_test 0
  expect_match stderr 'accepts even an empty file.*ignore its argument'
  printf '#!/bin/sh\ngrep -q INT3 elsewhere.mir\n' >test.sh
  reduce_with_test 2
  expect_match stderr 'the script ignores its argument'
  expect_match stderr 'grep: elsewhere.mir: No such file'
}

test_flaky_is_reported() {
  # Accepts each text only the first time.
  write_test 'mkdir "seen-$(cksum <"$1")" || exit 1'
  reduce_with_test 1 -o small.mir
  expect_match stderr 'error: the test is flaky, or has changed'
}

test_flaky_is_handled_by_repeat() {
  # Accepts each text only every third time.
  write_test 'count="count-$(cksum <"$1")"; echo >>"$count"
    test $(($(wc -l <"$count") % 3)) = 0 || exit 1'
  reduce_with_test 2
  expect_unharmed --repeat=3 -j1
  expect_match stderr 'flaky'
}

descendants() {
  local child
  for child in $(pgrep -P "$1"); do
    echo "$child"
    descendants "$child"
  done
}

# Runs mir-reduce with these arguments until an llc has spun for a while, then sends it signal $1.
expect_nothing_survives() {
  local signal=$1 reducer family='' pid
  shift
  cat >input.mir <<'END'
---
name: f
body: |
  bb.0:
    INLINEASM &".rept 99999\0A.rept 99999\0A.set x, 1\0A.endr\0A.endr", 1
...
END
  "$MIR_REDUCE" input.mir -j2 --timeout=600 "$@" &
  reducer=$!
  until ps -o comm=,times= -p "$reducer$family" | grep -qE '^llc.* [1-9][0-9]*$'; do
    kill -0 "$reducer"
    sleep 0.05
    family=$(descendants "$reducer" | sed 's/^/,/' | tr -d '\n')
  done
  kill -"$signal" "$reducer"
  wait "$reducer" || true
  for pid in ${family//,/ }; do
    # Only SIGKILL leaves the clean-up to others, who then need a moment.
    while ps -o stat= -p "$pid" | grep -qv Z; do
      [[ $signal == KILL ]] || fail "process $pid is still running"
      sleep 0.02
    done
  done
  expect_equal "$(find "$TMPDIR" -mindepth 1)" ""
}

test_no_llc_survives_a_command() {
  expect_nothing_survives TERM -- llc-22 -mtriple=x86_64 -start-after=livedebugvalues
  expect_nothing_survives KILL -- llc-22 -mtriple=x86_64 -start-after=livedebugvalues
}

test_no_llc_survives_a_script() {
  # timeout(1) puts llc in a process group of its own.
  write_test 'timeout 600 llc-22 -mtriple=x86_64 -start-after=livedebugvalues "$1"'
  expect_nothing_survives TERM --test=./test.sh --llc=llc-22
  expect_nothing_survives KILL --test=./test.sh --llc=llc-22
}
