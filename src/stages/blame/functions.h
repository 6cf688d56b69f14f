// Finds the functions whose code is wrong, by building only some of them badly.
#pragma once

#include "oracle/behaviour.h"
#include "oracle/test.h"

#define LOOSE_MATH "it goes away without fast-math and without the fusing of multiplies and adds"

typedef struct {
  GStrv names;       // together, and no fewer, they make the program misbehave; NULL if not known
  bool is_loose;     // it behaves once those functions lose their fast-math
  bool has_others;   // it misbehaves without them, too
  GBytes *code;      // the IR of those functions, or else the whole input
  GBytes *rest;      // the good object of all else, or NULL
  bool is_only_code; // `code` has those functions and no data
} Guilty;

void guilty_clear(Guilty *guilty);

// Splits the IR in two modules, one for each command. The bug may not survive that, and then no
// names are known.
Guilty find_functions_in_ir(Checker *checker, const Commands *commands, GBytes *ir);

// Where the input cannot be split. `*before` and `*after` are a module on each side of the pass at
// `point`, and the pass's work is kept for some functions only. Both are then cut down to the
// functions named.
GStrv find_functions_in_mir(Checker *checker, const Command *command, const char *point,
                            GBytes **before, GBytes **after);
