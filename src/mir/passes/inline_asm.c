// The operands of inline assembly are its text, a word of flags, and then groups: a flag word that
// gives the group's length, and that many operands. After release 22 llc prints the flag words by
// name, as in "reguse tiedto:$0", and a group then runs up to the next flag word.
#include "ir/passes/passes.h"
#include "mir/edit/neutral.h"
#include "mir/passes/passes.h"

#include <string.h>

enum {
  FIRST_GROUP = 2,
  LENGTH_SHIFT = 3,
  LENGTH_MASK = 0x1fff,
  TIED_GROUP_SHIFT = 16,
  TIED_GROUP_MASK = 0x7fff,
};
static const uint32_t IS_TIED = 1U << 31U;

typedef struct {
  Span operands;
  size_t tied_to;    // a group's number, or SIZE_MAX
  size_t new_number; // SIZE_MAX if it goes
} Group;

static uint32_t flags_of(const Operand *word) {
  return (uint32_t)g_ascii_strtoll(word->value->text, NULL, 10);
}

static bool is_named_flag_word(const Operand *operand) {
  return operand->kind == OPERAND_OTHER &&
         phrase_in(operand->value->words[0].atom, "reguse regdef regdef-ec clobber imm mem func");
}

static Group read_numeric_group(const Instruction *instruction, size_t start) {
  uint32_t flags = flags_of(&instruction->operands[start]);
  return (Group){{start, start + 1 + ((flags >> LENGTH_SHIFT) & LENGTH_MASK)},
                 flags & IS_TIED ? (flags >> TIED_GROUP_SHIFT) & TIED_GROUP_MASK : SIZE_MAX,
                 0};
}

// The source location and implicit registers come after the last group. Only a clobber's first
// register is both implicit and a member.
static bool continues_named_group(const Operand *operand, bool first) {
  return operand->kind < OPERAND_ATTRIBUTE && !is_named_flag_word(operand) &&
         !(operand->value->kinds & (KIND(TOKEN_METADATA) | KIND(TOKEN_METADATA_NAME))) &&
         (first || !(operand->flags & REGISTER_IMPLICIT));
}

static Group read_named_group(const Instruction *instruction, size_t start) {
  const Phrase *word = instruction->operands[start].value;
  size_t end = start + 1;
  while (end < instruction->count &&
         continues_named_group(&instruction->operands[end], end == start + 1))
    end++;
  uint32_t number = 0;
  bool tied = atom_number(phrase_first(word, TOKEN_DOLLAR), &number); // "reguse tiedto:$0"
  return (Group){{start, end}, tied ? number : SIZE_MAX, 0};
}

static GArray *find_groups(const Instruction *instruction) {
  GArray *groups = g_array_new(false, false, sizeof(Group));
  for (size_t start = FIRST_GROUP; start < instruction->count;) {
    const Operand *word = &instruction->operands[start];
    if (word->kind != OPERAND_IMMEDIATE && !is_named_flag_word(word))
      break;
    Group group = word->kind == OPERAND_IMMEDIATE ? read_numeric_group(instruction, start)
                                                  : read_named_group(instruction, start);
    if (group.operands.end <= instruction->count)
      g_array_append_val(groups, group);
    start = group.operands.end;
  }
  return groups;
}

static const Phrase *retie(Arena *arena, const Operand *word, size_t old, size_t number) {
  if (word->kind == OPERAND_IMMEDIATE)
    return intern_printf(arena, "%u",
                         flags_of(word) - (uint32_t)((old - number) << TIED_GROUP_SHIFT));
  size_t tie = phrase_find(word->value, KIND(TOKEN_DOLLAR)); // "reguse tiedto:$0"
  return phrase_replace(arena, word->value, (Span){tie, tie + 1},
                        intern_printf(arena, "$%zu", number)->text);
}

// A group that is tied to another goes with it, or learns its new number.
static void follow_tie(Arena *arena, Instruction *instruction, Group *group, const Group *groups) {
  if (group->tied_to >= (size_t)(group - groups))
    return;
  size_t number = groups[group->tied_to].new_number;
  Operand *word = &instruction->operands[group->operands.start];
  if (number == SIZE_MAX)
    group->new_number = SIZE_MAX;
  else if (number != group->tied_to)
    word->value = retie(arena, word, group->tied_to, number);
}

static void reduce_groups(Edit *edit, Instruction *instruction) {
  g_autoptr(GArray) found = find_groups(instruction);
  Group *groups = (void *)found->data;
  g_autofree bool *removed = g_new0(bool, instruction->count + 1);
  size_t end = FIRST_GROUP;
  for (size_t i = 0, kept = 0; i < found->len; end = groups[i++].operands.end) {
    // A block operand is an edge, which is for the passes on edges to delete.
    bool branches = instruction->operands[groups[i].operands.end - 1].kind == OPERAND_BLOCK;
    groups[i].new_number = !branches && choose(edit) ? SIZE_MAX : kept;
    follow_tie(edit->function->arena, instruction, &groups[i], groups);
    if (groups[i].new_number == SIZE_MAX)
      span_mark(groups[i].operands, removed);
    else
      kept++;
  }
  for (size_t i = end; i < instruction_end_of_operands(instruction); i++)
    removed[i] = choose(edit);
  instruction_remove_operands(instruction, removed);
}

void reduce_inline_asm(Edit *edit) {
  FOR_EACH_INSTRUCTION (edit->function, block, i) {
    if (block_at(block, i)->kind != INSTRUCTION_INLINE_ASM ||
        block_at(block, i)->count < FIRST_GROUP || instruction_is_neutral(block_at(block, i)) ||
        block_at(block, i)->operands[0].value->kind != TOKEN_SYMBOL)
      continue;
    Instruction *instruction = block_edit(block, i);
    // The text names operands, so it comes last here and the search tries it first.
    reduce_groups(edit, instruction);
    g_autofree char *text = ir_choose_statements(edit->choice, instruction->operands[0].value);
    if (text)
      instruction->operands[0].value = intern_name(edit->function->arena, "&", text);
  }
}
