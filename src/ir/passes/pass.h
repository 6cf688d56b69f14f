// A pass over IR walks a clone and calls ir_choose() once for each thing that it could remove: its
// items. Where the answer is yes, it removes that thing. It must meet the same items in the same
// order whatever is chosen. It repairs nothing, and leaves its garbage to the driver.
#pragma once

#include "ir/edit/commit.h"
#include "text/language.h"

typedef struct {
  IrModule *module;
  const IrIndex *index;
  size_t alternative; // see PASS_ALTERNATIVES
  Span chosen;
  size_t met;   // how many items there have been
  bool changed; // an item has been chosen; see also ir_edit_functions()
  bool refused; // the edit cannot be made
} IrEdit;

static inline bool ir_choose(IrEdit *edit) {
  size_t item = edit->met++;
  bool chosen = item >= edit->chosen.start && item < edit->chosen.end;
  edit->changed |= chosen;
  return chosen;
}

enum { MOST_OPTIONS = 4 };

// What an item could become, the best first. Starts as {0}.
typedef struct {
  const Phrase *phrases[MOST_OPTIONS];
  size_t count;
} Options;

// Passes over NULL, repeats, and what there is no room for.
void options_add(Options *options, const Phrase *option);
// An item with one alternative for each option. Gives that which is chosen, or NULL.
const Phrase *ir_choose_option(IrEdit *edit, const Options *options);

typedef void IrFunctionEdit(IrEdit *edit, IrFunction *function, void *data);

// Opens each definition in turn, and commits those for which `run` chooses an item or sets
// `changed`.
void ir_edit_functions(IrEdit *edit, IrFunctionEdit *run, void *data, IrRepair repair);
// Puts every entity through `rewriter`, whose data is `edit`.
void ir_edit_texts(IrEdit *edit, IrRewriter *rewriter);

typedef struct {
  Pass pass;
  void (*run)(IrEdit *edit);
  const char *aliases; // the passes of llvm-reduce that it stands for, separated by spaces
} IrPass;

// In the order of the schedule; ends with a row whose name is NULL.
extern const IrPass IR_PASSES[];
