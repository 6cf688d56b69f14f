# shellcheck shell=bash
# A report and a lit test hold none of the user's names or folders. Here, each of those has "acme" in it.

write_crowd() {
  mkdir -p "$(dirname "$1")"
  cat >"$1" <<'END'
struct acme_record { int acme_field[5]; };
const char *acme_key = "acme password";
void acme_plan(struct acme_record *acme_argument) {
  int *v = acme_argument->acme_field;
  __asm__ volatile("" :: "Q"(v[0]), "Q"(v[1]), "Q"(v[2]), "Q"(v[3]), "Q"(v[4]));
}
END
}

test_a_command_from_a_build_is_cut_to_its_target_and_optimisation() {
  write_crowd acme-source/acme.c
  mkdir build
  cd build || return
  expect_status 0 "$MIR_REDUCE" --report=bug.md --lit-test=bug.mir -- TOKEN=acme clang-22 \
    --target=x86_64-linux-gnu -O2 -g "-isystem$PWD/acme/include" -Iacme -DACME=acme -MF acme.d -MD \
    -fdebug-prefix-map=acme=acme -mllvm -enable-misched=false -c ../acme-source/acme.c -o acme.o
  expect_no_match bug.md '[Aa][Cc][Mm][Ee]'
  expect_no_match bug.mir acme
  expect_match bug.md '^clang-22 --target=x86_64-linux-gnu -O2 -g -mllvm -enable-misched=false \.\.\.$'
}

# Hardly anything is reduced here, and the names must go all the same.
test_strings_and_debug_info_lose_their_names() {
  write_crowd acme/acme.c
  clang-22 --target=x86_64-linux-gnu -O2 -g -frecord-command-line -flto=thin -fno-discard-value-names -S \
    -emit-llvm "$PWD/acme/acme.c" -o input.ll
  expect_status 0 "$MIR_REDUCE" input.ll --delta-passes=numbers --report=bug.md --lit-test=bug.mir -- llc-22
  expect_match bug.md 'DISubprogram'
  expect_match bug.md 'c"x{13}\\00"'
  expect_no_match bug.md "acme|$PWD"
  expect_no_match bug.mir "acme|$PWD"
}

test_files_that_the_command_names_lose_their_folders() {
  mkdir -p 'acme work/bin' acme-out
  ln -s /usr/lib/llvm-22/bin/llc 'acme work/bin/llc'
  printf '%s\n' '#include <stdio.h>' '__attribute__((constructor)) static void start(void) {' \
    'fputs("plugin at /no/such/acme/a.c and ../acme/llvm/lib/b.c and/or acme/c.c\n", stderr); }' |
    cc -shared -fPIC -x c - -o 'acme work/plugin.so'
  printf '%s\n' 'define void @f() {' 'ret void }' >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --match='plugin at .*' --report=bug.md --lit-test=bug.ll \
    -- 'acme work/bin/llc' -mtriple=x86_64 "-load=$PWD/acme work/plugin.so" -pass-remarks-output=acme-out/acme
  expect_no_match bug.md acme
  expect_match bug.md '^llc -mtriple=x86_64 -load=\./plugin\.so -pass-remarks-output=out\.'
  expect_match bug.md '^plugin at a\.c and llvm/lib/b\.c and/or c\.c$'
  expect_no_match bug.ll acme
  mv 'acme work/plugin.so' .
  expect_lit 22 bug.ll
}

test_names_go_even_when_the_time_limit_ends_the_search() {
  write_crowd acme/acme.c
  clang-22 --target=x86_64-linux-gnu -O2 -g -S -emit-llvm "$PWD/acme/acme.c" -o input.ll
  printf '#!/bin/sh\nsleep 0.2; exec llc-22 "$@"\n' >slow-llc
  chmod +x slow-llc
  expect_status 0 "$MIR_REDUCE" input.ll --time-limit=0.1 --report=bug.md --lit-test=bug.ll -- ./slow-llc
  expect_match stderr 'reached the time limit'
  expect_match bug.md DISubprogram
  expect_no_match bug.md "acme|$PWD"
  expect_no_match bug.ll "acme|$PWD"
}

