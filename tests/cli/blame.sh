# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is the scripts' own code.
# Each program here exits with 0 if it was compiled well.

APART='#define APART __attribute__((noinline))'
TARGET=(--target=x86_64-linux-gnu -fPIE)

write_check() {
  printf '#!/bin/sh\necho >>checks\ncc "$@" -o "$TMPDIR/program" || exit 125\n"$TMPDIR/program"\n' >check.sh
  chmod +x check.sh
}

# expect_blame FUNCTIONS PASS ARGUMENT...
expect_blame() {
  [[ -e check.sh ]] || write_check
  expect_status 0 "$MIR_REDUCE" blame --check=check.sh "${@:3}"
  expect_match stdout "^functions?: $1\$"
  expect_match stdout "^pass: $2"
}

# The program allows its sum to be reordered, and relies on that not being done.
write_reassociation() {
  cat >input.c <<END
$APART
APART static int gcd(int a, int b) { while (b) { int t = a % b; a = b; b = t; } return a; }
APART static float sum4(float a, float b, float c, float d) {
#pragma clang fp reassociate(on)
  return ((a / 3.0f + b) + c) + d;
}
static volatile float A = 3.0f, B = 1.0f, C = 1e8f, D = -1e8f;
int main(void) { return gcd(B * 84, B * 36) != 12 || sum4(A, B, C, D) != 0; }
END
}

test_a_pass_that_opt_bisect_does_not_reach() {
  write_reassociation
  expect_blame sum4 machine-combiner -- clang-22 "${TARGET[@]}" -O1 -fno-signed-zeros -c input.c
  expect_match stderr 'may be allowed'
  expect_match blame/before.mir ADDSS
  expect_match blame/after.mir ADDSS
  expect_match blame/report.md '^# Wrong code in sum4 from machine-combiner'
  grep -E '^[-+] ' blame/pass.diff >changed
  expect_equal "$(grep -vc ADDSS changed)" 0
  local line
  sed -n '/^```sh/{n;p}' blame/report.md >commands
  expect_equal "$(wc -l <commands)" 2
  while read -r line; do
    (cd blame && sh -c "$line") >assembly
    expect_match assembly '^sum4.*:'
  done <commands
}

test_from_mir() {
  write_reassociation
  clang-22 "${TARGET[@]}" -O1 -fno-signed-zeros -S -emit-llvm input.c -o input.ll
  llc-22 -relocation-model=pic -stop-after=finalize-isel input.ll -o input.mir
  expect_blame sum4 machine-combiner input.mir -- llc-22 -relocation-model=pic -start-after=finalize-isel
  expect_equal "$(grep -c '^name:' blame/after.mir)" 1
}

test_a_thousand_functions_take_few_runs() {
  write_reassociation
  local n
  for n in {1..997}; do echo "int f$n(int x) { return x * $n; }"; done >>input.c
  expect_blame sum4 machine-combiner input.c -- clang-22 "${TARGET[@]}" -O1 -fno-signed-zeros -c
  expect_at_most "$(wc -l <checks)" 40
}

test_two_functions_that_are_wrong_only_together() {
  write_reassociation
  sed -i '/^int main/d' input.c
  cat >>input.c <<'END'
APART float twin(float a, float b, float c, float d) {
#pragma clang fp reassociate(on)
  return ((a / 1.5f + b) + c) + d;
}
int main(void) { return gcd(B * 8, B * 6) != 2 || (sum4(A, B, C, D) != 0 && twin(A, B, C, D) != 0); }
END
  expect_blame '(sum4, twin|twin, sum4)' machine-combiner input.c -- \
    clang-22 "${TARGET[@]}" -O1 -fno-signed-zeros -c
}

