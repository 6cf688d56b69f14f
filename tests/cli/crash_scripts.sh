# shellcheck shell=bash
# A crash script may come from a stranger, with other files beside it.

# write_script PROGRAM WORD...: report/in.sh, for a file that asks for more registers than x86 has.
write_script() {
  mkdir -p report
  echo 'void f(int *v) { __asm__ volatile("" :: "Q"(v[0]), "Q"(v[1]), "Q"(v[2]), "Q"(v[3]), "Q"(v[4])); }' \
    >report/in.c
  {
    echo '# Crash reproducer for clang version 22.1.0'
    printf ' "%s"' "$1" -cc1 -triple x86_64-unknown-linux-gnu -emit-obj -O2 "${@:2}" -x c in.c
    echo
  } >report/in.sh
}

test_program_beside_the_script_is_not_run() {
  local name program
  mkdir report
  for name in clang clang-22; do
    printf '#!/bin/sh\ntouch "%s/was-run"; exit 1\n' "$PWD" >"report/$name"
    chmod +x "report/$name"
  done
  for program in report/clang "$PWD/report/clang-22" /proc/self/cwd/report/clang; do
    write_script "$program"
    PATH=$PATH:report expect_status 1 "$MIR_REDUCE" report/in.sh
    expect_match stderr 'no clang on the PATH. Name the clang to run after --'
  done
  expect_status 0 "$MIR_REDUCE" report/in.sh -o out.ll -- /usr/lib/llvm-22/bin/clang
  expect_match out.ll ' asm '
  [[ ! -e was-run ]] || fail "the script chose the program"
}

test_plugin_beside_the_script_is_not_loaded() {
  local flags
  mkdir report
  echo 'int creat(const char *, int); __attribute__((constructor)) void f(void) { creat("was-run", 0600); }' |
    cc -shared -fPIC -x c - -o report/plugin.so
  echo '-load report/plugin.so' >report/flags
  for flags in '-load report/plugin.so' -fpass-plugin=report/plugin.so @report/flags \
    '-mllvm --load=report/plugin.so' '-mllvm -x86-lvi-load-opt-plugin=report/plugin.so'; do
    # shellcheck disable=SC2086
    write_script /usr/lib/llvm-22/bin/clang $flags
    expect_status 1 "$MIR_REDUCE" report/in.sh
    expect_match stderr 'which can run other code'
  done
  [[ ! -e was-run ]] || fail "the plugin was loaded"
}

test_script_from_another_machine() {
  write_script /elsewhere/bin/clang -add-plugin find-bad-constructs
  sed -i 's|"in.c"|"/elsewhere/in.c"|' report/in.sh
  expect_status 0 "$MIR_REDUCE" report/in.sh -o out.ll
  expect_match stderr 'no /elsewhere/bin/clang, so clang-22 is run'
  expect_match out.ll ' asm '
  sed -i 's/version 22/version 5/' report/in.sh
  expect_status 1 "$MIR_REDUCE" report/in.sh -o out.ll
  expect_match stderr 'Name the clang to run after --'
}

test_script_of_a_crash_in_the_optimiser() {
  expect_status 1 clang-19 -O2 -fenable-matrix -fcrash-diagnostics-dir=report -c "$ROOT/tests/data/optimiser/matrix-dot.c"
  expect_status 0 "$MIR_REDUCE" report/*.sh -o out.ll --delta-passes=functions
  expect_match stderr '^Reproduce with: opt-19 .*lower-matrix-intrinsics'
}
