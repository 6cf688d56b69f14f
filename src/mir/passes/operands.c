// Passes whose items are inside an instruction.
#include "mir/analysis/def_use.h"
#include "mir/edit/ir_links.h"
#include "mir/edit/neutral.h"
#include "mir/model/flow.h"
#include "mir/passes/passes.h"
#include "text/patch.h"

// A DBG_INSTR_REF names a definition by its operand number, so nothing before one may move.
static size_t first_movable(const Instruction *instruction) {
  size_t first = instruction->def_count;
  if (instruction_find(instruction, OPERAND_INSTRUCTION_NUMBER))
    for (size_t i = first; i < instruction->count; i++)
      first = operand_is_def(&instruction->operands[i]) ? i + 1 : first;
  return first;
}

// A result of a neutral instruction can go once nothing reads it.
static bool is_carried_result(const DefUse *def_use, const Instruction *instruction, size_t index) {
  const Register *reg = def_use_find(def_use, instruction->operands[index].value);
  return reg && operand_is_def(&instruction->operands[index]) && reg->def_count == 1 &&
         reg->use_count > 0;
}

// Where the operands that may go begin.
typedef struct {
  size_t implicit;
  size_t explicit;
  size_t masks;
} Droppable;

static Droppable find_droppable(const Instruction *instruction) {
  // Inline assembly has a pass of its own, unless it is just a carrier.
  if (instruction->kind == INSTRUCTION_INLINE_ASM && !instruction_is_neutral(instruction))
    return (Droppable){SIZE_MAX, SIZE_MAX, SIZE_MAX};
  size_t movable = first_movable(instruction);
  size_t declared = end_of_declared_operands(instruction);
  size_t variadic = first_variadic_operand(instruction);
  return (Droppable){MAX(movable, declared), MAX(movable, variadic), movable};
}

static bool is_droppable(const Instruction *instruction, size_t index, Droppable first) {
  const Operand *operand = &instruction->operands[index];
  if (operand->kind == OPERAND_DEBUG_LOCATION)
    return instruction->kind != INSTRUCTION_DEBUG;
  if (operand->kind >= OPERAND_ATTRIBUTE)
    return operand->kind != OPERAND_MEMORY;
  if (index < instruction->def_count && takes_any_number_of_results(instruction))
    return true;
  return index >= (operand->flags & REGISTER_IMPLICIT       ? first.implicit
                   : operand->kind == OPERAND_REGISTER_MASK ? first.masks
                                                            : first.explicit);
}

// Register masks and carried values often have to stay, since they cause register pressure.
static Prospect prospect_of(const Operand *operand) {
  bool presses = operand->kind == OPERAND_REGISTER_MASK ||
                 (operand_is_virtual(operand) && (operand->flags & REGISTER_IMPLICIT));
  return presses || operand->kind == OPERAND_INSTRUCTION_NUMBER ? ITEM_DOUBTFUL : ITEM_SPARE;
}

void reduce_operands(Edit *edit) {
  g_autoptr(DefUse) def_use = def_use_new(edit->function);
  FOR_EACH_INSTRUCTION (edit->function, block, i) {
    const Instruction *instruction = block_at(block, i);
    Droppable first = find_droppable(instruction);
    bool pairs = phrase_is(instruction->opcode, "REG_SEQUENCE");
    g_autofree bool *removed = g_new0(bool, instruction->count + 1);
    bool any = false;
    for (size_t j = 0; j < instruction->count; j++) {
      bool second = pairs && j > 1 && instruction->operands[j].kind < OPERAND_ATTRIBUTE &&
                    instruction->operands[j].kind != OPERAND_REGISTER;
      removed[j] = second ? removed[j - 1]
                          : is_droppable(instruction, j, first) &&
                                !is_carried_result(def_use, instruction, j) &&
                                choose_as(edit, prospect_of(&instruction->operands[j]));
      any |= removed[j];
    }
    if (any)
      instruction_remove_operands(block_edit(block, i), removed);
  }
}

static void reduce_instruction_flags(Edit *edit, Block *block, size_t index) {
  const Phrase *flags = block_at(block, index)->flags;
  if (!flags)
    return;
  Patch patch = {.phrase = flags};
  for (size_t i = 0; i < flags->count; i++)
    if (choose(edit))
      patch_drop(&patch, (Span){i, i + 1});
  const Phrase *kept = patch_finish(edit->function->arena, &patch);
  if (kept != flags)
    block_edit(block, index)->flags = kept->count ? kept : NULL;
}

