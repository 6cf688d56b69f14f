// Writing new IR: instructions, constants and whole functions.
//
// New code is always given with typed pointers, as in "load i32, i32* %p" or "%s* %s". For a module
// with opaque pointers, each such type then becomes "ptr". So one text serves every release.
#pragma once

#include "ir/model/function.h"

// Makes new pointers typed if the module has no pointer at all, since every release reads those.
void ir_prefer_typed_pointers(IrModule *module);

// The text, with its pointer types as the module writes them.
const Phrase *ir_code(const IrModule *module, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Inserts the functions, variables and types in `code` before the entity at `index`.
void ir_insert_code(IrModule *module, size_t index, const char *code);

static inline void ir_add_code(IrModule *module, const char *code) {
  ir_insert_code(module, ir_length(module), code);
}

// A global, and the type of what it points to.
typedef struct {
  const Phrase *name;
  const Phrase *type;
} IrSymbol;

IrSymbol ir_symbol_of(Arena *arena, const Entity *global);
// The constant, of the pointer type `type`, that points so many bytes into the global.
const Phrase *ir_address(const IrModule *module, IrSymbol global, uint64_t offset,
                         const Phrase *type);

// "call i32 @f(i8 signext 1)", with the callee's convention and those of its attributes that say
// how a value is passed. `arguments` holds a phrase for each parameter.
const Phrase *ir_call_text(Arena *arena, const IrSignature *callee, const GPtrArray *arguments);

// Appends instructions to a block.
typedef struct {
  IrFunction *function;
  IrBlock *block;
} IrWriter;

// `name` is NULL for an instruction without a result. Gives `name`.
const Phrase *ir_write(const IrWriter *writer, const Phrase *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void ir_keep(const IrWriter *writer, const IrInstruction *line);

typedef void IrExpander(const IrWriter *writer, const IrInstruction *line, void *data);
// Replaces each instruction of the module by those that `expander` writes or keeps for it. If that
// is a terminator, the rest of its block goes.
void ir_expand(IrModule *module, IrExpander *expander, void *data);
