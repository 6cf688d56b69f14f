# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is the scripts' own code.
# --run. llc 14 shifts an i37 wrongly if the amount comes from a wider number: by 1, and not by
# (2^37 + 1) mod 37.

LLC_14=(llc-14 -relocation-model=pic)
PROGRAMS=$ROOT/tests/data/programs

# write_program BODY [DEFINITIONS]: BODY is main's. In both, SPIN defines %spun from %by.
write_program() {
  local spin='%count = trunc i64 %by to i37
  %narrow = call i37 @llvm.fshl.i37(i37 3, i37 0, i37 %count)
  %spun = zext i37 %narrow to i64'
  local text="@amount = global i64 137438953473
@format = constant [5 x i8] c\"%ld\\0A\\00\"
declare i37 @llvm.fshl.i37(i37, i37, i37)
declare i32 @printf(i8*, ...)
declare i8* @malloc(i64)
declare void @free(i8*)
${2:-}
define i32 @main() {
$1
}"
  text=${text//PRINT/'call i32 (i8*, ...) @printf(i8* getelementptr ([5 x i8], [5 x i8]* @format, i32 0, i32 0),'}
  echo "${text//SPIN/$spin}" >input.ll
}

write_simple_program() {
  write_program '%by = load i64, i64* @amount
    SPIN
    PRINT i64 %spun)
    ret i32 0'
}

status_under() {
  "$@" -relocation-model=pic -filetype=obj reduced.ll -o reduced.o
  cc reduced.o -o reduced
  ./reduced && echo 0 || echo $?
}

# The result is one small function and main, uses no library, and shows the bug of llc 14.
expect_small_result() {
  expect_equal "$(status_under llc-22 -O0)" 0
  expect_equal "$(status_under llc-14)" 1
  expect_equal "$(grep -c '^define' reduced.ll)" 2
  expect_at_most "$(grep -c '^  ' reduced.ll)" 8
  expect_no_match reduced.ll '^declare [^@]*@[^l]|undef'
}

test_a_generated_program_on_the_host() {
  "$PROGRAMS/generate.py" 6 >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll --run --report=bug.md -- "${LLC_14[@]}"
  expect_small_result
  expect_match bug.md 'fsh[lr]'
}

test_a_generated_program_under_qemu() {
  "$PROGRAMS/generate.py" 11 >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll --run -- llc-22 -mtriple=aarch64-linux-gnu
  expect_at_most "$(grep -c '^  ' reduced.ll)" 15
  expect_equal "$(status_under llc-22 -mtriple=x86_64-linux-gnu -O0)" 0
  llc-22 -mtriple=aarch64-linux-gnu -filetype=obj reduced.ll -o reduced.o
  clang-22 --target=aarch64-linux-gnu -fuse-ld=lld-22 -static reduced.o -o reduced
  expect_status 1 qemu-aarch64 reduced
}

test_a_bug_in_main_that_shows_only_in_the_output() {
  write_simple_program
  expect_status 0 "$MIR_REDUCE" input.ll --run -j1 -- "${LLC_14[@]}"
  expect_small_result
  mv reduced.ll first.ll
  expect_status 0 "$MIR_REDUCE" input.ll --run -j3 --no-warm -- "${LLC_14[@]}"
  expect_same reduced.ll first.ll
  expect_status 0 "$MIR_REDUCE" first.ll --run -- "${LLC_14[@]}"
  expect_small_result
}

