# shellcheck shell=bash
# shellcheck disable=SC2016 # Scripts and jq filters expand their own variables.
# One night of triage.
# shellcheck source=tests/cli/triage.bash
. "$ROOT/tests/cli/triage.bash"

test_real_failures_get_one_bucket_each() {
  local name names=(aarch64-fixup-range amdgpu-out-of-registers bpf-stack-limit
    i386-inline-asm-regs lanai-sink-verifier riscv-scavenger wasm-sjlj win64-funclet-segv
    x86-gisel-legalize x86-x87-stackifier)
  for name in "${names[@]}"; do
    use_case "$name"
    mkdir -p "in/$name/crashes"
    { echo "# RUN: not ${CASE_COMMAND[*]} %s 2>&1 | FileCheck %s" && cat input.mir; } >input
    sed 's/$/\r/' input >"in/$name/crashes/id:000012,sig:06,src:000003,op:havoc,rep:2"
    # Other names for the functions, and other numbers for their registers.
    sed -n 's/^name: *\([A-Za-z_][A-Za-z0-9_]*\)$/s|\\(@\\\|^name: *\\)\1\\b|\\1other_\1|g/p' input \
      >rename.sed
    sed -f rename.sed input >"in/$name/crash-da39a3ee"
    sed -E '/^name:/,$ { s/%([0-9]+)/%10\1/g; s/(\{ id: )([0-9]+, class)/\110\2/; }' input \
      >"in/$name/renumbered.mir"
    mv input "in/$name/plain.mir"
  done
  { echo '# RUN: llc -mtriple=x86_64 -run-pass=none %s' && cat input.mir; } >in/passes.mir
  head -c 20000 in/lanai-sink-verifier/plain.mir >in/cut.mir
  echo 'Command line used to find this crash:' >in/README.txt
  : >in/empty

  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=llc-22 --per-bucket=0
  expect_summary '[.buckets[].inputs | [length, (map(split("/")[0]) | unique[])]] | sort' \
    "$(printf '%s\n' "${names[@]}" | jq -Rnc '[inputs | [4, .]]')"
  expect_summary '[.version, .passing, .unreadable]' \
    '[2,["passes.mir"],["README.txt","cut.mir","empty"]]'
}

test_each_bucket_gets_a_reproducer_a_lit_test_and_a_report() {
  local id
  three_bugs
  triage --per-bucket=2
  expect_summary '[.buckets[] | [(.inputs | length), .reductions[].input]]' \
    '[[4,"cycles1","cycles2"],[3,"more/steady1","more/steady2"],[2,"fpenv1","fpenv2"]]'
  expect_summary '[.buckets[].reductions[].after.instructions] | max <= 2' true
  for id in $(jq -r '.buckets[].id' out/summary.json); do
    expect_summary ".buckets[] | select(.id == \"$id\") | .reduced" "\"buckets/$id/reduced.mir\""
    expect_match "out/buckets/$id/report.md" 'unable to legalize'
    mkdir -p again
    cp "out/buckets/$id/reduced.mir" "again/$id"
    cp "out/buckets/$id/test.mir" "again/$id.mir"
  done
  # The reproducers fall into their own buckets, under the command and under their RUN lines.
  expect_status 0 "$MIR_REDUCE" triage again -o out --per-bucket=0 -- llc-22 "${FLAGS[@]}"
  expect_summary '[.buckets[] | .inputs == [.id, .id + ".mir"]]' '[true,true,true]'
  expect_status 0 "$MIR_REDUCE" triage again -o out --per-bucket=0 --llc=llc-22
  expect_summary '[.buckets[] | .inputs == [.id + ".mir"]]' '[true,true,true]'
}

