# shellcheck shell=bash
# shellcheck disable=SC2016 # The quoted text is IR, or the scripts' own code.
# Every failure of the back end gets a result, from whatever the user has.

write_wrong_intrinsic() {
  cat >input.ll <<'END'
target triple = "x86_64-unknown-linux-gnu"
define i32 @pad(i32 %a) {
  %b = mul i32 %a, 7
  ret i32 %b
}
define i32 @wrong_target(i32 %a) {
  %v = call i32 @llvm.amdgcn.workitem.id.y()
  %w = add i32 %v, %a
  ret i32 %w
}
declare i32 @llvm.amdgcn.workitem.id.y()
END
}

# It asks for five registers of a class that x86 has four of.
write_crowd() {
  cat >input.c <<'END'
void crowd(int *v) { __asm__ volatile("" :: "Q"(v[0]), "Q"(v[1]), "Q"(v[2]), "Q"(v[3]), "Q"(v[4])); }
END
}

reduce() {
  expect_status 0 "$MIR_REDUCE" --stats=stats.json "$@"
}

expect_machine_code() {
  expect_equal "$(jq -r .language stats.json)" MIR
  expect_match reduced.mir "${1:-INLINEASM}"
  expect_result_fails
}

test_a_failure_in_instruction_selection_is_reduced_as_ir() {
  write_wrong_intrinsic
  reduce input.ll --lit-test=bug.ll --report=bug.md -- llc-22 -O2
  expect_match stderr '^mir-reduce: keeping this failure: .*Cannot select'
  expect_match stderr 'the result is IR: the failure comes before any MIR exists'
  expect_no_match reduced.ll 'mul|add'
  expect_equal "$(jq -c '[.language, .before.instructions, .after.instructions]' stats.json)" '["IR",5,2]'
  expect_result_fails
  expect_match rerun.log 'Cannot select'
  expect_match bug.md '^```llvm'
  expect_match bug.md '^llc-22 -O2 \.\.\.$'
  expect_lit 22 bug.ll
}

test_a_suffix_says_what_a_file_gets() {
  write_crowd
  clang-22 --target=x86_64-linux-gnu -O2 -S -emit-llvm input.c -o input.ll
  reduce input.ll -o small.ll -- llc-22 -O2
  [[ ! -e reduced.ll && ! -e reduced.mir ]] || fail "a default output was written"
  expect_status 1 llc-22 -O2 small.ll -o /dev/null
  reduce input.ll -o small.ll --lit-test=bug.mir --report=bug.md -- llc-22 -O2
  expect_match bug.mir INLINEASM
  expect_match bug.md 'Save this as small.ll'
  expect_match bug.md 'so test with the IR'
  expect_lit 22 bug.mir
  reduce input.ll --in-place -- llc-22 -O2
  expect_same input.ll small.ll
}

test_a_script_or_any_command_reduces_ir() {
  write_wrong_intrinsic
  printf '#!/bin/sh\ngrep -q mul "$1"\n' >test.sh
  chmod +x test.sh
  reduce input.ll -o small.ll --test=test.sh
  expect_no_match small.ll workitem
  opt-22 -disable-output small.ll
  llvm-as-22 input.ll -o input.bc
  reduce input.bc -o other.ll --llc=llc-22 --match=mul -- opt-22 -S -o -
  expect_no_match other.ll workitem
  # opt cannot read a MIR document, so even a file of that name gets plain IR.
  reduce input.ll -o reduced.mir --match=mul -- opt-22 -S -o -
  opt-22 -disable-output reduced.mir
}

test_a_wrapper_of_any_name_leads_to_mir() {
  write_crowd
  clang-22 --target=x86_64-linux-gnu -O2 -S -emit-llvm input.c -o input.ll
  printf '#!/bin/sh\nexec llc-22 "$@"\n' >compile
  chmod +x compile
  reduce input.ll --delta-passes=functions -- ./compile -O2
  expect_machine_code
}

test_a_module_of_variables_alone_is_ir() {
  printf '%s\n' '; CHECK: _a:' '@a = global i32 0' '@b = global i32 0, section "wrong"' >input.ll
  reduce input.ll -- llc-22 -mtriple=arm64-apple-macosx
  expect_match reduced.ll section
  expect_result_fails
}

test_a_string_may_span_lines() {
  cat >input.ll <<'END'
; A quote here, ", opens nothing.
define void @f(x86_fp80 %a) {
  call void asm "fld1 ; load
    fcom $0", "{st(1)}"(x86_fp80 %a)
  ret void
}
END
  reduce input.ll -o small.ll --skip-delta-passes=inline-asm -- llc-22 -mtriple=x86_64
  expect_match small.ll 'load\\0A +fcom'
}

