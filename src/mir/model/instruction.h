// Machine instructions. A function and its clones share an instruction until one of them changes
// it, so a pointer to one is const unless it came from instruction_new() or block_edit().
#pragma once

#include "text/phrase.h"

typedef enum {
  OPERAND_REGISTER,
  OPERAND_BLOCK,
  OPERAND_IMMEDIATE,
  OPERAND_REGISTER_MASK,
  OPERAND_OTHER,
  // The rest are written like operands, after them, but take no operand number.
  OPERAND_ATTRIBUTE, // such as pre-instr-symbol
  OPERAND_INSTRUCTION_NUMBER,
  OPERAND_DEBUG_LOCATION,
  OPERAND_MEMORY,
} OperandKind;

// In the order in which llc prints them.
typedef enum {
  REGISTER_IMPLICIT = 1 << 0,
  REGISTER_DEF = 1 << 1,
  REGISTER_INTERNAL = 1 << 2,
  REGISTER_DEAD = 1 << 3,
  REGISTER_KILLED = 1 << 4,
  REGISTER_UNDEF = 1 << 5,
  REGISTER_EARLY_CLOBBER = 1 << 6,
  REGISTER_RENAMABLE = 1 << 7,
  REGISTER_DEBUG_USE = 1 << 8,
} RegisterFlag;

enum { REGISTER_FLAG_COUNT = 9 };
// The keyword of the flag 1 << i. The first two together are written "implicit-def".
extern const char *const REGISTER_FLAG_NAMES[REGISTER_FLAG_COUNT];

typedef struct {
  OperandKind kind;
  uint16_t flags;      // of RegisterFlag
  uint16_t tied;       // 1 + the index of the definition that it is tied to, or 0
  const Phrase *value; // a register's name; any other operand's whole text
  // What is written at this mention of a register, or NULL.
  const Phrase *subregister;
  const Phrase *register_class;
  const Phrase *type;
} Operand;

// What the opcode is, where that is the same on every target.
typedef enum {
  INSTRUCTION_OTHER,
  INSTRUCTION_PHI,
  INSTRUCTION_COPY,
  INSTRUCTION_IMPLICIT_DEF,
  INSTRUCTION_BUNDLE,
  INSTRUCTION_INLINE_ASM,
  INSTRUCTION_EH_LABEL,
  INSTRUCTION_CALL_FRAME, // either end of a call sequence
  INSTRUCTION_DEBUG,
} InstructionKind;

// What the input has shown of an opcode, where that differs from the guess by its name.
typedef enum { SHOWN_NOTHING, SHOWN_TO_LEAVE, SHOWN_TO_GO_ON } Shown;

typedef struct {
  grefcount references;
  InstructionKind kind;
  uint32_t line;
  uint32_t anchor;    // see Node
  uint32_t def_count; // the operands written before "="
  uint32_t count;
  Shown shown : 8;
  bool bundled; // with the instruction before it
  const Phrase *opcode;
  const Phrase *flags; // such as "frame-setup nsw", or NULL
  Operand operands[];
} Instruction;

Instruction *instruction_new(const Phrase *opcode, const Operand *operands, size_t count,
                             size_t def_count);
Instruction *instruction_copy(const Instruction *instruction);
// Exchanges the caller's reference for one to a copy in the arena, which is never changed or freed.
const Instruction *instruction_move_to_arena(Arena *arena, const Instruction *instruction);
// A copy with other operands: an array of Operand.
Instruction *instruction_with_operands(const Instruction *instruction, const GArray *operands);
// A copy of the opcode and operands, in the phrases of `arena`, which may be another than its own.
Instruction *instruction_import(Arena *arena, const Instruction *instruction);
// A copy with more operands, an array of Operand, after its own and before any attributes.
Instruction *instruction_with_more_operands(const Instruction *instruction, const GArray *more);
Instruction *instruction_with_one_more(const Instruction *instruction, Operand more);
const Instruction *instruction_ref(const Instruction *instruction);
void instruction_unref(const Instruction *instruction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Instruction, instruction_unref)

// Removes the operands whose flag is set, and renumbers or undoes ties.
void instruction_remove_operands(Instruction *instruction, const bool *removed);
void instruction_remove_operand(Instruction *instruction, size_t index);

// How many operands stand before the attributes, the debug location and the memory operands.
size_t instruction_end_of_operands(const Instruction *instruction);
// NULL if it has none.
const Operand *instruction_find(const Instruction *instruction, OperandKind kind);
// Whether any operand has a word of one of these kinds.
bool instruction_mentions(const Instruction *instruction, TokenKinds kinds);

// The label in an OPERAND_BLOCK; NULL for any other operand.
const Phrase *operand_block(const Operand *operand);

static inline bool operand_is_virtual(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && operand->value->kind == TOKEN_LOCAL;
}

static inline bool operand_is_physical(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && operand->value->kind == TOKEN_DOLLAR &&
         !phrase_is(operand->value, "$noreg");
}

static inline bool operand_is_def(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && (operand->flags & REGISTER_DEF);
}

static inline bool operand_is_use(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && !(operand->flags & REGISTER_DEF);
}

// Whether it needs the register's value. Defining a part of a register reads the other parts.
static inline bool operand_reads(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && !(operand->flags & REGISTER_UNDEF) &&
         (!(operand->flags & REGISTER_DEF) || operand->subregister);
}

static inline void operand_clear_flags(Operand *operand, unsigned flags) {
  operand->flags &= (uint16_t)~flags;
}

static inline void make_undef(Operand *operand) {
  operand->flags |= REGISTER_UNDEF;
  operand_clear_flags(operand, REGISTER_KILLED | REGISTER_INTERNAL);
}
