// For a program that misbehaves: which function is compiled wrongly, and by which pass. Nothing is
// reduced, so the program stays the user's own, and cannot drift into undefined behaviour.
#pragma once

#include "stages/pipeline.h"

// Everything is borrowed.
typedef struct {
  // Of this, the input, the commands and the choice of llc count. `command` makes the program
  // misbehave; `reference` does not, and is by default the same at -O0.
  PipelineConfig build;
  // Gets object files that together make up the input. Exit status 0 says that the program behaves,
  // 125 that the script cannot tell, and any other that it misbehaves.
  const char *check;
} BlameConfig;

typedef struct {
  GStrv functions; // together, and no fewer, they make the program misbehave
  bool has_others; // it misbehaves without them, too
  char *pass;      // the program behaves without it; NULL if there is no such pass
  GStrv hiding;    // earlier passes without which the program also behaves
  Commands commands;
  GBytes *ir;     // of those functions; NULL from MIR
  GBytes *before; // MIR, as llc prints it; this and the next may be NULL
  GBytes *after;
  size_t checks; // how often the script was run
} Blame;

// Fails with ERROR_NOT_INTERESTING, and names the cause, if the script does not tell the builds
// apart.
Blame *blame(Runner *runner, const BlameConfig *config, GError **error);
void blame_free(Blame *blame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blame, blame_free)