test_one_late_call_that_only_writes_to_the_heap() {
  write_program 'entry:
    %out = alloca i64
    br label %loop
  loop:
    %i = phi i64 [0, %entry], [%next, %loop]
    %bytes = call i8* @malloc(i64 8)
    %box = bitcast i8* %bytes to i64*
    %is_last = icmp eq i64 %i, 11
    %amount = select i1 %is_last, i64 137438953473, i64 %i
    store i64 %amount, i64* %box
    store i64* %box, i64** @slot
    call void @consume(i64* %out)
    %next = add i64 %i, 1
    br i1 %is_last, label %done, label %loop
  done:
    %last = load i64, i64* %out
    PRINT i64 %last)
    ret i32 0' '@slot = global i64* null
  define void @consume(i64* %out) {
    %box = load i64*, i64** @slot
    %by = load i64, i64* %box
    %bytes = bitcast i64* %box to i8*
    call void @free(i8* %bytes)
    SPIN
    store i64 %spun, i64* %out
    ret void
  }'
  expect_status 0 "$MIR_REDUCE" input.ll --run -- "${LLC_14[@]}"
  expect_match stderr 'a call of consume goes wrong'
  expect_small_result
}

test_a_program_that_crashes() {
  write_program '%by = load i64, i64* @amount
    SPIN
    %is_right = icmp eq i64 %spun, 6
    %address = select i1 %is_right, i64* @amount, i64* null
    store i64 0, i64* %address
    ret i32 0'
  expect_status 0 "$MIR_REDUCE" input.ll --run -- "${LLC_14[@]}"
  expect_small_result
}

# With -enable-ipra, llc 19 lets an internal function call another without saving its return address.
test_a_program_that_never_ends_and_needs_two_functions() {
  write_program '%sum = call i64 @outer(i64 5)
    PRINT i64 %sum)
    ret i32 0' 'define i64 @inner(i64 %x) {
    %y = mul i64 %x, 3
    ret i64 %y
  }
  define internal i64 @outer(i64 %x) norecurse nounwind {
    %y = call i64 @inner(i64 %x)
    %z = add i64 %y, 1
    ret i64 %z
  }'
  expect_status 0 "$MIR_REDUCE" input.ll --run --timeout=0.5 -- \
    llc-19 -mtriple=riscv64-linux-gnu -mattr=+m,+a,+f,+d,+c -target-abi=lp64d -enable-ipra
  expect_match stderr 'a call of outer goes wrong'
  expect_equal "$(grep -c '^define' reduced.ll)" 3
  expect_match reduced.ll '^define internal .* norecurse'
}

test_the_second_command_must_be_right() {
  write_simple_program
  expect_status 0 "$MIR_REDUCE" input.ll --run -- "${LLC_14[@]}" --vs llc-15 -relocation-model=pic
  expect_small_result
  expect_status 2 "$MIR_REDUCE" input.ll --run -- "${LLC_14[@]}" --vs "${LLC_14[@]}" -O1
  expect_match stderr 'misbehaves under the command after --vs too'
}

test_a_runner_whose_library_cannot_fork() {
  write_simple_program
  printf '#!/bin/sh\n! grep -q fork "$@" && cc "$@" -o p || exit 125\n./p\n' >runner.sh
  chmod +x runner.sh
  expect_status 0 "$MIR_REDUCE" input.ll --run --runner=runner.sh -- "${LLC_14[@]}"
  expect_small_result
}

test_a_runner_that_always_fails_is_not_believed() {
  write_simple_program
  expect_status 1 "$MIR_REDUCE" input.ll --run --runner=false -- llc-22
  expect_match stderr 'a program that does nothing .* with --runner gives exit status 1'
}

test_a_compiler_that_hangs_is_said_to() {
  write_program 'call void asm sideeffect ".rept 100000; .rept 100000; .set x, 1; .endr; .endr", ""()
    ret i32 0'
  expect_status 2 "$MIR_REDUCE" input.ll --run --timeout=0.2 -- llc-22
  expect_match stderr 'llc-22 fails \(time.*leave out --run'
}

test_a_right_program() {
  expect_status 2 "$MIR_REDUCE" --run -- clang-22 -O2 -DSEED=7 "$PROGRAMS/mixed.c" -lm
  expect_match stderr 'behaves rightly'
  expect_no_match stderr 'undefined|poison'
}

