// Many passes delete dead code before they look at it. Then a chain of instructions, and the blocks
// that it branches to, stay only so that the failing instruction has a use. This pass gives it one
// neutral use in their place.
#include "mir/analysis/def_use.h"
#include "mir/edit/edges.h"
#include "mir/edit/instructions.h"
#include "mir/edit/neutral.h"
#include "mir/model/flow.h"
#include "mir/passes/passes.h"

static bool is_use(const Site *site) {
  return operand_is_use(site_operand(site)) && site_instruction(site)->kind != INSTRUCTION_DEBUG;
}

static bool is_placeholder(const Register *reg) {
  return reg->def_count == 1 && site_instruction(reg->def)->kind == INSTRUCTION_IMPLICIT_DEF;
}

// Whether more than this one instruction would go with it.
static bool takes_more_along(const DefUse *def_use, const Site *use) {
  const Instruction *user = site_instruction(use);
  for (size_t i = 0; i < user->count; i++) {
    const Register *reg = def_use_find(def_use, user->operands[i].value);
    if (reg && (operand_is_def(&user->operands[i]) ? reg->use_count > 0
                                                   : is_placeholder(reg) && reg->use_count == 1))
      return true;
  }
  return block_is_branch(use->block, use->index);
}

static bool has_costly_users(const DefUse *def_use, const Register *reg) {
  if (reg->def_count != 1 || is_placeholder(reg) ||
      block_is_terminator(reg->def->block, reg->def->index))
    return false;
  const Site *first = NULL;
  for (const Site *site = reg->first; site; site = site->next) {
    if (!is_use(site))
      continue;
    if (first && site_instruction(site) != site_instruction(first))
      return true;
    first = first ? first : site;
  }
  // A PHI can be wide, and is asked for each of its inputs.
  return first && (site_is_in_phi(first) || takes_more_along(def_use, first));
}

// The set of the instructions that the register's value flows to, but for its own definition.
static GHashTable *find_chain(const DefUse *def_use, const Register *start) {
  GHashTable *chain = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) registers = g_ptr_array_new();
  g_ptr_array_add(registers, (void *)start);
  for (size_t i = 0; i < registers->len; i++)
    for (const Site *site = ((const Register *)registers->pdata[i])->first; site;
         site = site->next) {
      if (!is_use(site) || site_instruction(site) == site_instruction(start->def))
        continue;
      Instruction *user = block_edit(site->block, site->index);
      for (size_t j = g_hash_table_add(chain, user) ? 0 : user->def_count; j < user->def_count; j++)
        if (operand_is_virtual(&user->operands[j]))
          g_ptr_array_add(registers, def_use_find(def_use, user->operands[j].value));
    }
  return chain;
}

// Adds the IMPLICIT_DEFs that only the chain reads.
static void add_placeholders(const DefUse *def_use, GHashTable *chain) {
  for (size_t i = 0; i < def_use->count; i++) {
    const Register *reg = &def_use->registers[i];
    bool spare = is_placeholder(reg) && reg->use_count > 0;
    for (const Site *site = reg->first; spare && site; site = site->next)
      spare = !is_use(site) || g_hash_table_contains(chain, site_instruction(site));
    if (spare)
      g_hash_table_add(chain, block_edit(reg->def->block, reg->def->index));
  }
}

static void replace_chain(Function *function, const DefUse *def_use, const Register *reg) {
  g_autoptr(GHashTable) chain = find_chain(def_use, reg);
  add_placeholders(def_use, chain);
  Block *home = reg->def->block;
  Operand read = {.flags = REGISTER_IMPLICIT, .value = reg->name};
  g_autoptr(Instruction) neutral = neutral_new(function);
  block_insert(home, block_first_terminator(home), instruction_with_one_more(neutral, read));
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    g_autofree bool *doomed = g_new0(bool, block_length(block) + 1);
    for (size_t j = 0; j < block_length(block); j++)
      doomed[j] = g_hash_table_contains(chain, block_at(block, j));
    delete_with_edges(function, block, doomed);
  }
}

static void end_with_return(Edit *edit, Block *block) {
  g_autoptr(Instruction) reader = return_in_place_of_last(edit->function, block);
  if (reader && choose(edit))
    block_replace(block, block_length(block) - 1, g_steal_pointer(&reader));
}

void reduce_by_keeping_alive(Edit *edit) {
  Function *function = edit->function;
  for (size_t i = 0; i < function_length(function); i++)
    end_with_return(edit, function_at(function, i));
  g_autoptr(DefUse) def_use = def_use_new(function);
  const Register *chosen = NULL;
  for (size_t i = 0; i < def_use->count; i++)
    if (has_costly_users(def_use, &def_use->registers[i]) && choose(edit))
      chosen = &def_use->registers[i];
  if (chosen)
    replace_chain(function, def_use, chosen);
}
