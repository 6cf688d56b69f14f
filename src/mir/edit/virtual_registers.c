#include "mir/edit/virtual_registers.h"

#include "mir/analysis/liveness.h"
#include "mir/edit/debug_values.h"
#include "mir/edit/instructions.h"
#include "mir/model/flow.h"

typedef struct {
  Function *function;
  DefUse *def_use;
  DefUse *source_def_use;
  Liveness *liveness;
  Liveness *source_liveness;
  GHashTable *in_table;    // the registers that the `registers` table gives a class
  GArray *new_definitions; // of Placement
  uint32_t counter;
  LostReads lost_reads;
} Repair;

Instruction *implicit_def_new(const Function *function, Operand operand, const Register *reg) {
  bool generic = reg && reg->type && function_is_generic(function);
  operand.flags = (uint16_t)(REGISTER_DEF | (operand.flags & REGISTER_UNDEF));
  operand.tied = 0;
  if (reg) {
    operand.register_class = reg->register_class;
    operand.type = reg->type;
  }
  return instruction_new(intern(function->arena, generic ? "G_IMPLICIT_DEF" : "IMPLICIT_DEF"),
                         &operand, 1, 1);
}

void replace_uses(const Register *old, const Phrase *replacement) {
  for (const Site *site = old->first; site; site = site->next)
    if (operand_is_use(site_operand(site))) {
      Operand *operand = site_edit(site);
      operand->value = replacement;
      operand->register_class = NULL;
    }
}

static void collect_table(const Function *function, GHashTable *names) {
  const Node *table = node_get(function->fields, "registers");
  for (size_t i = 0; i < node_count(table); i++)
    phrase_set_add(names, register_entry_name(function->arena, table->children[i]));
}

const Phrase *fresh_register(const Function *function, const DefUse *def_use, uint32_t *counter) {
  const Node *table = node_get(function->fields, "registers");
  if (*counter == 0)
    for (size_t i = 0; i < node_count(table); i++) {
      uint32_t id = 0;
      if (atom_number(node_value(table->children[i], "id"), &id))
        *counter = MAX(*counter, id + 1);
    }
  for (;;) {
    const Phrase *name = intern_printf(function->arena, "%%%u", (*counter)++);
    if (!def_use_find(def_use, name))
      return name;
  }
}

static bool has_undefined_read(Liveness *liveness, const Register *reg) {
  for (const Site *site = reg->first; site; site = site->next)
    if (read_is_undefined(liveness, reg, site))
      return true;
  return false;
}

// Just before the reads if they are all in one block; else in the entry, which dominates them.
static Point place_for_def(const Function *function, const GPtrArray *reads) {
  size_t block = site_read_point(function, reads->pdata[0]).block;
  for (size_t i = 1; i < reads->len; i++)
    block = site_read_point(function, reads->pdata[i]).block == block ? block : 0;
  const Block *home = function_at(function, block);
  Point point = {block, block_first_terminator(home)};
  for (size_t i = 0; i < reads->len; i++) {
    Point read = site_read_point(function, reads->pdata[i]);
    if (read.block == block)
      point.index = MIN(point.index, read.index);
  }
  point.index = bundle_head(home, point.index);
  return point;
}

static void define_reads(Repair *repair, Register *reg, const GPtrArray *reads) {
  Operand def = {.kind = OPERAND_REGISTER, .value = reg->name};
  if (reg->def_count > 0) {
    def.value = fresh_register(repair->function, repair->def_use, &repair->counter);
    for (size_t i = 0; i < reads->len; i++)
      site_edit(reads->pdata[i])->value = def.value;
  }
  Point point = place_for_def(repair->function, reads);
  Placement definition = {point.block, {point.index, implicit_def_new(repair->function, def, reg)}};
  g_array_append_val(repair->new_definitions, definition);
}

// Returns whether the register gets a new definition.
static bool repair_reads(Repair *repair, Register *reg, const Register *before) {
  if (!has_undefined_read(repair->liveness, reg) ||
      (before && has_undefined_read(repair->source_liveness, before)))
    return false;
  g_autoptr(GPtrArray) reads = g_ptr_array_new();
  for (Site *site = reg->first; site; site = site->next)
    if (read_is_undefined(repair->liveness, reg, site))
      g_ptr_array_add(reads, site);
  if (reg->type || (repair->lost_reads == LOST_READS_DEFINED && reg->def_count == 0)) {
    define_reads(repair, reg, reads);
    return reg->def_count == 0;
  }
  for (size_t i = 0; i < reads->len; i++)
    make_undef(site_edit(reads->pdata[i]));
  return false;
}

// Told from the names: sub1 is a part of sub0_sub1, and sub_16 may be one of sub_32.
static bool lanes_may_overlap(const Phrase *first, const Phrase *second) {
  g_auto(GStrv) parts = g_strsplit(first->text, "_", -1);
  g_auto(GStrv) others = g_strsplit(second->text, "_", -1);
  for (char **part = parts; *part; part++)
    if (g_strv_contains((const char *const *)others, *part))
      return true;
  return false;
}

static bool defines_lanes(const Register *reg, const Phrase *subregister) {
  for (const Site *site = reg->def; site; site = site->next) {
    const Operand *def = site_operand(site);
    if (operand_is_def(def) &&
        (!def->subregister || lanes_may_overlap(def->subregister, subregister)))
      return true;
  }
  return false;
}

