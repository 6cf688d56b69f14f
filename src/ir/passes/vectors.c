// Gives fewer lanes to all the vectors of a function that have the same number of them.
#include "ir/passes/passes.h"
#include "text/patch.h"

#include <string.h>

typedef struct {
  Arena *arena;
  uint32_t from;
  uint32_t to;
} Narrowing;

// The number of lanes of the vector type that starts at `index`; 0 if none does.
static uint32_t lanes_at(const Phrase *text, size_t index) {
  uint32_t lanes = 0;
  bool vector = word_is(text, index, "<") && word_is(text, index + 2, "x");
  return vector && atom_number(text->words[index + 1].atom, &lanes) ? lanes : 0;
}

// An index past the end picks from a second vector.
static void narrow_index(const Narrowing *narrowing, Patch *patch, size_t word) {
  uint32_t index = 0;
  g_assert(narrowing->from > narrowing->to && narrowing->to > 0);
  if (word_kind(patch->phrase, word) != TOKEN_INTEGER ||
      !atom_number(patch->phrase->words[word].atom, &index))
    return;
  uint32_t base = index / narrowing->from == 1 ? narrowing->to : 0;
  patch_replace_word(
      patch, word,
      intern_printf(narrowing->arena, "%u", base + index % narrowing->from % narrowing->to));
}

static void narrow_indices(const Narrowing *narrowing, const IrInstruction *line, Patch *patch) {
  if (line->opcode < IR_EXTRACTELEMENT || line->opcode > IR_SHUFFLEVECTOR ||
      lanes_at(line->operands[0].type, 0) != narrowing->from)
    return;
  Span indices = line->operands[line->count - 1].span;
  for (size_t i = indices.start; i < indices.end; i++)
    narrow_index(narrowing, patch, i);
}

static const Phrase *narrow_text(const Phrase *text, const IrInstruction *line, void *data) {
  const Narrowing *narrowing = data;
  Patch patch = {.phrase = text};
  if (line)
    narrow_indices(narrowing, line, &patch);
  for (size_t i = 0; i < text->count; i++) {
    if (lanes_at(text, i) == narrowing->from)
      patch_replace_word(&patch, i + 1, intern_printf(narrowing->arena, "%u", narrowing->to));
    if (!word_is(text, i, "<") || lanes_at(text, i) || word_in(text, i + 1, "{ vscale"))
      continue;
    g_autoptr(GArray) elements = phrase_split(text, phrase_inside(text, i));
    if (elements->len == narrowing->from)
      patch_drop(&patch, (Span){g_array_index(elements, Span, narrowing->to).start,
                                phrase_inside(text, i).end});
  }
  return patch_finish(narrowing->arena, &patch);
}

typedef struct {
  const IrModule *module;
  GArray *counts;    // of uint32_t: the numbers of lanes, in order of appearance
  GHashTable *seen;  // the same, as a set
  GHashTable *fixed; // the set of those that something outside the function relies on
} Survey;

static bool relies_on_lanes(const IrModule *module, const IrInstruction *line) {
  if (line->opcode == IR_CAST && word_is(line->text, 0, "bitcast"))
    return lanes_at(line->operands[0].type, 0) != lanes_at(line->text, line->type.start);
  return ir_callee(line) || line->opcode == IR_UNKNOWN || line->opcode == IR_EXTRACTVALUE ||
         line->opcode == IR_INSERTVALUE || strstr(line->text->text, "bitcast (") ||
         (module->typed_pointers && strchr(line->text->text, '*'));
}

static void survey_text(const Phrase *text, const IrInstruction *line, void *data) {
  Survey *survey = data;
  for (size_t i = 0; i < text->count; i++) {
    uint32_t lanes = lanes_at(text, i);
    if (lanes > 0 && g_hash_table_add(survey->seen, GUINT_TO_POINTER(lanes)))
      g_array_append_val(survey->counts, lanes);
    if (lanes > 2 && line && !g_hash_table_contains(survey->fixed, GUINT_TO_POINTER(lanes)) &&
        relies_on_lanes(survey->module, line))
      g_hash_table_add(survey->fixed, GUINT_TO_POINTER(lanes));
  }
}

// From the fewest lanes up, so that no vector is narrowed twice.
static int compare_counts(const void *first, const void *second) {
  return (*(const uint32_t *)first > *(const uint32_t *)second) -
         (*(const uint32_t *)first < *(const uint32_t *)second);
}

static void narrow_function(IrEdit *edit, size_t position) {
  g_autoptr(GArray) counts = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) fixed = g_hash_table_new(NULL, NULL);
  entity_visit(ir_entity(edit->module, position), survey_text,
               &(Survey){edit->module, counts, seen, fixed});
  g_array_sort(counts, compare_counts);
  for (size_t i = 0; i < counts->len; i++) {
    uint32_t lanes = g_array_index(counts, uint32_t, i);
    size_t ways = lanes > 4 ? 2 : 1;
    if (lanes > 2 && !g_hash_table_contains(fixed, GUINT_TO_POINTER(lanes)) &&
        edit->choice->alternative < ways && choose(edit))
      ir_rewrite(edit->module, position, narrow_text,
                 &(Narrowing){edit->module->arena, lanes,
                              edit->choice->alternative ? lanes - lanes / 2 : 2});
  }
}

void ir_reduce_vectors(IrEdit *edit) {
  for (size_t i = 0; i < ir_length(edit->module); i++) {
    const Entity *entity = ir_entity(edit->module, i);
    if (entity->kind == ENTITY_DEFINITION && ir_type_is_free(edit->index, entity->name) &&
        !g_hash_table_contains(edit->index->called, entity->name))
      narrow_function(edit, i);
  }
}
