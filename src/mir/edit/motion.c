#include "mir/edit/motion.h"

#include "mir/edit/debug_values.h"
#include "mir/edit/instructions.h"
#include "mir/edit/virtual_registers.h"
#include "mir/model/flow.h"

static bool is_explicit_register(const Operand *operand) {
  return (operand_is_virtual(operand) || operand_is_physical(operand)) &&
         !(operand->flags & REGISTER_IMPLICIT);
}

const Register *movable_result(const DefUse *def_use, const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  if (instruction->def_count != 1 || instruction->kind == INSTRUCTION_PHI ||
      is_in_bundle(block, index) || instruction_is_call(instruction) ||
      instruction_find(instruction, OPERAND_MEMORY) ||
      instruction_find(instruction, OPERAND_BLOCK) || instruction_receives_value(instruction))
    return NULL;
  // "%0 = COPY $edi" cannot move, since $edi may hold something else later.
  if (instruction->kind == INSTRUCTION_COPY && instruction->count > 1 &&
      operand_is_physical(&instruction->operands[1]))
    return NULL;
  const Register *reg = def_use_find(def_use, instruction->operands[0].value);
  return reg && reg->def_count == 1 && reg->use_count > 0 ? reg : NULL;
}

bool is_constant(const Instruction *instruction) {
  for (size_t i = instruction->def_count; i < instruction->count; i++)
    if (operand_is_virtual(&instruction->operands[i]))
      return false;
  return true;
}

// The one operand of an instruction such as "%0 = CONST_I32 7"; NULL if it is of another shape.
static const Phrase *scalar_constant(const Instruction *instruction) {
  const Phrase *value = NULL;
  for (size_t i = instruction->def_count; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    if (operand->kind >= OPERAND_ATTRIBUTE || (operand->flags & REGISTER_IMPLICIT))
      continue;
    if (value || is_explicit_register(operand))
      return NULL;
    value = operand->value;
  }
  return value;
}

// A copy of the definition, and where it goes.
typedef struct {
  Point point;
  const Phrase *name;
  GPtrArray *instructions; // the definition and then its debug users
} Copy;

typedef struct {
  Function *function;
  const DefUse *def_use;
  const Cfg *cfg;
  const Register *reg;
  GArray *copies; // in layout order of their uses
} Motion;

static bool gives_same_value(const Motion *motion, const Instruction *user,
                             const Instruction *other) {
  const Instruction *def = site_instruction(motion->reg->def);
  const Phrase *constant = scalar_constant(def);
  if (!constant || !phrase_is(user->opcode, "DBG_VALUE") || other->opcode != user->opcode)
    return false;
  for (size_t i = 1; i < MIN(user->count, other->count); i++)
    if (user->operands[i].kind < OPERAND_ATTRIBUTE &&
        user->operands[i].value != other->operands[i].value)
      return false;
  const Register *reg = def_use_find(motion->def_use, other->operands[0].value);
  if (!reg)
    return other->operands[0].value == constant;
  return reg->def_count == 1 && site_instruction(reg->def)->opcode == def->opcode &&
         scalar_constant(site_instruction(reg->def)) == constant;
}

static bool reassigns(const Motion *motion, const Instruction *user, const Block *block,
                      Span span) {
  for (size_t i = span.start; i < span.end; i++)
    if (debug_variable(block_at(block, i)) == debug_variable(user) &&
        !gives_same_value(motion, user, block_at(block, i)))
      return true;
  return false;
}

// Whether the variable gets another value on some path from this debug user to `point`.
static bool is_overtaken(const Motion *motion, size_t index, Point point) {
  const Block *home = motion->reg->def->block;
  const Instruction *user = block_at(home, index);
  if (reassigns(motion, user, home, (Span){index + 1, block_length(home)}) ||
      reassigns(motion, user, function_at(motion->function, point.block), (Span){0, point.index}))
    return true;
  g_autofree bool *seen = g_new0(bool, motion->cfg->count);
  seen[home->position] = true;
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(size_t));
  g_array_append_val(queue, point.block);
  for (size_t i = 0; i < queue->len; i++) {
    BlockList from = cfg_predecessors(motion->cfg, g_array_index(queue, size_t, i));
    for (size_t j = 0; j < from.count; j++) {
      const Block *block = function_at(motion->function, from.at[j]);
      if (seen[block->position])
        continue;
      if (reassigns(motion, user, block, (Span){0, block_length(block)}))
        return true;
      seen[block->position] = true;
      g_array_append_val(queue, block->position);
    }
  }
  return false;
}

static bool has_location(const Block *block, const Phrase *location) {
  for (size_t i = 0; i < block_length(block); i++) {
    const Operand *operand = instruction_find(block_at(block, i), OPERAND_DEBUG_LOCATION);
    if (operand && operand->value == location && block_at(block, i)->kind != INSTRUCTION_DEBUG)
      return true;
  }
  return false;
}

static Instruction *renamed(const Instruction *instruction, const Phrase *old, const Phrase *name) {
  Instruction *copy = instruction_copy(instruction);
  for (size_t i = 0; i < copy->count; i++)
    if (copy->operands[i].value == old)
      copy->operands[i].value = name;
  return copy;
}

