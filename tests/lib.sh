# shellcheck shell=bash
# What every file in tests/cli can use; tests/run loads it first. Such a file is bash (its first line
# is "# shellcheck shell=bash"), and each function in it that is written "test_NAME() {" is one case.
# A case runs under `set -euo pipefail` in an empty folder, with an empty $TMPDIR of its own.
#
#   $MIR_REDUCE, $ROOT, $BUILD    the program, the checkout and the build folder, as absolute paths
#
#   expect_status N COMMAND...    run COMMAND with its output in ./stdout and ./stderr; it must exit N
#   expect_match FILE REGEX       some line of FILE matches the extended regular expression
#   expect_no_match FILE REGEX    FILE exists and no line of it does
#   expect_same FILE FILE         the files have the same bytes, but for the mark of a default output
#   unmarked FILE                 print FILE without that mark
#   expect_equal ACTUAL WANTED    the strings are equal
#   expect_at_most ACTUAL LIMIT   the integer is no greater than LIMIT
#   fail MESSAGE                  end the case
#
#   use_case NAME                 copy tests/cases/NAME to ./input.mir, and set:
#     $CASE_LLC, ${CASE_TARGET[@]}    its llc and the flags that choose the target
#     ${CASE_COMMAND[@]}              the whole llc command, less the input
#     $CASE_KIND, $CASE_MATCH         "crash" or "output", and the PCRE that must keep matching
#   reduce_case OPTION...         reduce ./input.mir with that command; must exit 0
#   expect_case_holds FILE        FILE passes the machine verifier and still shows the case's failure
#
#   expect_result_fails           the command in ./stats.json fails on ./reduced.mir; see ./rerun.log
#   lit_with RELEASE FILE         run the lit test FILE with that release's llc
#   expect_lit RELEASE FILE       and it must pass
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]:-}:$LINENO: exit $?: $BASH_COMMAND" >&2' ERR
ulimit -c 0

fail() {
  local frame=1
  while [[ ${BASH_SOURCE[frame]:-} == "${BASH_SOURCE[0]}" ]]; do frame=$((frame + 1)); done
  echo "${BASH_SOURCE[frame]:-}:${BASH_LINENO[frame - 1]}: $*" >&2
  exit 1
}

expect_status() {
  local wanted=$1 actual=0
  shift
  "$@" >stdout 2>stderr || actual=$?
  ((actual == wanted)) || fail "exit $actual, not $wanted: $*"$'\n'"$(tail -n 40 stderr)"
}

expect_match() {
  grep -qE -e "$2" -- "$1" || fail "$1 does not match /$2/:"$'\n'"$(tail -n 40 -- "$1")"
}

expect_no_match() {
  [[ -e $1 ]] || fail "$1 does not exist"
  if grep -nE -m 5 -e "$2" -- "$1" >&2; then fail "$1 matches /$2/"; fi
}

unmarked() {
  sed '${/^. Written by mir-reduce (/d}' -- "$1"
}

expect_same() {
  [[ -e $1 && -e $2 ]] || fail "$1 or $2 does not exist"
  cmp -s <(unmarked "$1") <(unmarked "$2") || fail "$1 and $2 differ:"$'\n'"$(diff -u -- "$1" "$2" | head -n 40)"
}

expect_equal() {
  [[ $1 == "$2" ]] || fail "got '$1', not '$2'"
}

expect_at_most() {
  [[ $1 =~ ^[0-9]+$ && $1 -le $2 ]] || fail "got '$1', which is not at most $2"
}

use_case() {
  local run_flags
  cp "$("$ROOT/scripts/case-input" "$1")" input.mir
  eval "$(jq -r '@sh "CASE_LLC=\(.llc) CASE_KIND=\(.kind) CASE_MATCH=\(.match)
    CASE_TARGET=(\(.target_flags)) run_flags=(\(.run_flags))"' "$ROOT/tests/cases/$1/case.json")"
  CASE_COMMAND=("$CASE_LLC" "${CASE_TARGET[@]}" "${run_flags[@]}" -o -)
}

reduce_case() {
  [[ $CASE_KIND == crash ]] || set -- "--match=$CASE_MATCH" "$@"
  expect_status 0 "$MIR_REDUCE" "$@" input.mir -- "${CASE_COMMAND[@]}"
}

expect_case_holds() {
  local kind=output output
  "$CASE_LLC" "${CASE_TARGET[@]}" -run-pass=none -o /dev/null "$1" || fail "$1 is not valid MIR"
  output=$(LLVM_DISABLE_SYMBOLIZATION=1 "${CASE_COMMAND[@]}" "$1" 2>&1) || kind=crash
  expect_equal "$kind" "$CASE_KIND"
  grep -qzP -e "$CASE_MATCH" <<<"$output" || fail "$1 no longer shows /$CASE_MATCH/"
}

expect_result_fails() {
  local words
  mapfile -t words < <(jq -r '.command[]' stats.json)
  if LLVM_DISABLE_SYMBOLIZATION=1 "${words[@]}" reduced.mir >rerun.log 2>&1; then
    fail "reduced.mir passes under ${words[*]}"
  fi
}

lit_with() {
  cat >lit.cfg <<END
import lit.formats
config.name = "reduced"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mir", ".ll"]
config.available_features.add("asserts")
config.environment["PATH"] = "/usr/lib/llvm-$1/bin:/usr/lib/llvm-22/bin:/usr/bin"
END
  /usr/lib/llvm-22/bin/lit -v "$2"
}

expect_lit() {
  lit_with "$@" >lit.log 2>&1 || fail "lit fails: $(cat lit.log)"
  expect_match lit.log '^PASS: '
}
