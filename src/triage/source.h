// The inputs that go to a compiler and not straight to llc: source files and clang's crash scripts.
#pragma once

#include "triage/triage.h"

// Takes the files that belong to a crash script, such as its source, out of `names`. Returns the
// llc beside the compiler of the first script, or NULL. The caller frees it.
char *scripts_gather(Runner *runner, const char *folder, GPtrArray *names);

// The -cc1 command of a crash script, with today's compiler. Its last word is the source.
GStrv script_command(const Triage *triage, const Input *input, GBytes *script, GError **error);

// Compiles the input with `words`, and writes none of the files that they name. An error but
// ERROR_STOPPED and ERROR_SYSTEM says why this input cannot be compiled.
Response *source_compile(const Triage *triage, const Input *input, GBytes *content,
                         const char *const *words, GError **error);

// `failure` is what source_compile() gave. Sets `*reason` if the front end rejects the source.
bool source_find_refusal(const Triage *triage, const Input *input, GBytes *content,
                         const char *const *words, const Signature *failure, char **reason,
                         GError **error);
