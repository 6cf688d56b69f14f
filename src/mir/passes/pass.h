// A pass over MIR. text/pass.h has the rules.
#pragma once

#include "mir/analysis/properties.h"
#include "mir/model/module.h"
#include "text/language.h"

typedef struct {
  Module *module;
  Function *function; // one of the module's; NULL in a pass over the module
  Choice *choice;
} Edit;

// A pass may use its alternatives to sort its items. Those that often must stay get a sweep of
// their own, so that they do not hold up the rest.
typedef enum { ITEM_SPARE, ITEM_DOUBTFUL } Prospect;

static inline bool choose_as(Edit *edit, Prospect prospect) {
  return edit->choice->alternative == prospect && choose(edit);
}

enum {
  PASS_ON_MODULE = PASS_OWN_TRAITS, // run once, not once for each function
  PASS_COLLECTS_IR = PASS_OWN_TRAITS
                     << 1, // the IR that it leaves unused goes in the same candidate
  // A read that loses its definition gets an IMPLICIT_DEF, and not undef.
  PASS_DEFINES = PASS_OWN_TRAITS << 2,
};

typedef struct {
  Pass pass;
  void (*run)(Edit *edit);
  Properties requires; // it is not run on a function whose body lacks one of these
  // Those that the pass cannot break. The driver checks the rest, and drops a candidate that would
  // make a true property false.
  Properties keeps;
} MirPass;

// In the order of the schedule; ends with a row whose name is NULL.
extern const MirPass MIR_PASSES[];
