// A reduced failure, written up for those who will fix it. Each result is the caller's to free.
// Those that take `error` run llc again, and fail if it no longer shows what was kept.
#pragma once

#include "stages/pipeline.h"

// What the runs for a write-up may take, once the time limit has ended a reduction.
enum { REPORT_SECONDS = 30 };

// A file whose name ends in ".ll" gets IR, and any other gets MIR.
static inline bool is_ir_name(const char *path) {
  return path && g_str_has_suffix(path, ".ll");
}

// A lit test, to be saved as `path`, whose RUN line reproduces the failure.
GBytes *report_lit_test(const Reproduction *reproduction, const char *path, GError **error);

// The test to commit with the fix: it passes under the reference, and fails under the command. For
// the test of a pass, it is the other way round.
GBytes *report_passing_test(const Reproduction *reproduction, const char *path, GError **error);

// What a report calls things.
typedef struct {
  const char *mir;
  const char *ir;
  const char *const *typed; // the user's command, with its input; may be NULL
} ReportNames;

// An issue in Markdown.
GBytes *report_markdown(const Reproduction *reproduction, const ReportNames *names, GError **error);

// The figures, as JSON.
GBytes *report_statistics(const Reproduction *reproduction);

// Where there are both IR and machine code: which of them tests a fix.
#define WHICH_TO_USE                                                                               \
  "Test a fix with the MIR if the bug is in a pass that its command runs. If an earlier pass "     \
  "made the bad code, the MIR fails even after the fix, so test with the IR."