test_ir_and_bitcode_are_known_by_content() {
  mkdir in
  cat >in/text <<'EOF'
declare i64 @llvm.readcyclecounter()
define i64 @f(i64 %a) {
  %t = call i64 @llvm.readcyclecounter()
  %r = add i64 %t, %a
  ret i64 %r
}
EOF
  llvm-as-22 in/text -o in/bitcode.mir
  head -c 200 in/bitcode.mir >in/cut
  sed 's/ret i64/ret i65/' in/text >in/wrong.ll
  local FLAGS=(-mtriple=x86_64 -global-isel -global-isel-abort=1)
  llc-22 "${FLAGS[@]}" -stop-before=legalizer in/text -o - >in/machine.ll
  triage
  expect_summary '[(.buckets[].inputs | sort), .unreadable]' \
    '[["bitcode.mir","machine.ll","text"],["cut","wrong.ll"]]'
  expect_summary '[.buckets[0].reductions[] | has("after")]' '[true,true,true]'
}

test_a_failure_before_there_is_mir_is_reduced_as_ir() {
  mkdir in
  printf '%s\n' 'declare i32 @llvm.amdgcn.workitem.id.x()' 'define i32 @f() {' \
    '%x = call i32 @llvm.amdgcn.workitem.id.x()' '%y = mul i32 %x, 3' 'ret i32 %y }' >in/select
  local FLAGS=(-mtriple=x86_64)
  triage
  local file
  for file in $(jq -r '.buckets[0] | .reduced, .reduced_ir, .lit_test, .ir_lit_test' out/summary.json); do
    expect_no_match "out/$file" mul
    expect_status 134 llc-22 "${FLAGS[@]}" -o /dev/null "out/$file"
  done
  expect_match out/index.html 'reduced.ll">IR<'
}

test_hanging_flaky_and_odd_files_are_listed_apart() {
  mir in/fails 1 $CYCLES
  mir in/hangs 2 $CYCLES
  mir in/flaky 3 $CYCLES
  mir in/.git/hidden 1 $STEADY
  mkfifo in/pipe
  ln -s nowhere in/dangling
  ln -s . in/loop
  wrap_llc 'grep -q f2 "$input" && exec sleep 60; grep -q f3 "$input" && ! mkdir once && exit 0'
  TOOL=./llc triage --timeout=0.5 --per-bucket=0
  expect_summary '[.buckets[].inputs, .hanging, .flaky, .unreadable]' \
    '[["fails"],["hangs"],["flaky"],["dangling","pipe"]]'
  expect_summary .counts '{"pending":0,"failing":1,"passing":0,"hanging":1,"flaky":1,"unreadable":2}'
  TOOL=./llc triage --timeout=0.6 --per-bucket=0
  expect_match stderr '1 to run, 4 done before'
}

test_an_input_that_stops_failing_makes_way_for_the_next() {
  mir in/small 1 $CYCLES
  mir in/large 2 $CYCLES
  wrap_llc '[[ -e mended ]] && cmp -s "$input" in/small && exit 0'
  TOOL=./llc triage --step=classify
  touch mended
  TOOL=./llc triage --per-bucket=1
  expect_summary '[.flaky, .buckets[].reductions[].input]' '[["small"],"large"]'
}

test_a_different_failure_on_the_way_is_kept_apart() {
  mir in/both 1 $STEADY $CYCLES $FPENV
  triage
  expect_summary '[.buckets[].inputs]' '[["both"]]'
  expect_summary '.buckets[0].id as $id | .finds | length > 0 and all(.id != $id)' true
  mv out first
  expect_status 0 "$MIR_REDUCE" triage first/finds -o out --per-bucket=0 --llc=llc-22
  expect_summary '[.buckets[] | select(.inputs == [.id + ".mir"]) | .id] | sort' \
    "$(jq -c '[.finds[].id] | sort' first/summary.json)"
}

# The input is IR, and one find is MIR that fails under -run-pass.
test_one_step_reduces_the_finds_under_their_own_commands() {
  mkdir in
  cp "$RELEASES/inputs/riscv.ll" in
  expect_status 0 "$MIR_REDUCE" triage in -o first --llc=llc-22
  jq -e '.finds | any(.command | join(" ") | test("-run-pass"))' first/summary.json
  expect_status 0 "$MIR_REDUCE" triage first/finds -o out --llc=llc-22
  expect_summary '[.buckets[] | select(.lit_test) | .id, .merged[].id] | sort' \
    "$(jq -c '[.finds[].id] | sort' first/summary.json)"
}

