// Drops what an instruction can do without, other than attributes.
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

#define FLAGS                                                                                      \
  "tail notail musttail nuw nsw exact disjoint nneg samesign inbounds nusw fast nnan ninf nsz "    \
  "arcp contract afn reassoc volatile weak"
#define ORDERINGS "unordered monotonic acquire release acq_rel seq_cst"

static bool is_atomic_access(const IrInstruction *line) {
  return (line->opcode == IR_LOAD || line->opcode == IR_STORE) && word_is(line->text, 1, "atomic");
}

// A call that could be inlined must have a location if its callee has debug info.
static bool needs_location(const IrEdit *edit, const IrInstruction *line) {
  const Entity *callee = ir_find(edit->index, ir_callee(line));
  return line->opcode == IR_DEBUG_RECORD ||
         (callee && ir_has_attribute(entity_text(callee), "!dbg"));
}

static bool is_optional(const IrEdit *edit, const IrInstruction *line, size_t index) {
  const Phrase *text = line->text;
  if (word_kind(text, index) == TOKEN_METADATA_NAME)
    return !(word_is(text, index, "!dbg") && needs_location(edit, line));
  if (word_is(text, index, "align"))
    return word_is(text, index - 1, ",") && !is_atomic_access(line);
  return word_in(text, index, FLAGS " syncscope");
}

// A call in a funclet cannot do without the bundle that says so, and gc.relocate counts the values
// of another.
static void choose_bundles(IrEdit *edit, const IrInstruction *line, Patch *patch) {
  const Phrase *text = line->text;
  size_t open = line->arguments.end + 1;
  while (open < text->count && !word_is(text, open, "["))
    open = phrase_skip(text, open);
  if (!ir_callee(line) || word_kind(text, open + 1) != TOKEN_STRING)
    return;
  g_autoptr(GArray) bundles = phrase_split(text, phrase_inside(text, open));
  size_t left = bundles->len;
  for (size_t i = 0; i < bundles->len; i++) {
    Span bundle = g_array_index(bundles, Span, i);
    if (!word_in(text, bundle.start, "\"funclet\" \"gc-live\"") && choose(edit))
      patch_drop(patch, --left ? bundle : (Span){open, phrase_skip(text, open)});
  }
}

// A landing pad that has no clause must be a cleanup.
static void choose_clauses(IrEdit *edit, const IrInstruction *line, Patch *patch) {
  if (line->opcode != IR_LANDINGPAD)
    return;
  bool is_cleanup = word_is(line->text, line->type.end, "cleanup");
  size_t left = line->count;
  FOR_EACH_OPERAND (line, clause) {
    Span span = {clause->start - 1, clause->span.end};
    if (choose(edit))
      patch_replace(patch, span,
                    intern(edit->module->arena, --left || is_cleanup ? "" : "cleanup"));
  }
}

static const Phrase *reduce_line(const Phrase *text, const IrInstruction *line, void *data) {
  IrEdit *edit = data;
  if (!line || !ir_is_code(line))
    return text;
  Patch patch = {.phrase = text};
  for (size_t i = 0; i < text->count; i = ir_skip_attribute(text, i))
    if (is_optional(edit, line, i) && choose(edit))
      patch_drop(&patch, (Span){i, word_in(text, i, FLAGS) ? i + 1 : ir_skip_attribute(text, i)});
  if (is_atomic_access(line) && choose(edit))
    ir_drop_attributes(&patch, phrase_span(text), "atomic syncscope " ORDERINGS);
  choose_bundles(edit, line, &patch);
  choose_clauses(edit, line, &patch);
  return patch_finish(edit->module->arena, &patch);
}

void ir_reduce_flags(IrEdit *edit) {
  ir_edit_texts(edit, reduce_line);
}
