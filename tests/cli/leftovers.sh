# shellcheck shell=bash
# What a reduction's runs leave behind: files, folders and processes.

LEGALIZER=(-mtriple=x86_64 -run-pass=legalizer)
CLANG=(clang-22 --target=x86_64-linux-gnu -O2 -fPIC)

write_illegal_mir() {
  cat >input.mir <<'END'
---
name: f
body: |
  bb.0:
    %0:_(s64) = G_IMPLICIT_DEF
    %1:_(s64) = G_READCYCLECOUNTER
    $rax = COPY %1
...
END
}

# x86 has four registers of this class.
write_crowd() {
  echo 'void crowd(int *v) { __asm__("" :: "Q"(v[0]), "Q"(v[1]), "Q"(v[2]), "Q"(v[3]), "Q"(v[4])); }' >input.c
}

list_files() {
  find . -type f -exec cksum {} + -o -print | sort
}

# Reduces in ./work, where each of the files in $1 is the user's. Nothing there may change.
expect_untouched() {
  local name before
  mkdir -p work
  cp input.* work
  for name in $1; do echo mine >"work/$name"; done
  before=$(cd work && list_files)
  expect_status 0 env -C work "$MIR_REDUCE" --max-pass-iterations=1 "${@:2}"
  expect_equal "$(cd work && list_files)" "$before"
}

test_llc_writes_no_side_files() {
  write_illegal_mir
  printf '#!/bin/sh\nllc-22 "$@"\n' >llc-wrapper
  chmod +x llc-wrapper
  ln -s "$(command -v llc-22)" renamed
  local llc
  for llc in llc-22 ../llc-wrapper ../renamed; do
    expect_untouched 'remarks dwo times input.stats' input.mir -o ../out.mir -- $llc "${LEGALIZER[@]}" \
      -pass-remarks-output=remarks -split-dwarf-output dwo -time-passes -info-output-file=times -save-stats
  done
}

test_a_copy_of_llc_writes_no_side_files() {
  echo 'module asm "vnewthing"' >input.ll
  cp "$(command -v llc-22)" bad
  expect_untouched remarks input.ll -o ../out.ll -- ../bad -mtriple=x86_64 -pass-remarks-output=remarks
}

test_clang_writes_no_side_files() {
  write_crowd
  expect_untouched 'input.dia times input.json input.d input.o' -o ../out.ll -- env -i PATH="$PATH" \
    "${CLANG[@]}" -c input.c --serialize-diagnostics input.dia -ftime-report -MJ input.json -MD \
    -mllvm -info-output-file=times -fsave-optimization-record
  expect_untouched input.obj -o ../out.ll -- clang-22 --driver-mode=cl --target=x86_64-windows-msvc \
    /O2 /c input.c
}

test_the_assembler_and_objcopy_write_no_side_files() {
  write_crowd
  echo 'int other;' >input.other.c
  expect_untouched 'listing input.other.dwo' -o ../out.ll -- "${CLANG[@]}" -g -gsplit-dwarf \
    -fno-integrated-as -Wa,-al=listing -c input.other.c input.c
}

test_a_result_keeps_the_owner_of_the_file_that_it_replaces() {
  ((EUID == 0)) || return 0
  write_illegal_mir
  chown 12:34 input.mir
  expect_status 0 "$MIR_REDUCE" input.mir --in-place -- llc-22 "${LEGALIZER[@]}"
  expect_equal "$(stat -c %u:%g input.mir)" 12:34
}

test_a_launcher_that_preloads_a_library_keeps_the_guard() {
  write_crowd
  # shellcheck disable=SC2016 # The script expands it.
  printf '#!/bin/sh\nLD_PRELOAD=libm.so.6 exec "$@"\n' >launcher
  chmod +x launcher
  expect_untouched input.d -o ../out.ll -- env LD_PRELOAD=libm.so.6 "${CLANG[@]}" -c input.c -MD -MF input.d
  write_illegal_mir
  expect_untouched remarks input.mir -o ../out.mir -- ../launcher llc-22 "${LEGALIZER[@]}" \
    -pass-remarks-output=remarks
}

test_a_link_writes_no_side_files() {
  write_crowd
  "${CLANG[@]}" -flto -c input.c
  expect_untouched 'lib.so why link.tar' -o ../out.ll -- "${CLANG[@]}" -flto -fuse-ld=lld -nostdlib \
    -shared input.o -o lib.so -Wl,--gc-sections,--why-extract=why,--reproduce=link.tar,--save-temps
}