test_refused_inputs_are_counted_by_the_verifiers_reason() {
  mkdir in
  printf 'define void @%s() {\n%%a = alloca i8\nret void }\n' f >in/one.ll
  sed 's/i8/i64/' in/one.ll >in/two.ll
  # With debug info, it is the reader that verifies, and it aborts.
  printf '%s\n' 'define void @f() {' '%a = add i8 %a, 1' 'ret void }' \
    '!llvm.module.flags = !{!0}' '!0 = !{i32 2, !"Debug Info Version", i32 3}' >in/three.ll
  echo 'define void @f() { ret void }' >in/fine.ll
  local FLAGS=(-mtriple=amdgcn)
  triage
  expect_summary '[.buckets[], (.reasons[] | .count, (.reason | sub(".*rejects it: "; "")))]' \
    '[2,"alloca on amdgpu must be in addrspace(5)",1,"Only PHI nodes may reference their own value!"]'
  expect_match stderr '^2 unreadable: .*addrspace\(5\)'
  expect_match out/index.html '2 unreadable: .*addrspace\(5\)'
}

test_one_message_on_two_targets_is_two_bugs() {
  mkdir in
  cp "$RELEASES"/inputs/{aarch64,riscv}.ll in
  # The target can also be in the file alone.
  { echo 'target triple = "arm64-apple-macos"' && cat in/aarch64.ll; } | llvm-as-22 -o bitcode
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=llc-22 --per-bucket=1
  expect_summary '[.buckets[] | [.target, .inputs[]]] | sort' \
    '[["aarch64","aarch64.ll"],["riscv","riscv.ll"]]'
  expect_equal "$(grep -oh 'mtriple=[a-z]*' out/buckets/*/test.mir | sort | xargs)" \
    'mtriple=aarch mtriple=riscv'
  rm in/*
  llvm-dis-22 bitcode -o in/text
  mv bitcode in
  local FLAGS=(-global-isel)
  triage --per-bucket=0
  expect_summary '[.buckets[] | .target, (.inputs | length)]' '["aarch64",2]'
}

test_a_crash_in_a_shared_pass_is_one_bug_with_a_reproducer_for_each_target() {
  local name
  mkdir in
  for name in a-aarch64 b-aarch64 c-riscv64; do
    printf '; RUN: llc -mtriple=%s %%s\ndefine i32 @%s(i32 %%x) {\n%%y = udiv i32 %%x, 77\nret i32 %%y }\n' \
      "${name#*-}" "${name%-*}" >"in/$name"
  done
  crashing_llc udiv "$(stack_dump 'Machine code sinking' abc llvm::sink)"
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=./llc --per-bucket=1
  expect_summary '[.buckets[] | .target, ([.targets[].target] | sort), (.witnesses | length)]' \
    '[null,["aarch64","riscv"],2]'
  expect_equal "$(grep -oh 'mtriple=[a-z]*' out/buckets/*/test*.ll | sort | xargs)" \
    'mtriple=aarch mtriple=riscv'

  # A night with an llc that lacks one target keeps that target's witness.
  rm in/*
  sed -i '2i [[ $* == *riscv64* ]] && exec llc-22 "${@/riscv64/missing}"' llc
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=./llc --per-bucket=0 --known=out/summary.json
  expect_summary '[.buckets[] | .state, .targets[].target, (.witnesses | length)]' '["open","aarch64",2]'
}

# cycles_under PASS TRIPLE: an instruction that can neither be legalized nor selected.
cycles_under() {
  mkdir -p in
  printf '%s\n' "# RUN: llc -run-pass=$1 -mtriple=$2 %s" --- "name: in_${1//-/_}" 'body: |' '  bb.0:' \
    "    %7:gpr(s64) = $CYCLES" '    $rax = COPY %7' >"in/$1"
}

test_buckets_with_one_reproducer_are_merged() {
  cycles_under legalizer x86_64
  cycles_under instruction-select x86_64-apple-darwin
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=llc-22
  expect_summary '[.buckets[].merged]' '[[],[]]'
  expect_same out/buckets/*/reduced.mir

  cycles_under instruction-select x86_64
  expect_status 0 "$MIR_REDUCE" triage in -o out --llc=llc-22 --known=out/summary.json
  expect_summary '[(.buckets[] | (.inputs | sort), (.merged | length), .status), .gone]' \
    '[["instruction-select","legalizer"],1,"known",[]]'
}

