// The input and the commands, as people type or paste them.
#pragma once

#include "cli/options.h"

typedef struct {
  const char *database; // of -p, which the caller sets: where compile_commands.json is, or NULL
  const char *input;    // NULL for a link or several sources, which the command names
  // With "@@" for the input, and NULL if not given.
  GStrv command;
  GStrv reference; // what follows --vs
  GStrv whole;     // the first command with its input, to quote in a report
} Typed;

// `typed` is otherwise zeroed, and borrows from `arguments`. Returns NULL, or what is wrong.
const char *typed_read(Typed *typed, const Arguments *arguments);
void typed_clear(Typed *typed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)
