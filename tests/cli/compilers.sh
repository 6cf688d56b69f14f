# shellcheck shell=bash
# From a compiler's command to the half that fails, and to an opt or llc that does what it did.

CLANG=(clang-22 --target=x86_64-linux-gnu)

reduce() {
  expect_status 0 "$MIR_REDUCE" --stats=stats.json -o out.ll "$@"
  jq -r '.command | join(" ")' stats.json >command.txt
}

# Runs the result's command on it, with the output in ./rerun.log.
rerun() {
  local words
  mapfile -t words < <(jq -r '.command[]' stats.json)
  LLVM_DISABLE_SYMBOLIZATION=1 "${words[@]}" out.ll >rerun.log 2>&1
}

# Sets out to reduce, and stops before the search: only the derived command matters.
expect_own_code() {
  expect_status 2 "$MIR_REDUCE" --match='no such code' -- "$@"
  expect_match stderr 'not interesting'
  expect_no_match stderr 'not exactly|itself is given'
}

# It asks for five registers of a class that x86 has four of.
write_crowd() {
  echo 'void crowd(int *v) { __asm__ volatile("" :: "Q"(v[0]), "Q"(v[1]), "Q"(v[2]), "Q"(v[3]), "Q"(v[4])); }' >in.c
}

# The loop vectoriser of LLVM 22 crashes on it, given ${SCALABLE[@]}.
write_ledger() {
  cat >in.c <<'END'
void ledger(__int128 *cents, int n) {
#pragma clang loop vectorize_width(4, scalable)
  for (int i = 0; i < n; i++) cents[i] = cents[i] * 3 + 1;
}
END
  SCALABLE=(-mllvm -force-target-supports-scalable-vectors -mllvm -scalable-vectorization=on)
}

# bin/clang is a clang with none of LLVM's tools beside it.
install_lone_clang() {
  mkdir bin
  cp /usr/lib/llvm-22/bin/clang bin
  ln -s /usr/lib/llvm-22/lib lib
}

expect_vectoriser_crash() {
  expect_match command.txt "$1"
  if rerun; then fail 'the result passes'; fi
  expect_match rerun.log 'scalable size to a fixed-width'
}

test_crash_in_the_optimiser_gets_an_opt_command() {
  write_ledger
  reduce --delta-passes=functions -- "${CLANG[@]}" -O2 "${SCALABLE[@]}" -c in.c
  expect_vectoriser_crash '^opt-22 .*loop-vectorize'
}

test_crash_in_the_optimiser_of_a_link() {
  write_ledger
  "${CLANG[@]}" -O2 -fPIC -flto=thin -c in.c
  reduce --delta-passes=functions -- ld.lld-22 -shared in.o -o lib.so "${SCALABLE[@]}"
  expect_vectoriser_crash '^opt-22 .*loop-vectorize'
}

test_crash_in_the_optimiser_of_rustc() {
  echo '#[no_mangle] pub fn f(x: u32) -> u32 { x ^ 1 }' >in.rs
  reduce --delta-passes=functions -- rustc -O --crate-type=lib in.rs -Cpasses=trigger-crash-function
  expect_match command.txt '^opt-22 .*-passes=trigger-crash-function '
}

test_invalid_ir_from_the_optimiser() {
  echo '#[no_mangle] pub fn f(x: u32) -> u32 { x ^ 1 }' >in.rs
  reduce --delta-passes=functions -- rustc -O --crate-type=lib in.rs -Cpasses=trigger-verifier-error
  expect_match stderr 'the optimiser makes invalid IR'
  expect_match command.txt '^opt-22 .*trigger-verifier-error'
}

test_sanitizer_of_a_clang_that_cannot_print_its_passes() {
  reduce --delta-passes=functions -- clang-16 --target=aarch64-linux-gnu -march=armv8-a+sve -O2 \
    -ffreestanding -fsanitize=memory -c "$ROOT/tests/data/optimiser/sanitized-vectors.c"
  expect_match command.txt '^opt-16 .*-passes=msan '
}

test_without_opt_the_compiler_gets_the_ir() {
  write_ledger
  install_lone_clang
  reduce --delta-passes=functions -- bin/clang --target=x86_64-linux-gnu -O2 "${SCALABLE[@]}" -c in.c
  expect_match stderr 'found no opt of the same release'
  expect_vectoriser_crash 'bin/clang -cc1 -triple x86_64[^ ]* -x ir -emit-llvm '
  expect_at_most "$(wc -w <command.txt)" 16
}

