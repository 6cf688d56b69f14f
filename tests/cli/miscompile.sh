# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is the scripts' own code.
# --check, and what is written about a reduced miscompile. llc 14 rotates an i37 wrongly.

LLC_14=(llc-14 -relocation-model=pic)
LLC_15=(llc-15 -relocation-model=pic)

# write_part BODY: a function that reads its caller's heap, and calls back into its caller.
write_part() {
  cat >input.ll <<END
%ring = type { i64*, i32 }
define i64 @digest(%ring* %ring, i64 (i32, i64*)* %turn) {
entry:
  %step = alloca i64
  %slots.at = getelementptr %ring, %ring* %ring, i32 0, i32 0
  %size.at = getelementptr %ring, %ring* %ring, i32 0, i32 1
  %slots = load i64*, i64** %slots.at
  %size = load i32, i32* %size.at
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i64 [0, %entry], [%total, %loop]
  %slot.at = getelementptr i64, i64* %slots, i32 %i
  %slot = load i64, i64* %slot.at
  %base = call i64 %turn(i32 %i, i64* %step)
  %more = load i64, i64* %step
  %by = add i64 %base, %more
  %word = trunc i64 %slot to i37
  %count = trunc i64 %by to i37
  %spun = call i37 @llvm.fshl.i37(i37 %word, i37 0, i37 %count)
  %wide = zext i37 %spun to i64
  $1
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %size
  br i1 %again, label %loop, label %done
done:
  ret i64 %total
}
declare i37 @llvm.fshl.i37(i37, i37, i37)
declare i64 @llvm.x86.rdtsc()
END
  # Only the last of six calls goes wrong.
  cat >main.c <<'END'
#include <stdlib.h>
struct ring { long *slots; int size; };
long digest(struct ring *, long (*)(int, long *));
static int calls;
static long turn(int i, long *step) {
  *step = calls == 5 && i == 2 ? 1L << 37 : 0;
  return 1;
}
int main(void) {
  struct ring ring = {calloc(3, sizeof(long)), 3};
  ring.slots[2] = 3;
  for (; calls < 6; calls++)
    if (digest(&ring, turn) != 6)
      return 1;
}
END
  cc -c main.c
  printf '#!/bin/sh\ncc main.o "$@" -o "$TMPDIR/p" || exit 125\n"$TMPDIR/p"\n' >check.sh
  chmod +x check.sh
}

# status_under LLC...: how reduced.ll exits.
status_under() {
  "$@" -filetype=obj reduced.ll -o reduced.o
  cc reduced.o -o reduced
  ./reduced && echo 0 || echo $?
}

test_part_of_a_program_is_reduced_and_written_up() {
  write_part '%total = add i64 %sum, %wide'
  expect_status 0 "$MIR_REDUCE" input.ll --check=check.sh --stats=stats.json --report=bug.md \
    --lit-test=bug.ll --passing-test=fixed.ll -- "${LLC_14[@]}" --vs "${LLC_15[@]}"
  expect_at_most "$(jq .after.instructions stats.json)" 10
  expect_equal "$(status_under "${LLC_14[@]}") $(status_under "${LLC_15[@]}")" '1 0'
  expect_match stderr '^pass: instruction selection$'
  local file
  for file in bug.md bug.ll fixed.ll; do
    expect_match $file 'call:  i[0-9]+ @f\('
    expect_match $file 'right: %got is 6$'
    expect_match $file 'wrong: %got is -?[0-9]+$'
    expect_no_match $file digest
  done
  expect_no_match bug.ll '@main'
  expect_lit 14 bug.ll
  expect_status 1 lit_with 15 bug.ll
  expect_lit 15 fixed.ll
  expect_status 1 lit_with 14 fixed.ll
  sed -n '/^```sh/,/^```$/{/^```/!p}' bug.md >commands
  sh commands >output
  expect_match output '^status 1$'
  expect_equal "$(grep -c '^f:' output)" 2
}

test_what_cannot_be_interpreted_is_blamed() {
  write_part '%time = call i64 @llvm.x86.rdtsc()
    %never = lshr i64 %time, 63
    %same = add i64 %wide, %never
    %total = add i64 %sum, %same'
  expect_status 0 "$MIR_REDUCE" input.ll --check=check.sh -- "${LLC_14[@]}" --vs "${LLC_15[@]}"
  expect_match stderr 'not reduced.*llvm.x86.rdtsc'
  expect_match stdout '^function: digest$'
  expect_match blame/report.md 'instruction selection'
  [[ ! -e reduced.ll ]] || fail "reduced.ll was written"
  rm -r blame
  expect_status 1 "$MIR_REDUCE" input.ll --check=check.sh -o small.ll -- "${LLC_14[@]}" --vs "${LLC_15[@]}"
  expect_match stderr 'small.ll is not written'
  expect_match blame/report.md 'instruction selection'
}

