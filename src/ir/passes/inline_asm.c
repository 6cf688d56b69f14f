// Drops the text, the clobbers and the inputs of inline assembly.
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

#include <string.h>

// Lines are separated by "\0A".
static const Phrase *reduce_assembly(IrEdit *edit, const Phrase *string) {
  g_autofree char *inside = g_strndup(string->text + 1, string->length - 2);
  g_auto(GStrv) lines = g_strsplit(inside, "\\0A", -1);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (char **line = lines; *line; line++)
    if (!choose(edit))
      g_strv_builder_add(builder, *line);
  g_auto(GStrv) kept = g_strv_builder_end(builder);
  g_autofree char *joined = g_strjoinv("\\0A", kept);
  return intern_printf(edit->module->arena, "\"%s\"", joined);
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
  patch_replace_word(&patch, end - 3, reduce_assembly(edit, assembly));
  for (size_t i = line->operands[0].span.start + 1; i < end - 3; i++)
    if (!word_is(text, i, "unwind") && choose(edit))
      patch_drop(&patch, (Span){i, i + 1});
  return patch_finish(edit->module->arena, &patch);
}

void ir_reduce_inline_asm(IrEdit *edit) {
  ir_edit_texts(edit, reduce_line);
}