test_a_switch_that_gives_strings_is_interpreted() {
  echo 'int puts(const char *); volatile int k = 2; __attribute__((noinline)) const char *name(int i) {
    switch (i) { case 0: return "a"; case 1: return "b"; case 2: return "c"; case 3: return "d"; } return "e"; }
    int main(void) { puts(name(k)); }' | clang-22 -O2 -fPIC -S -emit-llvm -xc - -o input.ll
  expect_match input.ll 'llvm\.load\.relative'
  expect_status 2 "$MIR_REDUCE" input.ll --run -- llc-22 -relocation-model=pic
  expect_match stderr 'behaves rightly'
}

# expect_excused SOURCE MESSAGE FLAG...: SOURCE starts on line 2 of its file.
expect_excused() {
  printf 'int printf(const char *, ...);\n%s\n' "$1" >own.c
  expect_status 2 "$MIR_REDUCE" --run -- clang-22 -O2 -g "${@:3}" own.c
  expect_match stderr "$2"
  [ ! -e reduced.ll ] || fail "a result was written"
}

test_the_programs_own_undefined_behaviour() {
  expect_excused '__attribute__((noinline)) static unsigned mask(int bits) {
      return (1u << bits) - 1;
    }
    int main(void) { printf("%x\n", mask(32)); }' 'a shift is by the width .* in @mask at own\.c:3'
  expect_match stderr '= shl i32 1,'
  expect_excused '__attribute__((noinline)) int pun(int *i, float *f) { *i = 1; *f = 0;
      return *i; }
    int main(void) { int x; printf("%d\n", pun(&x, (float *)&x)); }' 'strict aliasing.* at own\.c:3'
  expect_excused '__attribute__((noinline)) int both(int *restrict a, int *b) { *a = 1;
      *b = 2; return *a; }
    int main(void) { int x; printf("%d\n", both(&x, &x)); }' "'restrict'.* at own\\.c:3"
  expect_excused 'volatile int calls; _Alignas(16) char heap[1 << 16]; void free(void *p) {}
    void *malloc(unsigned long size) { return heap + 8192 * calls++; }
    int main(void) { printf("%d\n", calls); printf("%d\n", calls); }' 'own allocator'
  expect_excused 'int x; int main(void) { printf("%lu\n", (unsigned long)&x); }' 'depends on addresses'
}

test_a_broken_promise_that_the_interpreter_does_not_check() {
  expect_excused 'int count; __attribute__((noinline, const)) int next(void) { return count++; }
    int main(void) { int first = next(); printf("%d %d\n", first, next()); }' "cannot check, 'memory\(none\)'"
  expect_match stderr '@next\('
  expect_excused '_Alignas(16) char row[32], *volatile odd = row + 1;
    int main(void) { printf("%ld\n", (long)__builtin_assume_aligned(odd, 16) & 15); }' 'cannot check.*"align"'
  expect_excused '__attribute__((noinline)) void step(int *to, int *from) {
      _Pragma("clang loop vectorize(assume_safety)") for (int i = 0; i < 64; i++) to[i] = from[i] + 1; }
    int row[70], *volatile start = row;
    int main(void) { step(start + 1, start); printf("%d\n", row[60]); }' 'cannot check.*access\.group'
}

test_a_program_that_counts_its_allocations() {
  local own='int count; void *operator new(unsigned long size) { count++; return __builtin_malloc(size); }'
  echo "$own int main() { new int; return count; }" >elided.cpp
  expect_status 2 "$MIR_REDUCE" --run -- clang++-22 -O2 elided.cpp
  expect_match stderr "cannot check, 'builtin'"
  echo "$own int *volatile kept; int main() { kept = new int[2]; return count; }" >array.cpp
  expect_status 2 "$MIR_REDUCE" --run -- clang++-22 -O0 array.cpp
  expect_match stderr "calls the program's own allocator"
}

