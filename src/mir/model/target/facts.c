// What the input shows of its target: how it jumps and returns, which opcodes are barriers, and
// which registers are reserved. It holds for a downstream target as well as for x86.
#include "mir/model/flow.h"

struct Target {
  Arena *arena; // its own, so that it can outlive the input
  const Instruction *jump;
  const Instruction *plain_return;
  GHashTable *shown;    // from the text of an opcode to a Shown
  GHashTable *reserved; // the texts of registers
  bool has_generic_code;
};

// Without -simplify-mir, llc writes every default and every list of successors that is not empty.
static bool is_printed_in_full(const Function *function) {
  if (!phrase_is(node_value(function->fields, "exposesReturnsTwice"), "false"))
    return false;
  for (size_t i = 0; i < function_length(function); i++) {
    const Block *block = function_at(function, i);
    for (size_t j = 0; j < block->successors.count; j++) {
      const Successor *successor = block_successor(block, j);
      if (!successor->probability && successor->label != block->falls_to)
        return false;
    }
  }
  return true;
}

// What the successors say of the block's last instruction. `final` has the opcodes that end
// functions.
static Shown shown_by(const Function *function, const Block *block, const Instruction *last,
                      GHashTable *final) {
  const Block *next = function_next(function, block);
  if (!next || block_is_pad(next) || last->bundled || last->kind != INSTRUCTION_OTHER)
    return SHOWN_NOTHING;
  // llc omits an empty list of successors only after a barrier, so a missing list hints at one.
  // People omit lists anywhere, so the hint counts only if the opcode also ends some function, as a
  // return does.
  if (!block->successors_written)
    return g_hash_table_contains(final, last->opcode) ? SHOWN_TO_LEAVE : SHOWN_NOTHING;
  if (!block_has_successor(block, next->label))
    return block_goes_only_to(function, block, NULL) ? SHOWN_NOTHING : SHOWN_TO_LEAVE;
  // That the next block is a successor suggests that a supposed jump falls through. It says nothing
  // of an indirect branch, which can go there without naming it.
  bool falls = !block_branches_to(block, next->label) &&
               (instruction_is_jump(last) || !instruction_is_barrier(last));
  return falls ? SHOWN_TO_GO_ON : SHOWN_NOTHING;
}

static GHashTable *find_final_opcodes(const GPtrArray *functions) {
  GHashTable *final = phrase_table_new();
  for (size_t i = 0; i < functions->len; i++) {
    const Function *function = functions->pdata[i];
    size_t length = function_length(function);
    const Instruction *last =
        length ? block_last_instruction(function_at(function, length - 1)) : NULL;
    if (last)
      phrase_set_add(final, last->opcode);
  }
  return final;
}

// `leaving` and `going_on` map an opcode to an instruction that was shown to do so.
static void gather_evidence(const Function *function, GHashTable *final, GHashTable *leaving,
                            GHashTable *going_on) {
  for (size_t i = 0; i < function_length(function); i++) {
    const Block *block = function_at(function, i);
    const Instruction *last = block_last_instruction(block);
    Shown shown = last ? shown_by(function, block, last, final) : SHOWN_NOTHING;
    if (shown != SHOWN_NOTHING)
      phrase_table_put(shown == SHOWN_TO_LEAVE ? leaving : going_on, last->opcode, last);
  }
}

// An opcode that stands in the middle of a block is no barrier, whatever ends with it elsewhere.
static void discard_inner_opcodes(const Function *function, GHashTable *barriers) {
  FOR_EACH_INSTRUCTION (function, block, i)
    if (i + 1 < block_length(block) && block_at(block, i + 1)->kind != INSTRUCTION_DEBUG)
      g_hash_table_remove(barriers, block_at(block, i)->opcode);
}

// Records the opcodes that contradict their guess, unless other blocks show the opposite.
static void record_surprises(Target *target, GHashTable *seen, Shown shown, GHashTable *opposite) {
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, seen);
  for (void *opcode = NULL, *last = NULL; g_hash_table_iter_next(&iterator, &opcode, &last);)
    if (instruction_is_barrier(last) != (shown == SHOWN_TO_LEAVE) &&
        !g_hash_table_contains(opposite, opcode))
      g_hash_table_insert(target->shown, g_strdup(((const Phrase *)opcode)->text),
                          GUINT_TO_POINTER(shown));
}

