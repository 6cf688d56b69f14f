# shellcheck shell=bash
# Each way of installing gives a program that works once the checkout is gone.

# Clones the work tree, as it is now, to ./checkout.
clone_project() {
  mkdir origin
  tar -C "$ROOT" -c --exclude=./.git --exclude='./build*' . | tar -C origin -x --no-same-owner
  git -C origin init -q
  git -C origin add -A
  git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit -qm 'The work tree'
  git clone -q "file://$PWD/origin" checkout
}

# Unoptimised, to be quick, and with none of the settings of the build under test.
make_in() {
  expect_status 0 env -u BUILD -u SANITIZE -u PREFIX -u DESTDIR make -j2 CFLAGS=-O0 -C "$@"
}

expect_warm_reduction() {
  use_case riscv-scavenger
  MIR_REDUCE=$1 reduce_case --verbose
  expect_no_match stderr 'running .* cold'
  expect_case_holds reduced.mir
  expect_at_most "$(wc -c <reduced.mir)" 5000
}

expect_usable_library() {
  local flags
  expect_equal "$(nm -g --defined-only "$1/lib/libmirreduce.a" | awk 'NF == 3 && $3 !~ /^mir_reduce_/')" ''
  flags=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs mirreduce)
  xargs cc -o callback "$ROOT/examples/callback.c" <<<"$flags"
  use_case x86-jump-table
  expect_status 0 ./callback JMP64m "$CASE_LLC" "${CASE_TARGET[@]}" <input.mir
  expect_match stdout JMP64m
  expect_at_most "$(wc -c <stdout)" 5000
}

expect_working_prefix() {
  expect_warm_reduction prefix/bin/mir-reduce
  expect_usable_library "$PWD/prefix"
  expect_no_match prefix/lib/libmirreduce.a "$PWD/checkout/build"
  expect_match prefix/share/man/man1/mir-reduce.1 'time\\-limit'
  expect_match prefix/share/man/man1/mir-reduce.1 'fail\\-on\\-new'
  [[ -x prefix/share/mir-reduce/interestingness/crash.sh ]] || fail 'no ready script was installed'

  # It was the installed shim that kept llc warm.
  rm prefix/lib/mir-reduce/mir-reduce-shim.so
  MIR_REDUCE=prefix/bin/mir-reduce reduce_case --verbose --time-limit=0.1
  expect_match stderr 'running .* cold'
  # Without the client, a script still works.
  rm prefix/lib/mir-reduce/mir-reduce-client
  expect_status 0 prefix/bin/mir-reduce input.mir --test=true --no-verify --verbose
  expect_match stderr "running the script's llc cold"
}

expect_working_package() {
  expect_equal "mir-reduce $(dpkg-deb --field package.deb Version)" "$("$MIR_REDUCE" --version)"
  expect_match <(dpkg-deb --field package.deb Depends) libglib2
  dpkg-deb --extract package.deb root
  expect_warm_reduction root/usr/bin/mir-reduce
}

# One case, because building is most of its time.
test_clone_package_and_tarball() {
  clone_project
  make_in checkout install PREFIX="$PWD/prefix"
  make_in checkout deb
  make_in checkout dist
  mv checkout/build/mir-reduce_*.deb package.deb
  tar -xzf checkout/build/mir-reduce-*.tar.gz
  diff -r -x .git -x build checkout mir-reduce-*/
  rm -rf checkout origin

  expect_working_prefix
  expect_working_package

  mkdir -p prefix/share/other
  touch prefix/share/other/file
  make_in mir-reduce-*/ uninstall PREFIX="$PWD/prefix"
  expect_equal "$(find prefix -type f -o -name mir-reduce)" prefix/share/other/file
}

# Prints what bash offers for the last word of a command line.
completions() {
  COMP_WORDS=("$MIR_REDUCE" "$@") COMP_CWORD=$#
  # shellcheck source=packaging/completion.bash
  . "$ROOT/packaging/completion.bash"
  _mir_reduce "$MIR_REDUCE" "${COMP_WORDS[-1]}"
  echo "${COMPREPLY[*]}"
}

test_bash_completion() {
  touch trial.mir
  expect_equal "$(completions tri)" 'triage trial.mir'
  expect_equal "$(completions input.mir --time)" '--time-limit= --timeout='
  expect_equal "$(completions regions --do)" --dot
  expect_equal "$(completions input.mir -- llc --time)" ''
}
