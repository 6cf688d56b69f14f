// The operands of inline assembly are its text, a word of flags, and then groups: a flag word that
// gives the group's length, and that many operands.
#include "passes/mir/passes.h"

#include <string.h>

enum {
  FIRST_GROUP = 2,
  LENGTH_SHIFT = 3,
  LENGTH_MASK = 0x1fff,
  TIED_GROUP_SHIFT = 16,
  TIED_GROUP_MASK = 0x7fff,
};
static const uint32_t IS_TIED = 1U << 31U;

static const Phrase *reduce_statements(Edit *edit, const Phrase *symbol) {
  g_autofree char *text = atom_name(symbol);
  g_auto(GStrv) statements = g_strsplit_set(text, "\n;", -1);
  g_autoptr(GString) kept = g_string_new(NULL);
  bool any = false;
  const char *start = text;
  for (char **statement = statements; *statement; start += strlen(*statement++) + 1) {
    if (**statement && choose(edit)) {
      any = true;
      continue;
    }
    if (kept->len > 0)
      g_string_append_c(kept, start[-1]);
    g_string_append(kept, *statement);
  }
  return any ? intern_name(edit->function->arena, "&", g_strstrip(kept->str)) : symbol;
}

typedef struct {
  Span operands;
  uint32_t flags;
  size_t new_number; // SIZE_MAX if it goes
} Group;

static GArray *find_groups(const Instruction *instruction) {
  GArray *groups = g_array_new(false, false, sizeof(Group));
  Group group = {{FIRST_GROUP, FIRST_GROUP}, 0, 0};
  while ((group.operands.start = group.operands.end) < instruction->count &&
         instruction->operands[group.operands.start].kind == OPERAND_IMMEDIATE) {
    const char *word = instruction->operands[group.operands.start].value->text;
    group.flags = (uint32_t)g_ascii_strtoll(word, NULL, 10);
    group.operands.end += 1 + ((group.flags >> LENGTH_SHIFT) & LENGTH_MASK);
    if (group.operands.end <= instruction->count)
      g_array_append_val(groups, group);
  }
  return groups;
}

// A group that is tied to another goes with it, or learns its new number.
static void follow_tie(Arena *arena, Instruction *instruction, Group *group, const Group *groups) {
  size_t tied_to = (group->flags >> TIED_GROUP_SHIFT) & TIED_GROUP_MASK;
  if (!(group->flags & IS_TIED) || groups + tied_to >= group)
    return;
  size_t number = groups[tied_to].new_number;
  if (number == SIZE_MAX)
    group->new_number = SIZE_MAX;
  else if (number != tied_to)
    instruction->operands[group->operands.start].value = intern_printf(
        arena, "%u", group->flags - (uint32_t)((tied_to - number) << TIED_GROUP_SHIFT));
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
  for (size_t i = end; i < instruction->count && instruction->operands[i].kind < OPERAND_ATTRIBUTE;
       i++)
    removed[i] = choose(edit);
  instruction_remove_operands(instruction, removed);
}

void reduce_inline_asm(Edit *edit) {
  FOR_EACH_INSTRUCTION (edit->function, block, i) {
    if (block_at(block, i)->kind != INSTRUCTION_INLINE_ASM ||
        block_at(block, i)->count < FIRST_GROUP ||
        block_at(block, i)->operands[0].value->kind != TOKEN_SYMBOL)
      continue;
    Instruction *instruction = block_edit(block, i);
    // The text names operands, so it comes last here and the search tries it first.
    reduce_groups(edit, instruction);
    instruction->operands[0].value = reduce_statements(edit, instruction->operands[0].value);
  }
}
