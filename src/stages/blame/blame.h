// For a program that misbehaves: which function is compiled wrongly, and by which pass. Nothing is
// reduced, so the program stays the user's own, and cannot drift into undefined behaviour.
#pragma once

#include "stages/blame/culprit.h"
#include "stages/blame/functions.h"
#include "stages/front/front.h"

typedef struct Blame {
  Commands commands; // the bad one and, if there is one, the good one
  const Language *language;
  Guilty guilty;
  Culprit culprit;
  char *symptom;          // from describe_symptom(); NULL unless the program is one call
  bool is_only_undefined; // an opt makes the call undefined, which a native run need not show
  size_t checks;          // how often the program was run
} Blame;

void blame_free(Blame *blame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blame, blame_free)

// The first step. The commands are of llc or of opt. `translation` may be NULL. Gives NULL if the
// checker has an error: that is ERROR_NOT_INTERESTING, with the cause, if no good build can be told
// from the bad.
Blame *blame_functions(Checker *checker, const Commands *commands, Sample sample,
                       const Translation *translation);
// The second step.
void blame_pass(Checker *checker, Blame *blame);

// Both steps for a program that is one call and checks itself, as ir/call/call.h has it. This needs
// no good command. It names no function, but `guilty.code` lacks `main` if that is innocent.
Blame *blame_call(Checker *checker, const Commands *commands, GBytes *ir);
