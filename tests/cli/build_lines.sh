# shellcheck shell=bash
# Commands as builds print them.

CLANG='clang-22 --target=x86_64-linux-gnu -O2 -fPIC'

# src/in.c asks for five registers of a class that x86 has four of. It compiles only in ./build.
write_project() {
  mkdir -p src build/include
  echo '#define Q(i) "Q"(v[i])' >build/include/q.h
  printf '#include <q.h>\nvoid crowd(int *v) { __asm__ volatile("" :: Q(0), Q(1), Q(2), Q(3), Q(4)); }\n' >src/in.c
  echo 'int other(int x) { return x * 3; }' >src/other.c
}

expect_reduced() {
  local before
  before=$(find src build | sort)
  rm -f out.ll
  expect_status 0 "$MIR_REDUCE" -o out.ll --delta-passes=functions "$@"
  expect_match out.ll ' asm '
  expect_match stderr '^Reproduce with: llc-22 '
  expect_equal "$(find src build | sort)" "$before"
}

test_line_of_cmake_and_make() {
  write_project
  # shellcheck disable=SC2086
  expect_reduced -- cd "$PWD/build" '&&' $CLANG -Iinclude -MD -MT in.o -MF in.d -o in.o -c ../src/in.c
  expect_reduced src/in.c -- "cd build; cmake -E env LC_ALL=C $CLANG -Iinclude -c ../src/in.c"
}

test_line_in_one_word_goes_to_no_shell() {
  write_project
  expect_reduced -- "[2/3] touch ran && cd build && $CLANG -I 'include' \"-DX=\$(touch ran)\" \\
    -c ../src/in.c >log 2>&1 || touch ran"
  expect_equal "$(find . -name ran)" ''
  expect_status 1 "$MIR_REDUCE" -- "$CLANG -c 'src/in.c"
  expect_match stderr 'cannot split the command into words'
  expect_status 1 "$MIR_REDUCE" -- "$CLANG -c src/other.c && $CLANG -c src/in.c"
  expect_match stderr 'give only the command that fails'
}

test_operators_need_no_spaces_round_them() {
  local compile="$CLANG -Iinclude -c ../src/in.c"
  write_project
  expect_reduced -- "set -e; cd build&&$compile '-DA=(;|)' -DF(x)=x 2>&1|tee log; echo done"
  expect_reduced -- "(cd src && true) && (cd build; $compile)"
  expect_reduced -- "FAILED: in.o # a comment
cd build
[ 50%] $compile"
}

test_lines_of_bazel_and_android() {
  write_project
  expect_reduced -- "(cd $PWD/build && \\
  exec env - \\
    PATH=/bin:/usr/bin \\
  $CLANG -Iinclude -MD -MF in.d -c ../src/in.c -o in.o)"
  expect_reduced -- "/bin/bash -c \"PWD=/proc/self/cwd $CLANG -Ibuild/include -c src/in.c\""
}

test_a_line_that_cannot_be_followed_is_refused_with_the_cause() {
  write_project
  expect_status 1 "$MIR_REDUCE" -- "$CLANG -c \`test -f 'src/in.c' || echo './'\`src/in.c"
  expect_match stderr 'only a shell can expand `test'
  expect_status 1 "$MIR_REDUCE" -- gcc -c src/in.c
  expect_match stderr 'gcc is not llc, opt, clang, rustc or ld.lld'
  expect_status 1 "$MIR_REDUCE" -- "$CLANG -fno-such-flag -c src/in.c"
  expect_match stderr 'unknown argument'
  expect_no_match stderr 'InstalledDir'
}

test_response_file_in_the_builds_folder() {
  write_project
  echo '-Iinclude -c ../src/in.c' >build/flags.rsp
  expect_reduced -- "cd build && $CLANG @flags.rsp"
}

test_link_line_of_ninja() {
  write_project
  (cd build && $CLANG -Iinclude -flto=thin -c ../src/in.c ../src/other.c)
  expect_reduced -- ": && cd build && $CLANG -flto=thin -fuse-ld=lld -nostdlib -shared -Xlinker -Map \
    -Xlinker lib.map -Wl,--gc-sections,--thinlto-cache-dir=cache,-soname,lib.so -o lib.so other.o in.o && :"
}

