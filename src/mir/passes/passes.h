// The entry points of the passes, by file. table.c says what each does.
#pragma once

#include "mir/passes/pass.h"

// functions.c
void reduce_functions(Edit *edit);
// `deleted` is a set of function_global().
void delete_functions(Module *module, GHashTable *deleted);
// regions.c
void reduce_regions(Edit *edit);
void reduce_handlers(Edit *edit);
void reduce_by_unwrapping(Edit *edit);
// blocks.c
void reduce_by_bypass(Edit *edit);
void reduce_by_merging(Edit *edit);
void reduce_by_joining(Edit *edit);
void reduce_entry(Edit *edit);
// edges.c
void reduce_edges(Edit *edit);
void reduce_by_redirection(Edit *edit);
void reduce_dispatch(Edit *edit);
// instructions.c
void reduce_instructions(Edit *edit);
void reduce_to_implicit_defs(Edit *edit);
void reduce_bundles(Edit *edit);
// fold.c
void reduce_by_folding(Edit *edit);
// keep_alive.c
void reduce_by_keeping_alive(Edit *edit);
// registers.c
void reduce_by_forwarding(Edit *edit);
void reduce_by_reuse(Edit *edit);
// motion.c
void reduce_by_sinking(Edit *edit);
void reduce_by_cloning(Edit *edit);
// operands.c
void reduce_operands(Edit *edit);
void reduce_flags(Edit *edit);
void reduce_immediates(Edit *edit);
void reduce_memory_operands(Edit *edit);
// inline_asm.c
void reduce_inline_asm(Edit *edit);
// block_headers.c
void reduce_block_headers(Edit *edit);
// fields.c
void reduce_register_table(Edit *edit);
void reduce_objects(Edit *edit);
void reduce_defaults(Edit *edit);
void reduce_fields(Edit *edit);
// ir_module.c
void reduce_ir_module(Edit *edit);
void reduce_ir_module_to_self(Edit *edit);
void reduce_debug_info(Edit *edit);
void reduce_ir_globals(Edit *edit);
// ir_bodies.c
void reduce_ir_bodies(Edit *edit);
void reduce_ir_links(Edit *edit);
void reduce_ir_instructions(Edit *edit);
void reduce_ir_signatures(Edit *edit);
// ir_shared.c
void reduce_ir_unused(Edit *edit);
void reduce_ir_parameters(Edit *edit);
void reduce_ir_attribute_groups(Edit *edit);
void reduce_ir_attributes(Edit *edit);
void reduce_ir_metadata(Edit *edit);
// canonical.c
void reduce_numbers(Edit *edit);
void reduce_names(Edit *edit);
