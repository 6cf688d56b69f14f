// All that is known or guessed about the target. The model has no target descriptions, so there are
// two sources: what the input shows (target/facts.c) and, failing that, the names of opcodes and
// registers (target/opcodes.c, target/registers.c). A wrong guess costs a candidate and no more,
// since llc's verifier has the last word.
#pragma once

#include "mir/model/function.h"

// What the input shows.

// Learns from the functions of one file, an array of Function that the parser has just made.
Target *target_learn(const GPtrArray *functions);
// What `target` knows, and the jump and the return of `other` where it has none.
Target *target_merge(const Target *target, const Target *other);
const Target *target_ref(const Target *target);
void target_unref(const Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_unref)

// Gives a function its target, and corrects the guesses that the parser made without it.
void function_set_target(Function *function, const Target *target);

// These make an instruction for `function`, after a model in the input; NULL if it had none.
Instruction *jump_new(const Function *function, const Phrase *label);
// A return that reads no result.
Instruction *return_new(const Function *function);

// Whether generic instructions belong in it. A register's type does not tell: SelectionDAG leaves
// some too.
bool function_is_generic(const Function *function);

// Whether the register needs no definition: $rsp, $exec. False if that is not known.
bool register_is_reserved(const Function *function, const Phrase *name);

// What an instruction does to the flow of control.

// An unconditional branch to its one block operand.
bool instruction_is_jump(const Instruction *instruction);
// Control never reaches the next instruction: a jump, return, tail call, throw or indirect branch.
bool instruction_is_barrier(const Instruction *instruction);
// A barrier, a barrier with a predicate, or a move that must stay among the branches.
bool instruction_is_terminator(const Instruction *instruction);
bool instruction_is_call(const Instruction *instruction);
// A return to the caller that is no tail call.
bool instruction_is_return(const Instruction *instruction);
bool instruction_leaves_funclet(const Instruction *instruction);
bool instruction_is_trap(const Instruction *instruction);
// A branch with a block operand for each case, and the default last.
bool instruction_is_branch_table(const Instruction *instruction);
// It names a block, but not to go there: a rethrow's pad, or the start of a hardware loop.
bool instruction_only_names_block(const Instruction *instruction);

// What else it does.

bool instruction_is_nop(const Instruction *instruction);
// It receives an argument or an exception, and so must stay at the start of its block.
bool instruction_receives_value(const Instruction *instruction);
// A generic instruction of GlobalISel.
bool instruction_is_generic(const Instruction *instruction);

// Its operands.

// The explicit operands from this index on may go, because the opcode takes any number of them.
size_t first_variadic_operand(const Instruction *instruction);
bool takes_any_number_of_results(const Instruction *instruction);
// The implicit operands before this index are declared with the opcode, so llc insists on them.
size_t end_of_declared_operands(const Instruction *instruction);
// Whether llc ties the operands itself, where the text does not.
bool ties_are_declared(const Instruction *instruction);
// Whether this immediate is a code and no quantity. The verifier would not notice a wrong one.
bool operand_is_encoding(const Instruction *instruction, size_t index);
// Whether two classes of virtual registers may overlap, as gr64_nosp and gr64 do.
bool classes_may_overlap(const Phrase *first, const Phrase *second);

// Physical registers.

// Whether the names say that they overlap: $w0 and $x0, $al and $rax, $vgpr1 and $vgpr0_vgpr1.
bool registers_may_alias(const Phrase *first, const Phrase *second);
static inline bool operand_may_alias(const Operand *operand, const Phrase *physical) {
  return operand_is_physical(operand) && registers_may_alias(operand->value, physical);
}
// Whether the names leave it open: they are numbered registers of different kinds, such as
// SystemZ's $r0q and $r1d.
bool registers_may_alias_unseen(const Phrase *first, const Phrase *second);
// A status or control register, or the stack pointer: these mostly have no number.
bool register_is_special(const Phrase *name);
