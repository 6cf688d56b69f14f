// For the tests that run a real llc.
#pragma once

#include "llc/runner.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    if (!strstr(text, part))                                                                       \
      fail_msg("'%s' is not in:\n%s", part, text);                                                 \
  } while (0)

// Inline assembly that keeps llc busy for hours, and that needs gigabytes.
#define ENDLESS_ASSEMBLY ".rept 99999\\0A.rept 99999\\0A.set x, 1\\0A.endr\\0A.endr"
#define GREEDY_ASSEMBLY ".rept 999999999\\0Anop\\0A.endr"

// These results are the caller's to free.
GBytes *text_bytes(const char *text);
// An x86-64 function with one block, of these lines.
GBytes *function_of(const char *instructions);
GBytes *function_with_assembly(const char *assembly);
// The input of tests/cases/NAME, and its command, which ends in "-o -".
GBytes *case_input(const char *name);
GStrv case_command(const char *name);

// Runs `words`, as a user's command, on MIR. The caller frees the response.
Response *run_on(Runner *runner, const char *const *words, GBytes *input, Start start);
// Runs `words` as they are, under a runner of their own. NULL if they cannot be run.
Response *run_words(const char *const *words, Context context, GError **error);

void write_script(const char *path, const char *text);

// Appends each note to `log`, as a line.
Notes notes_into(GString *log);
