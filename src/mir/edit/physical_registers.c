#include "mir/edit/physical_registers.h"

#include "mir/model/target.h"

// What is known of one register name at a point in the block.
typedef struct {
  const Phrase *name;
  bool lost;    // its last definition is being removed
  bool defined; // by a live-in or a definition that stays, and not clobbered by a call since
  bool ambient; // read before anything of a like name defined it, so probably reserved
  // The `killed` or `dead` flag that ended its value, if `ended`.
  bool ended;
  size_t index;
  size_t operand;
} Tracked;

typedef struct {
  const Function *function;
  Block *block;
  GArray *registers; // of Tracked; as many as the block has distinct names
  bool clobbered;    // a call that stays stands between here and the top
} Tracker;

static Tracked *tracked_at(const Tracker *tracker, size_t index) {
  return &g_array_index(tracker->registers, Tracked, index);
}

static Tracked *track(Tracker *tracker, const Phrase *name, bool reading) {
  bool known = false;
  for (size_t i = 0; i < tracker->registers->len; i++)
    if (tracked_at(tracker, i)->name == name)
      return tracked_at(tracker, i);
  for (size_t i = 0; reading && !known && i < tracker->registers->len; i++)
    known = registers_may_alias(tracked_at(tracker, i)->name, name);
  g_array_append_vals(tracker->registers, &(Tracked){.name = name, .ambient = reading && !known},
                      1);
  return tracked_at(tracker, tracker->registers->len - 1);
}

// The source may read a register that it never seems to define, because it overlaps another in a
// way that the names do not show. Unless it is known to be reserved, it gets a value. That does no
// harm if it is reserved after all.
static bool is_lost(const Tracker *tracker, const Tracked *read) {
  if (read->ambient ? register_is_reserved(tracker->function, read->name)
                    : read->defined && !read->ended && !read->lost)
    return false;
  for (size_t i = 0; i < tracker->registers->len; i++) {
    const Tracked *other = tracked_at(tracker, i);
    if (other->lost && (read->ambient ? registers_may_alias_unseen(other->name, read->name)
                                      : registers_may_alias(other->name, read->name)))
      return true;
  }
  return false;
}

static void supply(Tracker *tracker, Tracked *read, Operand *operand) {
  bool unended = true;
  for (size_t i = 0; i < tracker->registers->len; i++)
    unended &= !tracked_at(tracker, i)->ended ||
               !registers_may_alias(tracked_at(tracker, i)->name, read->name);
  operand_clear_flags(operand, REGISTER_INTERNAL);
  if (read->defined && read->ended) {
    operand_clear_flags(&block_edit(tracker->block, read->index)->operands[read->operand],
                        REGISTER_KILLED | REGISTER_DEAD);
  } else if (read->defined && unended) {
    // The earlier value is still there.
  } else if (tracker->block->position == 0 && !tracker->clobbered && unended) {
    block_append_live_in(tracker->block, (LiveIn){read->name, NULL});
  } else {
    make_undef(operand);
    return;
  }
  *read = (Tracked){.name = read->name, .defined = true};
}

static void end_value(Tracked *tracked, size_t index, size_t operand) {
  tracked->ended = true;
  tracked->index = index;
  tracked->operand = operand;
}

static void visit_uses(Tracker *tracker, size_t index, bool removed) {
  for (size_t i = 0; i < block_at(tracker->block, index)->count; i++) {
    const Operand *operand = &block_at(tracker->block, index)->operands[i];
    if (!operand_is_physical(operand) || !operand_reads(operand))
      continue;
    Tracked *read = track(tracker, operand->value, true);
    if (!removed && is_lost(tracker, read))
      supply(tracker, read, &block_edit(tracker->block, index)->operands[i]);
  }
  const Instruction *instruction = block_at(tracker->block, index);
  for (size_t i = 0; !removed && i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    if (operand_is_physical(operand) && (operand->flags & REGISTER_KILLED))
      end_value(track(tracker, operand->value, true), index, i);
  }
}

