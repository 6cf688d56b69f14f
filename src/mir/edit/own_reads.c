#include "mir/edit/own_reads.h"

#include "mir/edit/instructions.h"
#include "mir/edit/virtual_registers.h"
#include "mir/model/flow.h"

bool is_own_undef_read(const Instruction *instruction, size_t index) {
  const Operand *read = &instruction->operands[index];
  if (!(read->flags & REGISTER_UNDEF) || !operand_is_use(read) ||
      instruction->kind == INSTRUCTION_BUNDLE)
    return false;
  size_t end = instruction->kind == INSTRUCTION_PHI ? instruction->def_count : instruction->count;
  for (size_t i = 0; i < end; i++) {
    const Operand *def = &instruction->operands[i];
    // A physical register that is only clobbered, as by a call, is no result.
    if (def->value == read->value && operand_is_def(def) &&
        (operand_is_virtual(def) || !(def->flags & REGISTER_IMPLICIT)))
      return true;
  }
  return false;
}

static bool has_own_undef_read(const Instruction *instruction) {
  for (size_t i = 0; i < instruction->count; i++)
    if (is_own_undef_read(instruction, i))
      return true;
  return false;
}

// The instructions that have such a read, by line.
static GHashTable *find_lines(const Function *function) {
  GHashTable *lines = g_hash_table_new(NULL, NULL);
  FOR_EACH_INSTRUCTION (function, block, i)
    if (has_own_undef_read(block_at(block, i)))
      g_hash_table_insert(lines, GUINT_TO_POINTER(block_at(block, i)->line),
                          (void *)block_at(block, i));
  return lines;
}

typedef struct {
  Function *function;
  DefUse *def_use;
  DefUse *source_def_use;
  GArray *definitions; // of Placement
  uint32_t counter;
} Repair;

static void give_own_register(Repair *repair, Instruction *instruction, const Register *reg) {
  const Phrase *name = fresh_register(repair->function, repair->def_use, &repair->counter);
  const Phrase *register_class = reg->register_class;
  for (size_t i = 0; i < instruction->count; i++) {
    Operand *operand = &instruction->operands[i];
    if (operand->value == reg->name && is_own_undef_read(instruction, i)) {
      operand->value = name;
      operand->register_class = g_steal_pointer(&register_class);
    }
  }
}

static void clear_undef(Instruction *instruction, const Phrase *name) {
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].value == name && operand_is_use(&instruction->operands[i]))
      operand_clear_flags(&instruction->operands[i], REGISTER_UNDEF);
}

static void define_before(Repair *repair, Block *block, size_t index, const Phrase *name) {
  clear_undef(block_edit(block, index), name);
  size_t head = bundle_head(block, index);
  if (block_at(block, head)->kind == INSTRUCTION_BUNDLE)
    clear_undef(block_edit(block, head), name);
  Instruction *definition =
      implicit_def_new(repair->function, (Operand){.kind = OPERAND_REGISTER, .value = name},
                       def_use_find(repair->def_use, name));
  Placement placement = {block->position, {block_place_before(block, index), definition}};
  g_array_append_val(repair->definitions, placement);
}

static bool reads_so(const Instruction *instruction, const Phrase *name) {
  for (size_t i = 0; instruction && i < instruction->count; i++)
    if (instruction->operands[i].value == name && is_own_undef_read(instruction, i))
      return true;
  return false;
}

// `old` is the instruction in the source, if it had such a read there.
static void repair_instruction(Repair *repair, Block *block, size_t index, const Instruction *old) {
  for (size_t i = 0; i < block_at(block, index)->count; i++) {
    const Phrase *name = block_at(block, index)->operands[i].value;
    if (!is_own_undef_read(block_at(block, index), i) || reads_so(old, name))
      continue;
    const Register *reg = def_use_find(repair->def_use, name);
    const Register *before = def_use_find(repair->source_def_use, name);
    bool ssa = reg && before && before->def_count == 1;
    if (ssa || (reg && block_at(block, index)->kind == INSTRUCTION_PHI))
      give_own_register(repair, block_edit(block, index), reg);
    else
      define_before(repair, block, index, name);
  }
}

void repair_own_reads(Function *function, const Function *source) {
  g_autoptr(GHashTable) lines = find_lines(function);
  if (g_hash_table_size(lines) == 0)
    return;
  g_autoptr(GHashTable) old_lines = find_lines(source);
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(DefUse) source_def_use = def_use_new(source);
  g_autoptr(GArray) definitions = g_array_new(false, false, sizeof(Placement));
  Repair repair = {function, def_use, source_def_use, definitions, 0};
  FOR_EACH_INSTRUCTION (function, block, i)
    repair_instruction(&repair, block, i,
                       g_hash_table_lookup(old_lines, GUINT_TO_POINTER(block_at(block, i)->line)));
  insert_instructions(function, definitions);
}
