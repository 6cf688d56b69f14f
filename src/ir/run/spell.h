// From a value to the text of a constant.
#pragma once

#include "ir/edit/compose.h"
#include "ir/run/memory.h"

typedef struct {
  Vm *vm;
  // Gives a symbol for an object on the stack or the heap, or one without a name. If this is set,
  // what has no constant is spelled as zero.
  IrSymbol (*declare)(const Object *object, void *data);
  void *data;
} Speller;

// NULL if there is no such constant: for poison, unknown bits, and addresses without a symbol.
const Phrase *spell_value(const Speller *speller, const Type *type, const Cell *cells);
