// What the recorder and the replay must agree on: the part in a plain form, and how its functions,
// symbols and sites are numbered.
//
// A *site* is an instruction whose result comes from outside: a call of a function that the part
// does not define, or an alloca. So the stack is memory like any other.
#pragma once

#include "ir/model/function.h"

typedef struct {
  IrModule *module;     // without lifetime markers and exceptions
  GPtrArray *functions; // the names of those that it defines
  GPtrArray *symbols;   // the names of the other globals that these use as values
  GHashTable *numbers;  // of both, by name: 1 + the index
  IrFunction *function; // during excerpt_rewrite(): the one that is open,
  GPtrArray *emitted;   // the new instructions of its block,
  unsigned temporaries; // and how many names have been made up
} Excerpt;

// NULL if the text cannot be parsed.
Excerpt *excerpt_read(GBytes *text, bool keeps_debug_info);
void excerpt_free(Excerpt *excerpt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Excerpt, excerpt_free)

bool excerpt_is_site(const Excerpt *excerpt, const IrInstruction *instruction);
// The type of a pointer to `type`, and that of a symbol.
const char *excerpt_pointer(const Excerpt *excerpt, const char *type);
const char *excerpt_symbol_type(const Excerpt *excerpt, const Phrase *symbol);
// What a call must repeat of the words before a function's type, such as "fastcc zeroext".
const char *excerpt_convention(Arena *arena, const IrSignature *signature);

// Replaces each instruction by those that `rewriter` emits for it. At the start of each function,
// `rewriter` gets NULL.
void excerpt_rewrite(Excerpt *excerpt, void (*rewriter)(Excerpt *, const IrInstruction *, void *),
                     void *data);
void excerpt_keep(Excerpt *excerpt, const IrInstruction *instruction);
// `name` is NULL for an instruction without a result.
void excerpt_emit(Excerpt *excerpt, const Phrase *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
const Phrase *excerpt_temporary(Excerpt *excerpt);

// The module's text, and then `more`.
GBytes *excerpt_print(const Excerpt *excerpt, const char *more);