test_running_again_does_only_what_is_new() {
  three_bugs
  local OUT=in/out
  triage --per-bucket=1
  triage --per-bucket=1
  expect_match stderr '0 to run, 10 done before'
  expect_no_match stderr reducing

  mir in/cycles5 5 $CYCLES
  mir in/fine 0 $STEADY
  : >"$(grep -rl '"fpenv2"' in/out/results)"
  triage --per-bucket=1
  expect_match stderr '3 to run, 8 done before'
  expect_equal "$(grep -o ': reducing .*' stderr)" ': reducing fine'
}

test_a_reduction_is_redone_with_more_time_or_if_damaged() {
  mir in/one 9 $CYCLES
  triage --time-limit=0.000001
  expect_summary '.buckets[0].reductions[0] | .reached_limit > 0' true
  triage --time-limit=0.000001
  expect_no_match stderr reducing
  triage
  expect_summary '.buckets[0].reductions[0] | has("reached_limit")' false
  truncate -s 0 out/reductions/*/reduced.mir
  triage
  expect_match out/buckets/*/reduced.mir $CYCLES
}

test_a_changed_llc_or_command_is_noticed() {
  mir in/one 1 $CYCLES
  cp "$(command -v llc-22)" llc
  local TOOL=./llc
  triage --step=classify
  touch llc
  triage --step=classify
  expect_match stderr '0 to run'
  echo >>llc
  triage --step=classify
  expect_match stderr '1 to run'

  local library
  library=$(ldd llc | grep -o '/[^ ]*libLLVM[^ ]*')
  cp "$library" .
  echo >>"$(basename "$library")"
  LD_LIBRARY_PATH=$PWD triage --step=classify
  expect_match stderr '1 to run'

  triage --step=classify
  local FLAGS=("${FLAGS[@]}" -O0)
  STATUS=1 triage --step=merge
  expect_match stderr '1 inputs are not classified'
  expect_summary .pending '["one"]'
}

test_known_buckets_let_ci_pass_and_new_ones_fail_it() {
  mir in/a 1 $CYCLES
  mir in/b 1 $STEADY
  OUT=old triage --per-bucket=0
  triage --per-bucket=0 --known=old/summary.json --fail-on-new
  mir in/b 1 $FPENV
  wrap_llc "grep -q $STEADY \"\$input\" && exit 0"
  STATUS=3 TOOL=./llc triage --per-bucket=0 --known=out/summary.json --fail-on-new
  expect_summary '[(.buckets[], .gone[]) | .status + " " + (.message | scan("G_\\w+"))] | sort' \
    "[\"gone $STEADY\",\"known $CYCLES\",\"new $FPENV\"]"
}

test_a_summary_of_the_first_release_is_still_known() {
  three_bugs
  triage --per-bucket=0 --known="$ROOT/tests/data/triage-v1/summary.json" --fail-on-new
  expect_summary '[.buckets[].status]' '["known","known","known"]'
}

# Release 1.0 wrote this summary. Its signatures named no opcode, so two of these bugs were one.
test_bugs_whose_signatures_are_now_sharper_are_still_known() {
  local data=$ROOT/tests/data/triage-v1
  cp -r "$data/inputs" in
  local triage=("$MIR_REDUCE" triage in --llc=llc-22 --per-bucket=0 --fail-on-new)
  expect_status 0 "${triage[@]}" -o out --known="$data/coarse-summary.json"
  expect_summary '[.buckets[].status, .gone[]]' '["known","known","known","known"]'
  expect_summary '[.buckets[].earlier_ids[]] | [length, (unique | length)]' '[4,3]'
  # A summary of today tells the two apart.
  sed 's/MOVi32imm 77777/MOVaddrTLS 0, 0/; s/[$]w0/$x0/' in/pseudo32.mir >in/third.mir
  expect_status 3 "${triage[@]}" -o later --known=out/summary.json
}