test_a_nul_byte_is_named() {
  printf '; a\0b\ndefine void @f() { ret void }\n' >input.ll
  expect_status 1 "$MIR_REDUCE" input.ll -- llc-22
  expect_match stderr '^input.ll:1:4: error: a NUL byte'
}

test_a_failure_in_an_ir_pass() {
  printf '%s\n' 'define i32 @other() { ret i32 1 }' 'define void @f() gc "unheard-of" { ret void }' >input.ll
  reduce input.ll -- llc-22 -mtriple=x86_64
  expect_equal "$(jq -c '[.language, .after.functions]' stats.json)" '["IR",1]'
  expect_result_fails
}

test_a_module_is_compiled_whole_only_a_few_times() {
  local n
  for n in {1..600}; do
    echo "define void @f$n() { ret void }"
    ((n != 400)) || echo 'define void @bug(i32 %a) { %v = call i32 @llvm.amdgcn.workitem.id.y()
      store volatile i32 %v, ptr null  ret void }  declare i32 @llvm.amdgcn.workitem.id.y()'
  done >input.ll
  cat >counting-llc <<'END'
#!/bin/sh
for word; do [ -f "$word" ] && [ "$(grep -c define "$word")" -gt 100 ] && echo >>count; done
exec llc-22 "$@"
END
  chmod +x counting-llc
  reduce input.ll -j1 -- ./counting-llc -mtriple=x86_64
  expect_equal "$(wc -l <count)" 1
  expect_equal "$(jq -c '[.before.functions, .after.functions]' stats.json)" '[601,1]'
}

test_a_function_that_llc_does_not_name_is_found_among_parts() {
  local n
  for n in {1..1500}; do echo "define i32 @f$n(i32 %a) { %b = mul i32 %a, $n  ret i32 %b }"; done >input.ll
  echo 'define void @bug(x86_fp80 %a) { call void asm "", "{st(1)}"(x86_fp80 %a)  ret void }' >>input.ll
  cat >counting-llc <<'END'
#!/bin/sh
for word; do [ -f "$word" ] && grep -c define "$word" >>counts; done
exec llc-22 "$@"
END
  chmod +x counting-llc
  reduce input.ll -j1 -o small.ll --no-verify -- ./counting-llc -mtriple=x86_64
  expect_at_most "$(awk '{ sum += $1 } END { print sum }' counts)" $((4 * 1500))
  expect_equal "$(grep -c define small.ll)" 1
}

test_a_later_function_that_fails_earlier() {
  cat >input.ll <<'END'
target triple = "aarch64"
define i1 @first(ptr %p, i64 %i) {
  %v = load <16 x i1>, ptr %p
  %e = extractelement <16 x i1> %v, i64 %i
  ret i1 %e
}
define void @second(ptr %p) "target-features"="+sve" {
  %v = load <vscale x 4 x i32>, ptr %p
  store volatile <vscale x 4 x i32> %v, ptr %p
  ret void
}
END
  reduce input.ll -- llc-22 -O2 -global-isel
  expect_machine_code G_LOAD
}

test_the_new_pass_manager() {
  cat >input.ll <<'END'
define amdgpu_kernel void @f(ptr addrspace(1) %p) "amdgpu-num-vgpr"="8" {
  %v = call <32 x i32> asm sideeffect "; $0", "=v"()
  store <32 x i32> %v, ptr addrspace(1) %p
  ret void
}
END
  reduce input.ll -- llc-22 -mtriple=amdgcn -mcpu=gfx900 -enable-new-pm
  expect_machine_code
}

# With no IR pass selected, it is the repairs alone that make these readable.
test_names_that_llc_prints_and_cannot_read() {
  cat >input.ll <<'END'
target triple = "x86_64-unknown-linux-gnu"
define void @"a\0Ab"(i1 %c, i32 %a, i32 %b, i32 %d, i32 %e, i32 %f) {
  br i1 %c, label %"then, maybe", label %"the end"
"then, maybe":
  call void asm sideeffect "", "Q,Q,Q,Q,Q"(i32 %a, i32 %b, i32 %d, i32 %e, i32 %f)
  br label %"the end"
"the end":
  ret void
}
END
  reduce input.ll --delta-passes=bypass -- llc-22 -O2
  expect_machine_code
  reduce input.ll -- llc-22 -O2
  expect_machine_code
}

