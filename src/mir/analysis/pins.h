// Blocks that no edit may delete, because something names them that cannot be remapped.
#pragma once

#include "mir/model/module.h"

// By position, whether the block is pinned; the caller frees it.
bool *find_pinned_blocks(const Module *module, const Function *function);
// A sentence for each holder in the module; the caller frees the list.
GStrv describe_pins(const Module *module);

// "x" for the label that is spelled "%x" in IR and "%ir-block.x" in machine code.
const char *ir_block_name(const Phrase *label);
// Maps that name to the machine block, for each IR block whose address is taken.
GHashTable *find_addressable_blocks(const Function *function);
// The one of those whose address the "blockaddress" at this word of `text` takes, or NULL.
Block *addressed_block(const Function *function, GHashTable *addressable, const Phrase *text,
                       size_t word);
