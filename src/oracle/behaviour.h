// Wrong code: object files are built, and the user's script says whether their program behaves.
//
// The first error is kept in `error`. From then on nothing runs, and no answer is known.
#pragma once

#include "exec/scratch.h"
#include "llc/runner.h"
#include "text/language.h"

typedef enum { BEHAVES, MISBEHAVES, CANNOT_TELL } Behaviour;

typedef struct {
  Runner *runner;
  const char *script;
  Scratch *folder;
  double expected; // the seconds that the script took on the good build
  size_t checks;
  Response *last; // the script's last run
  GError *error;
} Checker;

void checker_clear(Checker *checker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checker, checker_clear)

// NULL if llc fails. That is the checker's error only if the object is `needed`.
GBytes *checker_compile(Checker *checker, const Command *command, GBytes *text,
                        const Language *language, bool needed);

// `second` may be NULL. If `first` is, the answer is CANNOT_TELL.
Behaviour checker_check(Checker *checker, GBytes *first, GBytes *second);

// Makes sure that the script accepts the one and rejects the other, every time. `good` may be NULL.
bool checker_calibrate(Checker *checker, GBytes *good, GBytes *bad);
// Sets the error for a script that has changed its mind.
void checker_fail_flaky(Checker *checker);
