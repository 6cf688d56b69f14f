// Passes that delete a block which is needed only for the values that it defines.
#include "mir/edit/motion.h"
#include "mir/analysis/pins.h"
#include "mir/edit/blocks.h"
#include "mir/edit/debug_values.h"
#include "mir/model/flow.h"
#include "mir/passes/passes.h"

// A block with more definitions than this is left until other passes have thinned it out.
enum { MOST_DEFINITIONS = 8 };

// In rising order, so that a block's is the greatest of its instructions'.
typedef enum { MOVE_NOTHING, MOVE_BY_SINKING, MOVE_BY_CLONING, MOVE_IMPOSSIBLE } Move;

// `goes_to` has, for each later instruction of the block, the one block to which it sinks, or
// NO_BLOCK if it is cloned.
static Move move_of_definition(const Function *function, const DefUse *def_use, const Block *block,
                               size_t index, size_t *goes_to) {
  const Register *reg = movable_result(def_use, block, index);
  if (!reg)
    return MOVE_IMPOSSIBLE;
  bool first = true;
  for (const Site *site = reg->first; site; site = site->next) {
    if (site == reg->def || site_instruction(site)->kind == INSTRUCTION_DEBUG)
      continue;
    Point read = site_read_point(function, site);
    if (read.block == block->position) {
      if (read.index <= index || read.index >= block_first_terminator(block))
        return MOVE_IMPOSSIBLE;
      read.block = goes_to[read.index];
    }
    goes_to[index] = first || goes_to[index] == read.block ? read.block : NO_BLOCK;
    first = false;
  }
  if (goes_to[index] != NO_BLOCK)
    return MOVE_BY_SINKING;
  return is_constant(block_at(block, index)) ? MOVE_BY_CLONING : MOVE_IMPOSSIBLE;
}

static Move move_of_block(const Function *function, const DefUse *def_use, const Block *block) {
  if (block_is_pad(block) || block->successors.count != 1 || !block_default_successor(block))
    return MOVE_IMPOSSIBLE;
  g_autofree size_t *goes_to = no_blocks(block_length(block));
  Move move = MOVE_NOTHING;
  size_t definitions = 0;
  for (size_t i = block_first_terminator(block); move != MOVE_IMPOSSIBLE && i-- > 0;) {
    if (block_at(block, i)->kind == INSTRUCTION_DEBUG)
      continue;
    Move own = ++definitions > MOST_DEFINITIONS
                   ? MOVE_IMPOSSIBLE
                   : move_of_definition(function, def_use, block, i, goes_to);
    move = MAX(move, own);
  }
  return move;
}

// A $noreg debug value says that its variable's old value has ended, which must outlive the block.
static void hand_on_debug_values(const Block *block, Block *heir) {
  size_t place = 0;
  while (place < block_length(heir) && block_at(heir, place)->kind == INSTRUCTION_PHI)
    place++;
  for (size_t i = 0; i < block_length(block); i++)
    if (is_undefined_debug_value(block_at(block, i)))
      block_insert(heir, place++, instruction_ref(block_at(block, i)));
}

// Moving one block's definitions changes what can be done with another's, so one block
// goes at a time.
static void empty_a_block(Edit *edit, Move wanted) {
  Function *function = edit->function;
  g_autofree bool *pinned = find_pinned_blocks(edit->module, function);
  g_autoptr(DefUse) def_use = def_use_new(function);
  Block *block = NULL;
  for (size_t i = 1; i < function_length(function); i++)
    if (!pinned[i] && move_of_block(function, def_use, function_at(function, i)) == wanted &&
        choose(edit))
      block = function_at(function, i);
  if (!block)
    return;
  for (size_t i = block_first_terminator(block); i-- > 0;)
    if (block_at(block, i)->kind != INSTRUCTION_DEBUG)
      move_to_uses(function, block, i);
  Block *heir = function_block(function, block_default_successor(block));
  if (heir != block)
    hand_on_debug_values(block, heir);
  g_autofree bool *doomed = g_new0(bool, function_length(function));
  doomed[block->position] = true;
  bypass_blocks(function, doomed);
}

void reduce_by_sinking(Edit *edit) {
  empty_a_block(edit, MOVE_BY_SINKING);
}

void reduce_by_cloning(Edit *edit) {
  empty_a_block(edit, MOVE_BY_CLONING);
}
