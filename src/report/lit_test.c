#include "exec/command.h"
#include "report/checks.h"
#include "report/llc_version.h"

#include <math.h>

// Stands for the test's path while the line is quoted; a shell leaves it bare.
#define TEST_PATH "@@"

static const struct {
  const char *runner;
  const char *once_fixed;
} conventions[] = {
    [OUTCOME_SUCCESS] = {"", "make the CHECK lines expect the right output"},
    [OUTCOME_ERROR] = {"not ", "remove \"not\" and check llc's output instead"},
    [OUTCOME_SIGNAL] = {"not --crash ", "remove \"not --crash\" and check llc's output instead"},
    [OUTCOME_HANG] = {"not ", "remove \"not timeout\" and check llc's output instead"},
};

// lit finds the llc under test by that name. It replaces %s and its kin even between quotes, and
// a RUN line cannot hold a line break.
static char *llc_line(const Bug *bug, const char *path) {
  g_auto(GStrv) command = command_reading_mir((const char *const *)bug->command, path);
  g_auto(GStrv) argv = command_with_input((const char *const *)command, TEST_PATH);
  char **llc = &argv[llc_position((const char *const *)argv)];
  if (is_llc_name(*llc)) {
    g_free(*llc);
    *llc = g_strdup("llc");
  }
  g_autofree char *quoted = command_to_line((const char *const *)argv);
  GString *line = g_string_new(g_strdelimit(quoted, "\r\n", ' '));
  g_string_replace(line, "%", "%%", 0);
  g_string_replace(line, TEST_PATH, "%s", 0);
  return g_string_free(line, false);
}

static void add_run_line(GString *test, const Bug *bug, const char *llc, const char *prefix,
                         bool has_checks) {
  Outcome outcome = bug->signature->outcome;
  g_string_append_printf(test, "# RUN: %s", conventions[outcome].runner);
  if (outcome == OUTCOME_HANG)
    g_string_append_printf(test, "timeout %.0f ", ceil(bug->timeout));
  g_string_append(test, llc);
  // llc would write beside the test.
  if (g_str_has_prefix(llc, "llc ") && !bug_flag(bug, "-o=") &&
      !g_strv_contains((const char *const *)bug->command, "-o"))
    g_string_append(test, " -o /dev/null");
  if (has_checks)
    g_string_append(test, *bug->err ? " 2>&1 | FileCheck %s" : " | FileCheck %s");
  if (has_checks && !g_str_equal(prefix, "CHECK"))
    g_string_append_printf(test, " --check-prefix=%s", prefix);
  g_string_append_c(test, '\n');
}

// FileCheck and lit find their keywords anywhere in the file, even in inline assembly or a flag.
static char *unused_prefix(const Bug *bug) {
  g_autofree char *command = g_strjoinv(" ", bug->command);
  char *prefix = g_strdup("CHECK");
  for (int number = 1; strstr(bug->mir, prefix) || strstr(command, prefix); number++) {
    g_free(prefix);
    prefix = g_strdup_printf("BUG%d", number);
  }
  return prefix;
}

static bool has_lit_keyword(const char *text) {
  return g_regex_match_simple("(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):", text,
                              G_REGEX_RAW, 0);
}

char *report_lit_test(const Bug *bug, const char *path) {
  g_autofree char *llc = llc_line(bug, path);
  g_autofree char *prefix = unused_prefix(bug);
  g_autofree char *checks = checks_for_bug(bug, prefix);
  GString *test = g_string_new(NULL);
  add_run_line(test, bug, llc, prefix, *checks);
  if (has_lit_keyword(checks) || has_lit_keyword(bug->mir))
    g_string_append(test, "# END.\n");
  g_string_append_printf(test,
                         "\n# FIXME: This test passes while the bug is there. Once it is fixed,\n"
                         "# %s.\n\n%s%s%s",
                         conventions[bug->signature->outcome].once_fixed, checks,
                         *checks ? "\n" : "", bug->mir);
  return g_string_free(test, false);
}
