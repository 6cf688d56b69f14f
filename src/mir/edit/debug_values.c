#include "mir/edit/debug_values.h"

#include "mir/model/target.h"

void set_no_register(Arena *arena, Operand *operand) {
  *operand = (Operand){.kind = OPERAND_REGISTER, .value = intern(arena, "$noreg")};
}

static bool is_debug_value(const Instruction *instruction) {
  return instruction->kind == INSTRUCTION_DEBUG &&
         g_str_has_prefix(instruction->opcode->text, "DBG_VALUE");
}

bool is_undefined_debug_value(const Instruction *instruction) {
  // The second operand of a DBG_VALUE is no location: $noreg there means "not indirect".
  size_t end = phrase_is(instruction->opcode, "DBG_VALUE") ? 1 : instruction->count;
  for (size_t i = 0; is_debug_value(instruction) && i < MIN(end, instruction->count); i++)
    if (phrase_is(instruction->operands[i].value, "$noreg"))
      return true;
  return false;
}

const Phrase *debug_variable(const Instruction *instruction) {
  if (!is_debug_value(instruction) && !phrase_is(instruction->opcode, "DBG_INSTR_REF"))
    return NULL;
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].value->kind == TOKEN_METADATA)
      return instruction->operands[i].value;
  return NULL;
}

GArray *find_debug_users(const Block *block, size_t index) {
  const Phrase *name = block_at(block, index)->operands[0].value;
  GArray *users = g_array_new(false, false, sizeof(size_t));
  for (size_t i = index + 1; i < block_length(block); i++) {
    const Instruction *instruction = block_at(block, i);
    bool names_it = false;
    for (size_t j = 0; j < instruction->count; j++) {
      if (instruction->operands[j].value == name && operand_is_def(&instruction->operands[j]))
        return users;
      names_it |= instruction->operands[j].value == name;
    }
    if (names_it && is_debug_value(instruction))
      g_array_append_val(users, i);
  }
  return users;
}

// The registers whose latest definition is being removed. Physical ones overlap, so they are a
// list.
typedef struct {
  GHashTable *virtual;
  GPtrArray *physical;
} Lost;

static void record_definition(Lost *lost, const Operand *def, bool removed) {
  if (operand_is_virtual(def) && removed)
    phrase_set_add(lost->virtual, def->value);
  else if (operand_is_virtual(def))
    g_hash_table_remove(lost->virtual, def->value);
  if (!operand_is_physical(def))
    return;
  for (unsigned i = lost->physical->len; i-- > 0;)
    if (registers_may_alias(lost->physical->pdata[i], def->value))
      g_ptr_array_remove_index_fast(lost->physical, i);
  if (removed)
    g_ptr_array_add(lost->physical, (void *)def->value);
}

static bool is_lost(const Lost *lost, const Operand *operand) {
  for (size_t i = 0; i < lost->physical->len; i++)
    if (operand_may_alias(operand, lost->physical->pdata[i]))
      return true;
  return g_hash_table_contains(lost->virtual, operand->value);
}

// A DBG_PHI gives a number to the value that a register holds, for DBG_INSTR_REFs to use.
static bool reads_value(const Instruction *instruction) {
  return instruction->kind == INSTRUCTION_DEBUG &&
         (is_debug_value(instruction) || phrase_is(instruction->opcode, "DBG_PHI"));
}

void forget_debug_values(Arena *arena, Block *block, const bool *removed) {
  g_autoptr(GHashTable) virtual = phrase_table_new();
  g_autoptr(GPtrArray) physical = g_ptr_array_new();
  Lost lost = {virtual, physical};
  for (size_t i = 0; i < block_length(block); i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (operand_is_def(operand))
        record_definition(&lost, operand, removed[i]);
      else if (reads_value(block_at(block, i)) && is_lost(&lost, operand))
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
