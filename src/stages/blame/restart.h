// The experiments by which a pass is found. All stop llc at one point of its pipeline and start an
// llc at another, or have llc skip passes.
#pragma once

#include "llc/passes.h"
#include "stages/bisect.h"
#include "stages/blame/culprit.h"
#include "stages/printed_mir.h"

// The arguments of find_culprit(), and the bad command's pipeline.
typedef struct {
  Checker *checker;
  const Commands *commands;
  Sample sample;
  GBytes *rest;
  const LlcPasses *passes;
  size_t first; // the index of the first pass that runs on the sample
} Subject;

// What `command` has made of the sample at that place; NULL if it prints nothing.
GBytes *code_at(const Subject *subject, const Command *command, Place place);
// Whether the bad command's pass of that index changes the code.
bool changes_code(const Subject *subject, size_t index);

// The object that `command` makes of `code`, starting at `place`; NULL if it fails or `code` is
// NULL. `code` is from code_at(), and `is_ir` says that no instruction has been selected yet.
GBytes *restart(const Subject *subject, const Command *command, Place place, GBytes *code,
                bool is_ir);

// What the program does with that object in the sample's place. Takes over `object`.
Behaviour behaviour_with(const Subject *subject, GBytes *object);

// Has the reference finish what the bad command has begun. The code is right before the pass at
// `good`, and wrong before that at `bad`.
Bounds find_first_wrong_code(const Subject *subject, const LlcPasses *reference_passes);

// Leaves out each pass between the bounds in turn. Appends to `needed`, from the last to the first,
// the index of each without which the program behaves.
void find_needed_passes(const Subject *subject, Bounds bounds, GArray *needed);
