# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is the scripts' own code.
# Whatever the machine or llc does meanwhile, nothing of the user's is lost.

LEGALIZER=(-mtriple=x86_64 -run-pass=legalizer)

write_illegal_mir() {
  printf '%s\n' 'name: f' 'body: |' '  bb.0:' '    %0:_(s64) = G_IMPLICIT_DEF' \
    '    %1:_(s64) = G_READCYCLECOUNTER' '    $rax = COPY %1' >input.mir
}

size_of() {
  stat -c %s "$1" 2>/dev/null || echo 999999
}

test_input_that_does_not_fit_in_memory_is_refused() {
  # A sanitizer cannot start under such a limit.
  if grep -q __asan_init "$MIR_REDUCE"; then return; fi
  expect_status 1 bash -c 'ulimit -v 1000000; yes | "$0" - -- llc-22' "$MIR_REDUCE"
  expect_match stderr 'would not fit in memory'
}

test_few_descriptors_mean_fewer_jobs() {
  use_case x86-x87-stackifier
  ulimit -n 128
  reduce_case -j64
  expect_match stderr 'file descriptors for only [1-3] jobs'
  expect_case_holds reduced.mir
}

test_a_rebuilt_llc_does_not_cost_the_best_result() {
  use_case riscv-scavenger
  cp /usr/lib/llvm-22/bin/llc llc
  echo 'int main(void) { return 0; }' | cc -x c - -o fixed
  "$MIR_REDUCE" input.mir -j1 -- ./llc "${CASE_COMMAND[@]:1}" 2>stderr &
  while (($(size_of reduced.mir) > 20000)); do
    kill -0 $!
    sleep 0.002
  done
  mv fixed llc
  local status=0
  wait $! || status=$?
  expect_equal $status 1
  expect_match stderr 'has changed during the reduction'
  expect_at_most "$(size_of reduced.mir)" 20000
  expect_case_holds reduced.mir
}

# A plugin makes llc fail on an INT3 if the C expression $1 holds, which may use `warm` and `text`.
reduce_with_plugin() {
  cat >plugin.c <<END
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>
static char path[4096];
static void judge(void) {
  static char text[9999];
  if (read(open(path, O_RDONLY), text, sizeof text - 1) < 0) return;
  int warm = !prctl(PR_GET_DUMPABLE);
  if (strstr(text, "INT3") && ($1)) abort();
}
// A warm llc has its words in a response file, each in quotes.
__attribute__((constructor)) static void start(int count, char **words) {
  static char line[9999];
  if (*words[1] == '@') read(open(words[1] + 1, O_RDONLY), line, sizeof line - 1);
  else for (int i = 1; i < count; i++) sprintf(strchr(line, 0), "\"%s\"", words[i]);
  if (strstr(line, "-run-pass=none")) return;
  *strrchr(line, '"') = 0;
  strcpy(path, strrchr(line, '"') + 1);
  atexit(judge);
}
END
  cc -w -shared -fPIC plugin.c -o plugin.so
  printf '%s\n' 'name: f' 'body: |' '  bb.0:' '    PAUSE' '    INT3' '    LFENCE' '    NOOP' >input.mir
  expect_status 0 "$MIR_REDUCE" input.mir --stats=stats.json --no-match=nothing -- \
    llc-22 -load="$PWD/plugin.so" -mtriple=x86_64 -run-pass=postrapseudos -o /dev/null
}

test_a_plugin_that_fails_only_cold_is_run_cold() {
  reduce_with_plugin '!warm'
  expect_match reduced.mir INT3
  expect_no_match reduced.mir 'PAUSE|LFENCE|NOOP'
}

test_a_result_that_fails_only_warm_is_reduced_again_cold() {
  reduce_with_plugin 'warm || strstr(text, "PAUSE")'
  expect_match stderr 'doing this step again, cold'
  expect_match reduced.mir PAUSE
  expect_no_match reduced.mir 'LFENCE|NOOP'
}

# ./llc can be kept warm, and then crashes on any sdiv. Cold, it does so only if the C expression $1
# holds too, which may use the input's text, and the number of earlier cold runs on an sdiv.
build_llc_with_a_memory_error() {
  cat >llc.c <<END
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static char *content(const char *path) {
  char *text = calloc(9999, 1);
  return read(open(path, O_RDONLY), text, 9998) < 0 ? "" : text;
}
int main(int count, char **words) {
  char *path = words[count - 1];
  int warm = *path == '@';
  if (warm) {
    path = content(path + 1);
    *strrchr(path, '"') = 0;
    path = strrchr(path, '"') + 1;
  }
  char *text = content(path);
  if (!strstr(text, "sdiv")) return 0;
  size_t runs = strlen(content("runs"));
  if (!warm && write(fileno(fopen("runs", "a")), "+", 1) && !($1)) return 0;
  fputs("Stack dump:\n1.\tRunning pass 'Divider' on function '@first'\n", stderr);
  abort();
}
END
  cc llc.c -o llc
  local function
  for function in first:sdiv second:udiv third:urem; do
    printf 'define i8 @%s(i8 %%a) {\n  %%b = %s i8 1, %%a\n  ret i8 %%b\n}\n' "${function%:*}" "${function#*:}"
  done >input.ll
  printf -- '---\nname: %s\nbody: |\n  bb.0:\n    %s\n...\n' first sdiv second udiv third urem >input.mir
}

