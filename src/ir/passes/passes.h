// The entry points of the passes over IR, by file. table.c says what each does. Several also run on
// the module of a .mir file, and know that by its `links`.
#pragma once

#include "ir/passes/pass.h"

// entities.c
void ir_reduce_functions(IrEdit *edit);
void ir_reduce_debug_info(IrEdit *edit);
void ir_reduce_unused(IrEdit *edit);
// blocks.c
void ir_reduce_by_flattening(IrEdit *edit);
void ir_reduce_blocks(IrEdit *edit);
void ir_reduce_by_merging(IrEdit *edit);
// edges.c
void ir_reduce_edges(IrEdit *edit);
// instructions.c
void ir_reduce_chunks(IrEdit *edit);
void ir_reduce_by_slicing(IrEdit *edit);
void ir_reduce_by_returning(IrEdit *edit);
void ir_reduce_instructions(IrEdit *edit);
// forward.c
void ir_reduce_by_forwarding(IrEdit *edit);
void ir_reduce_by_reuse(IrEdit *edit);
// operands.c
void ir_reduce_operands(IrEdit *edit);
// arguments.c
void ir_reduce_arguments(IrEdit *edit);
// flags.c
void ir_reduce_flags(IrEdit *edit);
// attributes.c
void ir_reduce_attributes(IrEdit *edit);
void ir_reduce_attribute_groups(IrEdit *edit);
// features.c
void ir_reduce_disabled_features(IrEdit *edit);
void ir_reduce_target_features(IrEdit *edit);
// globals.c
void ir_reduce_globals(IrEdit *edit);
void ir_reduce_large_constants(IrEdit *edit);
void ir_reduce_initializers(IrEdit *edit);
// inline_asm.c
void ir_reduce_inline_asm(IrEdit *edit);
// Each statement of `assembly`, a string of IR or a symbol of MIR, is an item. Gives the plain text
// of those that stay, which the caller frees; NULL if all stay.
char *ir_choose_statements(Choice *choice, const Phrase *assembly);
// vectors.c
void ir_reduce_vectors(IrEdit *edit);
// aggregates.c
void ir_reduce_fields(IrEdit *edit);
void ir_reduce_addresses(IrEdit *edit);
void ir_reduce_named_types(IrEdit *edit);
// metadata.c
void ir_reduce_metadata(IrEdit *edit);
// names.c
void ir_reduce_numbers(IrEdit *edit);
void ir_reduce_names(IrEdit *edit);
// The two halves of that pass. `names` lists the defined functions, `functions` of them, then
// globals, types and what only machine code names. The second half adds the module's other names,
// and renames those in its strings. For the rest it returns a renaming. The module may be NULL.
void ir_reduce_local_names(IrEdit *edit);
GHashTable *ir_choose_global_names(IrEdit *edit, Arena *arena, GPtrArray *names, size_t functions);