write_spin() {
  cat >input.ll <<END
define i64 @spin(i64 %n) noinline {
  %count = trunc i64 %n to i37
  %spun = call i37 @llvm.fshl.i37(i37 1, i37 0, i37 %count)
  %wide = zext i37 %spun to i64
  ret i64 %wide
}
define i32 @main() {
  $1
  %got = call i64 @spin(i64 137438953475)
  %status = trunc i64 %got to i32
  ret i32 %status
}
declare i37 @llvm.fshl.i37(i37, i37, i37)
declare i32 @getpid()
END
}

test_a_whole_program_that_the_interpreter_cannot_run_is_recorded() {
  write_spin 'call i32 @getpid()'
  expect_status 0 "$MIR_REDUCE" input.ll --run -- "${LLC_14[@]}" --vs "${LLC_15[@]}"
  expect_match stderr 'interpreter cannot run.*getpid'
  expect_equal "$(status_under "${LLC_14[@]}") $(status_under "${LLC_15[@]}")" '1 0'
}

test_blame_runs_a_whole_program() {
  write_spin ''
  expect_status 0 "$MIR_REDUCE" blame input.ll --run -- "${LLC_14[@]}"
  expect_match stdout '^function: spin$'
  expect_match stdout '^pass: instruction selection$'
  expect_status 2 "$MIR_REDUCE" blame input.ll --run -- "${LLC_15[@]}"
  expect_match stderr 'behaves rightly'
}

test_blame_needs_no_good_compiler_for_a_whole_program() {
  write_spin ''
  mkdir bin
  local tool
  for tool in llc-14 cc ld env prlimit diff; do ln -s "$(command -v $tool)" bin; done
  PATH=$PWD/bin expect_status 0 "$MIR_REDUCE" blame input.ll --run -- "${LLC_14[@]}"
  expect_match stdout '^function: spin$'
  expect_match stdout '^pass: not known'
}

test_a_miscompile_of_the_optimiser_is_reduced_to_its_pass() {
  local source=$ROOT/examples/wrong-code/stripe.c
  expect_status 0 "$MIR_REDUCE" --run --stats=stats.json --lit-test=bug.ll --report=bug.md \
    -- clang-22 --target=x86_64-linux-gnu -O2 "$source"
  expect_match stats.json '"-passes=loop-vectorize"'
  expect_at_most "$(jq .after.instructions stats.json)" 40
  expect_match bug.md '^# Wrong code from loop-vectorize$'
  expect_match bug.ll '^; RUN: opt .*-passes=loop-vectorize'
  expect_match bug.ll '^; CHECK.*vector.body'
  opt-22 -passes=loop-vectorize reduced.ll | llc-22 -filetype=obj -relocation-model=pic -o wrong.o
  cc wrong.o -o wrong
  expect_status 1 ./wrong
  expect_lit 22 bug.ll
}

test_a_call_with_opaque_pointers_is_recorded() {
  cat >paint.c <<'END'
struct big { long a[5]; };
extern int (*hook)(signed char);
struct big paint(struct big in, unsigned char *pixels, unsigned long count, signed char bias) {
  static const unsigned char shades[4096] = {10, 20, 30, 40};
  for (unsigned x = 0; x < count; x++)
    pixels[x] += shades[x % 4UL];
  in.a[2] += hook(bias) + shades[count * 60];
  return in;
}
END
  cat >main.c <<'END'
struct big { long a[5]; } paint(struct big, unsigned char *, unsigned long, signed char);
static int twice(signed char x) { return 2 * x; }
int (*hook)(signed char) = twice;
int main(void) {
  unsigned char row[64] = {0};
  return paint((struct big){{1, 2, 3}}, row, 64, -1).a[2] != 1 || row[63] != 40;
}
END
  cc -c main.c
  printf '#!/bin/sh\ncc main.o "$@" -o "$TMPDIR/p" || exit 125\n"$TMPDIR/p"\n' >check.sh
  chmod +x check.sh
  expect_status 0 "$MIR_REDUCE" --check=check.sh -o small.ll -- clang-22 -O2 -c paint.c
  expect_match stderr '^pass: loop-vectorize$'
  expect_no_match small.ll '\*|bitcast \('
  expect_at_most "$(wc -c <small.ll)" 2000
}

test_check_spares_the_compiler() {
  local check=--check=$ROOT/examples/wrong-code/check.sh
  expect_status 2 "$MIR_REDUCE" "$check" -- clang-22 -O1 -fno-signed-zeros -c "$ROOT/examples/wrong-code/sum.c"
  expect_match stderr 'the difference, in sum, is allowed'
  cat >mask.c <<'END'
__attribute__((noinline)) static unsigned mask(int bits) {
  return (1u << bits) - 1;
}
int main(void) { return mask(32) != 0; }
END
  expect_status 2 "$MIR_REDUCE" "$check" -- clang-22 -O2 -g -c mask.c
  expect_match stderr 'has undefined behaviour'
  expect_match stderr 'mask\.c:2'
}

test_a_program_that_does_not_link_is_refused_once() {
  echo 'define void @f() { ret void }' >input.ll
  expect_status 2 "$MIR_REDUCE" input.ll --run -- llc-22
  expect_equal "$(grep -c 'does not link; give --runner, or --check' stderr)" 1
}
