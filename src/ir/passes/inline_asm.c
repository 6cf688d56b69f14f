// Drops the text, the clobbers and the inputs of inline assembly.
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

#include <string.h>

char *ir_choose_statements(Choice *choice, const Phrase *assembly) {
  g_autofree char *text = atom_name(assembly);
  g_auto(GStrv) statements = g_strsplit_set(text, "\n;", -1);
  g_autoptr(GString) kept = g_string_new(NULL);
  bool any = false;
  const char *start = text;
  for (char **statement = statements; *statement; start += strlen(*statement++) + 1) {
    if (**statement && choice_takes_next(choice)) {
      any = true;
      continue;
    }
    if (kept->len > 0)
      g_string_append_c(kept, start[-1]);
    g_string_append(kept, *statement);
  }
  return any ? g_strdup(g_strstrip(kept->str)) : NULL;
}

// The text refers to operands by number, so inputs go only once it refers to none.
static const Phrase *reduce_constraints(IrEdit *edit, const IrInstruction *call,
                                        const Phrase *string, bool numbered, Patch *patch) {
  g_autofree char *inside = g_strndup(string->text + 1, string->length - 2);
  g_auto(GStrv) constraints = g_strsplit(inside, ",", -1);
  g_autoptr(GArray) arguments = phrase_split(call->text, call->arguments);
  g_autoptr(GString) kept = g_string_new("");
  size_t argument = 0;
  for (char **constraint = constraints; *constraint; constraint++) {
    bool clobber = **constraint == '~';
    bool input = !strchr("~=!", **constraint) && argument < arguments->len;
    bool goes = (clobber || (input && !numbered)) && choose(edit);
    if (!goes)
      g_string_append_printf(kept, "%s%s", kept->len > 0 ? "," : "", *constraint);
    if (goes && input)
      patch_drop(patch, g_array_index(arguments, Span, argument));
    argument += input || g_str_has_prefix(*constraint, "=*");
  }
  return intern_printf(edit->module->arena, "\"%s\"", kept->str);
}

static const Phrase *reduce_line(const Phrase *text, const IrInstruction *line, void *data) {
  IrEdit *edit = data;
  if (!line || !ir_calls_inline_assembly(line))
    return text;
  size_t end = line->operands[0].span.end;
  if (word_kind(text, end - 3) != TOKEN_STRING || word_kind(text, end - 1) != TOKEN_STRING)
    return text;
  const Phrase *assembly = text->words[end - 3].atom;
  bool numbered =
      strchr(assembly->text, '$') || ir_find_parameter_types(text, line->type) < line->type.end;
  Patch patch = {.phrase = text};
  patch_replace_word(&patch, end - 1,
                     reduce_constraints(edit, line, text->words[end - 1].atom, numbered, &patch));
  g_autofree char *shorter = ir_choose_statements(edit->choice, assembly);
  if (shorter)
    patch_replace_word(&patch, end - 3, intern_string(edit->module->arena, shorter));
  for (size_t i = line->operands[0].span.start + 1; i < end - 3; i++)
    if (!word_is(text, i, "unwind") && choose(edit))
      patch_drop(&patch, (Span){i, i + 1});
  return patch_finish(edit->module->arena, &patch);
}

void ir_reduce_inline_asm(IrEdit *edit) {
  ir_edit_texts(edit, reduce_line);
}
