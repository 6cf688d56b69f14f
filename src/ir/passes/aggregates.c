// Makes structs smaller, and does away with the need for them.
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

#include <string.h>

typedef struct {
  IrEdit *edit;
  GHashTable *reached; // named struct -> how many of its fields an index or a constant needs
  bool all_reached;    // a constant getelementptr goes into some aggregate
} Survey;

static void reach(Survey *survey, const Phrase *type, size_t fields) {
  if (fields > GPOINTER_TO_SIZE(g_hash_table_lookup(survey->reached, type)))
    phrase_table_put(survey->reached, type, GSIZE_TO_POINTER(fields));
}

static const Phrase *step_into(Survey *survey, const Phrase *type, const Phrase *position) {
  uint32_t field = 0;
  if (ir_is_local(type) && position->kind == TOKEN_INTEGER && atom_number(position, &field))
    reach(survey, type, (size_t)field + 1);
  return ir_element_type(survey->edit->index, type, position);
}

static void survey_indices(Survey *survey, const IrInstruction *line) {
  const Phrase *text = line->text;
  if (line->opcode == IR_GETELEMENTPTR) {
    const Phrase *type = phrase_slice(survey->edit->module->arena, text, line->type);
    for (size_t i = 2; i < line->count; i++)
      type = step_into(survey, type, line->operands[i].value);
  } else if (line->opcode == IR_EXTRACTVALUE || line->opcode == IR_INSERTVALUE) {
    const Phrase *type = line->operands[0].type;
    for (size_t i = line->operands[line->count - 1].span.end + 1;
         word_kind(text, i) == TOKEN_INTEGER; i += 2)
      type = step_into(survey, type, text->words[i].atom);
  }
}

static void survey_text(const Phrase *text, const IrInstruction *line, void *data) {
  Survey *survey = data;
  if (line)
    survey_indices(survey, line);
  for (size_t i = 0; i < text->count; i++) {
    if (ir_is_local(text->words[i].atom) && word_in(text, i + 1, "{ <"))
      reach(survey, text->words[i].atom, SIZE_MAX);
    if (line && line->opcode == IR_PHI && i == line->type.start)
      reach(survey, text->words[i].atom, SIZE_MAX);
    survey->all_reached |= i > 0 && word_is(text, i, "getelementptr") &&
                           !strstr(text->text + text->words[i].offset, "(i8, ");
  }
}

static void choose_fields(Survey *survey, size_t position) {
  IrModule *module = survey->edit->module;
  const Phrase *name = ir_entity(module, position)->name;
  const Phrase *body = ir_type_body(survey->edit->index, name);
  g_autoptr(GArray) fields = ir_struct_fields(body);
  size_t reached = GPOINTER_TO_SIZE(g_hash_table_lookup(survey->reached, name));
  Patch patch = {.phrase = body};
  for (size_t i = MAX(reached, 1); !survey->all_reached && i < fields->len; i++)
    if (choose(survey->edit))
      patch_drop(&patch, g_array_index(fields, Span, i));
  const Phrase *smaller = patch_finish(module->arena, &patch);
  if (smaller != body)
    ir_set_text(module, position,
                intern_printf(module->arena, "%s = type %s", name->text, smaller->text));
}

void ir_reduce_fields(IrEdit *edit) {
  g_autoptr(GHashTable) reached = phrase_table_new();
  Survey survey = {edit, reached, false};
  for (size_t i = 0; i < ir_length(edit->module); i++)
    entity_visit(ir_entity(edit->module, i), survey_text, &survey);
  for (size_t i = 0; i < ir_length(edit->module); i++)
    if (ir_entity(edit->module, i)->kind == ENTITY_TYPE)
      choose_fields(&survey, i);
}

// The offset is the last index that is not known, or else some small constant.
static const Phrase *offset_in_bytes(const Phrase *text, const IrInstruction *line, void *data) {
  IrEdit *edit = data;
  Arena *arena = edit->module->arena;
  if (!line || line->opcode != IR_GETELEMENTPTR || line->count < 2 ||
      edit->module->typed_pointers || strchr(text->text, '<') ||
      !ir_is_aggregate(phrase_slice(arena, text, line->type)) || !choose(edit))
    return text;
  const IrOperand *index = &line->operands[1];
  for (size_t i = 1; i < line->count; i++)
    index = ir_is_local(line->operands[i].value) ? &line->operands[i] : index;
  return intern_printf(arena, "getelementptr i8, %s %s, %s %s", line->operands[0].type->text,
                       line->operands[0].value->text, index->type->text,
                       ir_is_local(index->value) ? index->value->text : "8");
}

void ir_reduce_addresses(IrEdit *edit) {
  ir_edit_texts(edit, offset_in_bytes);
}

// The driver tests this only where it is shorter.
void ir_reduce_named_types(IrEdit *edit) {
  IrModule *module = edit->module;
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    const Phrase *body =
        entity->kind == ENTITY_TYPE ? ir_type_body(edit->index, entity->name) : NULL;
    if (body && !strchr(body->text, '%') && !phrase_is(body, "opaque") && choose(edit)) {
      phrase_table_put(renaming, entity->name, body);
      ir_remove(module, i);
    }
  }
  ir_rename(module, renaming);
}