test_comdats_of_constructors_and_strings_of_attributes_lose_their_names() {
  printf '%s\n' 'template <class T> struct acme { acme(); };' 'template <class T> acme<T>::acme() {}' \
    'template struct acme<int>;' '#pragma clang section bss = "acme_zeros"' 'int acme_count;' >acme.cpp
  clang-22 --target=x86_64-linux-gnu -O1 -S -emit-llvm acme.cpp -o input.ll
  expect_match input.ll 'comdat\(.*acme.*C5'
  llc-22 -stop-after=finalize-isel input.ll -o input.mir
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --delta-passes=names --match=comdat -- llc-22 -o -
  expect_status 0 "$MIR_REDUCE" input.mir -o small.mir --delta-passes=names --match=comdat \
    -- llc-22 -run-pass=machine-cse -o -
  expect_match small.ll 'comdat\([$]x[0-9]*\)'
  expect_no_match small.ll acme
  expect_no_match small.mir acme
}

test_a_blanked_section_of_mach_o_keeps_its_form() {
  printf '%s\n' '@key = global i32 1, section "__ACME,__secret"' >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --delta-passes=names --match='\.globl' \
    -- llc-22 -mtriple=arm64-apple-macos -o -
  expect_match small.ll 'section "x1?,x1?"'
}

