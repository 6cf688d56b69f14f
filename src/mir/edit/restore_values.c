#include "mir/edit/restore_values.h"

#include "mir/analysis/properties.h"
#include "mir/edit/instructions.h"
#include "mir/edit/neutral.h"
#include "mir/edit/own_reads.h"
#include "mir/edit/virtual_registers.h"
#include "mir/model/flow.h"

static bool is_gap(const Instruction *instruction, size_t index) {
  const Operand *operand = &instruction->operands[index];
  if (!operand_is_virtual(operand) && !operand_is_physical(operand))
    return false;
  if (instruction->kind == INSTRUCTION_IMPLICIT_DEF)
    return index == 0;
  return operand_is_use(operand) && (operand->flags & REGISTER_UNDEF) &&
         instruction->kind != INSTRUCTION_DEBUG && instruction->kind != INSTRUCTION_BUNDLE;
}

// The caller frees it.
static char *name_gap(const DefUse *def_use, const Instruction *instruction, size_t index) {
  const Operand *operand = &instruction->operands[index];
  const Register *reg = def_use_find(def_use, operand->value);
  const char *what = !reg                  ? operand->value->text
                     : reg->register_class ? reg->register_class->text
                                           : "";
  // Edits move the operands of these.
  bool moves = instruction->kind == INSTRUCTION_PHI ||
               instruction->kind == INSTRUCTION_INLINE_ASM || (operand->flags & REGISTER_IMPLICIT);
  return g_strdup_printf("%s %zu %s", instruction->opcode->text, moves ? 0 : index, what);
}

static void collect_gaps(const Function *function, Gaps *gaps) {
  g_autoptr(DefUse) def_use = def_use_new(function);
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      if (is_gap(block_at(block, i), j))
        g_hash_table_add(gaps, name_gap(def_use, block_at(block, i), j));
}

Gaps *find_gaps(const Module *input, const char *function) {
  Gaps *gaps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  bool known = false;
  for (size_t i = 0; function && i < module_length(input); i++)
    known |= phrase_is(module_at(input, i)->name, function);
  for (size_t i = 0; i < module_length(input); i++)
    if (!known || phrase_is(module_at(input, i)->name, function))
      collect_gaps(module_at(input, i), gaps);
  return gaps;
}

typedef struct {
  Function *function;
  DefUse *def_use;
  Instruction *neutral;
  GArray *definitions; // of Placement
  bool ssa;
  uint32_t counter;
} Restorer;

static Instruction *definition_new(const Restorer *restorer, const Operand *results, size_t count) {
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
  for (size_t i = 0; i < count && results[i].kind == OPERAND_REGISTER; i++) {
    Operand result = as_implicit(results[i]);
    g_array_append_val(operands, result);
  }
  return instruction_with_more_operands(restorer->neutral, operands);
}

static void define_at(Restorer *restorer, Point point, Operand result) {
  const Block *block = function_at(restorer->function, point.block);
  result.flags = REGISTER_DEF;
  Placement placement = {
      point.block, {block_place_before(block, point.index), definition_new(restorer, &result, 1)}};
  g_array_append_val(restorer->definitions, placement);
}

// In SSA form the value comes from the entry block, like an argument. Later it is defined just
// before its read, which adds the least pressure.
static void restore_virtual(Restorer *restorer, Block *block, size_t index, size_t operand) {
  const Instruction *instruction = block_at(block, index);
  const Register *reg = def_use_find(restorer->def_use, instruction->operands[operand].value);
  Site site = {.block = block, .index = (uint32_t)index, .operand = (uint32_t)operand};
  Point point = site_read_point(restorer->function, &site);
  if (restorer->ssa && point.block > 0)
    point = (Point){0, SIZE_MAX};
  Operand result = {.value =
                        fresh_register(restorer->function, restorer->def_use, &restorer->counter),
                    .register_class = reg->register_class};
  define_at(restorer, point, result);
  site_edit(&site)->value = result.value;
  site_edit(&site)->register_class = NULL;
}

// Whether nothing from `span` of the block ends or clobbers the register.
static bool survives(const Block *block, Span span, const Phrase *name) {
  for (size_t i = span.start; i < span.end; i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (operand->kind == OPERAND_REGISTER_MASK ||
          (operand_is_physical(operand) && (operand->flags & (REGISTER_KILLED | REGISTER_DEAD)) &&
           (registers_may_alias(operand->value, name) ||
            registers_may_alias_unseen(operand->value, name))))
        return false;
    }
  return true;
}

static bool restore_physical(Restorer *restorer, Block *block, size_t index, const Phrase *name) {
  if (block->position == 0 && survives(block, (Span){0, index}, name)) {
    if (!block_has_live_in(block, name))
      block_append_live_in(block, (LiveIn){name, NULL});
    return true;
  }
  if (!survives(block, (Span){block_place_before(block, index), index}, name))
    return false;
  define_at(restorer, (Point){block->position, index}, (Operand){.value = name});
  return true;
}

static bool restore_gap(Restorer *restorer, Block *block, size_t index, size_t operand) {
  const Instruction *instruction = block_at(block, index);
  const Phrase *name = instruction->operands[operand].value;
  const Register *reg = def_use_find(restorer->def_use, name);
  // A read of the instruction's own result is the input's, and may be tied to it.
  if ((reg && (reg->type || is_in_bundle(block, index))) || is_own_undef_read(instruction, operand))
    return false;
  if (instruction->kind == INSTRUCTION_IMPLICIT_DEF) {
    if (is_in_bundle(block, index))
      return false;
    block_replace(block, index,
                  definition_new(restorer, instruction->operands, instruction->count));
    return true;
  }
  if (reg)
    restore_virtual(restorer, block, index, operand);
  else if (!restore_physical(restorer, block, index, name))
    return false;
  operand_clear_flags(&block_edit(block, index)->operands[operand], REGISTER_UNDEF);
  return true;
}

bool restore_values(Function *function, Gaps *gaps) {
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(GArray) definitions = g_array_new(false, false, sizeof(Placement));
  g_autoptr(Instruction) neutral = neutral_new(function);
  bool ssa = function_has(function, PROPERTY_SSA);
  Restorer restorer = {function, def_use, neutral, definitions, ssa, 0};
  bool changed = false;
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      g_autofree char *gap =
          is_gap(block_at(block, i), j) ? name_gap(def_use, block_at(block, i), j) : NULL;
      if (gap && !g_hash_table_contains(gaps, gap))
        changed |= restore_gap(&restorer, block, i, j);
    }
  insert_instructions(function, definitions);
  return changed;
}