test_mistakes_are_named() {
  mir in/one 1 $CYCLES
  local STATUS=1
  TOOL=no-such-llc triage
  expect_match stderr 'no-such-llc'
  OUT=in triage
  expect_match stderr 'a folder of their own'
  triage --step=classify --shard=0/2
  expect_match stderr 'I from 1 to N'
  triage --step=reduce --bucket=0123
  expect_match stderr 'no input is in bucket 0123'
  echo '{"version": 3}' >later.json
  triage --known=later.json
  expect_match stderr 'later.json: has version 3'
  expect_status 1 "$MIR_REDUCE" triage in/one -o out -- llc-22
  expect_match stderr 'cannot list in/one: Not a directory'
  expect_status 1 "$MIR_REDUCE" triage in -o out -- llc-22 -no-such-flag
  expect_match stderr 'llc refuses the command: .*-no-such-flag'
}

# interrupt_at SIGNAL RUN...: at each of these runs, ./llc signals the mir-reduce that started it.
# A run can be cancelled at any time, so no program is started between the mark and the signal.
interrupt_at() {
  echo "signal=$1 moments=(${*:2})" >interrupt
  cat >>interrupt <<'EOF'
echo >>runs
run=$(wc -l <runs)
pid=$PPID
while read -r _ _ _ parent _ </proc/$pid/stat && [[ /proc/$parent/exe -ef $MIR_REDUCE ]]; do
  pid=$parent
done
set -o noclobber
for at in "${moments[@]}"; do
  ((run >= at)) && echo 2>/dev/null >"killed-$at" && kill -"$signal" "$pid"
done
EOF
  rm -f runs killed-*
  wrap_llc '. ./interrupt'
}

test_killed_and_parallel_runs_equal_a_plain_run() {
  three_bugs
  local TOOL=./llc
  interrupt_at KILL 8 32
  STATUS=137 OUT=killed triage --per-bucket=1
  expect_no_match stderr reducing
  STATUS=137 OUT=killed triage --per-bucket=1
  expect_match stderr 'to run, [1-9] done before'
  expect_match stderr reducing
  OUT=killed triage --per-bucket=1
  expect_match stderr ' 0 to run'

  interrupt_at KILL 8 36
  echo : >logins
  WORKERS=2 SHARDS=3 HOME=$PWD expect_status 0 "$ROOT/recipes/triage-parallel" logins in parallel \
    --per-bucket=1 -- ./llc "${FLAGS[@]}"
  [[ -e killed-8 && -e killed-36 ]] || fail "no worker was killed"
  expect_equal "$(grep -c -e --shard= parallel/jobs/classify.log.done)" 3
  expect_equal "$(grep -c -e --bucket= parallel/jobs/reduce.log.done)" 3

  OUT=plain triage --per-bucket=1 -j1
  expect_same_results plain killed
  expect_same_results plain parallel
}

test_the_parallel_recipe_resumes_from_its_job_log() {
  three_bugs
  echo : >logins
  local output='a {} $b' recipe
  recipe=("$ROOT/recipes/triage-parallel" logins in "$output" --per-bucket=0 -- llc-22 "${FLAGS[@]}")
  printf '#!/bin/bash\necho "$*" >>calls\n[[ -e mended || $* != *shard=2* ]] && exec %q "$@"\n' \
    "$MIR_REDUCE" >worker
  chmod +x worker
  export MIR_REDUCE=./worker SHARDS=3 HOME=$PWD
  expect_status 1 "${recipe[@]}"
  touch mended
  rm calls
  expect_status 0 "${recipe[@]}"
  expect_equal "$(grep -o 'shard=[^ ]*' calls)" shard=2/3
  mir in/later 9 $CYCLES
  expect_status 0 "${recipe[@]}"
  expect_equal "$(jq .counts.failing "$output/summary.json")" 10
}

