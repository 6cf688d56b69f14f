// A pass over IR. text/pass.h has the rules.
#pragma once

#include "ir/edit/commit.h"
#include "text/language.h"

typedef struct {
  IrModule *module;
  const IrIndex *index;
  Choice *choice;
} IrEdit;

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

// Opens each definition in turn, and commits those for which `run` chooses an item or sets the
// choice's `changed`.
void ir_edit_functions(IrEdit *edit, IrFunctionEdit *run, void *data, IrRepair repair);
// Puts every entity through `rewriter`, whose data is `edit`.
void ir_edit_texts(IrEdit *edit, IrRewriter *rewriter);

typedef struct {
  Pass pass;
  void (*run)(IrEdit *edit);
} IrPass;

// In the order of the schedule; ends with a row whose name is NULL.
extern const IrPass IR_PASSES[];
