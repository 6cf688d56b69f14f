# shellcheck shell=bash
# Options, inputs, outputs and exit statuses.

refused() {
  local message=$1
  shift
  expect_status 1 "$MIR_REDUCE" "$@"
  expect_match stderr "$message"
}

write_script() {
  printf '#!/bin/sh\n%s\n' "$1" >test.sh
  chmod +x test.sh
}

test_help_and_version() {
  expect_status 0 "$MIR_REDUCE" --help
  expect_match stdout '^Usage: mir-reduce'
  expect_match stdout '--lit-test=FILE'
  for command in clone check regions; do
    expect_status 0 "$MIR_REDUCE" "$command" -help
    expect_match stdout "^Usage: mir-reduce $command"
  done
  expect_status 0 "$MIR_REDUCE" --version
  expect_match stdout '^mir-reduce [0-9]+\.[0-9]+\.[0-9]+$'
}

test_manual_names_every_option() {
  "$MIR_REDUCE" --help | grep -oE '^  --?[a-z-]+' >options
  expect_match options narrow
  while read -r option; do expect_match "$ROOT/docs/usage.md" "\`${option}[=\` ]"; done <options
}

test_usage_errors() {
  use_case bpf-stack-limit
  refused 'no input file'
  refused 'nothing says what to keep' input.mir
  refused 'command to run goes after --' input.mir llc-22
  refused 'unknown option --tset=x' input.mir --tset=x
  refused 'unknown option --keep$' input.mir --keep -- llc-22
  refused '--test needs a value' input.mir --test
  refused "-j needs a whole number, not 'many'" input.mir -j many -- llc-22
  refused "--timeout needs a number of seconds, not '-1'" input.mir --timeout=-1 -- llc-22
  refused '--memory-limit needs a size' input.mir --memory-limit=2X -- llc-22
  refused '--quiet needs true or false' input.mir --quiet=maybe -- llc-22
  refused 'not both' input.mir --test=x -- llc-22
  refused 'not both' input.mir --in-place -o x.mir -- llc-22
  refused 'need a command' input.mir --test=x --match=y
  refused 'need a command' input.mir --test=x --report=r.md
  refused 'cannot read missing.mir: No such file' missing.mir -- llc-22
  refused 'cannot read \.: Is a directory' . -- llc-22
  refused 'no-such-llc' input.mir -- no-such-llc
  refused 'no-such-pass' input.mir --delta-passes=no-such-pass -- "${CASE_COMMAND[@]}"
  [[ ! -e reduced.mir ]] || fail "a refused command wrote an output"
}

test_summary_and_statistics() {
  use_case bpf-stack-limit
  cp input.mir original.mir
  reduce_case --stats=stats.json --memory-limit=4G --repeat=2 --strict
  expect_same input.mir original.mir
  expect_case_holds reduced.mir
  expect_equal "$(cat stdout)" ""
  expect_no_match stderr $'\033'
  expect_match stderr "^bytes +$(wc -c <input.mir) +$(wc -c <reduced.mir)$"
  expect_match stderr "^Reproduce with: ${CASE_COMMAND[*]} reduced.mir$"
  expect_equal "$(jq -c '[.version, .after.bytes, .out_of_time, .command[0]]' stats.json)" \
    "[1,$(wc -c <reduced.mir),false,\"llc-22\"]"
  expect_equal "$(jq -c '.passes[0] | keys' stats.json)" \
    '["accepted","bytes_removed","cache_hits","candidates","invalid","name","seconds"]'
  expect_equal "$(jq '.history[-1].size == .after and .runs > 1' stats.json)" true
}

test_progress_is_one_live_line_on_a_terminal() {
  use_case bpf-stack-limit
  # The pause makes sure that there is time for some progress to show.
  write_script "sleep 0.06; grep -q JAL \"\$1\""
  TERM=xterm script -qec "'$MIR_REDUCE' input.mir --test=./test.sh --llc=llc-22 -mtriple=bpfel \
    --delta-passes=instructions" terminal.log >/dev/null
  expect_match terminal.log $'\r\033\\[K +[0-9.]+ s +[0-9]+ tests .*\r\033\\[K +before +after'
}

test_not_interesting() {
  use_case bpf-stack-limit
  expect_status 2 "$MIR_REDUCE" input.mir -- llc-22 -mtriple=bpfel -run-pass=none
  expect_match stderr 'llc-22 -mtriple=bpfel -run-pass=none'
  [[ ! -e reduced.mir ]] || fail "an output was written"
}

test_streams_and_awkward_names() {
  use_case bpf-stack-limit
  reduce_case --quiet
  expect_equal "$(cat stderr)" ""

  expect_status 0 "$MIR_REDUCE" - -o - -- "${CASE_COMMAND[@]}" <input.mir
  expect_same stdout reduced.mir
  "$MIR_REDUCE" --quiet input.mir -o /dev/stdout -- "${CASE_COMMAND[@]}" | cat >piped.mir
  expect_same piped.mir reduced.mir

  cp input.mir './-a b é.mir'
  expect_status 0 "$MIR_REDUCE" '-a b é.mir' -o '-c d.mir' -- "${CASE_COMMAND[@]}"
  expect_same './-c d.mir' reduced.mir
  expect_match stderr "'./-c d.mir'$"
}

