// What each stage takes and gives.
#pragma once

#include "ir/passes/language.h"
#include "mir/passes/language.h"
#include "oracle/test.h"

// What a language has made of a text. Both are NULL if it has not been parsed.
typedef struct {
  const Language *language;
  const void *model;
} Parsed;

// A text, and the commands under which it shows what is kept.
typedef struct {
  GBytes *text;             // NULL if there is no such reproducer
  const Language *language; // of its code
  const Language *file;     // of its file, which differs for IR in a MIR document
  Parsed parsed;            // spares the next search a second parse of a large input
  Commands commands;
  const char *name; // for messages, of the first text in this language
  Size before;      // likewise
  Size after;
  bool is_renamed; // a search has come to its last step, which replaces the user's names

  // What was taken away last, and a stage that edits on must have back. Both may be NULL.
  GBytes *control;    // the text with the input's target and attributes; see text/language.h
  Commands all_flags; // the commands before their flags were narrowed
} Reproducer;

Reproducer reproducer_copy(const Reproducer *reproducer);
void reproducer_clear(Reproducer *reproducer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reproducer, reproducer_clear)
// Clears `reproducer`, and takes over `next`.
void reproducer_replace(Reproducer *reproducer, Reproducer next);
void reproducer_set_text(Reproducer *reproducer, GBytes *text, Size size);
bool reproducer_equal(const Reproducer *first, const Reproducer *second);
// Whether it is a program of one call, as the stages for wrong code make it; see ir/call/call.h.
bool reproducer_is_call(const Reproducer *reproducer);

// The same IR as a MIR document without machine functions, which llc compiles from its IR.
Reproducer reproducer_as_document(const Reproducer *ir);

// `command` for the reproducer saved as `path`: with -x, where llc would mistake its language.
Command *command_for_file(const Reproducer *reproducer, const Command *command, const char *path);
Commands commands_for_file(const Reproducer *reproducer, const char *path);
// That command as a line for a shell in our folder, also if it starts with `env -C`. The caller
// frees it.
char *command_line_for(const Reproducer *reproducer, const Command *command, const char *path);
