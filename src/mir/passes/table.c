#include "mir/passes/passes.h"

#include <string.h>

enum {
  ALL = ALL_PROPERTIES,
  ON_IR = PASS_ON_MODULE | PASS_COLLECTS_IR,
  LIKELY = PASS_LIKELY,
  SURE = PASS_LIKELY | PASS_SURE,
  SORTS = PASS_ALTERNATIVES, // into spare and doubtful items
};

// Coarse to fine. A candidate that is accepted early makes every later test cheaper.
// clang-format off
const MirPass MIR_PASSES[] = {
  {{"functions", ON_IR, "delete machine functions"},
   reduce_functions, 0, ALL},
  {{"ir-module", PASS_ON_MODULE | LIKELY, "drop the IR module, making globals external symbols"},
   reduce_ir_module, 0, ALL},
  {{"debug-info", ON_IR | LIKELY, "drop all debug info at once"},
   reduce_debug_info, 0, ALL},
  {{"ir-bodies", ON_IR | LIKELY, "shrink IR bodies to 'unreachable', or to declarations"},
   reduce_ir_bodies, 0, ALL},
  {{"register-table", SURE, "drop entries of 'registers', with their hints"},
   reduce_register_table, 0, ALL},
  {{"defaults", SURE, "drop fields that are empty, false or zero"},
   reduce_defaults, 0, ALL},
  {{"regions", 0, "delete whole loops and tries with their handlers, outermost first"},
   reduce_regions, 0, ALL},
  {{"handlers", 0, "drop handlers, making their invokes plain calls"},
   reduce_handlers, 0, ALL},
  {{"unwrap", 0, "delete a loop or try, but keep the regions nested in it"},
   reduce_by_unwrapping, 0, ALL},
  {{"bypass", 0, "delete blocks, and lead their predecessors on to a block that stays"},
   reduce_by_bypass, 0, ALL},
  {{"merge", LIKELY, "append blocks to their only predecessor"},
   reduce_by_merging, 0, ALL},
  {{"instructions", 0, "delete instructions; reads of their results become undef"},
   reduce_instructions, 0, ALL},
  {{"fold", PASS_ALTERNATIVES, "replace instructions by a neutral one that carries their registers"},
   reduce_by_folding, 0, ALL},
  {{"forward", 0, "replace the result of a copy, or of any instruction, by its operand"},
   reduce_by_forwarding, 0, ALL & ~PROPERTY_SSA},
  {{"implicit-defs", 0, "replace instructions by IMPLICIT_DEF"},
   reduce_to_implicit_defs, 0, ALL & ~PROPERTY_SSA},
  {{"reuse", 0, "replace a register by an earlier one of the same class"},
   reduce_by_reuse, 0, ALL & ~PROPERTY_SSA},
  {{"objects", SURE, "drop unused stack objects, constants and jump tables"},
   reduce_objects, 0, ALL},
  {{"memory-operands", SURE, "drop memory operands, or their details"},
   reduce_memory_operands, 0, ALL},
  {{"fields", SURE | SORTS, "drop fields, entries and keys"},
   reduce_fields, 0, ALL},
  {{"operands", SURE | SORTS, "drop implicit and variadic operands, register masks and debug locations"},
   reduce_operands, 0, ALL},
  {{"flags", SURE, "drop instruction flags, register flags and repeated classes"},
   reduce_flags, 0, ALL},
  {{"block-headers", SURE | SORTS, "drop unread live-ins, probabilities, block attributes and needless successor lists"},
   reduce_block_headers, 0, ALL},
  {{"immediates", LIKELY, "replace immediates and offsets by 0"},
   reduce_immediates, 0, ALL},
  {{"ir-self", PASS_ON_MODULE, "drop the IR module, making each global the function itself"},
   reduce_ir_module_to_self, 0, ALL},
  {{"ir-unused", PASS_ON_MODULE | SURE, "drop unused IR, module settings and named metadata"},
   reduce_ir_unused, 0, ALL},
  {{"ir-signatures", ON_IR | SURE, "make IR functions 'void ()' and variables external bytes"},
   reduce_ir_signatures, 0, ALL},
  {{"ir-attribute-groups", ON_IR | SURE, "drop attribute groups, or write them in place"},
   reduce_ir_attribute_groups, 0, ALL},
  {{"ir-links", LIKELY, "unlink blocks from IR blocks"},
   reduce_ir_links, 0, ALL},
  {{"ir-instructions", ON_IR | LIKELY, "delete instructions and edges of an IR body; a value that machine code names becomes a parameter"},
   reduce_ir_instructions, 0, ALL},
  {{"ir-globals", ON_IR | LIKELY, "make globals external symbols"},
   reduce_ir_globals, 0, ALL},
  {{"ir-attributes", ON_IR, "drop attributes, keywords, flags, attachments and target features"},
   reduce_ir_attributes, 0, ALL},
  {{"ir-parameters", ON_IR, "drop results, parameters, initialisers and their elements"},
   reduce_ir_parameters, 0, ALL},
  {{"ir-metadata", ON_IR, "drop fields and elements of metadata, module flags and lexical blocks"},
   reduce_ir_metadata, 0, ALL},
  {{"edges", 0, "delete edges, with the blocks that become unreachable"},
   reduce_edges, 0, ALL},
  {{"redirect", 0, "lead an edge to another successor of the same block"},
   reduce_by_redirection, 0, ALL},
  {{"join", 0, "append blocks to the block before them, whatever their edges"},
   reduce_by_joining, PROPERTY_NO_PHIS, ALL},
  {{"entry", PASS_SINGLE_ITEMS, "go straight from the entry block's set-up to a later block"},
   reduce_entry, 0, ALL},
  {{"dispatch", 0, "delete cases of jump tables and BR_TABLE"},
   reduce_dispatch, 0, ALL},
  {{"bypass-defined", PASS_DEFINES, "bypass blocks, and give the registers that they defined an IMPLICIT_DEF"},
   reduce_by_bypass, 0, ALL},
  {{"keep-alive", PASS_SINGLE_ITEMS, "replace all that a value flows to by one neutral use"},
   reduce_by_keeping_alive, 0, ALL},
  {{"sink", PASS_SINGLE_ITEMS, "move a block's definitions down to their uses, and delete it"},
   reduce_by_sinking, 0, ALL},
  {{"clone-constants", PASS_SINGLE_ITEMS, "give each use of a block's constants a copy, and delete it"},
   reduce_by_cloning, 0, ALL},
  {{"bundles", 0, "dissolve bundles"},
   reduce_bundles, 0, ALL},
  {{"inline-asm", 0, "drop the text and the operands of inline assembly"},
   reduce_inline_asm, 0, ALL},
  {{"numbers", PASS_ON_MODULE | PASS_RENAMES | SURE, "number blocks, registers, stack objects and metadata densely"},
   reduce_numbers, 0, ALL},
  {{"names", PASS_ON_MODULE | PASS_RENAMES | SURE, "give functions, globals and IR values short neutral names"},
   reduce_names, 0, ALL},
  {{0}, NULL, 0, 0},
};
// clang-format on

static const struct {
  const char *theirs;
  const char *ours;
} SYNONYMS[] = {
    {"blocks", "bypass"},
    {"blocks", "edges"},
    // llvm-reduce's names
    {"ir-instruction-references", "memory-operands"},
    {"ir-block-references", "ir-links"},
    {"ir-function-references", "ir-bodies"},
    {"instruction-flags", "flags"},
    {"register-uses", "operands"},
    {"register-defs", "operands"},
    {"register-defs", "implicit-defs"},
    {"register-hints", "register-table"},
    {"register-masks", "operands"},
};

bool pass_answers_to(const Pass *pass, const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(SYNONYMS); i++)
    if (strcmp(name, SYNONYMS[i].theirs) == 0 && strcmp(pass->name, SYNONYMS[i].ours) == 0)
      return true;
  return strcmp(name, pass->name) == 0;
}
