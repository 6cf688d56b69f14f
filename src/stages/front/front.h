// From the command of a compiler or a linker, as it stands in a build log, to IR and an llc command
// that does to it what that program's back end does.
#pragma once

#include "llc/runner.h"
#include "stages/front/input_kind.h"

// Stopped before this pass, a back end prints its module as the IR of a MIR document.
#define FIRST_CODE_GENERATION_PASS "pre-isel-intrinsic-lowering"

// Everything is borrowed.
typedef struct {
  const char *name;         // of the source file or the crash script; NULL for a link
  GBytes *input;            // its content
  const char *const *words; // `name` replaces "@@", or else is appended; NULL with a crash script
  const char *llc;          // NULL: $LLC, or the compiler's own
  const char *const *llc_arguments;
  bool must_fail; // and llc must then fail in the same way
} FrontConfig;

typedef struct {
  GBytes *ir;
  Command *llc; // tidy
} Translation;

// Whether the command, after any launcher such as `env` or `ccache`, is one that can be translated.
bool front_is_compiler(const char *const *words);

// The index of the word that names the command's input; 0 if there is none, as in a link, and
// SIZE_MAX if there are several.
size_t front_find_input(const char *const *words);

// Writes none of the files that the command names. Fails with ERROR_NOT_INTERESTING, and says why,
// if the failure is not the back end's.
Translation *front_translate(Runner *runner, const FrontConfig *config, GError **error);
void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)