static void learn_barriers(Target *target, const GPtrArray *functions) {
  g_autoptr(GHashTable) final = find_final_opcodes(functions);
  g_autoptr(GHashTable) leaving = phrase_table_new();
  g_autoptr(GHashTable) going_on = phrase_table_new();
  for (size_t i = 0; i < functions->len; i++)
    if (is_printed_in_full(functions->pdata[i]))
      gather_evidence(functions->pdata[i], final, leaving, going_on);
  record_surprises(target, going_on, SHOWN_TO_GO_ON, leaving);
  for (size_t i = 0; i < functions->len; i++)
    discard_inner_opcodes(functions->pdata[i], leaving);
  record_surprises(target, leaving, SHOWN_TO_LEAVE, going_on);
}

static Shown shown_of(const Target *target, const Instruction *instruction) {
  return (Shown)GPOINTER_TO_UINT(g_hash_table_lookup(target->shown, instruction->opcode->text));
}

static bool may_be_among(const GPtrArray *names, const Phrase *name) {
  for (size_t i = 0; i < names->len; i++)
    if (registers_may_alias(names->pdata[i], name) ||
        registers_may_alias_unseen(names->pdata[i], name))
      return true;
  return false;
}

// A register is reserved if it is read where nothing can have defined it.
static void learn_reserved(Target *target, const Block *block) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (size_t i = 0; i < block->live_ins.count; i++)
    g_ptr_array_add(known, (void *)block_live_in(block, i)->name);
  for (size_t i = 0; i < block_length(block); i++) {
    const Instruction *instruction = block_at(block, i);
    // Backwards, so that an instruction's reads come before its results.
    for (size_t j = instruction->count; instruction->kind != INSTRUCTION_DEBUG && j-- > 0;) {
      const Operand *operand = &instruction->operands[j];
      if (!operand_is_physical(operand) || (operand->flags & REGISTER_UNDEF) ||
          g_ptr_array_find(known, operand->value, NULL) ||
          g_hash_table_contains(target->reserved, operand->value->text))
        continue;
      if (operand_is_use(operand) && !may_be_among(known, operand->value))
        g_hash_table_add(target->reserved, g_strdup(operand->value->text));
      else
        g_ptr_array_add(known, (void *)operand->value);
    }
  }
}

static bool defines(const Block *block, const Phrase *name) {
  for (size_t i = 0; i + 1 < block_length(block); i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (operand_is_def(operand) && operand_may_alias(operand, name))
        return true;
    }
  return false;
}

// Without the operands that belong to this one place: results, flags, locations. NULL if it needs a
// value that another place may lack, such as a return address.
static Instruction *make_model(const Target *target, const Block *block, const Instruction *last) {
  g_autofree bool *dropped = g_new0(bool, last->count + 1);
  size_t variadic = first_variadic_operand(last);
  for (size_t i = 0; i < last->count; i++) {
    const Operand *operand = &last->operands[i];
    bool optional = i >= variadic || (operand->flags & REGISTER_IMPLICIT);
    bool needs_value = operand_is_virtual(operand) ||
                       (operand_is_physical(operand) && operand_is_use(operand) &&
                        !phrase_is(operand->value, "$value_stack") &&
                        !g_hash_table_contains(target->reserved, operand->value->text));
    bool result =
        needs_value && optional && (operand_is_virtual(operand) || defines(block, operand->value));
    if (needs_value && !result)
      return NULL;
    dropped[i] = result || operand->kind >= OPERAND_ATTRIBUTE;
  }
  Instruction *model = instruction_import(target->arena, last);
  instruction_remove_operands(model, dropped);
  return model;
}

static void learn_models(Target *target, const Block *block) {
  const Instruction *last = block_last_instruction(block);
  if (!last || last->def_count > 0 || shown_of(target, last) == SHOWN_TO_GO_ON)
    return;
  if (!target->jump && instruction_is_jump(last) && !instruction_is_generic(last) &&
      !instruction_leaves_funclet(last))
    target->jump = make_model(target, block, last);
  else if (!target->plain_return && instruction_is_return(last))
    target->plain_return = make_model(target, block, last);
}

