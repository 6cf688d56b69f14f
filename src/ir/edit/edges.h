// Cutting and moving the edges of a function. The commit then mends the PHIs, and removes the
// blocks that were cut off. No edit here can make a definition cease to dominate its uses.
#pragma once

#include "ir/model/function.h"

// `targets` has an entry for each operand of the block's terminator. That of a successor is the
// block that the edge is to lead to, or NULL to cut it. The terminator takes the simplest form that
// fits: a switch or an invoke may become a branch, and one with no edge left becomes an exit.
void ir_retarget(IrFunction *function, IrBlock *block, IrBlock *const *targets);

// Says that the new edge from `block` to `successor` stands for the one from `former`, so that the
// PHIs there take the same values.
void ir_take_over_edge(IrFunction *function, const IrBlock *block, const IrBlock *successor,
                       const IrBlock *former);
// The label of that `former`, or NULL.
const Phrase *ir_former_predecessor(const IrFunction *function, const Phrase *block,
                                    const Phrase *successor);

// A `ret`, where the function allows one anywhere; else `unreachable`.
const IrInstruction *ir_exit(IrFunction *function);
// Replaces the block's terminator. An invoke leaves its call behind.
void ir_set_terminator(IrFunction *function, IrBlock *block, const IrInstruction *terminator);

// Moves the instructions of `block` to the end of `predecessor`, whose terminator goes. The PHIs go
// too. If `block` has other predecessors than that, their values are lost.
void ir_absorb(IrFunction *function, IrBlock *predecessor, IrBlock *block);
