// For a program that misbehaves: which function is compiled wrongly, and by which pass. Nothing is
// reduced, so the program stays the user's own, and cannot drift into undefined behaviour.
#pragma once

#include "stages/blame/culprit.h"
#include "stages/blame/functions.h"
#include "stages/start.h"

typedef struct {
  Commands commands; // the bad one and, if there is one, the good one
  const Language *language;
  Guilty guilty;
  Culprit culprit;
  size_t checks; // how often the program was run
} Blame;

void blame_free(Blame *blame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blame, blame_free)

// Of the config, the input, the commands, the choice of llc, and --check or --run count. Fails with
// ERROR_NOT_INTERESTING, and names the cause, if no good build can be told from the bad.
Blame *blame(Runner *runner, const PipelineConfig *config, GError **error);

// The two steps of that, for a caller that has a use for the functions alone. The first gives NULL
// if the checker has an error.
Blame *blame_functions(Checker *checker, const Beginning *beginning);
void blame_pass(Checker *checker, Blame *blame);

// The pass that breaks `ir`, a whole program that is right if it prints nothing and exits with 0.
Blame *blame_small_program(Runner *runner, const Execution *execution, const Commands *commands,
                           GBytes *ir, GError **error);
