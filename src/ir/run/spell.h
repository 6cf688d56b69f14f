// From a value to the text of a constant.
#pragma once

#include "ir/run/memory.h"

// A global that stands for an object.
typedef struct {
  const Phrase *name; // NULL if there is none
  const Phrase *type;
} Symbol;

typedef struct {
  Vm *vm;
  // Gives a symbol for an object on the stack or the heap. If this is set, what has no constant is
  // spelled as zero.
  Symbol (*declare)(const Object *object, void *data);
  void *data;
} Speller;

// NULL if there is no such constant: for poison, unknown bits, and addresses without a symbol.
const Phrase *spell_value(const Speller *speller, const Type *type, const Cell *cells);
