// A reduced failure, written up for those who will fix it.
#pragma once

#include "reduce/reduce.h"

typedef struct Bug Bug;

// Runs `command` on the reduction's result, with a symbolised trace, and keeps what a report needs.
// Of `test` it uses the patterns, the limits and `stop`. Borrows nothing.
Bug *bug_observe(const char *const *command, const Reduction *reduction, const OracleConfig *test,
                 GError **error);
void bug_free(Bug *bug);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bug, bug_free)

// A lit test, to be saved as `path`, whose RUN line reproduces the failure.
char *report_lit_test(const Bug *bug, const char *path);
// An issue in Markdown, whose command names the reduced MIR as `path`.
char *report_markdown(const Bug *bug, const char *path);
// `command` on the file `path`, quoted for a POSIX shell.
char *report_command(const char *const *command, const char *path);
// The same for a file that holds MIR, whatever its name.
char *report_mir_command(const char *const *command, const char *path);
