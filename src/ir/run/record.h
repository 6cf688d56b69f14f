// One call, taken out of a run: all that is needed to make it again in a program of its own.
#pragma once

#include "ir/run/run.h"

// The arrays hold phrases.
typedef struct {
  const Phrase *function;
  GPtrArray *arguments; // constants
  // The text of a variable for each object that the call used and did not make. It holds what the
  // call read of that object, and zeros. Those from the stack and the heap have new names.
  GPtrArray *globals;
  // The same for the module's own variables and constants, each cut off after the last byte that
  // the call touched.
  GPtrArray *trimmed;
  GPtrArray *loads; // the texts of instructions that read what the call wrote there
  bool frees;       // it freed one of those objects
} IrRecord;

// Of the run's `recorded_call`, after which that run ended. NULL if the call never returned, or
// used too much memory to write down.
const IrRecord *ir_run_record(const IrRun *run);
