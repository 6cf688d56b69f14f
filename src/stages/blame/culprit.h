// Finds the pass that makes wrong code, and keeps track of how much has been shown about it.
#pragma once

#include "oracle/behaviour.h"
#include "stages/work.h"

#define INSTRUCTION_SELECTION "instruction selection"

typedef enum {
  EVIDENCE_NONE,
  // The program behaves without the pass. So the pass may only expose the fault of an earlier one.
  EVIDENCE_NEEDED,
  // The good command makes a right program of the code before the pass, and a wrong one after it.
  EVIDENCE_FIRST_WRONG,
  // By the interpreter, the IR is right before the pass and wrong after it.
  EVIDENCE_INTERPRETED,
} Evidence;

typedef struct {
  Evidence evidence;
  const char *name;  // interned; NULL if nothing was shown
  const char *point; // where the pass is in llc's pipeline; interned, and may be NULL
  GPtrArray *hiding; // interned names of earlier passes without which it also behaves; may be NULL
  GBytes *before;    // the code on each side of the pass, as it is printed; either may be NULL
  GBytes *after;
} Culprit;

void culprit_clear(Culprit *culprit);

// The first command compiles `sample` so that the program misbehaves, and the reference, if there
// is one, so that it behaves. `rest`, which may be NULL, is the object with all else in it.
Culprit find_culprit(Checker *checker, const Commands *commands, Sample sample, GBytes *rest);
