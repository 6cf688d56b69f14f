# shellcheck shell=bash
# shellcheck disable=SC2016 # Scripts and jq filters expand their own variables.
# Triage from night to night. Of the inputs in $RELEASES, llc-19 fails on all and aborts. llc-22
# compiles root.ll, and exits with an error on the others.
# shellcheck source=tests/cli/triage.bash
. "$ROOT/tests/cli/triage.bash"

# night LLC OPTION...: as a CI job, which keeps nothing but the summary.
night() {
  local known=()
  [[ ! -e out ]] || { mv out/summary.json known.json && rm -r out; }
  [[ ! -e known.json ]] || known=(--known=known.json --fail-on-new)
  mkdir -p in
  expect_status "${STATUS:-0}" "$MIR_REDUCE" triage in -o out --llc="$1" "${known[@]}" "${@:2}"
}

# inputs NAME...: tonight's inputs are these of $RELEASES.
inputs() {
  local name
  rm -rf in
  mkdir in
  for name; do cp "$RELEASES/inputs/$name" in; done
}

# expect_states WANTED: each bug's state and the last word of its message, sorted.
expect_states() {
  expect_equal "$(jq -r '[.buckets[], .unchecked[], .closed[] |
    .state + " " + (.message | scan("\\S+$"))] | sort | join(", ")' out/summary.json)" "$1"
}

test_a_bug_is_known_when_an_exit_replaces_its_abort() {
  inputs aarch64.ll
  night llc-19
  mv in/aarch64.ll in/another-name.ll
  night llc-22
  expect_summary '[(.buckets[] | .status, .state, .earlier_ids == [.id]), .gone]' \
    '["known","open",false,[]]'
}

test_a_bug_stays_open_through_a_quiet_night_until_it_is_fixed_and_can_come_back() {
  inputs root.ll cycles.mir
  night llc-19
  jq '.buckets[].first_seen = "2020-02-02"' out/summary.json >dated && mv dated out/summary.json
  inputs
  night llc-19
  expect_states 'open G_FSQRT, open G_READCYCLECOUNTER'
  expect_summary '[.buckets[].inputs[], .gone[]]' '[]'
  expect_lit 19 "out/$(jq -r '.buckets[0].lit_test' out/summary.json)"

  night llc-22
  expect_states 'fixed G_FSQRT, open G_READCYCLECOUNTER'
  expect_summary '[.gone[].id] == [.closed[].id]' true
  expect_match stderr ' fixed +2020-02-02 .*G_FSQRT'
  # The lit test is made anew: this llc does not crash.
  expect_lit 22 "out/$(jq -r '.buckets[0].lit_test' out/summary.json)"
  night llc-22 --per-bucket=0
  expect_states 'fixed G_FSQRT, open G_READCYCLECOUNTER'
  expect_summary .gone '[]'

  STATUS=3 night llc-19 --per-bucket=0
  expect_states 'back G_FSQRT, open G_READCYCLECOUNTER'
  expect_summary '[.buckets[] | [.status, .first_seen]] | sort' \
    '[["known","2020-02-02"],["new","2020-02-02"]]'
  expect_match out/index.html '>back</span></td><td class="date">2020-02-02'
  night llc-19 --per-bucket=0
  expect_states 'open G_FSQRT, open G_READCYCLECOUNTER'
}

test_a_bug_of_one_target_does_not_make_another_targets_known() {
  inputs aarch64.ll
  night llc-22 --per-bucket=0
  inputs riscv.ll
  STATUS=3 night llc-22 --per-bucket=0
  expect_summary '[.buckets[] | .target + " " + .state]' '["riscv new","aarch64 open"]'
}

assertion() {
  echo "llc: /src/Sink.cpp:$1: void sink(): Assertion \`$2' failed."
}

# rebuilt OUTPUT: another night on other inputs, with an llc that prints OUTPUT for the bug.
rebuilt() {
  crashing_llc $CYCLES "$1"
  inputs cycles.mir
  echo "# $((++NIGHTS))" >>in/cycles.mir
  night ./llc --per-bucket=0
}

test_a_bug_is_followed_to_another_line_until_it_becomes_another() {
  local NIGHTS=0
  rebuilt "$(assertion 41 'N < 64')"
  rebuilt "$(assertion 57 'N < 64')"
  expect_states 'open (Sink.cpp:57)'
  STATUS=3 rebuilt "$(assertion 90 '!Seen')"
  expect_states 'changed (Sink.cpp:57), new (Sink.cpp:90)'
  expect_summary '.closed[0].became.id == .buckets[0].id' true
  expect_match stderr 'became .*!Seen'
  expect_match out/index.html 'It became .*!Seen'
}