test_a_write_to_invariant_memory() {
  echo 'define void @set(ptr %p) noinline { store volatile i32 2, ptr %p ret void }
    define i32 @main() {
      %p = alloca i32
      store i32 1, ptr %p
      %start = call ptr @llvm.invariant.start.p0(i64 4, ptr %p)
      call void @set(ptr %p)
      %got = load i32, ptr %p
      ret i32 %got
    }' >input.ll
  expect_status 2 "$MIR_REDUCE" input.ll --run -- opt-22 -O2
  expect_match stderr "cannot check, '@llvm.invariant.start"
}

# The wrapper has llc 14's bug only where a function of the program is `readnone`.
test_a_promise_that_the_optimiser_works_out_may_be_needed() {
  write_program '%by = load volatile i64, i64* @amount
    %got = call i64 @spin(i64 %by)
    PRINT i64 %got)
    ret i32 0' 'define i64 @spin(i64 %by) noinline {
    SPIN
    ret i64 %spun
  }'
  cat >llc <<'END'
#!/bin/sh
for last; do :; done
[ -f "$last" ] && ! grep -q 'noinline.* readnone' "$last" && exec llc-15 "$@"
exec llc-14 "$@"
END
  chmod +x llc
  clang-14 -O1 -S -emit-llvm input.ll -o optimised.ll
  expect_status 2 "$MIR_REDUCE" optimised.ll --run -- ./llc -relocation-model=pic
  expect_match stderr "cannot check, 'readnone'"
  expect_status 0 "$MIR_REDUCE" input.ll --run --llc=./llc --delta-passes=numbers -- clang-14 -O1 input.ll
  expect_match reduced.ll readnone
}

test_what_the_compiler_or_the_library_may_choose() {
  expect_excused 'int main(void) { int x = 3; printf("%d\n", __builtin_constant_p(x)); }' \
    'LLVM leaves open.* at own\.c:2'
  expect_excused 'void *malloc(unsigned long), free(void *), *volatile p, *volatile q;
    int main(void) { p = malloc(8); free(p); q = malloc(8); printf("%d\n", p == q); }' 'LLVM leaves open'
  expect_excused 'const char *volatile a = "hello world", *volatile b = "world";
    int main(void) { printf("%d\n", a + 6 == b); }' 'LLVM leaves open'
  expect_excused 'const char *volatile a = "a", *volatile b = "c";
    int main(void) { printf("%d\n", __builtin_strcmp(a, b) == -2); }' 'behaves rightly|is not fixed'
  expect_excused 'int puts(const char *); int main(void) { return puts("abc") == 4; }' 'behaves rightly'
  expect_excused 'volatile long p, q;
    int main(void) { { int a[9]; p = (long)a; } { int b[9]; q = (long)b; } return p == q; }' 'LLVM leaves open'
}

test_the_distance_between_two_objects_is_no_miscompile() {
  expect_excused 'int a = 1, b = 2; volatile long x = (long)&a, y = (long)&b;
    int main(void) { printf("%d\n", y - x == 4 || x - y == 4); }' 'LLVM leaves open.* at own\.c:3'
}

# The vectoriser guards its loops in this way.
test_a_bug_behind_a_test_for_overlap() {
  write_program '%got = call i64 @spin(i64* @amount, i64* @target)
    PRINT i64 %got)
    ret i32 0' '@target = global i64 0
  define i64 @spin(i64* %from, i64* %to) {
    %first = ptrtoint i64* %from to i64
    %second = ptrtoint i64* %to to i64
    %distance = sub i64 %second, %first
    %overlap = icmp ult i64 %distance, 8
    br i1 %overlap, label %scalar, label %vector
  scalar:
    ret i64 6
  vector:
    %by = load i64, i64* %from
    SPIN
    ret i64 %spun
  }'
  expect_status 0 "$MIR_REDUCE" input.ll --run -- "${LLC_14[@]}"
  expect_small_result
}

test_a_function_in_init_array_is_not_overlooked() {
  expect_excused 'int x; static void set(void) { x = 1; }
    __attribute__((used, section(".init_array"))) static void (*early)(void) = set;
    int main(void) { printf("%d\n", x); }' 'early is in the section'
}

