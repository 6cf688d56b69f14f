#include "mir/analysis/funclets.h"

#include "mir/analysis/cfg.h"
#include "mir/model/flow.h"

// `ehscope-entry` proves nothing: WebAssembly keeps it after its funclets have been lowered.
static bool has_funclets(const Function *function) {
  for (size_t i = 0; i < function_length(function); i++)
    if (block_has_attribute(function_at(function, i), "ehfunclet-entry") ||
        block_funclet_return(function_at(function, i)))
      return true;
  return false;
}

// A funclet goes by the position of its first block, so the function's own body is 0.
static size_t funclet_at(const Block *block) {
  return block && (block_has_attribute(block, "ehfunclet-entry") ||
                   block_has_attribute(block, "ehscope-entry"))
             ? block->position
             : 0;
}

typedef struct {
  size_t block;
  size_t funclet;
} Visit;

bool funclets_are_apart(const Function *function) {
  if (!has_funclets(function))
    return true;
  g_autofree size_t *owner = no_blocks(function_length(function));
  g_autoptr(GArray) visits = g_array_new(false, false, sizeof(Visit));
  g_array_append_vals(visits, &(Visit){0, 0}, 1);
  for (size_t i = 0; i < visits->len; i++) {
    Visit visit = g_array_index(visits, Visit, i);
    if (owner[visit.block] == visit.funclet)
      continue;
    if (owner[visit.block] != NO_BLOCK)
      return false;
    owner[visit.block] = visit.funclet;
    const Block *block = function_at(function, visit.block);
    // A CATCHRET names its target, and then the funclet that the target is in.
    const Instruction *leaves = block_funclet_return(block);
    if (leaves && leaves->count > 1 && leaves->operands[1].kind == OPERAND_BLOCK)
      visit.funclet = funclet_at(function_block(function, operand_block(&leaves->operands[1])));
    for (size_t j = 0; j < block->successors.count; j++) {
      const Block *next = successor_block(function, block, j);
      Visit onward = {next->position, block_is_pad(next) ? funclet_at(next) : visit.funclet};
      g_array_append_val(visits, onward);
    }
  }
  return true;
}