// LiveIntervals tracks each part of a register, so a definition of another part will not do.
static void repair_reads_of_parts(const Register *reg, const Register *before) {
  for (const Site *site = reg->first; site; site = site->next) {
    const Phrase *subregister = site_operand(site)->subregister;
    if (subregister && operand_is_use(site_operand(site)) && site_reads(site) &&
        !defines_lanes(reg, subregister) && defines_lanes(before, subregister))
      make_undef(site_edit(site));
  }
}

static void clear_endings(GPtrArray *endings) {
  for (size_t i = 0; i < endings->len; i++)
    operand_clear_flags(site_edit(endings->pdata[i]), REGISTER_KILLED | REGISTER_DEAD);
  g_ptr_array_set_size(endings, 0);
}

// `endings` has the mentions whose `killed` or `dead` flag ends the register's current value. This
// goes over the instruction of `first`: a read there proves those flags wrong. Returns the first
// mention after that instruction.
static const Site *step_over(const Site *first, GPtrArray *endings) {
  const Site *end = first;
  bool defines = false;
  for (; end && end->block == first->block && end->index == first->index; end = end->next) {
    defines |= operand_is_def(site_operand(end));
    if (site_reads(end))
      clear_endings(endings);
  }
  if (defines)
    g_ptr_array_set_size(endings, 0);
  unsigned ending = defines ? REGISTER_DEAD : site_is_in_phi(first) ? 0 : REGISTER_KILLED;
  for (const Site *site = first; site != end; site = site->next)
    if (site_operand(site)->flags & ending)
      g_ptr_array_add(endings, (void *)site);
  return end;
}

// Many bugs are about these very flags, so only those that are now wrong are cleared.
static void repair_kill_flags(Repair *repair, const Register *reg) {
  g_autoptr(GPtrArray) endings = g_ptr_array_new();
  for (const Site *site = reg->first; site;) {
    const Block *block = site->block;
    while (site && site->block == block)
      site = step_over(site, endings);
    if (endings->len > 0 && is_live_out(repair->liveness, reg, block->position))
      clear_endings(endings);
    g_ptr_array_set_size(endings, 0);
  }
}

static void forget_debug_uses(Arena *arena, const Register *reg) {
  for (const Site *site = reg->first; site; site = site->next)
    if (site_instruction(site)->kind == INSTRUCTION_DEBUG)
      set_no_register(arena, site_edit(site));
}

// The class or type may have been written only on a line that has gone.
static void restore_class(const Repair *repair, const Register *reg) {
  const Site *home = reg->def ? reg->def : reg->first;
  while (home && site_instruction(home)->kind == INSTRUCTION_DEBUG && !reg->def && reg->use_count)
    home = home->next;
  bool written = g_hash_table_contains(repair->in_table, reg->name);
  for (const Site *site = reg->first; site && !written; site = site->next)
    written = site_operand(site)->register_class != NULL;
  if (home && !written && reg->register_class && operand_is_virtual(site_operand(home))) {
    site_edit(home)->register_class = reg->register_class;
    site_edit(home)->type = reg->type;
  }
}

// When "%1 = COPY %0" goes and %0 replaces %1, %0 has as many uses as before, but its last use is
// later.
static bool may_live_longer(const Register *reg, const Register *before) {
  if (reg->def_count < before->def_count || reg->use_count != before->use_count)
    return reg->def_count < before->def_count || reg->use_count > before->use_count;
  const Site *old = before->first;
  for (const Site *site = reg->first; site && old; site = site->next, old = old->next)
    if (site_instruction(site)->line != site_instruction(old)->line)
      return true;
  return false;
}

static void repair_register(Repair *repair, Register *reg) {
  const Register *before = def_use_find(repair->source_def_use, reg->name);
  bool had_class = reg->register_class != NULL;
  if (before) {
    reg->register_class = had_class ? reg->register_class : before->register_class;
    reg->type = reg->type ? reg->type : before->type;
  }
  bool redefined = repair_reads(repair, reg, before);
  if (before && reg->def_count > 0 && reg->def_count < before->def_count)
    repair_reads_of_parts(reg, before);
  if (before && may_live_longer(reg, before))
    repair_kill_flags(repair, reg);
  bool lost_defs = before && reg->def_count == 0 && before->def_count > 0;
  if (lost_defs)
    forget_debug_uses(repair->function->arena, reg);
  if (!redefined && (!had_class || lost_defs))
    restore_class(repair, reg);
}

// llc needs a class for every register that a field names.
static const Node *drop_classless(const NodePath *path, void *data) {
  const Repair *repair = data;
  const Phrase *name = path->node->value;
  bool classless = name && name->kind == TOKEN_LOCAL && !def_use_find(repair->def_use, name) &&
                   !g_hash_table_contains(repair->in_table, name) &&
                   phrase_in(path->node->key, "virtual-reg preferred-register");
  return classless ? NULL : path->node;
}

void repair_virtual_registers(const Change *change, LostReads lost_reads) {
  Function *function = change->function;
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(DefUse) source_def_use = def_use_new(change->source);
  g_autoptr(Liveness) liveness = liveness_new(function, change->cfg);
  g_autoptr(Liveness) source_liveness = liveness_new(change->source, change->source_cfg);
  g_autoptr(GHashTable) in_table = phrase_table_new();
  g_autoptr(GArray) new_definitions = g_array_new(false, false, sizeof(Placement));
  collect_table(function, in_table);
  Repair repair = {function,        def_use, source_def_use, liveness, source_liveness, in_table,
                   new_definitions, 0,       lost_reads};
  for (size_t i = 0; i < def_use->count; i++)
    repair_register(&repair, &def_use->registers[i]);
  function->fields = node_transform(function->arena, function->fields, drop_classless, &repair);
  insert_instructions(function, new_definitions);
}
