// An llc command taken apart, so that its passes and flags can be changed.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Each flag is one word with one dash, "-name" or "-name=value", however it was typed. The strings
// are interned, so commands can share them.
typedef struct {
  GPtrArray *program;   // llc, after any wrapper
  GPtrArray *flags;     // all but the output and the selection
  GPtrArray *selection; // -run-pass, -start-* and -stop-*
  const char *output;   // "-" or "/dev/null"
} LlcCommand;

// With `keep_stdout`, "-o -" is kept. Any other output becomes /dev/null.
LlcCommand *llc_command_parse(const char *const *words, bool keep_stdout);
LlcCommand *llc_command_copy(const LlcCommand *command);
void llc_command_free(LlcCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlcCommand, llc_command_free)

// The words to run, less the input.
GStrv llc_command_words(const LlcCommand *command);
bool llc_command_equal(const LlcCommand *first, const LlcCommand *second);

// These work on `flags` and on `selection`.
void flags_add(GPtrArray *flags, const char *format, ...) G_GNUC_PRINTF(2, 3);
// What follows `prefix` in the last flag that starts with it, or NULL.
const char *flags_find(const GPtrArray *flags, const char *prefix);
void flags_remove(GPtrArray *flags, const char *prefix);
char *flags_join(const GPtrArray *flags, const char *separator);
// The comma-separated items of every flag that starts with `prefix`, interned.
GPtrArray *flags_items(const GPtrArray *flags, const char *prefix);
