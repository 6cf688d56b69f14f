// Blocks that no edit may delete, because something names them that cannot be remapped.
#pragma once

#include "mir/model/module.h"

typedef enum {
  PIN_LABEL,    // a field that the model does not understand holds the block's label
  PIN_POSITION, // such a field may hold its position, so the blocks before it must stay as well
  PIN_ADDRESS,  // a global or another function holds its address
} PinReason;

typedef struct {
  PinReason reason;
  const Phrase *holder; // the field's key, or the global
  const Phrase *label;
} Pin;

// An array of Pin, with each holder's pins together.
GArray *find_pins(const Module *module, const Function *function);
// By position, whether the block is pinned; the caller frees it.
bool *find_pinned_blocks(const Module *module, const Function *function);
// A sentence for each holder in the module; the caller frees the list.
GStrv describe_pins(const Module *module);

// The block of `function` whose address the "blockaddress" at this word of `text` takes, or NULL.
Block *addressed_block(const Function *function, const Phrase *text, size_t word);
