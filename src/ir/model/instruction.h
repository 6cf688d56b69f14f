// One line of an IR function's body: an instruction, a debug record or a label.
//
// Its text is the truth, and is what gets printed. The rest is an index into that text, so syntax
// that is not understood passes through. An instruction is immutable: an edit makes a new text, and
// that is read again.
#pragma once

#include "base/slab.h"
#include "text/phrase.h"

// Opcodes that no edit tells apart share a member.
typedef enum {
  IR_LABEL,
  IR_DEBUG_RECORD, // or a call of llvm.dbg.*, which is its older form
  IR_USE_LIST_ORDER,
  IR_UNKNOWN,
  IR_UNARY,
  IR_BINARY,
  IR_DIVISION,
  IR_COMPARE,
  IR_CAST,
  IR_SELECT,
  IR_PHI,
  IR_ALLOCA,
  IR_LOAD,
  IR_STORE,
  IR_FENCE,
  IR_CMPXCHG,
  IR_ATOMICRMW,
  IR_GETELEMENTPTR,
  IR_EXTRACTELEMENT,
  IR_INSERTELEMENT,
  IR_SHUFFLEVECTOR,
  IR_EXTRACTVALUE,
  IR_INSERTVALUE,
  IR_VA_ARG,
  IR_CALL,
  IR_LANDINGPAD,
  IR_FUNCLET_PAD,
  IR_RET, // terminators from here on
  IR_BR,
  IR_SWITCH,
  IR_INDIRECTBR,
  IR_INVOKE,
  IR_CALLBR,
  IR_RESUME,
  IR_CATCHSWITCH,
  IR_CATCHRET,
  IR_CLEANUPRET,
  IR_UNREACHABLE,
} IrOpcode;

typedef enum {
  IR_ROLE_VALUE,
  IR_ROLE_ARGUMENT, // of a call
  IR_ROLE_ADDRESS,  // which is read, written or jumped to, and so should not be null
  IR_ROLE_DIVISOR,
  IR_ROLE_CALLEE,
  IR_ROLE_FIXED,    // a case, a shuffle mask, a clause or a pad's operand
  IR_ROLE_METADATA, // a value wrapped in metadata, which is no real use
  IR_ROLE_SUCCESSOR,
  IR_ROLE_PREDECESSOR, // in a PHI, after the value that comes from there
} IrRole;

typedef struct {
  IrRole role;
  const Phrase *type; // NULL for a callee, whose type is not written
  const Phrase *value;
  Span span;    // of the value
  size_t start; // of its type and attributes, if they stand before it; else of the value
} IrOperand;

typedef struct {
  IrOpcode opcode;
  const Phrase *name; // "%x" of its result or label; NULL if none is written
  const Phrase *text; // after the "="
  // The type that stands alone: that of a call, load, alloca or PHI, a getelementptr's source
  // element, or a cast's result. Empty if there is none.
  Span type;
  Span arguments; // of a call, without the brackets
  size_t count;
  IrOperand operands[]; // in the order of the text
} IrInstruction;

// A name with an empty text makes a label.
const IrInstruction *ir_instruction_read(Arena *arena, Slab *memory, const Phrase *name,
                                         const Phrase *text);
// IR_UNKNOWN if the word is no opcode.
IrOpcode ir_opcode_named(Text word);

static inline bool ir_is_terminator(const IrInstruction *instruction) {
  return instruction->opcode >= IR_RET;
}

// A real instruction, as opposed to a label, a debug record or a directive.
static inline bool ir_is_code(const IrInstruction *instruction) {
  return instruction->opcode >= IR_UNKNOWN;
}

bool ir_is_pad(const IrInstruction *instruction);
// What a call, invoke or callbr calls; NULL for any other instruction.
const Phrase *ir_callee(const IrInstruction *instruction);
bool ir_calls_inline_assembly(const IrInstruction *instruction);
// The operand whose value holds the word at `index`, or NULL.
const IrOperand *ir_operand_at(const IrInstruction *instruction, size_t index);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare
#define FOR_EACH_OPERAND(instruction, operand)                                                     \
  for (const IrOperand *operand = (instruction)->operands;                                         \
       (operand) < (instruction)->operands + (instruction)->count; (operand)++)
// NOLINTEND(bugprone-macro-parentheses)