test_a_stack_slot_that_variables_share() {
  write_crowd
  cat >>input.c <<'END'
void use(char *);
void bystander(int which) {
  if (which) { char left[24]; use(left); } else { char right[32]; use(right); }
}
END
  reduce input.c --delta-passes=bypass -- clang-22 --target=x86_64-linux-gnu -O2 -g -c
  expect_machine_code
  reduce input.c -- clang-22 --target=x86_64-linux-gnu -O2 -g -c
  expect_machine_code
}

test_a_bystander_whose_mir_cannot_be_read() {
  cat >input.ll <<'END'
target triple = "armv7-unknown-linux-gnueabi"
@total = external global i32
define i32 @bystander() {
  %v = load i32, ptr @total
  ret i32 %v
}
define void @crowd() {
  %r = call {i32,i32,i32,i32,i32,i32,i32,i32,i32,i32,i32,i32,i32,i32,i32,i32} asm sideeffect "", "=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r"()
  ret void
}
END
  reduce input.ll -- llc-22 -O0 -relocation-model=pic
  expect_machine_code
}

test_a_command_from_a_build_log() {
  write_crowd
  mkdir bin
  ln -s "$(command -v clang-22)" bin/cc
  printf '#!/bin/sh\nexit 9\n' >bin/ccache
  chmod +x bin/ccache
  reduce -- LC_ALL=C bin/ccache bin/cc --target=x86_64-linux-gnu -O2 -MD -MF input.d -MJ input.json \
    -o input.o -c input.c
  expect_machine_code
  expect_equal "$(echo input.*)" input.c
  cp reduced.ll input.ll
  reduce -- env LC_ALL=C llc-22 -O2 input.ll -o input.s
  expect_machine_code
}

test_flags_that_llc_spells_otherwise() {
  write_crowd
  echo v1 >sections.txt
  reduce input.c -- clang-22 --target=x86_64-w64-windows-gnu -O2 -c
  expect_machine_code
  reduce input.c -- clang-22 --target=x86_64-pc-cygwin -O2 -c
  expect_machine_code
  reduce input.c -- clang-22 --target=x86_64-linux-gnu -fbasic-block-sections=list=sections.txt -O1 \
    -mcmodel=medium -mlarge-data-threshold=9 -ffp-contract=fast -ffunction-sections -fdata-sections \
    -fno-unique-section-names -femulated-tls -fstack-size-section -fforce-dwarf-frame -g -gdwarf64 \
    -gstrict-dwarf -gsplit-dwarf -glldb -fno-use-init-array -fbinutils-version=2.40 -mrelax-all \
    -fseparate-named-sections -funique-basic-block-section-names -fsplit-machine-functions -fPIC \
    -mtls-dialect=gnu2 -c
  expect_no_match stderr 'does not take'
  expect_machine_code
}

test_an_lto_link() {
  write_crowd
  echo 'int other(int x) { return x * 3; }' >other.c
  clang-22 --target=x86_64-linux-gnu -O2 -fPIC -flto -c input.c other.c
  reduce -- ld.lld-22 -shared other.o input.o -o lib.so -Map lib.map
  expect_machine_code
  clang-22 --target=x86_64-linux-gnu -O2 -fPIC -flto=thin -c input.c other.c
  reduce -- clang-22 --target=x86_64-linux-gnu -O2 -flto=thin -fuse-ld=lld -nostdlib -shared other.o \
    input.o -o lib.so
  expect_machine_code
  expect_equal "$(echo input.* other.* lib*)" 'input.c input.o other.c other.o lib*'
  expect_status 2 "$MIR_REDUCE" -- ld.lld-22 -shared other.o -o lib.so
  expect_match stderr 'links it without error'
}

test_rustc() {
  cat >input.rs <<'END'
#[no_mangle]
pub unsafe fn crowd(a: u32) {
    core::arch::asm!("/* {0:e} {1:e} {2:e} {3:e} {4:e} */", in(reg_abcd) a, in(reg_abcd) a + 1,
                     in(reg_abcd) a + 2, in(reg_abcd) a + 3, in(reg_abcd) a + 4);
}
END
  reduce -- rustc input.rs -C opt-level=2 --crate-type lib --emit=dep-info,link --out-dir out
  expect_machine_code
  [[ ! -e out ]] || fail "rustc's own outputs were written"
  echo 'fn f() -> u8 { "" }' >typo.rs
  expect_status 2 "$MIR_REDUCE" typo.rs -- rustc --crate-type=lib
  expect_match stderr 'the failure is not in the back end'
}

test_commands_that_have_no_back_end_of_ours() {
  write_crowd
  expect_status 1 "$MIR_REDUCE" -- cc -c input.c
  expect_match stderr 'cc is GCC'
  expect_status 1 "$MIR_REDUCE" -- llc-22 -O2
  expect_match stderr 'no input file, before -- or in the command'
}