test_every_kind_of_string_loses_its_names() {
  cp "$ROOT"/tests/data/privacy/* .
  expect_status 0 "$MIR_REDUCE" names.ll -o small.ll --delta-passes=names --match=movl -- llc-22 -o -
  expect_no_match small.ll acme
  expect_match small.ll '"target-cpu"="x86-64" "frame-pointer"="all"'
  expect_match small.ll 'asm sideeffect "call g[0-9]*; movl .0, g[0-9]*\(%rip\) # x[0-9]*", "r,~\{dirflag\}"'
  expect_status 0 "$MIR_REDUCE" names.mir -o small.mir --delta-passes=names --match=MOV32 \
    -- llc-22 -mtriple=x86_64 -run-pass=machine-cse -o -
  expect_no_match small.mir acme
  expect_match small.mir 'jmp f"'
}

# expect_hidden WANTED FLAG... <IR: the report has the failure, but not the names that llc quotes.
expect_hidden() {
  cat >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --report=bug.md -- llc-22 -mtriple=x86_64 "${@:2}"
  expect_match bug.md "$1"
  expect_no_match bug.md acme
}

test_names_go_that_the_message_quotes() {
  expect_hidden "symbol 'f' is already" -filetype=obj <<<'module asm "acme: nop"
    define void @acme() { ret void }'
  expect_hidden "BSS section '.bss." -filetype=obj <<<'@acme = global i32 1, section ".bss.acme"'
  expect_hidden 'Could not find incbin' <<<'module asm ".incbin \22acme/acme.bin\22"'
  # shellcheck disable=SC2016 # An operand of the assembly.
  expect_hidden 'invalid operand in inline asm' <<<'define void @f(i32 %a) {
    call void asm sideeffect "movl ${0:y}, acme", "r"(i32 %a)
    ret void }'
}

test_names_go_that_any_other_message_holds() {
  expect_hidden 'error: x changed binding' -filetype=obj <<<'module asm ".weak acme; .globl acme"'
  expect_hidden 'error: x[0-9]* too x' <<<'module asm ".error \22acme too large\22"'
  expect_hidden 'is external' -mtriple=arm64-apple-macos -filetype=obj <<<'module asm "b.eq _acme"'
}

test_names_go_from_a_warning_that_is_fatal() {
  echo '__attribute__((warning("acme is old"))) void acme(void); void acme_use(void) { acme(); }' >input.c
  expect_status 0 "$MIR_REDUCE" -o small.ll --report=bug.md -- clang-22 -O2 -Werror -c input.c
  expect_match bug.md 'call to g marked'
  expect_no_match bug.md acme
}

test_a_format_keeps_only_its_conversions() {
  printf '%s\n' '@text = constant [13 x i8] c"acme %5ld\\\0A\00a"' 'module asm "# %acme_p 10_acme %xmm15 16b"' >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --delta-passes=names --match=%5ld -- llc-22 -o -
  expect_match small.ll 'c"xxxxx%5ldxx\\00x"'
  expect_match small.ll '"# %x1? x1? %xmm15 16b"'
}

test_a_relocation_of_bpf_loses_the_name_of_its_type() {
  echo 'struct acme { int a; } __attribute__((preserve_access_index));
    int acme_get(struct acme *p) { return p->a; }' | clang-22 --target=bpf -O2 -g -S -emit-llvm -xc - -o input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --delta-passes=names --match=FieldReloc -- llc-22 -o -
  expect_match small.ll '@"llvm\.g:0:0'
  expect_no_match small.ll acme
}

test_a_word_that_the_assembler_does_not_know_stays() {
  expect_hidden 'asm "newthing x0, x"' -mtriple=aarch64 <<<'module asm "newthing x0, acme"'
  expect_hidden 'asm "csrw newreg, a0"' -mtriple=riscv64 <<<'module asm "csrw newreg, a0"'
  expect_hidden 'asm ".cfi_newthing x"' <<<'module asm ".cfi_newthing acme"'
  expect_hidden 'variant .newreloc' <<<'module asm "jmp acme@newreloc"'
}

test_a_mnemonic_and_a_register_that_are_the_bug_stay() {
  expect_hidden 'mnemonic .vnewthing' <<<'module asm "vnewthing acme"'
  expect_hidden 'add w0, sp, xzr' -mtriple=aarch64 <<<'module asm "acme: add w0, sp, xzr"'
}

test_the_values_of_flags_go_unless_they_are_needed() {
  expect_hidden '^llc-22 .* -code-model=large -trap-func=x -split-dwarf-file=x ' \
    -code-model=large -trap-func=acme -split-dwarf-file acme.dwo <<<'module asm "vnewthing"'
}

test_a_name_goes_that_is_shorter_than_its_neutral_one() {
  local n
  for n in {1..121}; do echo "!$n = !DIFile(filename: \"x${n%121}\", directory: \"/\")"; done >input.ll
  echo '!0 = !DIFile(filename: "key", directory: "/")' >>input.ll
  echo "!llvm.files = !{$(seq -s, -f '!%g' 0 121)}" >>input.ll
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --delta-passes=names --match=file -- llc-22 -o -
  expect_no_match small.ll key
}

test_a_launcher_goes_unless_it_is_needed() {
  mkdir acme
  echo 'module asm "vnewthing"' >input.ll
  expect_status 0 "$MIR_REDUCE" input.ll --report=bug.md --lit-test=bug.ll -- 'cd acme && KEY=acme nice llc-22'
  expect_no_match bug.md acme
  expect_match bug.ll '^; RUN: not llc '
  # shellcheck disable=SC2016 # The script expands its own variables.
  printf '#!/bin/sh\n[ -z "$STRICT" ] || exec llc-22 "$@"\n' >acme/llc
  chmod +x acme/llc
  expect_status 0 "$MIR_REDUCE" input.ll --lit-test=bug.ll -- env -C "$PWD/acme" KEY=acme STRICT=1 "$PWD/acme/llc"
  expect_match bug.ll '^; RUN: not env STRICT=1 llc '
}

test_the_linker_of_a_miscompile_loses_its_folder() {
  mkdir acme
  ln -s "$(command -v clang-22)" "$(command -v ld.lld-22)" acme
  printf '%s\n' 'define i2 @f(<2 x i64> %a, <2 x i64> %b) {' \
    '%c = call { <2 x i64>, <2 x i1> } @llvm.ssub.with.overflow.v2i64(<2 x i64> %a, <2 x i64> %b)' \
    '%d = extractvalue { <2 x i64>, <2 x i1> } %c, 1' '%e = bitcast <2 x i1> %d to i2' 'ret i2 %e }' \
    'define i32 @main() {' '%got = call i2 @f(<2 x i64> zeroinitializer, <2 x i64> <i64 1, i64 1>)' \
    '%wrong = icmp ne i2 %got, 0' '%status = zext i1 %wrong to i32' 'ret i32 %status }' \
    'declare { <2 x i64>, <2 x i1> } @llvm.ssub.with.overflow.v2i64(<2 x i64>, <2 x i64>)' >input.ll
  PATH=$PWD/acme:$PATH expect_status 0 "$MIR_REDUCE" input.ll --run --delta-passes=numbers --report=bug.md \
    -- llc-22 -mtriple=aarch64-linux-gnu
  expect_match bug.md '^clang-22 .*--ld-path=ld.lld-22 .*wrong.o'
  expect_no_match bug.md acme
}
