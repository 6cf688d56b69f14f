// Cutting the references from a machine function into the IR module.
#pragma once

#include "mir/model/function.h"

// What names a part of an IR function's body.
#define IR_BODY_KINDS (KIND(TOKEN_IR_VALUE) | KIND(TOKEN_IR_BLOCK))

bool block_is_linked(const Block *block);
void unlink_block(Arena *arena, Block *block);

// The words of a memory operand that say where it points: "from %ir.p + 4". Empty if none.
Span memory_operand_pointer(const Phrase *operand);

// Cuts every reference into the function's IR body. An instruction with a blockaddress goes.
void unlink_ir_body(Function *function);

void strip_debug_info(Function *function);

// Cuts every reference into the module. A global becomes the external symbol of its name or, with
// `to_self`, the function itself: without an IR module llc still knows that one.
void unlink_ir_module(Function *function, bool to_self);
