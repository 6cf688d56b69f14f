#include "triage/run_line.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

// The command's words with "|" between them, or the error.
static void expect_command(const char *text, const char *wanted) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) command = run_line_command(bytes, "LLC", "my dir", &error);
  g_autofree char *actual = command ? g_strjoinv("|", command) : g_strdup(error->message);
  assert_string_equal(actual, wanted);
}

static void expect_flags(const char *text, const char *flags) {
  g_autofree char *wanted = g_strdup_printf("LLC|%s|-o|/dev/null", flags);
  expect_command(text, wanted);
}

static void drops_input_output_and_pipe(G_GNUC_UNUSED void **state) {
  expect_flags("# RUN: llc -mtriple=x86_64 %s -o - | FileCheck %s\n", "-mtriple=x86_64");
  expect_flags("# RUN: llc -mtriple x86_64 -o -| FileCheck %s\n# RUN: llc -O1 %s", "-O1");
  expect_flags("; RUN: llc -O0 -x mir < %s > %t 2>&1 -O3 && cat %t", "-O0|-x|mir|-O3");
  expect_flags("; RUN: llc -O2 - <%s 2>/dev/null", "-O2");
}

static void passes_over_prefixes_and_other_tools(G_GNUC_UNUSED void **state) {
  expect_flags("# RUN: not --crash env A=b /bin/llc-19 -O1 %s", "-O1");
  expect_flags("; RUN: opt -O3 %s | llc -O0\n; RUN: rm -f %t; llc -O2 %s", "-O2");
  expect_flags("; RUN: %llc_dwarf -O2 %s", "-O2");
}

static void joins_continued_lines(G_GNUC_UNUSED void **state) {
  expect_flags("# RUN: llc -O1 \\ \r\n# a comment\r\n# RUN:\t-mcpu=x %s\r\n", "-O1|-mcpu=x");
}

static void keeps_shell_syntax_as_text(G_GNUC_UNUSED void **state) {
  expect_flags("# RUN: llc '-a=x; y>z' \"-b=\\\"$HOME&\" -c=`id` -d=$(id) %s",
               "-a=x; y>z|-b=\"$HOME&|-c=`id`|-d=$(id)");
}

static void makes_substitutions(G_GNUC_UNUSED void **state) {
  expect_flags("# RUN: llc -a=%S/p -b=100%%s -c=%t.x -d %t -e %s", "-a=my dir/p|-b=100%s|-e");
}

static void neither_writes_nor_loads(G_GNUC_UNUSED void **state) {
  expect_flags("# RUN: llc --o=a -O1 -o b %s", "-O1");
  expect_command("# RUN: llc --load=x.so %s",
                 "its RUN line has --load=x.so, which is taken only from the command line");
  expect_command("# RUN: llc -O1 @flags %s",
                 "its RUN line has @flags, which is taken only from the command line");
}

static void says_when_there_is_none(G_GNUC_UNUSED void **state) {
  const char *texts[] = {"",           "RUN:",  "# RUN: llc \\", "# RUN: llc 'open %s",
                         "RUN: not >", "RUN: |"};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    expect_command(texts[i], "it has no RUN line that runs llc on %s, and no command was given");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(drops_input_output_and_pipe),
      cmocka_unit_test(passes_over_prefixes_and_other_tools),
      cmocka_unit_test(joins_continued_lines),
      cmocka_unit_test(keeps_shell_syntax_as_text),
      cmocka_unit_test(makes_substitutions),
      cmocka_unit_test(neither_writes_nor_loads),
      cmocka_unit_test(says_when_there_is_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
