// From the command of a compiler or a linker to IR, and a command of opt or llc that does to that
// IR what the compiler did. Every such command is checked against the compiler before it is given
// out.
#pragma once

#include "llc/runner.h"
#include "stages/front/input_kind.h"

// A compile that fails gives the half that fails, and only that, whatever is wanted.
typedef enum {
  WANT_FAILURE,     // a compile that succeeds is not interesting
  WANT_CODE,        // the half that makes the compile's output: mostly, the back end
  WANT_BOTH_HALVES, // as commands of opt and llc, also where those are not exactly the compiler's
} Want;

// Everything is borrowed.
typedef struct {
  const char *name;         // of the source file or the crash script; NULL if `words` name theirs
  GBytes *input;            // its content
  const char *const *words; // `name` replaces "@@", or else is appended; NULL with a crash script
  const char *llc;          // NULL: $LLC, or the compiler's own
  const char *const *llc_arguments;
  Want want;
  const char *const *match; // with WANT_CODE: of several modules, take one whose code has these
} FrontConfig;

// The optimiser or the back end. Both fields are NULL if it is not wanted, or not to be had.
typedef struct {
  GBytes *ir; // from before it; has `uselistorder` directives if their order matters
  // A tidy opt or llc. Where neither does what the compiler did, it is clang itself, on IR.
  Command *command;
} Half;

typedef struct {
  Half optimiser;
  Half back_end;
  // If the compile fails only by a fatal warning, the command just warns. This finds that warning.
  char *warning;
  // The back end's own IR, if front_reference() has put the second compiler's in its place.
  GBytes *own_ir;
  bool is_link;           // of LTO, so earlier compiles have optimised the IR already
  GStrv link_words;       // the libraries and objects that the compile's link adds to its code
  struct Scratch *folder; // holds some of those
} Translation;

// Whether the command, after any launcher such as `env` or `ccache`, is one for front_translate().
bool front_is_compiler(const char *const *words);

// Writes none of the files that the command names. Fails with ERROR_NOT_INTERESTING, and says why,
// if the failure lies in neither half.
Translation *front_translate(Runner *runner, const FrontConfig *config, GError **error);
// The half to reduce: the back end if it is there, and else the optimiser.
static inline Half *translation_half(Translation *translation) {
  return translation->back_end.ir ? &translation->back_end : &translation->optimiser;
}
void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)

// The command of a second compiler for that half of `first`. Changes the half's IR into one that
// both commands can read, and in which neither's CPU and features bind the other.
Command *front_reference(Runner *runner, const FrontConfig *config, Translation *first,
                         GError **error);

// Only runs the compile, and gives the run of the job that fails or else makes the code.
Response *front_run(Runner *runner, const FrontConfig *config, GError **error);
// The "opt" or "llc" that belongs to the compiler in `words`, or NULL. The caller frees it.
char *front_tool(Runner *runner, const char *const *words, const char *tool);
// The -cc1 command that is run for a crash script. Its last word is the source. The caller frees
// it.
GStrv front_script_command(Runner *runner, const FrontConfig *config, GError **error);
// The first word that makes clang load or run other code, or that hides more words in a file.
const char *front_loading_word(const char *const *cc1);
