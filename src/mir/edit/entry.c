#include "mir/edit/entry.h"

#include "mir/edit/edges.h"
#include "mir/edit/instructions.h"
#include "mir/model/target.h"

static void collect_reads(const Instruction *instruction, GHashTable *needed) {
  for (size_t i = 0; instruction->kind != INSTRUCTION_DEBUG && i < instruction->count; i++)
    if (operand_is_virtual(&instruction->operands[i]) && operand_reads(&instruction->operands[i]))
      phrase_set_add(needed, instruction->operands[i].value);
}

static bool must_stay(const Block *entry, const Instruction *instruction, GHashTable *needed) {
  if (instruction_receives_value(instruction) ||
      (instruction->flags && word_is(instruction->flags, 0, "frame-setup")))
    return true;
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    if (operand_is_def(operand)
            ? g_hash_table_contains(needed, operand->value)
            : instruction->kind == INSTRUCTION_COPY && block_has_live_in(entry, operand->value))
      return true;
  }
  return false;
}

void skip_entry(Function *function, const Phrase *first, const bool *users) {
  Block *entry = function_at(function, 0);
  set_only_successor(function, entry, first);
  g_autofree bool *others = g_new0(bool, function_length(function));
  for (size_t i = 0; i < function_length(function); i++)
    others[i] = function_at(function, i)->label != first;
  delete_edges_to(function, entry, others);

  g_autoptr(GHashTable) needed = phrase_table_new();
  FOR_EACH_INSTRUCTION (function, block, i)
    if (block != entry && users[block->position])
      collect_reads(block_at(block, i), needed);
  g_autofree bool *doomed = g_new0(bool, block_length(entry) + 1);
  for (size_t i = block_length(entry); i-- > 0;) {
    doomed[i] = !must_stay(entry, block_at(entry, i), needed);
    if (!doomed[i])
      collect_reads(block_at(entry, i), needed);
  }
  delete_instructions(function, entry, doomed);
}
