// What the translators of each compiler share.
#pragma once

#include "exec/scratch.h"
#include "stages/front/front.h"

// One translation under way.
typedef struct {
  Runner *runner;
  const FrontConfig *config;
  Scratch *folder; // for all that the compiler writes
  GStrv launcher;  // the words that set its environment
  GStrv words;     // from the compiler on, with the input in its place

  // What a translator finds.
  Response *failure;  // the compiler's run, if it must fail
  GPtrArray *modules; // of GBytes: the IR of each module that its back end gets
  GPtrArray *flags;   // for llc
  char *llc;          // the compiler's own; NULL if it has none
} Compilation;

// Each fills in what it finds.
bool translate_clang(Compilation *compilation, GError **error);
bool translate_rustc(Compilation *compilation, GError **error);
// `linker` is the command of ld.lld that `words` is, or has clang run.
bool translate_link(Compilation *compilation, const char *const *linker, GError **error);

// Runs `words` behind the launcher, and waits. The caller frees the response.
Response *compilation_run(const Compilation *compilation, const char *const *words, GError **error);
// If the compilation must fail, runs `words` and keeps that run. An error if it succeeds.
bool compilation_must_fail(Compilation *compilation, const char *const *words, GError **error);
// Sets an error that says the failure is not the back end's, with the end of the run's output.
bool fail_before_back_end(const Compilation *compilation, const Run *run, GError **error);

void compilation_add_flag(Compilation *compilation, const char *format, ...) G_GNUC_PRINTF(2, 3);
// The contents of the files in the folder whose names match `pattern`, by name: GBytes.
GPtrArray *compilation_products(const Compilation *compilation, const char *pattern);

// `words` less each that fully matches the expression `alone`, and each that fully matches
// `with_value` together with the word after it.
GStrv words_without(const char *const *words, const char *alone, const char *with_value);