test_a_crash_is_followed_to_another_address_until_it_becomes_another() {
  local NIGHTS=0
  rebuilt "$(stack_dump Sinking abc llvm::sink)"
  rebuilt "$(stack_dump Sinking def llvm::sink)"
  expect_summary '[.buckets[] | .state, .message]' '["open","Aborted at unnamed+def < llvm::sink"]'
  STATUS=3 rebuilt "$(stack_dump Hoisting 123 llvm::hoist)"
  expect_states 'changed llvm::sink, new llvm::hoist'
}

test_a_fix_for_the_reproducer_alone_leaves_the_bug_open() {
  inputs cycles.mir
  sed 's/name: f/name: larger/' in/cycles.mir >in/larger.mir
  crashing_llc $CYCLES "$(assertion 41 N)"
  night ./llc --per-bucket=0
  crashing_llc larger "$(assertion 50 N)"
  sed -i 's/^exec llc-22/& -global-isel-abort=0/' llc
  night ./llc --per-bucket=0
  expect_states 'open (Sink.cpp:50)'
  expect_summary '[(.buckets[].witnesses[].text | test("larger")), (.changes[] | .input, .after)]' \
    '[true,"cycles.mir","passing"]'
  expect_match stderr 'cycles.mir: [0-9a-f]{16} -> passing'
  expect_match out/index.html 'cycles.mir .* passing'
}

test_a_known_bug_keeps_its_reproducer() {
  local header='; RUN: llc -mtriple=aarch64 -global-isel %s'
  mkdir in
  printf '%s\n' "$header" 'define <4 x i1> @f(ptr %p) {' '%v = load <4 x i1>, ptr %p' \
    'ret <4 x i1> %v }' >in/first.ll
  night llc-22
  cp -r out/buckets first
  # Its reproducer would be as small, but another.
  sed 's/<4 x/<2 x/g' in/first.ll >second.ll
  inputs
  mv second.ll in
  night llc-22
  expect_summary '[.buckets[].reductions[].input]' '["second.ll"]'
  diff -r -x report.md first out/buckets
}

