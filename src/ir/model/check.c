#include "ir/model/check.h"

#include "ir/model/function.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"

typedef struct {
  const char *name;
  GString *problems;
  const IrIndex *index;
  const Entity *entity;
  const IrFunction *function; // NULL unless the entity is a sound definition
  GHashTable *reported;       // the set of the names that have been, for this entity
  const char *counted;        // how far into the source the lines have been counted
  size_t line;
} Checker;

static size_t count_lines(const char *from, const char *to) {
  size_t count = 0;
  for (; from < to; from++)
    count += *from == '\n';
  return count;
}

// Reports the problem at the entity's first mention of `atom`.
static void report(const Checker *checker, const Phrase *atom, const char *problem) {
  Text rest = checker->entity->source;
  Token token = lex(&rest);
  while (token.kind != TOKEN_END &&
         intern_tokens(checker->index->module->arena, &token, 1, false) != atom)
    token = lex(&rest);
  g_string_append_printf(checker->problems, "%s:%zu: error: %s %s\n", checker->name,
                         checker->line + count_lines(checker->counted, token.text.start),
                         atom->text, problem);
}

// An intrinsic needs no declaration, and an attribute group that is not defined counts as empty.
static bool is_defined(const Checker *checker, const Phrase *text, const IrInstruction *line,
                       size_t index) {
  const Phrase *atom = text->words[index].atom;
  if (ir_is_local(atom) && ir_word_is_value(text, line, index))
    return !checker->function || !line || ir_operand_at(line, index) == NULL ||
           ir_operand_at(line, index)->value != atom ||
           g_hash_table_contains(checker->function->names, atom);
  bool refers = ir_is_local(atom) || atom->kind == TOKEN_METADATA || atom->kind == TOKEN_DOLLAR ||
                (atom->kind == TOKEN_GLOBAL && !ir_is_reserved(atom));
  return !refers || ir_find(checker->index, atom);
}

static void check_text(const Phrase *text, const IrInstruction *line, void *data) {
  const Checker *checker = data;
  for (size_t i = 0; i < text->count; i++)
    if (!is_defined(checker, text, line, i) &&
        phrase_set_add(checker->reported, text->words[i].atom))
      report(checker, text->words[i].atom, "is not defined");
}

void ir_check(IrModule *module, const char *name, GString *problems) {
  g_autoptr(IrIndex) index = ir_index_new(module);
  g_autoptr(GHashTable) reported = phrase_table_new();
  Checker checker = {name, problems, index, .reported = reported, module->source.start, 1};
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = checker.entity = ir_entity(module, i);
    g_autoptr(IrFunction) function = ir_function_open(index, i);
    checker.function = function;
    checker.line += count_lines(checker.counted, entity->source.start);
    checker.counted = entity->source.start;
    g_hash_table_remove_all(reported);
    if (entity->kind == ENTITY_DEFINITION && entity->name && !function)
      report(&checker, entity->name, "has a block without a terminator, or a label twice");
    entity_visit(entity, check_text, &checker);
  }
}
