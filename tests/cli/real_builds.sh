# shellcheck shell=bash
# What real builds put into IR and MIR.

# A test that keeps the files with a line that matches $1.
write_grep_test() {
  # shellcheck disable=SC2016
  printf '#!/bin/sh\ngrep -q "%s" "$1"\n' "$1" >test.sh
  chmod +x test.sh
}

test_a_large_constant_goes_first() {
  {
    printf '@blob = constant [17000000 x i8] c"'
    head -c 17000000 /dev/zero | tr '\0' x
    printf '"\ndefine i8 @f(i64 %%i) {\n  %%p = getelementptr i8, ptr @blob, i64 %%i\n'
    printf '  %%v = load i8, ptr %%p\n  ret i8 %%v\n}\n'
  } >input.ll
  write_grep_test 'getelementptr i8, ptr @'
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --no-verify --test=./test.sh --stats=stats.json
  expect_match small.ll '^@g = external \w+ i8$'
  expect_equal "$(jq -r '.passes | max_by(.bytes_removed).name' stats.json)" large-constants
}

test_a_chain_of_aliases_follows_its_function() {
  {
    printf 'define void @a0() {\n  ret void\n}\n'
    seq 2000 | awk '{ print "@a" $1 " = alias void (), ptr @a" $1 - 1 }'
    printf 'define void @user() {\n  call void @a2000()\n  ret void\n}\n'
  } >input.ll
  write_grep_test 'call void @'
  expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --llc=llc-22 --test=./test.sh \
    --delta-passes=functions
  expect_match small.ll '^declare void @a2000\(\)$'
  expect_no_match small.ll 'alias'
}

test_a_nan_with_a_payload_is_one_value() {
  cat >input.ll <<'IR'
declare void @use(float, float)
define void @f(float %x, i1 %c) {
  %a = fadd float +qnan, f0x3F800000
  %b = fmul float +nan(0x1), %a
  %d = select i1 %c, float -snan(0x1), float %b
  call void @use(float +snan(0x2), float %d)
  ret void
}
IR
  expect_status 0 "$MIR_REDUCE" check input.ll
  local kept value='(%\w+|0\.0|[-+]s?nan\(0x[12]\))'
  for kept in fmul select call; do
    write_grep_test " $kept "
    expect_status 0 "$MIR_REDUCE" input.ll -o small.ll --no-verify --test=./test.sh
    expect_match small.ll "$kept (float $value, $value|i1 \S+, float $value, float $value|void @\w+\(\))$"
  done
}

test_a_float_in_mir_keeps_its_exponent_and_its_payload() {
  cat >input.mir <<'MIR'
name: f
body: |
  bb.0:
    %0:_(s32) = G_FCONSTANT float -0x1.8p+3
    %1:_(s32) = G_FCONSTANT float +nan(0x1)
MIR
  write_grep_test G_FCONSTANT
  expect_status 0 "$MIR_REDUCE" input.mir -o small.mir --no-verify --test=./test.sh \
    --delta-passes=immediates,operands
  expect_match small.mir 'float -0x1\.8p\+3$'
  expect_match small.mir 'float \+nan\(0x1\)$'
}

test_powerpc_code_that_uses_the_toc_reaches_mir() {
  cat >input.ll <<'IR'
target triple = "powerpc64le-unknown-linux-gnu"
@ticks = external global i64
define i64 @elapsed(i1 %running) {
  br i1 %running, label %read, label %idle
read:
  %now = load i64, ptr @ticks
  ret i64 %now
idle:
  ret i64 0
}
IR
  local llc=(llc-22 -O2 -stop-after=machine-cse -o -)
  expect_status 0 "$MIR_REDUCE" input.ll -o one.mir --match='= LDtocL' -- "${llc[@]}"
  expect_match one.mir 'LDtocL'
  # Here it is read in a later block, which cannot have a live-in while the function is in SSA form.
  expect_status 0 "$MIR_REDUCE" input.ll -o two.mir --match='= LDtocL' --delta-passes=names \
    -- "${llc[@]}"
  expect_match two.mir 'ADDIStocHA8 undef [$]x2'
}