// `undef` stays on a virtual register: without it the read has no definition, which the verifier
// sees only in some functions.
static void reduce_register_flags(Edit *edit, Block *block, size_t index, size_t operand) {
  unsigned droppable = REGISTER_DEAD | REGISTER_KILLED | REGISTER_RENAMABLE | REGISTER_INTERNAL |
                       REGISTER_EARLY_CLOBBER | REGISTER_DEBUG_USE;
  const Operand before = block_at(block, index)->operands[operand];
  // The flag word of inline assembly says so too.
  if (block_at(block, index)->kind == INSTRUCTION_INLINE_ASM)
    droppable &= ~(unsigned)REGISTER_EARLY_CLOBBER;
  if (operand_is_physical(&before) && !function_tracks_liveness(edit->function))
    droppable |= REGISTER_UNDEF;
  for (unsigned flag = 1; flag <= before.flags; flag <<= 1U)
    if ((before.flags & droppable & flag) && choose(edit))
      operand_clear_flags(&block_edit(block, index)->operands[operand], flag);
  if (before.tied && ties_are_declared(block_at(block, index)) && choose(edit))
    block_edit(block, index)->operands[operand].tied = 0;
}

// A class need be written once, and a type only where the register is defined.
static void reduce_repeated_class(Edit *edit, const Register *reg) {
  const Site *home = reg->def ? reg->def : reg->first;
  for (const Site *site = reg->first; site; site = site->next) {
    const Operand *operand = site_operand(site);
    bool repeats_type = operand->type && operand_is_use(operand);
    if (site == home || !(repeats_type || (operand->register_class && !operand->type)) ||
        !choose(edit))
      continue;
    site_edit(site)->register_class = NULL;
    site_edit(site)->type = NULL;
  }
}

void reduce_flags(Edit *edit) {
  FOR_EACH_INSTRUCTION (edit->function, block, i) {
    reduce_instruction_flags(edit, block, i);
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      reduce_register_flags(edit, block, i, j);
  }
  g_autoptr(DefUse) def_use = def_use_new(edit->function);
  for (size_t i = 0; i < def_use->count; i++)
    reduce_repeated_class(edit, &def_use->registers[i]);
}

// Zero, or the text without its offset or target flags; the text itself if it has no simpler form.
static const Phrase *simpler_operand(Arena *arena, const Phrase *text) {
  size_t count = text->count;
  const Phrase *last = text->words[count - 1].atom;
  // In "float 1.0e+00", what looks like an offset is the exponent.
  if (word_in(text, 0, "half bfloat float double fp128 x86_fp80 ppc_fp128"))
    return text;
  if (count > 2 && last->kind == TOKEN_INTEGER && phrase_in(text->words[count - 2].atom, "+ -"))
    return phrase_slice(arena, text, (Span){0, count - 2});
  if (word_is(text, 0, "target-flags") && phrase_skip(text, 1) < count)
    return phrase_slice(arena, text, (Span){phrase_skip(text, 1), count});
  if (count <= 2 && last->kind == TOKEN_INTEGER && !phrase_is(last, "0"))
    return phrase_replace(arena, text, (Span){count - 1, count}, "0");
  if (word_is(text, 0, "!DIExpression"))
    return intern(arena, "!DIExpression()");
  return text;
}

void reduce_immediates(Edit *edit) {
  FOR_EACH_INSTRUCTION (edit->function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (operand->kind != OPERAND_IMMEDIATE && operand->kind != OPERAND_OTHER)
        continue;
      const Phrase *simpler = simpler_operand(edit->function->arena, operand->value);
      if (simpler != operand->value && !operand_is_encoding(block_at(block, i), j) && choose(edit))
        block_edit(block, i)->operands[j].value = simpler;
    }
}

static const Phrase *reduce_memory_details(Edit *edit, const Phrase *text, bool generic) {
  Patch patch = {.phrase = text};
  for (size_t i = 1; i < text->count && !phrase_in(text->words[i].atom, "load store"); i++)
    if (choose(edit))
      patch_drop(&patch, (Span){i, i + 1});
  Span pointer = memory_operand_pointer(text);
  if (pointer.end > pointer.start && choose(edit))
    patch_drop(&patch, pointer);
  g_autoptr(GArray) parts = phrase_split(text, phrase_inside(text, 0));
  for (size_t i = 1; i < parts->len; i++)
    if (!(generic && word_is(text, g_array_index(parts, Span, i).start, "addrspace")) &&
        choose(edit))
      patch_drop(&patch, g_array_index(parts, Span, i));
  return patch_finish(edit->function->arena, &patch);
}

void reduce_memory_operands(Edit *edit) {
  FOR_EACH_INSTRUCTION (edit->function, block, i) {
    // A generic instruction knows what it accesses only from its memory operand.
    bool generic = instruction_is_generic(block_at(block, i));
    for (size_t j = block_at(block, i)->count; j-- > 0;) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (operand->kind != OPERAND_MEMORY)
        break;
      const Phrase *text = reduce_memory_details(edit, operand->value, generic);
      if (!generic && choose(edit))
        instruction_remove_operand(block_edit(block, i), j);
      else if (text != operand->value)
        block_edit(block, i)->operands[j].value = text;
    }
  }
}