test_without_llc_the_compiler_gets_the_ir() {
  write_crowd
  install_lone_clang
  reduce -- bin/clang --target=x86_64-linux-gnu -O2 -DSECRET -c in.c
  expect_match command.txt 'bin/clang -cc1 -triple [^ ]* -x ir -emit-obj -disable-llvm-passes -o /dev/null$'
  if rerun; then fail 'the result passes'; fi
  expect_match rerun.log 'more registers than available'
}

test_where_llc_does_not_fail_the_compiler_gets_the_ir() {
  write_crowd
  mkdir build
  reduce --llc=llc-13 --lit-test=bug.ll --report=bug.md -- cd build '&&' "${CLANG[@]}" -O2 -c ../in.c
  expect_match stderr 'llc does not fail as clang-22 does'
  if rerun; then fail 'the result passes'; fi
  expect_match rerun.log 'more registers than available'
  expect_lit 22 bug.ll
}

test_flags_that_are_not_in_the_ir() {
  echo 'void g(int); int zero; void f(int n) { for (int i = 0; i < n; i++) g(i); }' >in.c
  expect_own_code "${CLANG[@]}" -O2 -g -falign-loops=64 -fno-zero-initialized-in-bss -c in.c
  reduce --count='p2align\s+6' -- "${CLANG[@]}" -O2 -falign-loops=64 -c in.c --vs "${CLANG[@]}" -O2 -c in.c
  expect_match command.txt '^llc-22 .*-align-loops=64'
}

test_code_that_is_not_the_compilers_is_noticed() {
  echo 'void g(int); void f(int n) { for (int i = 0; i < n; i++) g(i); }' >in.c
  expect_status 2 "$MIR_REDUCE" --match='no such code' --llc-arg=-align-loops=64 -- "${CLANG[@]}" -O2 -c in.c
  expect_match stderr 'warning: the code from llc-22 is not exactly that of clang-22'
}

test_use_list_order() {
  cat >in.c <<'END'
int f(int *a, int *b, int n, int k) {
  int s = 0;
  for (int i = 0; i < n; i++) { s += a[i] * b[i + k]; if (a[i] > k) b[i] = s; }
  return s;
}
END
  local store='movl\s+%e.., 4\(%rsi,'
  "${CLANG[@]}" -O2 -fno-pic -S -emit-llvm in.c -o - | llc-22 -o unordered.s
  expect_no_match unordered.s "$store"
  reduce --match="$store" --delta-passes=functions -- "${CLANG[@]}" -O2 -fno-pic -c in.c
  expect_match command.txt '^llc-22 '
  rerun
  expect_match rerun.log "$store"
  "${CLANG[@]}" -O2 -fno-pic -c -emit-llvm in.c -o in.bc
  expect_status 0 "$MIR_REDUCE" in.bc -o small.ll --match="$store" --delta-passes=functions -- llc-22 -o -
}

test_a_function_keeps_its_own_features() {
  cat >in.c <<'END'
typedef float V __attribute__((vector_size(32)));
#define FOUR(i) "x"(v[i]), "x"(v[i + 1]), "x"(v[i + 2]), "x"(v[i + 3])
__attribute__((target("avx"))) void crowd(V *v) {
  __asm__ volatile("" :: FOUR(0), FOUR(4), FOUR(8), FOUR(12), "x"(v[16]));
}
END
  reduce --delta-passes=functions -- "${CLANG[@]}" -O2 -mno-avx -c in.c
  expect_match command.txt '^llc-22 '
  if rerun; then fail 'the result passes'; fi
  expect_match rerun.log 'more registers than available'
}

test_each_side_keeps_its_own_cpu() {
  cat >in.c <<'END'
__attribute__((target("popcnt"))) int always(unsigned a) { return __builtin_popcount(a); }
int bits(unsigned a) { return __builtin_popcount(a); }
END
  reduce --keep-names --count=popcnt -- "${CLANG[@]}" -O2 -march=haswell -S in.c \
    --vs "${CLANG[@]}" -O2 -march=x86-64 -S in.c
  expect_match out.ll '^define .*@bits'
  expect_no_match out.ll '^define .*@always'
}