test_an_optimised_program_that_cannot_be_interpreted_is_not_called_right() {
  cat >input.ll <<'END'
target triple = "x86_64-linux-gnu"
@from = global [4 x i8] c"abc\00"
@to = global [4 x i8] zeroinitializer
@format = constant [3 x i8] c"%s\00"
declare i32 @sprintf(ptr, ptr, ...)
define i32 @main() {
  %length = call i32 (ptr, ptr, ...) @sprintf(ptr @to, ptr @format, ptr @from)
  ret i32 %length
}
END
  expect_status 2 "$MIR_REDUCE" input.ll --run -- opt-22 -passes=instcombine
  expect_match stderr 'cannot run the optimised program.*stpcpy'
}

# It would take the interpreter most of an hour to reach its limit on steps.
test_the_time_limit_ends_the_interpreter() {
  write_program 'entry:
    br label %loop
  loop:
    %x = phi i8192 [3, %entry], [%y, %loop]
    %y = call i8192 @llvm.bitreverse.i8192(i8192 %x)
    br label %loop' 'declare i8192 @llvm.bitreverse.i8192(i8192)'
  expect_status 1 timeout 60 "$MIR_REDUCE" input.ll --run --time-limit=1 -- opt-14 -passes=verify
  expect_match stderr 'reached the time limit'
}

test_a_difference_that_fast_math_allows() {
  expect_excused 'volatile float big = 1e8f, one = 1;
    int main(void) { float b = big; printf("%f\n", (one + b) - b); }' 'is allowed.* at own\.c:3' -ffast-math
  expect_excused 'static float half(float x) { return x * 0.5f; }
    int main(void) { printf("%a\n", half(1e-38f)); }' 'is allowed' -fdenormal-fp-math=preserve-sign
}

test_a_program_without_its_fast_math_is_still_linked_with_its_objects() {
  write_program '%by = load volatile i64, i64* @amount
    %real = uitofp i64 %by to double
    %square = fmul fast double %real, %real
    store volatile double %square, double* @kept
    store volatile void ()* @elsewhere, void ()** @unused
    SPIN
    PRINT i64 %spun)
    ret i32 0' '@kept = global double 0.0
    @unused = global void ()* null
    declare void @elsewhere()'
  echo 'void elsewhere(void) {}' | cc -x c -c - -o other.o
  expect_status 0 "$MIR_REDUCE" input.ll --run -- clang-14 -O1 input.ll other.o
  expect_small_result
}

test_undefined_behaviour_elsewhere_excuses_no_miscompile() {
  write_program '%by = load i64, i64* @amount
    %got = call i64 @spin(i64 %by)
    %poison = shl i64 %got, 64
    PRINT i64 %poison)
    ret i32 0' 'define i64 @spin(i64 %by) {
    SPIN
    ret i64 %spun
  }'
  expect_status 0 "$MIR_REDUCE" input.ll --run -- "${LLC_14[@]}"
  expect_match stderr 'warning: .*undefined behaviour'
  expect_small_result
}

test_the_calls_of_a_rust_program_are_tried() {
  cat >main.rs <<'END'
#[inline(never)]
fn total(all: &[u64]) -> u64 { all.iter().sum() }
fn main() {
    let mut all = Vec::new();
    for i in 1..10 { all.push(i); }
    println!("{}", total(std::hint::black_box(&all)));
}
END
  expect_status 2 "$MIR_REDUCE" --run --verbose -- rustc -O main.rs
  expect_match stderr 'call [0-9]+, of .*total.*: not wrong'
}

# A compiler after --vs stands for a back end, which says nothing of the optimiser.
test_no_passing_test_is_made_without_the_second_command() {
  local source=$ROOT/examples/wrong-code/stripe.c
  expect_status 1 "$MIR_REDUCE" --run --delta-passes=functions --passing-test=fixed.ll \
    -- clang-22 -O2 "$source" --vs clang-22 -O0 "$source"
  expect_match stderr 'error: fixed.ll is not written'
  expect_match stderr '^Wrote reduced.ll after'
}