test_output_whose_path_begins_the_sources() {
  write_project
  expect_reduced -- "$CLANG -Ibuild/include -c $PWD/src/in.c -o $PWD/src/in"
}

test_clang_cl() {
  write_project
  expect_reduced -- clang-22 --driver-mode=cl --target=x86_64-pc-windows-msvc /nologo /O2 /Ibuild/include \
    /Fobuild/in.obj -c -- src/in.c
}

test_several_sources_and_jobs() {
  write_project
  expect_reduced -- "cd build && $CLANG -Iinclude -c ../src/other.c ../src/in.c"
  expect_reduced -- "cd build && $CLANG -Iinclude -fembed-bitcode -c ../src/in.c"
  expect_reduced -- "cd build && $CLANG -Iinclude -flto=thin -fuse-ld=lld -nostdlib -shared ../src/other.c ../src/in.c"
}

test_compiler_behind_a_cache_of_its_name() {
  write_project
  mkdir masks
  printf '#!/bin/sh\nexit 9\n' >ccache
  chmod +x ccache
  ln -s ../ccache masks/clang-22
  PATH=$PWD/masks:$PATH expect_reduced -- "$CLANG -Ibuild/include -c src/in.c"
  # shellcheck disable=SC2016 # The script expands them.
  printf '#!/bin/sh\n[ "$CCACHE_DISABLE" ] && exec clang-22 "$@"\n' >ccache
  expect_reduced -- "$PWD/masks/$CLANG -Ibuild/include -c src/in.c"
}

test_compilation_database() {
  write_project
  cat >build/compile_commands.json <<END
[{"directory": "$PWD/build", "file": "../src/other.c", "command": "false"},
 {"directory": "$PWD/build", "file": "$PWD/src/in.c", "command": "$CLANG -Iinclude -o in.o -c $PWD/src/in.c"}]
END
  expect_reduced -p build src/in.c
  jq '[.[1] | {directory: ".", file: "../src/in.c", arguments: (.command | split(" "))}]' \
    build/compile_commands.json >build/other.json
  expect_reduced -p build/other.json src/in.c
  expect_status 1 "$MIR_REDUCE" -p build/other.json src/other.c
  expect_match stderr 'build/other.json has no command for src/other.c'
  printf '[\n{,}]' >build/compile_commands.json
  expect_status 1 "$MIR_REDUCE" -p build src/in.c
  expect_match stderr 'compile_commands.json:2: '
}

test_a_build_tool_is_no_compiler() {
  expect_status 1 "$MIR_REDUCE" -- cargo build --release
  expect_match stderr 'cargo build -vv'
}

test_a_compile_that_never_reaches_llvm_is_refused_with_the_cause() {
  write_project
  expect_status 1 "$MIR_REDUCE" --match=lea -- "$CLANG -fsyntax-only src/other.c"
  expect_match stderr 'would compile no IR with these flags'
  expect_status 1 "$MIR_REDUCE" -- "$CLANG -mllvm -no-such-flag -c src/other.c"
  expect_match stderr 'does not take one of its flags for LLVM'
  expect_status 1 "$MIR_REDUCE" -- "$CLANG -Ibuild/include -x c -c - <src/in.c"
  expect_match stderr 'needs its input as a file'
  echo 'pub const NAME: &str = env!("CARGO_PKG_NAME");' >src/lib.rs
  expect_status 1 "$MIR_REDUCE" -- rustc --crate-type=lib src/lib.rs
  expect_match stderr 'cargo build -vv'
  echo '__asm__("no_such_instruction");' >src/asm.c
  expect_status 2 "$MIR_REDUCE" -- clang-22 -fno-integrated-as -c src/asm.c
  expect_match stderr 'assembler-rejects.sh'
}

test_the_input_of_llc_may_have_any_name() {
  use_case x86-x87-stackifier
  mv input.mir result.txt
  expect_status 0 "$MIR_REDUCE" --delta-passes=functions -- "${CASE_COMMAND[@]}" -x=mir result.txt
}

test_a_line_that_is_not_utf8_keeps_its_bytes() {
  local name=$'caf\xe9.c'
  cp "$ROOT/tests/cases/i386-inline-asm-regs/source.c" "$name"
  expect_status 0 "$MIR_REDUCE" -o out.ll --delta-passes=functions -- \
    "clang-22 --target=i386-linux-gnu -O2 -c $name"
}