test_each_side_keeps_its_own_cpu_from_bitcode() {
  printf 'define i32 @f(i32 %%a) {\n  %%n = call i32 @llvm.ctpop.i32(i32 %%a)\n  ret i32 %%n\n}\n' |
    llvm-as-22 -o in.bc
  reduce in.bc --count=popcnt -- llc-22 -mtriple=x86_64 -mcpu=haswell --vs llc-22 -mtriple=x86_64 -mcpu=x86-64
  expect_match out.ll ctpop
}

test_each_rustc_keeps_its_own_features() {
  echo '#[no_mangle] pub fn f(a: u32, b: u32) -> u32 { a & !b }' >in.rs
  reduce in.rs --count=andn -- rustc -O --crate-type=lib -Ctarget-feature=+bmi1 --vs rustc -O --crate-type=lib
  expect_match command.txt '-mattr=\+bmi( |$)'
}

test_options_that_rustc_takes_from_its_target() {
  echo '#[no_mangle] pub unsafe fn f() { core::hint::unreachable_unchecked() }' >in.rs
  reduce --match=ud2 -- rustc -O --crate-type=lib in.rs
  expect_no_match stderr 'not exactly'
  expect_match command.txt '-trap-unreachable'
}

# In one unit, `on` is known to be false. rustc merges units that are small.
test_rustc_keeps_its_codegen_units() {
  local padding
  padding=$(seq -f 'std::hint::black_box(%g);' 1000)
  cat >in.rs <<END
mod a {
    #[inline(never)] pub fn pad() { $padding }
    #[inline(never)] pub fn crowd(a: u32, on: bool) {
        if !on { return pad(); }
        unsafe { core::arch::asm!("/* {0:e} {1:e} {2:e} {3:e} {4:e} */", in(reg_abcd) a, in(reg_abcd) a + 1,
                                  in(reg_abcd) a + 2, in(reg_abcd) a + 3, in(reg_abcd) a + 4); }
    }
}
fn main() { $padding a::crowd(std::process::id(), false) }
END
  # shellcheck disable=SC2016
  reduce --delta-passes=functions -- \
    '     Running `rustc --crate-name x in.rs --error-format=json --emit=dep-info,link -C opt-level=3 --out-dir deps`'
  expect_match out.ll 'asm .*\{4:k\}'
}

test_level_of_code_generation_in_a_link() {
  write_crowd
  "${CLANG[@]}" -O2 -fPIC -flto -c in.c
  local level
  for level in '--lto-O0 greedy' '--lto-CGO0 regallocfast'; do
    expect_status 0 "$MIR_REDUCE" -o out.mir -- ld.lld-22 --lto-O2 "${level% *}" -shared in.o -o lib.so
    expect_match stderr "^Reproduce with: .*=${level#* } "
  done
}

test_match_looks_at_the_code() {
  echo 'int other(int x) { return x + 1; } int f(int x, int y) { return x * y + 7; }' >in.c
  reduce --match=imul -- "${CLANG[@]}" -O2 -c in.c
  expect_match out.ll ' mul '
  expect_no_match out.ll ' add '
}

test_match_chooses_among_the_modules_of_a_link() {
  echo 'int other(int x) { return x + 1; }' >a.c
  echo 'int f(int x, int y) { return x * y; }' >b.c
  echo 'int last(int x) { return x - 1; }' >c.c
  reduce --match=imul -- "${CLANG[@]}" -O2 -fPIC -flto=thin -fuse-ld=lld -nostdlib -shared a.c b.c c.c
  expect_no_match stderr 'not exactly'
  expect_match out.ll ' mul '
}

test_match_looks_at_ir_if_that_is_the_output() {
  echo 'int f(int x) { return x * 8; }' >in.c
  reduce --match=' shl ' --delta-passes=functions -- "${CLANG[@]}" -O2 -S -emit-llvm in.c
  expect_match command.txt '^opt-22 '
  rerun
  expect_match rerun.log ' shl '
}

test_limit_that_llc_words_otherwise() {
  echo 'kernel void k(global int *p) { volatile local int big[40000]; big[p[0]] = 1; }' >in.cl
  reduce -- clang-22 --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 -c in.cl
  expect_match command.txt '^llc-22 '
  rerun || true
  expect_match rerun.log 'local memory .* exceeds limit'
}

test_limit_that_fails_only_by_werror() {
  echo 'void g(char *); int other(void) { return 1; } void f(void) { char big[4096]; g(big); }' >in.c
  reduce --lit-test=bug.ll -- "${CLANG[@]}" -O2 -Werror -Wframe-larger-than=1024 -c in.c
  expect_match command.txt '^llc-22 '
  expect_equal "$(grep -c ^define out.ll)" 1
  rerun
  expect_match rerun.log 'stack frame size .* exceeds limit'
  expect_lit 22 bug.ll
}

