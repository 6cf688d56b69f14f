#include "passes/passes.h"

#include <string.h>

enum {
  ALL = ALL_PROPERTIES,
  ON_IR = PASS_ON_MODULE | PASS_COLLECTS_IR,
  HOPEFUL = PASS_HOPEFUL,
};

// Coarse to fine. A candidate that is accepted early makes every later test cheaper.
// clang-format off
const Pass PASSES[] = {
  {"functions", reduce_functions, ON_IR, 0, ALL,
   "delete machine functions"},
  {"ir-module", reduce_ir_module, PASS_ON_MODULE | HOPEFUL, 0, ALL,
   "drop the IR module, making globals external symbols"},
  {"debug-info", reduce_debug_info, ON_IR | HOPEFUL, 0, ALL,
   "drop all debug info at once"},
  {"ir-bodies", reduce_ir_bodies, ON_IR | HOPEFUL, 0, ALL,
   "shrink IR bodies to 'unreachable', or to declarations"},
  {"register-table", reduce_register_table, HOPEFUL, 0, ALL,
   "drop entries of 'registers', with their hints"},
  {"regions", reduce_regions, 0, 0, ALL,
   "delete whole loops and tries with their handlers, outermost first"},
  {"handlers", reduce_handlers, 0, 0, ALL,
   "drop handlers, making their invokes plain calls"},
  {"unwrap", reduce_by_unwrapping, 0, 0, ALL,
   "delete a loop or try, but keep the regions nested in it"},
  {"bypass", reduce_by_bypass, 0, 0, ALL,
   "delete blocks, and lead their predecessors on to a block that stays"},
  {"merge", reduce_by_merging, HOPEFUL, 0, ALL,
   "append blocks to their only predecessor"},
  {"instructions", reduce_instructions, 0, 0, ALL,
   "delete instructions; reads of their results become undef"},
  {"objects", reduce_objects, HOPEFUL, 0, ALL,
   "drop unused stack objects, constants and jump tables"},
  {"edges", reduce_edges, 0, 0, ALL,
   "delete edges, with the blocks that become unreachable"},
  {"blocks", reduce_blocks, 0, 0, ALL,
   "delete blocks, with the edges to them"},
  {"redirect", reduce_by_redirection, 0, 0, ALL,
   "lead an edge to another successor of the same block"},
  {"join", reduce_by_joining, 0, PROPERTY_NO_PHIS, ALL,
   "append blocks to the block before them, whatever their edges"},
  {"entry", reduce_entry, 0, 0, ALL,
   "go straight from the entry block's set-up to a later block"},
  {"dispatch", reduce_dispatch, 0, 0, ALL,
   "delete cases of jump tables and BR_TABLE"},
  {"forward", reduce_by_forwarding, 0, 0, ALL & ~PROPERTY_SSA,
   "replace the result of a copy, or of any instruction, by its operand"},
  {"implicit-defs", reduce_to_implicit_defs, 0, 0, ALL & ~PROPERTY_SSA,
   "replace instructions by IMPLICIT_DEF"},
  {"reuse", reduce_by_reuse, 0, 0, ALL & ~PROPERTY_SSA,
   "replace a register by an earlier one of the same class"},
  {"bypass-defined", reduce_by_bypass, PASS_DEFINES, 0, ALL,
   "bypass blocks, and give the registers that they defined an IMPLICIT_DEF"},
  {"fold", reduce_by_folding, 0, 0, ALL,
   "make the registers of a run of instructions implicit operands of the first"},
  {"sink", reduce_by_sinking, 0, 0, ALL,
   "move a block's definitions down to their uses, and delete it"},
  {"clone-constants", reduce_by_cloning, 0, 0, ALL,
   "give each use of a block's constants a copy, and delete it"},
  {"bundles", reduce_bundles, 0, 0, ALL,
   "dissolve bundles"},
  {"inline-asm", reduce_inline_asm, 0, 0, ALL,
   "drop the text and the operands of inline assembly"},
  {"memory-operands", reduce_memory_operands, HOPEFUL, 0, ALL,
   "drop memory operands, or their details"},
  {"defaults", reduce_defaults, HOPEFUL, 0, ALL,
   "drop fields that are empty, false or zero"},
  {"fields", reduce_fields, HOPEFUL, 0, ALL,
   "drop any field, entry or key"},
  {"operands", reduce_operands, HOPEFUL, 0, ALL,
   "drop implicit and variadic operands, register masks and debug locations"},
  {"flags", reduce_flags, HOPEFUL, 0, ALL,
   "drop instruction flags, register flags and repeated classes"},
  {"immediates", reduce_immediates, HOPEFUL, 0, ALL,
   "replace immediates and offsets by 0"},
  {"block-headers", reduce_block_headers, HOPEFUL, 0, ALL,
   "drop live-ins, probabilities, block attributes and needless successor lists"},
  {"ir-self", reduce_ir_module_to_self, PASS_ON_MODULE, 0, ALL,
   "drop the IR module, making each global the function itself"},
  {"ir-unused", reduce_ir_unused, PASS_ON_MODULE | HOPEFUL, 0, ALL,
   "drop unused IR, module settings and named metadata"},
  {"ir-links", reduce_ir_links, HOPEFUL, 0, ALL,
   "unlink blocks from IR blocks"},
  {"ir-instructions", reduce_ir_instructions, ON_IR | HOPEFUL, 0, ALL,
   "delete the parts of an IR body that machine code does not name"},
  {"ir-globals", reduce_ir_globals, ON_IR | HOPEFUL, 0, ALL,
   "make globals external symbols"},
  {"ir-signatures", reduce_ir_signatures, ON_IR | HOPEFUL, 0, ALL,
   "make IR functions 'void ()' and variables external bytes"},
  {"ir-attribute-groups", reduce_ir_attribute_groups, ON_IR | HOPEFUL, 0, ALL,
   "drop attribute groups, or write them in place"},
  {"ir-attributes", reduce_ir_attributes, ON_IR, 0, ALL,
   "drop attributes, keywords, attachments and target features"},
  {"ir-parameters", reduce_ir_parameters, ON_IR, 0, ALL,
   "drop results, parameters, initialisers and their elements"},
  {"ir-metadata", reduce_ir_metadata, ON_IR, 0, ALL,
   "drop fields and elements of metadata, module flags and lexical blocks"},
  {"numbers", reduce_numbers, PASS_ON_MODULE | PASS_RENAMES | HOPEFUL, 0, ALL,
   "number blocks, registers, stack objects and metadata densely"},
  {"names", reduce_names, PASS_ON_MODULE | PASS_RENAMES | HOPEFUL, 0, ALL,
   "give functions, globals and IR values short neutral names"},
  {0},
};
// clang-format on

static const struct {
  const char *theirs;
  const char *ours;
} LLVM_REDUCE_PASSES[] = {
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
  for (size_t i = 0; i < G_N_ELEMENTS(LLVM_REDUCE_PASSES); i++)
    if (strcmp(name, LLVM_REDUCE_PASSES[i].theirs) == 0 &&
        strcmp(pass->name, LLVM_REDUCE_PASSES[i].ours) == 0)
      return true;
  return strcmp(name, pass->name) == 0;
}
