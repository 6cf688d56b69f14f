#include "edit/debug_values.h"

void set_no_register(Arena *arena, Operand *operand) {
  *operand = (Operand){.kind = OPERAND_REGISTER, .value = intern(arena, "$noreg")};
}

static bool is_debug_value(const Instruction *instruction) {
  return instruction->kind == INSTRUCTION_DEBUG &&
         g_str_has_prefix(instruction->opcode->text, "DBG_VALUE");
}

void forget_debug_values(Arena *arena, Block *block, const bool *removed) {
  size_t end = block_length(block);
  while (end > 0 && !is_debug_value(block_at(block, end - 1)))
    end--;
  if (end == 0)
    return;
  g_autoptr(GHashTable) lost = phrase_table_new();
  for (size_t i = 0; i < end; i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (operand_is_def(operand) && removed[i])
        phrase_set_add(lost, operand->value);
      else if (operand_is_def(operand))
        g_hash_table_remove(lost, operand->value);
      else if (is_debug_value(block_at(block, i)) && g_hash_table_contains(lost, operand->value))
        set_no_register(arena, &block_edit(block, i)->operands[j]);
    }
}

// The numbers that lead somewhere: to an instruction, a DBG_PHI or, by substitution, to either.
static GHashTable *resolvable_numbers(const Function *function) {
  GHashTable *numbers = phrase_table_new();
  FOR_EACH_INSTRUCTION (function, block, i) {
    const Instruction *instruction = block_at(block, i);
    const Operand *number = instruction_find(instruction, OPERAND_INSTRUCTION_NUMBER);
    if (number)
      phrase_set_add(numbers, number->value->words[number->value->count - 1].atom);
    else if (instruction->count > 1 && phrase_is(instruction->opcode, "DBG_PHI"))
      phrase_set_add(numbers, instruction->operands[1].value);
  }
  const Node *table = node_get(function->fields, "debugValueSubstitutions");
  for (bool grew = true; grew;) {
    grew = false;
    for (size_t i = 0; i < node_count(table); i++)
      if (g_hash_table_contains(numbers, node_value(table->children[i], "dstinst")))
        grew |= phrase_set_add(numbers, node_value(table->children[i], "srcinst"));
  }
  return numbers;
}

static bool refers_to_any(const Instruction *instruction, GHashTable *numbers) {
  if (!phrase_is(instruction->opcode, "DBG_INSTR_REF"))
    return false;
  for (size_t i = 0; i < instruction->count; i++) {
    const Phrase *text = instruction->operands[i].value;
    // Before LLVM 16 the number is the first operand.
    bool wrapped = word_is(text, 0, "dbg-instr-ref") && text->count > 2;
    if ((wrapped || i == 0) && g_hash_table_contains(numbers, wrapped ? text->words[2].atom : text))
      return true;
  }
  return false;
}

static const Node *drop_substitution(const NodePath *path, void *lost) {
  const Phrase *target = node_value(path->node, "dstinst");
  return target && g_hash_table_contains(lost, target) ? NULL : path->node;
}

static gboolean is_in(void *key, G_GNUC_UNUSED void *value, void *set) {
  return g_hash_table_contains(set, key);
}

void repair_instruction_references(Function *function, const Function *source) {
  g_autoptr(GHashTable) lost = resolvable_numbers(source);
  if (g_hash_table_size(lost) == 0)
    return;
  g_autoptr(GHashTable) kept = resolvable_numbers(function);
  g_hash_table_foreach_remove(lost, is_in, kept);
  function->fields = node_transform(function->arena, function->fields, drop_substitution, lost);
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    g_autofree bool *removed = g_new0(bool, block_length(block) + 1);
    for (size_t j = 0; j < block_length(block); j++)
      removed[j] = refers_to_any(block_at(block, j), lost);
    block_remove(block, removed);
  }
}