test_crash_of_the_front_end_points_to_cvise() {
  echo '#pragma clang __debug crash' >in.c
  expect_status 2 "$MIR_REDUCE" -- "${CLANG[@]}" -O2 -c in.c
  expect_match stderr 'front end of clang-22 crashes .*C-Vise'
}

test_invalid_ir_from_the_front_end_quotes_the_verifier() {
  write_crowd
  cat >>in.c <<'END'
extern inline __attribute__((gnu_inline)) int next(int x) { return x + 1; }
int successor(int) __attribute__((alias("next")));
END
  expect_status 2 "$MIR_REDUCE" -- "${CLANG[@]}" -O1 -c in.c
  expect_match stderr 'the fault lies with the front end'
  expect_match stderr 'Alias must point to a definition'
}

test_other_linkers_point_to_lld() {
  write_crowd
  "${CLANG[@]}" -O2 -fPIC -flto -c in.c
  expect_status 1 "$MIR_REDUCE" -- ld.gold -plugin LLVMgold.so -shared in.o
  expect_match stderr 'the linker is ld.gold, .*-fuse-ld=lld'
  expect_status 1 "$MIR_REDUCE" -- "${CLANG[@]}" -O2 -flto -fuse-ld=bfd -shared in.c
  expect_match stderr 'the linker is .*ld.bfd, .*-fuse-ld=lld'
}

test_link_that_fails_outside_llvm() {
  echo 'void g(void); void _start(void) { g(); }' >in.c
  expect_status 2 "$MIR_REDUCE" -- "${CLANG[@]}" -O2 -flto -fuse-ld=lld -nostdlib in.c
  expect_match stderr 'the link fails, but not while it compiles IR'
  expect_match stderr 'undefined symbol: g'
}

# A script's "$EXTRA_FLAGS" leaves such a word, and clang ignores it.
test_an_empty_word_takes_no_flag_with_it() {
  reduce --delta-passes=functions -- clang-22 -O2 '' --target=i386-linux-gnu \
    -c "$ROOT/tests/cases/i386-inline-asm-regs/source.c"
}

test_a_driver_that_would_not_run_its_jobs_is_refused() {
  write_crowd
  expect_status 1 "$MIR_REDUCE" -- "${CLANG[@]}" -O2 -fprofile-use=missing.profdata -c in.c
  expect_match stderr 'would not compile in.c'
  expect_match stderr 'missing.profdata'
  expect_no_match stderr 'cc1'
}

test_a_thinlto_index_that_clang_cannot_read_is_named() {
  write_crowd
  "${CLANG[@]}" -O2 -flto=thin -c in.c
  expect_status 1 "$MIR_REDUCE" -- "${CLANG[@]}" -O2 -x ir -c in.o -fthinlto-index=missing.bc
  expect_match stderr 'compiles nothing'
  expect_match stderr "Error loading index file 'missing.bc'"
}

# The script stands in for a rustc before 1.86. Only level 3 joins the four additions in one.
test_the_short_flag_for_optimising_means_what_that_rustc_says() {
  mkdir old
  cat >old/rustc <<'END'
#!/bin/bash
[[ $1 != --help ]] || exec echo '    -O                  Equivalent to -C opt-level=2'
exec rustc "${@/#-O/-Copt-level=2}"
END
  chmod +x old/rustc
  echo '#[no_mangle] pub fn add(a: &mut [f32; 4], b: &[f32; 4]) { for i in 0..4 { a[i] += b[i] } }' >in.rs
  reduce --match=addss --delta-passes=functions -- old/rustc -O --crate-type=lib in.rs
}

test_a_message_that_clang_breaks_into_lines() {
  write_crowd
  reduce --delta-passes=functions -- "${CLANG[@]}" -O2 -fmessage-length=30 -c in.c
  expect_match command.txt '^llc-22 '
}

test_a_warning_that_the_linker_makes_fatal() {
  echo 'void g(char *); void f(void) { char buffer[5000]; g(buffer); }' >in.c
  reduce --delta-passes=functions -- "${CLANG[@]}" -O2 -Wframe-larger-than=100 -fPIC -flto \
    -fuse-ld=lld -shared -nostdlib -Wl,--fatal-warnings in.c
  rerun
  expect_match rerun.log 'warning: .*stack frame size'
}