test_input_named_in_the_command() {
  use_case bpf-stack-limit
  expect_status 0 "$MIR_REDUCE" input.mir -- "${CASE_COMMAND[@]}" ./input.mir
  expect_case_holds reduced.mir
  expect_at_most "$(wc -c <reduced.mir)" 1000
}

test_in_place_keeps_link_and_mode() {
  use_case bpf-stack-limit
  mv input.mir real.mir
  chmod 640 real.mir
  ln -s real.mir input.mir
  reduce_case --in-place
  [[ -L input.mir ]] || fail "the link was replaced"
  expect_equal "$(stat -c %a real.mir)" 640
  expect_case_holds real.mir
  expect_at_most "$(wc -c <real.mir)" 1000
}

test_output_is_never_the_input() {
  use_case bpf-stack-limit
  cp input.mir original.mir
  ln -s input.mir soft.mir
  ln input.mir hard.mir
  ln -s . here
  for option in -o=soft.mir -o=hard.mir -o=here/input.mir --stats=soft.mir --report=input.mir; do
    refused 'is the input' input.mir "$option" -- "${CASE_COMMAND[@]}"
  done
  refused 'is the input' clone input.mir -o soft.mir
  refused 'two outputs' input.mir -o a.mir --lit-test=here/a.mir -- "${CASE_COMMAND[@]}"
  expect_same input.mir original.mir
}

test_unwritable_output_is_found_first() {
  use_case bpf-stack-limit
  write_script 'touch ran'
  for option in -o=missing/out.mir -o=. -o=input.mir/out.mir -o= --stats=missing/s.json; do
    refused 'cannot write' input.mir --test=./test.sh "$option"
  done
  [[ ! -e ran ]] || fail "the test ran"
}

test_full_disk_loses_nothing() {
  use_case bpf-stack-limit
  refused 'cannot write /dev/full: No space left' input.mir -o /dev/full -- "${CASE_COMMAND[@]}"
  expect_match stderr "the best result so far is in $TMPDIR/"
  expect_case_holds "$TMPDIR"/reduced-*.mir
  rm "$TMPDIR"/reduced-*.mir
}

test_llvm_reduce_flags() {
  use_case wasm-eh-late-prepare
  # shellcheck disable=SC2016
  write_script 'test "$1 $2" = "-a b c" && grep -q CLEANUPRET "$3"'
  export LLC=llc-22
  expect_status 0 "$MIR_REDUCE" -x=mir -test ./test.sh --test-arg -a -test-arg='b c' -j2 \
    -mtriple wasm32-unknown-unknown -wasm-enable-eh --exception-model wasm \
    -mattr=+exception-handling --in-place=false -verbose=0 --max-pass-iterations 1 \
    --delta-passes=instructions,register-hints -skip-delta-passes register-hints \
    --starting-granularity-level=1 --preserve-debug-environment \
    --skip-verify-interesting-after-counting-chunks --abort-on-invalid-reduction=false \
    --print-invalid-reduction-machine-verifier-errors=false --stats=stats.json -o=out.mir input.mir
  expect_match out.mir CLEANUPRET
  llc-22 "${CASE_TARGET[@]}" -run-pass=none -o /dev/null out.mir
  expect_equal "$(jq '.after.instructions < .before.instructions' stats.json)" true

  expect_status 0 "$MIR_REDUCE" -print-delta-passes
  expect_match stdout instructions
}

test_keep_names() {
  use_case bpf-stack-limit
  reduce_case --keep-names -o kept.mir
  reduce_case
  local name
  name=$(awk '$1 == "name:" { print $2 }' kept.mir)
  expect_match input.mir "^name: +$name$"
  expect_no_match reduced.mir "$name"
}

test_clone_check_and_regions() {
  use_case x86-itanium-eh-spill
  expect_status 0 "$MIR_REDUCE" clone input.mir -o clone.mir
  expect_case_holds clone.mir
  expect_status 0 "$MIR_REDUCE" clone - <input.mir
  expect_same stdout clone.mir
  expect_status 0 "$MIR_REDUCE" check -- input.mir clone.mir
  expect_status 0 "$MIR_REDUCE" regions input.mir --dot
  expect_match stdout '^digraph'

  printf 'name: f\nbody: |\n  bb.0:\n    JMP_1 %%bb.7\n' >broken.mir
  expect_status 1 "$MIR_REDUCE" check broken.mir missing.mir input.mir
  expect_match stderr '^broken.mir:4:'
  expect_match stderr 'cannot read missing.mir'
}

test_example_program() {
  use_case bpf-stack-limit
  expect_status 0 "$BUILD/examples/callback" JAL llc-22 -mtriple=bpfel <input.mir
  mv stdout out.mir
  expect_match out.mir JAL
  expect_at_most "$(wc -c <out.mir)" 500
  llc-22 -mtriple=bpfel -run-pass=none -o /dev/null out.mir
}