# The stand-in for sbatch runs each job at once, as Slurm would in its own time.
test_the_slurm_recipe_submits_steps_that_equal_a_plain_run() {
  three_bugs
  mkdir bin
  cat >bin/sbatch <<'EOF'
#!/bin/bash -e
echo "$*" >>submitted
cat >job
if [[ $* =~ --array=1-([0-9]+) ]]; then
  for task in $(seq "${BASH_REMATCH[1]}"); do SLURM_ARRAY_TASK_ID=$task bash job; done
else
  bash job
fi
echo "$(wc -l <submitted);cluster"
EOF
  chmod +x bin/sbatch
  PATH=$PWD/bin:$PATH SHARDS=2 CPUS=2 expect_status 0 "$ROOT/recipes/triage-slurm" in "it's \$here" \
    --per-bucket=1 -- llc-22 "${FLAGS[@]}"
  expect_equal "$(grep -o 'afterany:.*' submitted | xargs) $(<stdout)" 'afterany:1 afterany:2 3'
  triage --per-bucket=1
  expect_same_results out "it's \$here"
}

test_an_interrupt_leaves_no_result_of_its_own() {
  three_bugs
  interrupt_at INT 4
  STATUS=130 TOOL=./llc triage --per-bucket=0
  expect_equal "$(ls -A "$TMPDIR")" ''
  TOOL=./llc triage --per-bucket=0
  expect_summary '[.counts.failing, (.buckets | length)]' '[9,3]'
}

# probe_page SCHEME: what tests/cli/triage_probe.js sees on the page, in ./seen.json.
probe_page() {
  local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --user-data-dir="$PWD/browser")
  ((EUID != 0)) || flags+=(--no-sandbox)
  [[ $1 == light ]] || flags+=(--blink-settings=preferredColorScheme=0)
  { cat out/index.html && echo '<script>' && cat "$ROOT/tests/cli/triage_probe.js" &&
    echo '</script>'; } >probe.html
  # Chromium's socket needs a short path.
  HOME=$PWD TMPDIR=/tmp expect_status 0 chromium "${flags[@]}" --dump-dom "file://$PWD/probe.html"
  sed -n 's/.*<title>\(.*\)<.title>.*/\1/p' stdout | base64 -d >seen.json
}

expect_seen() {
  expect_equal "$(jq -c "$1" seen.json)" "$2"
}

test_the_page_sorts_filters_and_keeps_text_as_text() {
  three_bugs
  local name='<img src=x onerror="document.body.remove()">&amp;'
  mir "in/$name" 0 $FPENV
  mir in/$'caf\xe9\n' 7 $CYCLES
  mir in/cycles5 5 $CYCLES
  mir in/more/steady4 4 $STEADY
  sed -i 's|G_GET_FPENV|G_GET_FPENV target-flags(<img>)|' in/fpenv2
  triage --per-bucket=2
  expect_summary '.buckets[0].inputs[-1]' '"./caf%E9%0A"'

  probe_page light
  expect_seen '[.images, .dark, .chartLines, .openAtFirst, .openAfterClick]' '[0,false,6,1,2]'
  expect_seen '[.counts, .countsSorted, .countsSortedAgain]' '[[6,4,2],[2,4,6],[6,4,2]]'
  expect_seen '[.byOpcode, .byFileName, .byNonsense]' '[[4],[2],[]]'
  expect_seen ".text | contains($(jq -Rn --arg name "$name" '$name'))" true
  expect_seen '.contrast > 7' true
  expect_status 1 bash -c "$(jq -r .copied seen.json)"
  expect_match stderr "unable to legalize.*$CYCLES"
  probe_page dark
  expect_seen '[.dark, .contrast > 7]' '[true,true]'
}