static void visit_defs(Tracker *tracker, size_t index, bool removed) {
  const Instruction *instruction = block_at(tracker->block, index);
  if (!removed && instruction_find(instruction, OPERAND_REGISTER_MASK)) {
    tracker->clobbered = true;
    for (size_t i = 0; i < tracker->registers->len; i++)
      tracked_at(tracker, i)->defined = false;
  }
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    if (!operand_is_physical(operand) || !operand_is_def(operand))
      continue;
    Tracked *written = track(tracker, operand->value, false);
    written->lost = removed;
    if (removed)
      continue;
    written->defined = true;
    written->ended = false;
    if (operand->flags & REGISTER_DEAD)
      end_value(written, index, i);
  }
}

void supply_physical_registers(const Function *function, Block *block, const bool *removed) {
  g_autoptr(GArray) registers = g_array_new(false, false, sizeof(Tracked));
  Tracker tracker = {function, block, registers, false};
  for (size_t i = 0; i < block->live_ins.count; i++)
    track(&tracker, block_live_in(block, i)->name, false)->defined = true;
  for (size_t i = 0; i < block_length(block); i++) {
    InstructionKind kind = block_at(block, i)->kind;
    if (kind == INSTRUCTION_DEBUG)
      continue;
    // A BUNDLE reads before its members do, but what it defines comes from them.
    visit_uses(&tracker, i, removed[i]);
    if (kind != INSTRUCTION_BUNDLE)
      visit_defs(&tracker, i, removed[i]);
    else
      for (size_t j = 0; j < registers->len; j++)
        tracked_at(&tracker, j)->ended &= tracked_at(&tracker, j)->index != i;
  }
}

static bool reads_register(const Instruction *instruction, size_t index, const Phrase *name) {
  const Operand *operand = &instruction->operands[index];
  return instruction->kind != INSTRUCTION_DEBUG && operand_reads(operand) &&
         operand_may_alias(operand, name);
}

// How many of the block's first instructions can still read the register's value on entry.
// SIZE_MAX if none of them defines it.
static size_t reach_of_live_in(const Block *block, const Phrase *name) {
  for (size_t i = 0; i < block_length(block); i++)
    for (size_t j = 0;
         block_at(block, i)->kind != INSTRUCTION_BUNDLE && j < block_at(block, i)->count; j++)
      if (operand_is_def(&block_at(block, i)->operands[j]) &&
          operand_may_alias(&block_at(block, i)->operands[j], name))
        return i + 1;
  return SIZE_MAX;
}

bool live_in_passes_through(const Block *block, const Phrase *name) {
  return reach_of_live_in(block, name) == SIZE_MAX;
}

bool live_in_is_read(const Block *block, const Phrase *name) {
  for (size_t i = 0, end = reach_of_live_in(block, name); i < MIN(end, block_length(block)); i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      if (reads_register(block_at(block, i), j, name))
        return true;
  return false;
}

void forget_live_in(Block *block, const Phrase *name) {
  for (size_t i = 0, end = reach_of_live_in(block, name); i < MIN(end, block_length(block)); i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      if (reads_register(block_at(block, i), j, name))
        make_undef(&block_edit(block, i)->operands[j]);
}

void keep_live_out(Block *block, LiveIn live_in, size_t live_to) {
  for (size_t i = block_length(block); i-- > live_to;) {
    bool defined = false;
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (!operand_may_alias(operand, live_in.name))
        continue;
      defined |= operand_is_def(operand);
      unsigned ending = operand_is_def(operand) ? REGISTER_DEAD : defined ? 0 : REGISTER_KILLED;
      if (operand->flags & ending)
        operand_clear_flags(&block_edit(block, i)->operands[j], ending);
    }
    if (defined)
      return;
  }
  if (live_to == 0 && !block_has_live_in(block, live_in.name))
    block_append_live_in(block, live_in);
}