// An instruction number names one instruction, so only the first copy keeps it.
static Instruction *copy_definition(const Motion *motion, const Copy *copy) {
  const Register *reg = motion->reg;
  Instruction *def = renamed(site_instruction(reg->def), reg->name, copy->name);
  def->operands[0].register_class = reg->register_class;
  def->operands[0].type = reg->type;
  for (size_t i = def->count; i-- > 0;) {
    const Operand *operand = &def->operands[i];
    if (operand->kind == OPERAND_DEBUG_LOCATION
            ? !has_location(function_at(motion->function, copy->point.block), operand->value)
            : operand->kind == OPERAND_INSTRUCTION_NUMBER && copy->name != reg->name)
      instruction_remove_operand(def, i);
  }
  return def;
}

static void fill_copy(const Motion *motion, Copy *copy, const GArray *users) {
  g_ptr_array_add(copy->instructions, copy_definition(motion, copy));
  for (size_t i = 0; i < users->len; i++) {
    size_t index = g_array_index(users, size_t, i);
    if (!is_overtaken(motion, index, copy->point))
      g_ptr_array_add(copy->instructions, renamed(block_at(motion->reg->def->block, index),
                                                  motion->reg->name, copy->name));
  }
}

static Point place_before(const Function *function, const Site *use) {
  Point point = site_read_point(function, use);
  point.index = block_place_before(function_at(function, point.block), point.index);
  return point;
}

static Copy *copy_at(const Motion *motion, size_t index) {
  return &g_array_index(motion->copies, Copy, index);
}

// Lists the copies, and renames the uses.
static void plan_copies(Motion *motion) {
  const Function *function = motion->function;
  g_autoptr(GPtrArray) uses = g_ptr_array_new();
  bool one_block = true;
  for (Site *site = motion->reg->first; site; site = site->next)
    if (site != motion->reg->def && site_instruction(site)->kind != INSTRUCTION_DEBUG) {
      g_ptr_array_add(uses, site);
      one_block &=
          site_read_point(function, site).block == site_read_point(function, uses->pdata[0]).block;
    }
  uint32_t counter = 0;
  Copy *last = NULL;
  for (size_t i = 0; i < uses->len; i++) {
    Point point = place_before(function, uses->pdata[i]);
    if (last &&
        (one_block || (last->point.block == point.block && last->point.index == point.index))) {
      last->point.index = MIN(last->point.index, point.index);
    } else {
      const Phrase *name =
          last ? fresh_register(function, motion->def_use, &counter) : motion->reg->name;
      g_array_append_vals(motion->copies, &(Copy){point, name, g_ptr_array_new()}, 1);
      last = copy_at(motion, motion->copies->len - 1);
    }
    site_edit(uses->pdata[i])->value = last->name;
  }
  // A lone copy also comes before the debug instructions that name it in its new block.
  for (const Site *site = motion->reg->first; last && one_block && site; site = site->next)
    if (site->block->position == last->point.block &&
        site_instruction(site)->kind == INSTRUCTION_DEBUG)
      last->point.index = MIN(last->point.index, bundle_head(site->block, site->index));
}

// Any other debug instruction names a copy that dominates it. If there is none, it gets $noreg.
static void redirect_debug_uses(const Motion *motion) {
  g_autoptr(Dominators) dominators = dominators_new(motion->cfg);
  for (const Site *site = motion->reg->first; site; site = site->next) {
    if (site_instruction(site)->kind != INSTRUCTION_DEBUG)
      continue;
    const Phrase *name = NULL;
    for (size_t i = 0; i < motion->copies->len; i++) {
      Point point = copy_at(motion, i)->point;
      if (point.block == site->block->position
              ? point.index <= site->index
              : dominates(dominators, point.block, site->block->position))
        name = copy_at(motion, i)->name;
    }
    if (name)
      site_edit(site)->value = name;
    else
      set_no_register(motion->function->arena, site_edit(site));
  }
}

// What the instruction reads now lives longer.
static void clear_kills(const DefUse *def_use, const Instruction *instruction) {
  for (size_t i = instruction->def_count; i < instruction->count; i++) {
    const Register *reg = def_use_find(def_use, instruction->operands[i].value);
    for (const Site *site = reg ? reg->first : NULL; site; site = site->next)
      if (site_operand(site)->flags & REGISTER_KILLED)
        operand_clear_flags(site_edit(site), REGISTER_KILLED);
  }
}

void move_to_uses(Function *function, Block *block, size_t index) {
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autoptr(GArray) copies = g_array_new(false, false, sizeof(Copy));
  g_autoptr(GArray) users = find_debug_users(block, index);
  Motion motion = {function, def_use, cfg, movable_result(def_use, block, index), copies};
  g_assert(motion.reg);
  clear_kills(def_use, block_at(block, index));
  plan_copies(&motion);
  for (size_t i = 0; i < copies->len; i++)
    fill_copy(&motion, copy_at(&motion, i), users);
  redirect_debug_uses(&motion);

  g_autoptr(GArray) placements = g_array_new(false, false, sizeof(Placement));
  for (size_t i = copies->len; i-- > 0;) {
    const Copy *copy = copy_at(&motion, i);
    for (size_t j = 0; j < copy->instructions->len; j++) {
      Placement placement = {copy->point.block, {copy->point.index, copy->instructions->pdata[j]}};
      g_array_append_val(placements, placement);
    }
    g_ptr_array_unref(copy->instructions);
  }
  insert_instructions(function, placements);
  delete_instruction(function, block, index);
}