Target *target_learn(const GPtrArray *functions) {
  Target *target = g_rc_box_new0(Target);
  target->arena = arena_new();
  target->shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  target->reserved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  learn_barriers(target, functions);
  for (size_t i = 0; i < functions->len; i++) {
    const Function *function = functions->pdata[i];
    bool tracked = function_tracks_liveness(function);
    for (size_t j = 0; j < function_length(function); j++) {
      if (tracked)
        learn_reserved(target, function_at(function, j));
      learn_models(target, function_at(function, j));
    }
    FOR_EACH_INSTRUCTION (function, block, j)
      target->has_generic_code |= instruction_is_generic(block_at(block, j));
  }
  return target;
}

static const Instruction *first_model(const Instruction *model, const Instruction *other,
                                      Arena *arena) {
  return model || other ? instruction_import(arena, model ? model : other) : NULL;
}

Target *target_merge(const Target *target, const Target *other) {
  Target *merged = g_rc_box_new(Target);
  Arena *arena = arena_new();
  *merged = (Target){arena,
                     first_model(target->jump, other->jump, arena),
                     first_model(target->plain_return, other->plain_return, arena),
                     g_hash_table_ref(target->shown),
                     g_hash_table_ref(target->reserved),
                     target->has_generic_code};
  return merged;
}

const Target *target_ref(const Target *target) {
  return target ? g_rc_box_acquire((void *)target) : NULL;
}

static void target_clear(void *data) {
  Target *target = data;
  instruction_unref(target->jump);
  instruction_unref(target->plain_return);
  g_hash_table_unref(target->shown);
  g_hash_table_unref(target->reserved);
  arena_unref(target->arena);
}

void target_unref(const Target *target) {
  if (target)
    g_rc_box_release_full((void *)target, target_clear);
}

void function_set_target(Function *function, const Target *target) {
  target_unref(function->target);
  function->target = target_ref(target);
  for (size_t i = 0; g_hash_table_size(target->shown) > 0 && i < function_length(function); i++) {
    Block *block = function_at(function, i);
    for (size_t j = 0; j < block_length(block); j++)
      if (shown_of(target, block_at(block, j)) != SHOWN_NOTHING)
        block_edit(block, j)->shown = shown_of(target, block_at(block, j));
    if (!block->successors_written)
      block_infer_successors(function, block);
    block_find_fall_through(function, block);
  }
}

bool function_is_generic(const Function *function) {
  return function->target->has_generic_code && !node_is_true(function->fields, "selected");
}

// One file can hold functions that jump in different ways, such as ARM's and Thumb's. So a jump of
// the function's own comes first.
static Instruction *copy_jump(const Function *function) {
  bool generic = false;
  FOR_EACH_INSTRUCTION (function, block, i) {
    const Instruction *instruction = block_at(block, i);
    generic |= instruction_is_generic(instruction);
    if (instruction_is_jump(instruction) && !instruction_leaves_funclet(instruction))
      return instruction_new(instruction->opcode, instruction->operands,
                             instruction_end_of_operands(instruction), 0);
  }
  if (generic && !node_is_true(function->fields, "selected"))
    return instruction_new(intern(function->arena, "G_BR"), &(Operand){.kind = OPERAND_BLOCK}, 1,
                           0);
  const Instruction *model = function->target->jump;
  return model ? instruction_import(function->arena, model) : NULL;
}

Instruction *jump_new(const Function *function, const Phrase *label) {
  Instruction *jump = copy_jump(function);
  if (jump)
    jump->operands[0].value = label;
  return jump;
}

Instruction *return_new(const Function *function) {
  const Instruction *model = function->target->plain_return;
  return model ? instruction_import(function->arena, model) : NULL;
}

bool register_is_reserved(const Function *function, const Phrase *name) {
  // WebAssembly lists these two as live-ins, so no read shows them to be reserved.
  return phrase_in(name, "$arguments $value_stack") ||
         g_hash_table_contains(function->target->reserved, name->text);
}
