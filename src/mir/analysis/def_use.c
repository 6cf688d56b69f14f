#include "mir/analysis/def_use.h"

const Phrase *register_entry_name(Arena *arena, const Node *entry) {
  const Phrase *id = node_value(entry, "id");
  return id ? intern_printf(arena, "%%%s", id->text) : NULL;
}

static void add_site(DefUse *def_use, GArray *registers, Site *site) {
  const Operand *operand = site_operand(site);
  Register *entry = def_use_find(def_use, operand->value);
  if (entry) {
    entry->last->next = site;
  } else {
    g_array_append_vals(registers, &(Register){.name = operand->value, .first = site}, 1);
    def_use->registers = (void *)registers->data;
    phrase_table_put(def_use->by_name, operand->value, GSIZE_TO_POINTER(def_use->count + 1));
    entry = &def_use->registers[def_use->count++];
  }
  entry->last = site;
  if (operand->register_class)
    entry->register_class = operand->register_class;
  if (operand->type)
    entry->type = operand->type;
  if (!operand_is_def(operand))
    entry->use_count += site_instruction(site)->kind != INSTRUCTION_DEBUG;
  else if (entry->def_count++ == 0)
    entry->def = site;
}

DefUse *def_use_new(const Function *function) {
  DefUse *def_use = g_new0(DefUse, 1);
  def_use->by_name = phrase_table_new();
  GArray *registers = g_array_new(false, false, sizeof(Register));
  FOR_EACH_INSTRUCTION (function, block, i)
    for (uint32_t j = 0; j < block_at(block, i)->count; j++)
      if (operand_is_virtual(&block_at(block, i)->operands[j])) {
        Site *site = slab_allocate(&def_use->sites, sizeof *site);
        *site = (Site){.block = block, .index = (uint32_t)i, .operand = j};
        add_site(def_use, registers, site);
      }
  def_use->registers = (void *)g_array_free(registers, false);

  const Node *table = node_get(function->fields, "registers");
  for (size_t i = 0; i < node_count(table); i++) {
    Register *entry =
        def_use_find(def_use, register_entry_name(function->arena, table->children[i]));
    if (entry && !entry->register_class)
      entry->register_class = node_value(table->children[i], "class");
  }
  return def_use;
}

void def_use_free(DefUse *def_use) {
  g_free(def_use->registers);
  slab_clear(&def_use->sites);
  g_hash_table_unref(def_use->by_name);
  g_free(def_use);
}

Point site_read_point(const Function *function, const Site *site) {
  if (site_is_in_phi(site) && site->operand + 1 < site_instruction(site)->count) {
    const Block *from = function_block(function, operand_block(site_operand(site) + 1));
    if (from)
      return (Point){from->position, block_length(from)};
  }
  return (Point){site->block->position, site->index};
}

bool site_dominates(const Dominators *dominators, const Site *site, Point point) {
  if (site->block->position == point.block)
    return site->index < point.index;
  return dominates(dominators, site->block->position, point.block);
}