test_a_smaller_reproducer_takes_the_place_of_the_known_one() {
  crashing_llc 'G_READ.*COUNTER' "$(assertion 1 N)"
  inputs cycles.mir
  sed -i "s/$CYCLES/$STEADY/" in/cycles.mir
  night ./llc
  inputs cycles.mir
  night ./llc
  expect_match out/buckets/*/reduced.mir $CYCLES
  expect_summary "[.buckets[].witnesses[].text | test(\"$CYCLES\")]" '[true]'
}

test_a_note_is_carried_on_and_shown() {
  local id url='https://example.org/issues/1?a=<b>&"c"'
  inputs cycles.mir
  night llc-19 --per-bucket=0
  id=$(jq -r '.buckets[0].id' out/summary.json)
  night llc-19 --per-bucket=0 --note="$id=$url" --note=0123456789abcdef=lost
  expect_match stderr 'no bug has the id 0123456789abcdef'
  # A run that replaces the summary keeps its notes, even with nothing to compare.
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=llc-19 --per-bucket=0
  night llc-22 --per-bucket=0
  expect_equal "$(jq -r '.buckets[].note' out/summary.json)" "$url"
  expect_match stderr 'note: https://example.org'
  expect_match out/index.html '<a href="https://example.org/issues/1\?a=&lt;b&gt;&amp;&quot;c&quot;">'
  night llc-22 --per-bucket=0 --note="$(jq -r '.buckets[0].id' out/summary.json)="
  expect_summary '[.buckets[].note]' '[null]'
  # A note that the user empties in the earlier summary does not return from the one in `out`.
  night llc-22 --per-bucket=0 --note="$(jq -r '.buckets[0].id' out/summary.json)=old"
  jq '.buckets[].note = ""' out/summary.json >edited.json
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=llc-22 --per-bucket=0 --known=edited.json
  expect_no_match stderr note:
  STATUS=1 night llc-22 --note=words
  expect_match stderr "a bucket's id"
}

# edit_witness FILTER
edit_witness() {
  jq ".buckets[].witnesses[] |= ($1)" first.json >known.json
  rm -rf out
}

test_a_reproducer_that_cannot_be_run_fixes_nothing() {
  inputs cycles.mir
  night llc-22 --per-bucket=0
  cp out/summary.json first.json
  inputs
  edit_witness '.command += ["-no-such-flag"]'
  night llc-22
  expect_states "unchecked $CYCLES"
  expect_match stderr 'llc refuses the command.*no-such-flag'
  edit_witness '.text |= sub("COPY %0"; "COPY $rbx") | .text |= sub("body"; "tracksRegLiveness: true\nbody")'
  night llc-22
  expect_states "unchecked $CYCLES"
  edit_witness .
  wrap_llc 'mkdir once && exit 0'
  night ./llc
  expect_summary '[.gone[], .unchecked[].reason | test("flaky")]' '[true]'
  # It is run again, even by the same llc in the same folder.
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=./llc --per-bucket=0 --known=out/summary.json
  expect_states "open $CYCLES"
}

test_a_summary_chooses_no_program_and_no_plugin() {
  inputs cycles.mir
  night llc-22 --per-bucket=0
  cp out/summary.json first.json
  inputs
  printf '#!/bin/sh\ntouch ran\n' >other-llc
  chmod +x other-llc
  edit_witness '.command[0] = "./other-llc"'
  night llc-22 --per-bucket=0
  expect_states "open $CYCLES"
  edit_witness '.command |= ["sh", "./other-llc"] + .[1:]'
  night llc-22 --per-bucket=0
  edit_witness '.command = ["touch", "ran"]'
  night llc-22 --per-bucket=0
  expect_states "unchecked $CYCLES"
  edit_witness '.command += ["-load=./plugin.so"]'
  night llc-22
  expect_match stderr 'its command has -load=./plugin.so, which can run'
  [[ ! -e ran ]] || fail "the summary's program was run"
  edit_witness '.suffix = "/../../x"'
  STATUS=1 night llc-22
  expect_match stderr 'known.json: the witness [0-9a-f]+ needs'
}

test_unreduced_bitcode_is_carried_whole() {
  mkdir in
  llvm-as-19 "$RELEASES/inputs/root.ll" -o in/root.bc
  local FLAGS=(-mtriple=x86_64 -global-isel)
  TOOL=llc-19 triage --per-bucket=0
  rm in/*
  mv out first
  TOOL=llc-19 triage --per-bucket=0 --known=first/summary.json --step=merge
  expect_same first/buckets/*/smallest.bc out/buckets/*/smallest.bc
}

# Each release wrote its folder in $RELEASES, with llc-19. Both put the two G_LOAD bugs in one bucket.
test_the_folders_of_both_releases_are_followed_by_their_reproducers() {
  local release
  mkdir in
  for release in 1.0 1.1; do
    expect_status 0 "$MIR_REDUCE" triage in -o out --llc=llc-22 --per-bucket=0 --fail-on-new \
      --known="$RELEASES/$release/summary.json"
    expect_states 'fixed G_FSQRT, open G_LOAD, open G_READCYCLECOUNTER'
    expect_summary '[.buckets[].first_seen]' '[null,null]'
  done
}

test_the_summaries_of_both_releases_are_followed_without_their_folders() {
  local release
  for release in 1.0 1.1; do
    rm -rf out
    cp "$RELEASES/$release/summary.json" known.json
    inputs aarch64.ll riscv.ll cycles.mir
    mv in/cycles.mir in/renamed.mir
    night llc-22 --per-bucket=0
    expect_states 'open G_LOAD, open G_LOAD, open G_READCYCLECOUNTER, unchecked G_FSQRT'
    inputs root.ll
    night llc-19 --per-bucket=0
    expect_states 'open G_FSQRT, open G_LOAD, open G_LOAD, open G_READCYCLECOUNTER'
  done
}

test_the_nightly_recipe_reports_a_bug_once_and_keeps_its_file_through_an_error() {
  local recipe=("$ROOT/recipes/triage-nightly" 'cache/kept file' in out --per-bucket=0)
  inputs cycles.mir
  expect_status 3 "${recipe[@]}" --llc=llc-19
  cp 'cache/kept file' first
  expect_status 1 "${recipe[@]}" -- llc-22 -no-such-flag
  expect_same first 'cache/kept file'
  rm -r out
  expect_status 0 "${recipe[@]}" --llc=llc-22
  expect_same out/summary.json 'cache/kept file'
}

test_the_same_inputs_on_another_target_show_new_bugs() {
  mkdir in
  printf '%s\n' 'define i64 @f() {' '%v = call i64 @llvm.readsteadycounter()' 'ret i64 %v }' >in/a.ll
  local FLAGS=(-mtriple=x86_64 -global-isel) known
  OUT=first triage --per-bucket=0
  jq '.version = 1 | del(.digests, .buckets[].witnesses, .buckets[].target)' first/summary.json >old.json
  FLAGS=(-mtriple=riscv64 -global-isel)
  for known in first/summary.json old.json; do
    STATUS=3 triage --per-bucket=0 --known=$known --fail-on-new
    expect_summary '[.buckets[] | select(.inputs != []) | .target, .state]' '["riscv","new"]'
  done
}

test_a_feature_that_llc_no_longer_knows_fixes_nothing() {
  mkdir in
  printf '%s\n' '; RUN: llc -mtriple=x86_64 -mattr=+avx512er %s' 'define void @f() {' 'ret void }' >in/a.ll
  wrap_llc '[[ $* == *avx512er* ]] && grep -q define "$input" && kill -SEGV $$'
  night ./llc --per-bucket=0
  inputs
  night llc-22
  expect_summary '[.gone[], .unchecked[].state]' '["unchecked"]'
  expect_match stderr "llc does not know ..avx512er"
}

test_debug_info_that_llc_drops_fixes_nothing() {
  mkdir in
  printf '%s\n' '; RUN: llc -mtriple=x86_64 %s' '!llvm.dbg.cu = !{!0}' '!0 = !DIFile(filename: "a", directory: "/")' >in/a.ll
  crashing_llc DIFile ''
  night ./llc --per-bucket=0
  inputs
  night llc-22
  expect_summary '[.gone[], .unchecked[].state]' '["unchecked"]'
}

test_an_intrinsic_that_llc_does_not_know_fixes_nothing() {
  mkdir in
  printf '%s\n' '; RUN: llc -mtriple=x86_64 %s' 'declare i32 @llvm.amdgcn.prng.b32(i32)' \
    'define i32 @f() {' '%v = call i32 @llvm.amdgcn.prng.b32(i32 1)' 'ret i32 %v }' >in/a.ll
  night llc-22 --per-bucket=0
  inputs
  night llc-16
  expect_summary '[.gone[], .unchecked[].state]' '["unchecked"]'
  expect_match stderr 'llc does not know .llvm.amdgcn.prng.b32'
}

# As for a bug that clang showed, the witness has another id than the inputs.
test_a_crash_beside_one_that_has_not_moved_is_new() {
  inputs cycles.mir
  wrap_llc "[[ \$* != *-run-pass=none* ]] && grep -q $CYCLES \"\$input\" &&
    cat \$(grep -o 'other' \"\$input\" || echo first) >&2 && kill -ABRT \$\$"
  stack_dump Sinking abc llvm::sink >first
  stack_dump Sinking def llvm::sink >other
  night ./llc --per-bucket=0
  jq '.buckets[].witnesses[].id = "0123456789abcdef"' out/summary.json >edited
  mv edited out/summary.json
  echo '# other' | cat in/cycles.mir - >in/second.mir
  STATUS=3 night ./llc --per-bucket=0
  expect_states 'new llvm::sink, open llvm::sink'
}

test_a_build_without_assertions_fixes_no_assertion() {
  inputs cycles.mir
  crashing_llc $CYCLES "$(assertion 41 N)"
  night ./llc --per-bucket=0
  inputs
  # It fails later, for another reason.
  night llc-22 --per-bucket=0
  expect_states 'unchecked (Sink.cpp:41)'
  wrap_llc 'exit 0'
  night ./llc
  expect_states 'unchecked (Sink.cpp:41)'
  expect_match stderr 'it needs assertions, and ./llc was built without'
  sed -i '1a [[ $1 != --version ]] || echo "  Optimized build with assertions."' llc
  night ./llc
  expect_states 'fixed (Sink.cpp:41)'
}

test_only_a_build_with_the_sanitizer_fixes_its_report() {
  inputs cycles.mir
  crashing_llc $CYCLES 'SUMMARY: AddressSanitizer: heap-use-after-free'
  night ./llc --per-bucket=0
  inputs
  echo 'int main(void) {}' | cc -x c - -o llc
  night ./llc
  expect_states 'unchecked heap-use-after-free'
  echo 'int main(void) {}' | cc -fsanitize=address -x c - -o llc
  night ./llc
  expect_states 'fixed heap-use-after-free'
}

test_a_build_that_does_not_verify_unasked_fixes_nothing() {
  local flags
  use_case lanai-sink-verifier
  flags=${CASE_COMMAND[*]:1}
  mkdir in
  echo "# RUN: llc ${flags/-verify-machineinstrs/} %s" | cat - input.mir >in/a.mir
  printf '#!/bin/sh\nexec %s -verify-machineinstrs "$@"\n' "$CASE_LLC" >llc
  chmod +x llc
  night ./llc --per-bucket=0
  inputs
  night "$CASE_LLC" --per-bucket=0
  expect_summary '[.buckets[].state, .gone[]]' '["open"]'
}
