# shellcheck shell=bash
# The scripts that keep the project in order catch what they are meant to.

test_folders_depend_one_way() {
  mkdir -p src/{base,mir,oracle,stray}
  echo '#include "base/error.h"' >src/mir/good.c
  echo '#include "mir/model.h"' | tee src/base/upward.c src/oracle/knowing.h >src/stray/file.c
  expect_status 1 "$ROOT/scripts/check-layers" src
  expect_match stdout '^base/upward.c:1: base may not use mir'
  expect_match stdout '^oracle/knowing.h:1: .* knows a language'
  expect_match stdout '^stray/file.c:1: stray has no place'
  expect_no_match stdout good.c
}

# Without apt-get on the PATH this machine is "another system", and nothing can be installed.
test_another_system_is_told_what_is_missing() {
  mkdir bin
  ln -s "$(command -v bash)" "$(command -v cat)" "$(command -v grep)" bin
  expect_status 1 env PATH="$PWD/bin" "$ROOT/scripts/need" demo
  expect_match stderr 'not Debian'
  expect_match stderr "llc-22 \(Debian 12's package llvm-22\)"

  ln -s "$(command -v llc-22)" "$(command -v clang-22)" bin
  expect_status 0 env PATH="$PWD/bin" "$ROOT/scripts/need" demo
  expect_no_match stdout .
}

test_the_runner_counts_failures_and_hangs() {
  mkdir -p tests/cli
  cp "$ROOT/tests/run" "$ROOT/tests/lib.sh" tests
  printf 'test_%s() { %s; }\n' good 'expect_equal 1 1' wrong 'expect_equal 1 2' \
    unchecked 'false; true' hang 'sleep 100' >tests/cli/sample.sh
  TEST_TIMEOUT=5 expect_status 1 tests/run
  expect_equal "$(tail -n 1 stdout)" '1 passed, 3 failed'
  expect_match stdout "sample.sh:2: got '1', not '2'"

  expect_status 0 tests/run 'sample:g*'
  expect_status 2 tests/run absent
}
