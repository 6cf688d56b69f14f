// What a reduction pass is, in either language.
//
// A pass walks a clone and calls choose() once for each thing that it could remove: its *items*.
// Where the answer is yes, it removes that thing. The driver runs it first with nothing chosen, to
// count the items, and then once for each group of them that is to go. So a pass must meet the same
// items in the same order whatever is chosen. It repairs nothing: the driver does.
#pragma once

#include "text/phrase.h"

// The bits from PASS_OWN_TRAITS on are each language's own.
enum {
  PASS_RENAMES = 1 << 0, // changes only names and numbers, and is accepted at any weight
  PASS_LIKELY = 1 << 1,  // its first candidate is usually accepted
  // An item can go in several ways, its *alternatives*, numbered from 0. The pass gets one sweep
  // for each number, over the items that have so many, until a number after 0 has none.
  PASS_ALTERNATIVES = 1 << 2,
  PASS_SINGLE_ITEMS = 1 << 3, // its items exclude one another, so they are tried one at a time
  // All its items nearly always go, in its alternative 0. Such passes that stand in a row are first
  // tried together, in one candidate.
  PASS_SURE = 1 << 4,
  PASS_OWN_TRAITS = 1 << 8,
};

// The start of a row in a language's table of passes.
typedef struct {
  const char *name;
  unsigned traits;
  const char *summary;
  const char *aliases; // other names that select it, such as llvm-reduce's; separated by spaces
} Pass;

// Which items one run of a pass is to remove.
typedef struct {
  size_t alternative; // see PASS_ALTERNATIVES
  Span chosen;
  size_t met;   // how many items there have been
  bool changed; // one was chosen. Until then, a pass can skip costly work.
  bool refused; // the edit cannot be made, so there is no candidate
} Choice;

static inline bool choice_takes_next(Choice *choice) {
  size_t item = choice->met++;
  bool chosen = item >= choice->chosen.start && item < choice->chosen.end;
  choice->changed |= chosen;
  return chosen;
}

// `edit` is an Edit or an IrEdit.
#define choose(edit) choice_takes_next((edit)->choice)
