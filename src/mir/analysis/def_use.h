// A snapshot of where each virtual register is mentioned. It stays true while no instruction is
// added or removed; operands may change.
#pragma once

#include "base/slab.h"
#include "mir/analysis/dominators.h"

typedef struct Site Site;
struct Site {
  Block *block;
  Site *next; // the register's next mention, in layout order
  uint32_t index;
  uint32_t operand;
};

typedef struct {
  const Phrase *name;
  // From any mention or, for the class, from the `registers` table. NULL if written nowhere.
  const Phrase *register_class;
  const Phrase *type;
  Site *first;
  Site *last;
  const Site *def; // the first one, or NULL
  uint32_t def_count;
  uint32_t use_count; // debug uses do not count
} Register;

typedef struct {
  Register *registers; // in order of first mention
  size_t count;
  Slab sites;
  GHashTable *by_name; // 1 + each register's index
} DefUse;

DefUse *def_use_new(const Function *function);
void def_use_free(DefUse *def_use);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DefUse, def_use_free)

// NULL if the body does not mention it.
static inline Register *def_use_find(const DefUse *def_use, const Phrase *name) {
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(def_use->by_name, name));
  return found ? &def_use->registers[found - 1] : NULL;
}

// The register that an entry of the `registers` table describes.
const Phrase *register_entry_name(Arena *arena, const Node *entry);

static inline const Instruction *site_instruction(const Site *site) {
  return block_at(site->block, site->index);
}

static inline const Operand *site_operand(const Site *site) {
  return &site_instruction(site)->operands[site->operand];
}

static inline Operand *site_edit(const Site *site) {
  return &block_edit(site->block, site->index)->operands[site->operand];
}

static inline bool site_is_in_phi(const Site *site) {
  return site_instruction(site)->kind == INSTRUCTION_PHI;
}
// Whether the register's value is needed here. Debug instructions need nothing.
static inline bool site_reads(const Site *site) {
  return operand_reads(site_operand(site)) && site_instruction(site)->kind != INSTRUCTION_DEBUG;
}

// A point in a function: before the instruction `index` of a block.
typedef struct {
  size_t block;
  size_t index;
} Point;

// Where the value is read: a PHI reads at the end of the predecessor that it names.
Point site_read_point(const Function *function, const Site *site);
// Whether every path from the entry to `point` goes through the instruction at `site`.
bool site_dominates(const Dominators *dominators, const Site *site, Point point);
