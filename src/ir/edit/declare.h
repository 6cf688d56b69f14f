// Turning definitions into declarations.
#pragma once

#include "ir/model/module.h"

// The linkages that only a definition can have.
#define IR_DEFINITION_LINKAGES                                                                     \
  "private internal available_externally linkonce weak linkonce_odr weak_odr common appending"

// The text that declares this function, variable, alias or ifunc. That of a declaration is its own.
const Phrase *ir_declaration_of(Arena *arena, const Entity *entity);
// Adds to the set `names` each alias or ifunc that leads to one of them, also through other
// aliases.
void ir_add_aliases(const IrModule *module, GHashTable *names);

// Makes a declaration of each global in the set `names`, and of its aliases, which join the set.
// The addresses of the blocks that go become null.
void ir_declare(IrModule *module, GHashTable *names);

// Removes the directives that any edit would make false: use-list orders and the ThinLTO summary.
void ir_remove_directives(IrModule *module);
