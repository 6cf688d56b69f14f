// A pass over MIR. text/pass.h has the rules.
#pragma once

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
  // It is run once, and not once for each function.
  PASS_ON_MODULE = PASS_OWN_TRAITS,
  // The IR that it leaves unused goes in the same candidate.
  PASS_COLLECTS_IR = PASS_OWN_TRAITS << 1,
  // A read that loses its definition gets an IMPLICIT_DEF, and not undef.
  PASS_DEFINES = PASS_OWN_TRAITS << 2,
};

typedef struct {
  Pass pass;
  void (*run)(Edit *edit);
} MirPass;

// In the order of the schedule; ends with a row whose name is NULL.
extern const MirPass MIR_PASSES[];
