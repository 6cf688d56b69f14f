// A reduction pass walks a clone and calls choose() once for each thing that it could remove: its
// targets. Where the answer is yes, it removes that thing. The driver runs it first with nothing
// chosen, to count the targets, and then with one run of them after another. So a pass must meet
// the same targets in the same order whatever is chosen. It repairs nothing: the driver does.
#pragma once

#include "analysis/properties.h"
#include "mir/module.h"

typedef struct {
  Module *module;
  Function *function; // one of the module's; NULL in a pass over the module
  Span chosen;
  size_t met; // how many targets there have been
} Edit;

static inline bool choose(Edit *edit) {
  size_t target = edit->met++;
  return target >= edit->chosen.start && target < edit->chosen.end;
}

// False in the run that only counts, in which a pass can skip costly work.
static inline bool chose_any(const Edit *edit) {
  return edit->chosen.start < MIN(edit->chosen.end, edit->met);
}

typedef enum {
  PASS_ON_MODULE = 1 << 0,   // run once, not once for each function
  PASS_COLLECTS_IR = 1 << 1, // the IR that it leaves unused is removed in the same candidate
  PASS_RENAMES = 1 << 2,     // needs no repair, and is accepted at an equal size
  PASS_HOPEFUL = 1 << 3,     // its first candidate is usually accepted
  PASS_DEFINES = 1 << 4,     // a read that loses its definition gets an IMPLICIT_DEF, and not undef
} PassTrait;

typedef struct {
  const char *name;
  void (*run)(Edit *edit);
  unsigned traits;
  Properties requires; // it is not run on a function whose body lacks one of these
  // Of those that a function states, the ones that the pass cannot break. The driver checks the
  // rest, and drops a candidate that would make a stated property false.
  Properties keeps;
  const char *summary;
} Pass;

// In the order of the schedule; ends with a row whose name is NULL.
extern const Pass PASSES[];

// The passes that `name` selects: itself, or our equivalents of a pass of llvm-reduce.
bool pass_answers_to(const Pass *pass, const char *name);
