// A reduction pass walks a clone and calls choose() once for each thing that it could remove: its
// items. Where the answer is yes, it removes that thing. The driver runs it first with nothing
// chosen, to count the items, and then once for each group of them that is to go. So a pass must
// meet the same items in the same order whatever is chosen. It repairs nothing: the driver does.
#pragma once

#include "mir/analysis/properties.h"
#include "mir/model/module.h"
#include "text/language.h"

typedef struct {
  Module *module;
  Function *function; // one of the module's; NULL in a pass over the module
  size_t alternative; // see PASS_ALTERNATIVES
  Span chosen;
  size_t met; // how many items there have been
} Edit;

static inline bool choose(Edit *edit) {
  size_t item = edit->met++;
  return item >= edit->chosen.start && item < edit->chosen.end;
}

// A pass may use its alternatives to sort its items. Those that often must stay get a sweep of
// their own, so that they do not hold up the rest.
typedef enum { ITEM_SPARE, ITEM_DOUBTFUL } Prospect;

static inline bool choose_as(Edit *edit, Prospect prospect) {
  return edit->alternative == prospect && choose(edit);
}

// False in the run that only counts, in which a pass can skip costly work.
static inline bool chose_any(const Edit *edit) {
  return edit->chosen.start < MIN(edit->chosen.end, edit->met);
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

// The passes that `name` selects: itself, or our equivalents of a pass of llvm-reduce.
bool pass_answers_to(const Pass *pass, const char *name);
