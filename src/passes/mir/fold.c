// A bug that needs register pressure needs many values to be live, but not an instruction for each.
// This pass makes them implicit operands of a few instructions, as handwritten tests do.
#include "analysis/def_use.h"
#include "edit/instructions.h"
#include "mir/flow.h"
#include "passes/mir/passes.h"

// With less to fold, and folded already, there is no pressure to speak of: the plain form is
// clearer.
enum { FEWEST_TO_FOLD = 3 };

static bool is_plain(const DefUse *def_use, const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  for (size_t i = 0; i < instruction->count; i++) {
    const Register *reg = def_use_find(def_use, instruction->operands[i].value);
    if (reg && reg->type)
      return false;
  }
  bool bundled = instruction->bundled ||
                 (index + 1 < block_length(block) && block_at(block, index + 1)->bundled);
  return !bundled &&
         (instruction->kind == INSTRUCTION_OTHER || instruction->kind == INSTRUCTION_COPY ||
          instruction->kind == INSTRUCTION_IMPLICIT_DEF);
}

// Whether all that the instruction does for virtual registers is to keep some alive.
static bool only_reads(const DefUse *def_use, const Instruction *instruction) {
  bool reads = false;
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    const Register *reg = def_use_find(def_use, operand->value);
    if (reg && operand_is_def(operand) && reg->use_count > 0 &&
        reg->last->index != reg->def->index && reg->def_count == 1)
      return false;
    reads |= reg && operand_is_use(operand) && operand_reads(operand);
  }
  return reads;
}

// The instruction before `index`, but for the ends of call sequences; SIZE_MAX if there is none.
static size_t previous(const Block *block, size_t index) {
  while (index > 0 && block_at(block, index - 1)->kind == INSTRUCTION_CALL_FRAME)
    index--;
  return index - 1;
}

static bool can_fold(const DefUse *def_use, const Block *block, size_t index, size_t terminators) {
  if (index >= terminators || !is_plain(def_use, block, index))
    return false;
  size_t host = previous(block, index);
  if (host == SIZE_MAX || !is_plain(def_use, block, host))
    return false;
  bool placeholder = block_at(block, index)->kind == INSTRUCTION_IMPLICIT_DEF;
  bool after_placeholder = block_at(block, host)->kind == INSTRUCTION_IMPLICIT_DEF;
  return placeholder ? after_placeholder
                     : !after_placeholder && only_reads(def_use, block_at(block, index));
}

static size_t count_folded(const Instruction *instruction) {
  size_t count = 0;
  for (size_t i = 0; i < instruction->count; i++)
    count += operand_is_virtual(&instruction->operands[i]) &&
             (instruction->operands[i].flags & REGISTER_IMPLICIT);
  return count;
}

static void append_as_implicit(GArray *operands, const Instruction *folded) {
  for (size_t i = 0; i < folded->count; i++) {
    Operand operand = folded->operands[i];
    bool moves =
        folded->kind == INSTRUCTION_IMPLICIT_DEF
            ? operand_is_def(&operand)
            : operand_is_virtual(&operand) && operand_is_use(&operand) && operand_reads(&operand);
    operand.flags |= REGISTER_IMPLICIT;
    operand.tied = 0;
    if (moves)
      g_array_append_val(operands, operand);
  }
}

// Folds the run of doomed instructions that follows `host`.
static void fold_into(Block *block, size_t host, const bool *doomed) {
  const Instruction *old = block_at(block, host);
  size_t end = 0;
  while (end < old->count && old->operands[end].kind < OPERAND_ATTRIBUTE)
    end++;
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
  g_array_append_vals(operands, old->operands, (unsigned)end);
  for (size_t i = host + 1; i < block_length(block); i++)
    if (doomed[i])
      append_as_implicit(operands, block_at(block, i));
    else if (block_at(block, i)->kind != INSTRUCTION_CALL_FRAME)
      break;
  g_array_append_vals(operands, old->operands + end, old->count - (unsigned)end);
  block_replace(block, host, instruction_with_operands(old, operands));
}

void reduce_by_folding(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(GPtrArray) foldable = g_ptr_array_new_with_free_func(g_free);
  size_t total = 0;
  for (size_t i = 0; i < function_length(function); i++) {
    const Block *block = function_at(function, i);
    size_t terminators = block_first_terminator(block);
    bool *flags = g_new0(bool, block_length(block) + 1);
    for (size_t j = 0; j < block_length(block); j++) {
      flags[j] = can_fold(def_use, block, j, terminators);
      total += flags[j] + count_folded(block_at(block, j));
    }
    g_ptr_array_add(foldable, flags);
  }
  for (size_t i = 0; total >= FEWEST_TO_FOLD && i < function_length(function); i++) {
    Block *block = function_at(function, i);
    bool *doomed = foldable->pdata[i];
    for (size_t j = 0; j < block_length(block); j++)
      doomed[j] = doomed[j] && choose(edit);
    for (size_t j = 0; j < block_length(block); j++)
      if (doomed[j] && !doomed[previous(block, j)])
        fold_into(block, previous(block, j), doomed);
    delete_instructions(function, block, doomed);
  }
}
