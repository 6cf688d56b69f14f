// What the recorder and the replay must agree on: the part in a plain form, and how its functions,
// symbols and sites are numbered.
//
// A *site* is an instruction whose result comes from outside: a call of a function that the part
// does not define, or an alloca. So the stack is memory like any other.
#pragma once

#include "ir/edit/compose.h"

typedef struct {
  IrModule *module;     // without lifetime markers and exceptions
  GPtrArray *functions; // the names of those that it defines
  GArray *symbols;      // of IrSymbol: the other globals that these use as values
} Excerpt;

// NULL if the text cannot be parsed.
Excerpt *excerpt_read(GBytes *text, bool keeps_debug_info);
void excerpt_free(Excerpt *excerpt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Excerpt, excerpt_free)

bool excerpt_is_site(const Excerpt *excerpt, const IrInstruction *instruction);