test_clang_reads_back_the_modules_that_it_builds() {
  write_crowd
  echo 'typedef int number;' >input.h
  echo 'module input { header "input.h" }' >input.modulemap
  sed -i 's/int \*/number */; 1i #include "input.h"' input.c
  expect_untouched '' -o ../out.ll -- "${CLANG[@]}" -fmodules -fmodule-map-file=input.modulemap \
    -fmodules-cache-path=cache/modules -c input.c
}

test_a_wrapper_reads_back_the_output_that_it_names() {
  write_illegal_mir
  cat >llc-wrapper <<'END'
#!/bin/sh
llc-22 -mtriple=x86_64 -run-pass=none input.mir -o "copy.$$" && rm "copy.$$" && exec llc-22 "$@"
END
  chmod +x llc-wrapper
  expect_status 0 "$MIR_REDUCE" input.mir -- ./llc-wrapper "${LEGALIZER[@]}"
  expect_match stderr 'unable to legalize'
}

test_a_static_llc_is_kept_from_writing() {
  gcc -w -xc - -o has-landlock <<'END'
#include <sys/syscall.h>
int main(void) { return syscall(SYS_landlock_create_ruleset, 0L, 0L, 1) < 0; }
END
  ./has-landlock || return 0
  write_illegal_mir
  gcc -w -static -xc - -o llc <<'END'
#include <stdio.h>
int main(int count, char **words) { return !fopen(words[2], "w") ? perror("error"), 1 : (abort(), 0); }
END
  echo mine >remarks
  local launcher
  for launcher in '' 'timeout -k 1 60'; do
    # shellcheck disable=SC2086 # The launcher is several words.
    expect_status 1 "$MIR_REDUCE" input.mir -- $launcher ./llc -pass-remarks-output remarks
    expect_match stderr 'static program'
    expect_equal "$(cat remarks)" mine
  done
  expect_status 0 "$MIR_REDUCE" input.mir --no-verify -- ./llc -o remarks
  expect_match stderr SIGABRT
}

test_the_children_of_a_warm_run_end_with_it() {
  cat >count.sh <<'END'
for pid in $(cat pids); do kill -0 "$pid" 2>&- && echo; done | wc -l >>alive
END
  touch pids
  gcc -w -shared -fPIC -xc - -o plugin.so <<'END'
static void on_error(const char *why) {
  dprintf(2, "LLVM ERROR: %s\n", why);
  system("sh count.sh; setsid sleep 20 >&- 2>&- & echo $! >>pids");
}
__attribute__((constructor)) static void load(void) { LLVMInstallFatalErrorHandler(on_error); }
END
  write_illegal_mir
  expect_status 0 "$MIR_REDUCE" input.mir -j1 -- llc-22 -load=./plugin.so "${LEGALIZER[@]}"
  expect_equal "$(sort -u alive)" 0
}

test_jobs_follow_the_cores_that_are_allowed() {
  { echo 'define void @f(ptr %p) {' && seq -f '  store i32 %g, ptr %%p' 8 && echo -e '  ret void\n}'; } >input.ll
  cat >test.sh <<'END'
#!/bin/sh
flock -n busy sleep 0.02 || touch overlap
[ "$(grep -c 'store i32 [1-8], ptr %p' "$1")" = 8 ]
END
  chmod +x test.sh
  local core
  core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
  expect_status 0 taskset -c "$core" "$MIR_REDUCE" input.ll --no-verify --max-pass-iterations=1 --test=./test.sh
  [[ ! -e overlap ]] || fail "tests ran side by side on one core"
}

test_the_next_run_removes_the_scratch_files_of_a_killed_one() {
  write_crowd
  write_illegal_mir
  printf '#!/bin/sh\ntouch started\nsleep 60\n' >llc-slow
  chmod +x llc-slow
  mkdir "$TMPDIR/mir-reduce-master"
  "$MIR_REDUCE" --llc=./llc-slow -o slow.ll -- "${CLANG[@]}" -c input.c &
  until [[ -e started ]]; do sleep 0.05; done
  local in_use
  in_use=$(ls "$TMPDIR")
  expect_status 0 "$MIR_REDUCE" input.mir -o first.mir -- llc-22 "${LEGALIZER[@]}"
  expect_equal "$(ls "$TMPDIR")" "$in_use"
  kill -KILL $!
  wait $! || true
  expect_status 0 "$MIR_REDUCE" input.mir -o second.mir -- llc-22 "${LEGALIZER[@]}"
  expect_equal "$(ls "$TMPDIR")" mir-reduce-master
}