test_a_function_that_fails_alone_only_when_warm_is_given_up() {
  build_llc_with_a_memory_error 'strstr(text, "udiv")'
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --no-verify -- ./llc
  expect_no_match stderr warning
  expect_match small.ll sdiv
  expect_match small.ll udiv
  expect_no_match small.ll urem
}

test_a_result_that_fails_in_some_cold_runs_is_kept_with_a_warning() {
  build_llc_with_a_memory_error 'runs % 4 == 0'
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --no-verify -- ./llc
  expect_match stderr 'warning: the test is flaky'
  expect_match small.ll sdiv
  expect_no_match small.ll 'udiv|urem'
}

test_a_pattern_that_only_a_warm_llc_prints_is_refused() {
  build_llc_with_a_memory_error 0
  sed -i 's/^  abort();/  return 0;/' llc.c
  cc llc.c -o llc
  expect_status 2 "$MIR_REDUCE" input.mir -o small.mir --no-verify --match=Divider -- ./llc
  [[ ! -e small.mir ]] || fail "a result that only a warm llc accepts was written"
}

test_the_failure_of_a_cold_llc_is_kept_where_a_warm_one_has_another() {
  build_llc_with_a_memory_error 1
  sed -i 's/^  fputs/  if (warm) fputs("LLVM ERROR: garbage\\n", stderr);\n&/' llc.c
  cc llc.c -o llc
  local passes
  for passes in functions bundles; do
    expect_status 0 "$MIR_REDUCE" input.mir -o $passes.mir --no-verify --delta-passes=$passes -- ./llc
    expect_match stderr 'doing this step again, cold'
    expect_match stderr "keeping this failure: SIGABRT in 'Divider'$"
    expect_match $passes.mir sdiv
  done
  expect_no_match functions.mir 'udiv|urem'
}

test_a_pattern_that_only_a_cold_llc_prints_is_kept() {
  build_llc_with_a_memory_error 1
  sed -i 's/^  abort();/  return 0;/; s/^  fputs/  if (!warm) fputs/' llc.c
  cc llc.c -o llc
  expect_status 0 "$MIR_REDUCE" input.mir -o small.mir --no-verify --match=Divider -- ./llc
  expect_no_match stderr warning
  expect_match small.mir sdiv
  expect_no_match small.mir 'udiv|urem'
}

test_flags_in_a_response_file_are_seen() {
  use_case x86-x87-stackifier
  printf -- '-run-pass=x86-fp-stackifier\r\n-o mine.s\r\n' >flags.rsp
  echo mine >mine.s
  expect_status 0 "$MIR_REDUCE" input.mir -- llc-22 -mtriple=x86_64 @flags.rsp
  # A verifier that got -run-pass too would fail on the input, and be given up with a warning.
  expect_no_match stderr warning
  expect_case_holds reduced.mir
  expect_at_most "$(size_of reduced.mir)" 1000
  expect_equal "$(cat mine.s)" mine
}

test_an_llc_that_starts_slowly_is_reduced() {
  cc -shared -fPIC -xc - -o slow.so <<'END'
#include <string.h>
#include <time.h>
__attribute__((constructor)) static void start(int count, char **words) {
  while (strstr(words[0], "llc-22") && clock() < CLOCKS_PER_SEC * 0.6) {}
}
END
  write_illegal_mir
  expect_status 0 env LD_PRELOAD="$PWD/slow.so" ASAN_OPTIONS=verify_asan_link_order=0 \
    "$MIR_REDUCE" input.mir -- llc-22 "${LEGALIZER[@]}"
  expect_no_match stderr 'warning|last check'
  expect_no_match reduced.mir G_IMPLICIT_DEF
}

write_endless_llc() {
  printf '#!/bin/sh\necho $$ >pid\nwhile :; do sleep 0.05; echo >>ticks; done\n' >endless-llc
  chmod +x endless-llc
}

test_the_time_limit_ends_the_first_run() {
  write_illegal_mir
  write_endless_llc
  expect_status 1 "$MIR_REDUCE" input.mir --time-limit=0.1 -- ./endless-llc
  expect_match stderr 'reached the time limit while running the input'
  expect_match stderr ' s  [0-9]+ tests  running the input'
  [[ ! -e reduced.mir ]] || fail "an unchecked result was written"
}

test_suspending_the_reducer_suspends_its_tests() {
  write_illegal_mir
  write_endless_llc
  "$MIR_REDUCE" input.mir -j1 -- ./endless-llc 2>stderr &
  until [[ -s ticks ]]; do sleep 0.02; done
  kill -STOP $!
  until ps -o stat= -p "$(cat pid)" | grep -q T; do sleep 0.02; done
  kill -CONT $!
  while ps -o stat= -p "$(cat pid)" | grep -q T; do sleep 0.02; done
  kill $!
  expect_status 143 wait $!
}
