// For the tests of IR. Each function fails the test if it cannot do its job, and each result is the
// caller's to free.
#pragma once

#include "ir/passes/language.h"

GBytes *read_whole(const char *path);
// With a NUL after it.
char *as_string(GBytes *bytes);
// The rest of the first line of `text` that has `start`, or NULL.
char *line_after(const char *text, const char *start);

// Runs a command line, with a file that holds `ir` as its last word. Gives its standard output and
// sets `complaints` to its standard error, which is not empty if it failed.
char *run_on_ir_text(const char *command, GBytes *ir, char **complaints);
// `llc` is the program and its target flags. Gives what it says on reading the IR; empty if valid.
char *complaints_about(const char *llc, GBytes *ir);
// The module as llc prints it back, without its name: equal for texts that read the same.
char *as_llc_reads_it(const char *llc, GBytes *ir);

const Pass *ir_pass_named(const char *name);

typedef const void IrModel;
static inline void ir_model_unref(IrModel *model) {
  IR_LANGUAGE.unref(model);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrModel, ir_model_unref)

IrModel *parse_ir_text(GBytes *text);

// Runs `test` as a cmocka test on each file that is named in `argv`, or else that fits the pattern.
int test_each_file(const char *pattern, void (*test)(void **path), int argc, char **argv);