# The IR calls a load invariant, though the loop writes there. So the load may leave the loop.
write_hoisting() {
  cat >input.ll <<'END'
target triple = "x86_64-unknown-linux-gnu"
@counter = internal global i32 0
define internal void @bump() noinline {
  %old = load volatile i32, ptr @counter
  %new = add i32 %old, 1
  store volatile i32 %new, ptr @counter
  ret void
}
define internal i32 @total(i32 %count) noinline {
entry:
  br label %loop
loop:
  %left = phi i32 [ %count, %entry ], [ %fewer, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  call void @bump()
  %seen = load i32, ptr @counter, !invariant.load !{}
  %more = add i32 %sum, %seen
  %fewer = sub i32 %left, 1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}
define i32 @main() {
  %sum = call i32 @total(i32 3)
  %wrong = icmp ne i32 %sum, 6
  %status = zext i1 %wrong to i32
  ret i32 %status
}
END
}

test_a_load_that_is_hoisted() {
  write_hoisting
  expect_blame total early-machinelicm input.ll -- llc-22 -relocation-model=pic
  expect_match blame/pass.diff '^\+ .*MOV32rm .*@counter'
}

# No restart from MIR can catch the exception, and no flag is named after this pass.
test_a_load_that_is_hoisted_after_a_catch() {
  write_hoisting
  sed -i 's/@total(i32 %count) noinline/& personality ptr @__gxx_personality_v0/
    s/^entry:/  invoke void @throw() to label %entry unwind label %pad\npad:\n  landingpad { ptr, i32 } catch ptr null\n  br label %entry\n&/' input.ll
  printf 'declare void @throw()\ndeclare i32 @__gxx_personality_v0(...)\n' >>input.ll
  c++ -xc++ -c -o throw.o - <<<'void f() asm("throw"); void f() { throw 1; }'
  write_check
  sed -i 's/^cc /c++ throw.o /' check.sh
  expect_blame total early-machinelicm input.ll -- llc-22 -relocation-model=pic
  expect_blame total early-machinelicm input.ll -- llc-19 -relocation-model=pic
}

# LLVM 14 takes these shifts for a byte swap, and loses bits 16 to 23: llvm-project issue 55484.
test_a_miscompile_of_llc_14() {
  cat >input.ll <<'END'
target triple = "x86_64-unknown-linux-gnu"
@word = internal global i32 4390912
define internal i32 @twice(i32 %x) noinline {
  %y = shl i32 %x, 1
  ret i32 %y
}
define internal i64 @fold(i32 %word) noinline {
  %up = shl i32 %word, 8
  %down = lshr i32 %word, 8
  %both = or i32 %up, %down
  %low = trunc i32 %both to i16
  %wide = sext i16 %low to i32
  %result = zext i32 %wide to i64
  ret i64 %result
}
define i32 @main() {
  %word = load volatile i32, i32* @word
  %doubled = call i32 @twice(i32 %word)
  %folded = call i64 @fold(i32 %doubled)
  %wrong = icmp ne i64 %folded, 4294936064
  %status = zext i1 %wrong to i32
  ret i32 %status
}
END
  expect_blame fold 'instruction selection' input.ll -- llc-14 -relocation-model=pic \
    --vs llc-22 -relocation-model=pic
  expect_match blame/after.mir 'BSWAP|ROL16'
  expect_blame fold 'instruction selection' input.ll -- llc-14 -relocation-model=pic
}

# LLVM 15 adds up the amounts of two rotations wrongly if the width is no power of two: llvm-project
# issue 59898. Right by 9 and left by 7 is right by 2, so 13 bits with the value 6 become 4097.
test_a_miscompile_under_qemu() {
  cat >input.ll <<'END'
target triple = "aarch64-unknown-linux-gnu"
@seed = internal global i32 6
declare i13 @llvm.fshl.i13(i13, i13, i13)
declare i13 @llvm.fshr.i13(i13, i13, i13)
define internal i32 @mix(i32 %seed) noinline {
  %narrow = trunc i32 %seed to i13
  %right = call i13 @llvm.fshr.i13(i13 %narrow, i13 %narrow, i13 9)
  %left = call i13 @llvm.fshl.i13(i13 %right, i13 %right, i13 7)
  %mixed = zext i13 %left to i32
  ret i32 %mixed
}
define internal void @leave(i64 %status) noinline {
  call void asm sideeffect "svc 0", "{x8},{x0}"(i64 93, i64 %status)
  unreachable
}
define void @_start() {
  %seed = load volatile i32, ptr @seed
  %mixed = call i32 @mix(i32 %seed)
  %wrong = icmp ne i32 %mixed, 4097
  %status = zext i1 %wrong to i64
  call void @leave(i64 %status)
  unreachable
}
END
  printf '#!/bin/sh\nld.lld-22 "$@" -o "$TMPDIR/p" || exit 125\nqemu-aarch64 "$TMPDIR/p"\n' >check.sh
  chmod +x check.sh
  expect_blame mix 'instruction selection' input.ll -- llc-15 -O2 --vs llc-22 -O2
  expect_match blame/function.ll fshr
  expect_no_match blame/function.ll svc
}

test_renumbered_blocks_are_no_change() {
  cat >input.c <<END
$APART
static volatile int sink;
APART void mark(int x) { sink = x; }
APART int pick(int a, int b) {
  if (a > 3) mark(1); else mark(2);
  if (__builtin_expect(b > 5, 0)) mark(3);
  return a;
}
END
  clang-22 "${TARGET[@]}" -O1 -S -emit-llvm input.c -o input.ll
  # The script takes any other layout than llc's own for the right one.
  llc-22 -O2 input.ll -o bad.s
  cat >check.sh <<'END'
#!/bin/sh
llvm-objdump-22 -d --disassemble-symbols=pick "$@" | grep -A99 'retq' | grep -q 'callq' && exit 1
exit 0
END
  chmod +x check.sh
  expect_blame pick block-placement input.ll -- llc-22 -O2
  expect_equal "$(grep -E '^-  bb' blame/pass.diff | cut -c2- | sort)" \
    "$(grep -E '^\+  bb' blame/pass.diff | cut -c2- | sort)"
}

test_a_script_that_does_not_tell_the_builds_apart() {
  write_reassociation
  local script message
  while IFS='|' read -r script message; do
    printf '#!/bin/sh\n%s\n' "$script" >check.sh
    chmod +x check.sh
    expect_status 2 "$MIR_REDUCE" blame input.c --check=check.sh -- clang-22 "${TARGET[@]}" -O1 -c
    expect_match stderr "$message"
  done <<'END'
exit 0|accepts both builds
exit 1|rejects both builds
exit 125|cannot tell
echo >>count; exit $(($(wc -l <count) % 3 == 2))|is flaky
END
}

test_the_users_own_files_stay() {
  write_reassociation
  write_check
  local blame=("$MIR_REDUCE" blame --check=check.sh input.c) clang=(clang-22 "${TARGET[@]}" -O1 -fno-signed-zeros -c)
  mkdir blame
  echo mine | tee blame/before.mir >mine
  expect_status 1 "${blame[@]}" -o blame -- "${clang[@]}"
  expect_match stderr 'blame/before.mir is yours'
  expect_status 0 "${blame[@]}" -- "${clang[@]}"
  expect_same blame/before.mir mine
  expect_status 0 "${blame[@]}" -o blame-2 -- "${clang[@]}"
  echo 'My notes' >>blame-2/report.md
  expect_status 1 "${blame[@]}" -o blame-2 -- "${clang[@]}"
}

test_two_runs_at_once_get_a_folder_each() {
  write_reassociation
  write_check
  mv check.sh inner.sh
  local line="clang-22 ${TARGET[*]} -O1 -fno-signed-zeros -c input.c"
  printf '#!/bin/sh\n[ -e checks ] || "%s" blame --check=inner.sh -- %s\nexec ./inner.sh "$@"\n' "$MIR_REDUCE" "$line" >check.sh
  chmod +x check.sh
  expect_status 0 "$MIR_REDUCE" blame -j1 --check=check.sh -- "$line"
  expect_same blame/pass.diff blame-2/pass.diff
}

# llc 16 selects one instruction for a strict sum and a loose one, and keeps the loose flags.
# machine-combiner only obeys them.
test_a_pass_that_only_exposes_the_bug() {
  cat >input.ll <<'END'
target triple = "x86_64-unknown-linux-gnu"
@rough = global float 0.0
@slot = global float 0.0
define float @both(float %a, float %b, float %c) noinline {
  %x = fdiv float %a, 3.0
  %r1 = fadd reassoc nsz float %x, %b
  %r2 = fadd reassoc nsz float %r1, %c
  store float %x, ptr @slot
  %y = load float, ptr @slot
  %s1 = fadd float %y, %b
  %s2 = fadd float %s1, %c
  store float %r2, ptr @rough
  ret float %s2
}
define i32 @main() {
  %sum = call float @both(float 3.0, float 1.0e8, float -1.0e8)
  %wrong = fcmp une float %sum, 0.0
  %status = zext i1 %wrong to i32
  ret i32 %status
}
END
  expect_blame both 'instruction selection' input.ll -- llc-16 -relocation-model=pic \
    --vs llc-19 -relocation-model=pic
  expect_match stdout '^shown: llc-19 makes a right program of the code before it'
  expect_blame both machine-combiner input.ll -- llc-16 -relocation-model=pic
  expect_match stdout '^shown: .* or exposes the fault of another pass; a good llc after --vs'
}

test_a_function_that_catches_an_exception() {
  cat >input.cpp <<END
$APART
volatile float A = 3.0f, B = 1.0f, C = 1e8f, D = -1e8f;
APART static void fetch() { if (B > 0) throw 1; }
APART float settle(float a, float b, float c, float d) {
#pragma clang fp reassociate(on)
  try { fetch(); } catch (int) { B = 0; }
  return ((a / 3.0f + b) + c) + d;
}
int main() { return settle(A, B, C, D) != 0; }
END
  write_check
  sed -i 's/^cc /c++ /' check.sh
  expect_blame _Z6settleffff machine-combiner -- clang++-22 "${TARGET[@]}" -O1 -fno-signed-zeros -c input.cpp
}

test_a_script_that_links_only_its_first_object() {
  write_reassociation
  printf '#!/bin/sh\ncc "$1" -o "$TMPDIR/program" && "$TMPDIR/program"\n' >check.sh
  chmod +x check.sh
  expect_status 2 "$MIR_REDUCE" blame --check=check.sh -- clang-22 "${TARGET[@]}" -O1 -fno-signed-zeros -c input.c
  expect_match stderr 'check.sh rejects the good build once that is split'
}

# The script takes merged variables for wrong code.
test_a_pass_that_needs_the_variables() {
  cat >input.ll <<'END'
target triple = "armv7-unknown-linux-gnueabihf"
@left = internal global i32 1
@right = internal global i32 2
define i32 @other(i32 %x) {
  ret i32 %x
}
define void @both(i32 %x) {
  store i32 %x, ptr @left
  store i32 %x, ptr @right
  ret void
}
END
  printf '#!/bin/sh\n! llvm-objdump-22 -r "$@" | grep -q MergedGlobals\n' >check.sh
  chmod +x check.sh
  expect_blame both global-merge input.ll -- llc-22 -O3
}

test_a_pass_of_the_optimiser() {
  expect_blame stripe loop-vectorize -- clang-22 "${TARGET[@]}" -O2 -c "$ROOT/examples/wrong-code/stripe.c"
  expect_match blame/pass.diff '^\+vector.body:'
  expect_match blame/report.md '^opt-22 .*-passes=loop-vectorize.* function.ll'
}

STRIPE=$ROOT/examples/wrong-code/stripe.c

expect_vectoriser() {
  expect_status 0 "$MIR_REDUCE" blame --run "$@"
  expect_match stdout '^function: stripe$'
  expect_match stdout '^pass: loop-vectorize$'
}

# The interpreter cannot run that.
write_stripe_with_assembly() {
  sed -E '/(stripe|main)\(.*\{$/a __asm__ volatile("nop");' "$STRIPE" >input.c
  clang-22 -O2 -Xclang -disable-llvm-passes -S -emit-llvm input.c -o input.ll
}

# llc 19 cannot read the IR of clang 22, and that of clang 19 does not have the bug.
test_a_regression_of_the_optimiser_since_an_older_compiler() {
  expect_vectoriser -- clang-22 -O2 "$STRIPE" --vs clang-19 -O2 "$STRIPE"
}

test_a_good_compiler_that_gets_the_wrongly_optimised_ir() {
  write_stripe_with_assembly
  expect_vectoriser -- clang-22 -O2 input.c --vs clang-22 -O0 input.c
}

test_opt_on_a_program_that_the_interpreter_cannot_run() {
  write_stripe_with_assembly
  expect_vectoriser input.ll -- opt-22 -O2
}

test_opt_on_a_program_of_which_the_interpreter_runs_the_start() {
  sed 's/^  return total/  int getppid(void);\n  if (getppid() < 0) return 9;\n&/' "$STRIPE" >input.c
  clang-22 -O2 -Xclang -disable-llvm-passes -S -emit-llvm input.c -o input.ll
  expect_vectoriser input.ll -- opt-22 -O2
}

# With -flto, the loop is vectorised before the link.
test_an_innocent_link_does_not_clear_the_compiles_before_it() {
  expect_status 2 "$MIR_REDUCE" blame --run -- clang-22 -O2 -flto -fuse-ld=lld "$STRIPE"
  expect_match stderr 'error: only the link was examined'
}
