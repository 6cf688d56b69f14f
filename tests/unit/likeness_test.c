#include "triage/likeness.h"
#include "triage/target.h"

#include "support/runs.h"

#include <signal.h>

#define IN_PASS(pass) "Stack dump:\n1.\tRunning pass '" pass "' on function '@f'\n"
#define FRAME(address, name) "0  libLLVM.so 0x0000000000000" address " " name "\n"
#define ASSERTION(line, condition)                                                                 \
  "llc: /s/A.cpp:" line ": void f(): Assertion `" condition "' failed.\n"

// A run that prints a stack dump has aborted, and any other has exited.
static const Failure *failure_of(const char *output, const char *target) {
  Run *run = run_new();
  run->ending = strstr(output, "Stack dump") ? ENDING_SIGNAL : ENDING_EXIT;
  run->code = run->ending == ENDING_SIGNAL ? SIGABRT : 1;
  g_string_assign(run->err, output);
  g_autoptr(Response) response = response_new(run, 0);
  return failure_new(response, g_intern_string(target));
}

// The strictest of the comparisons that holds.
typedef enum { SAME_BUILD, ANY_BUILD, SAME_REASON, DIFFERENT } Likeness;

static Likeness likeness_of(const Failure *earlier, const Failure *today) {
  if (failure_matches(earlier, today, MATCH_SAME_BUILD))
    return SAME_BUILD;
  if (failure_matches(earlier, today, MATCH_ANY_BUILD))
    return ANY_BUILD;
  return failure_has_same_reason(earlier, today) ? SAME_REASON : DIFFERENT;
}

static void failures_are_this_much_alike(G_GNUC_UNUSED void **state) {
  static const struct {
    const char *first, *second;
    Likeness likeness;
  } cases[] = {
      {"LLVM ERROR: no room\n" IN_PASS("P"), "LLVM ERROR: no room", SAME_BUILD},
      {"LLVM ERROR: no room", "error: no room in function 'f'", SAME_BUILD},
      {"fatal error: error in backend: no room", "LLVM ERROR: no room", SAME_BUILD},
      {"LLVM ERROR: no\n" IN_PASS("RISCV Lowering"), "LLVM ERROR: no\n" IN_PASS("RISC-V Lowering"),
       SAME_BUILD},
      {ASSERTION("4", "a"), ASSERTION("9", "a"), ANY_BUILD},
      {IN_PASS("P") FRAME("abc", "") FRAME("001", "f()"),
       IN_PASS("P") FRAME("def", "") FRAME("001", "f()"), ANY_BUILD},
      {"LLVM ERROR: no room\n" IN_PASS("P"), "LLVM ERROR: no room\n" IN_PASS("Q"), SAME_REASON},
      {"# After P\n*** Bad machine code: Wrong ***\n- instruction: ADD",
       "# After P\n*** Bad machine code: Wrong ***\n- instruction: ADD_ND", SAME_REASON},
      {IN_PASS("P") FRAME("001", "inlined()") FRAME("001", "f()"), IN_PASS("P") FRAME("001", "f()"),
       SAME_REASON},
      {IN_PASS("P") FRAME("abc", ""), ASSERTION("4", "a") IN_PASS("P"), SAME_REASON},
      {IN_PASS("P") FRAME("001", "f()"), IN_PASS("P") FRAME("001", "g()"), DIFFERENT},
      {IN_PASS("P") FRAME("abc", ""), IN_PASS("Q") FRAME("abc", ""), DIFFERENT},
      {IN_PASS("P") FRAME("abc", ""), "LLVM ERROR: no room\n" IN_PASS("P"), DIFFERENT},
      {ASSERTION("4", "a[0]"), ASSERTION("4", "a[1]"), DIFFERENT},
      {"LLVM ERROR: cannot select: G_ADD", "LLVM ERROR: cannot select: G_ADDE", DIFFERENT},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const Failure *first = failure_of(cases[i].first, "x86");
    const Failure *second = failure_of(cases[i].second, "x86");
    if (likeness_of(first, second) != cases[i].likeness ||
        likeness_of(second, first) != cases[i].likeness)
      fail_msg("%d for\n%s\n%s", likeness_of(first, second), first->signature, second->signature);
  }
}

static void only_shared_code_fails_alike_on_two_targets(G_GNUC_UNUSED void **state) {
  const char *outputs[] = {"LLVM ERROR: no room", IN_PASS("Legalizer"),
                           IN_PASS("Register Coalescer")};
  for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
    const Failure *arm = failure_of(outputs[i], "arm");
    const Failure *x86 = failure_of(outputs[i], "x86");
    assert_int_equal(digest_equal(&arm->id, &x86->id), i == 2);
    assert_int_equal(failure_matches(arm, x86, MATCH_ANY_BUILD), i == 2);
  }
}

static void a_target_is_a_back_end(G_GNUC_UNUSED void **state) {
  static const char *const cases[][3] = {
      {"llc -mtriple=i686-linux", "", "x86"},
      {"llc -march=x86-64 -mtriple=aarch64", "", "x86"},
      {"llc --mtriple arm64e-apple-ios", "target triple = \"riscv32\"", "aarch64"},
      {"llc", "--- |\n  target triple = \"thumbv7m-none-eabi\"", "arm"},
      {"opt -mtriple=ppc64le", "", "powerpc"},
      {"clang -target riscv32", "", "riscv"},
      {"rustc --target=wasm32-wasip1", "", "wasm"},
      {"clang", " \"clang\" \"-cc1\" \"-triple\" \"s390x-ibm-linux\"", "systemz"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(GStrv) words = g_strsplit(cases[i][0], " ", 0);
    g_autoptr(Command) command = command_parse(as_words(words));
    g_autoptr(GBytes) text = text_bytes(cases[i][1]);
    assert_string_equal(target_of(command, text), cases[i][2]);
    // A stored name is read back through the same function.
    assert_string_equal(target_of_triple(cases[i][2]), cases[i][2]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(failures_are_this_much_alike),
      cmocka_unit_test(only_shared_code_fails_alike_on_two_targets),
      cmocka_unit_test(a_target_is_a_back_end),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
