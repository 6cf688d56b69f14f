#include "triage/wrong_code.h"

#include "base/rule.h"
#include "ir/model/parse.h"
#include "stages/blame/blame.h"

// An opcode, or an intrinsic without its types; NULL for a call of anything else.
static char *operation_of(const IrInstruction *instruction) {
  static Rule intrinsic = {.source = "^@(llvm\\..*?)(?:\\.(?:(?:nx)?v\\d+)?(?:b?f|i|p)\\d\\w*)*$"};
  static Rule opcode = {.source = "^(\\w+)"};
  const Phrase *callee = ir_callee(instruction);
  return callee ? rule_capture(&intrinsic, callee->text)
                : rule_capture(&opcode, instruction->text->text);
}

// Two programs for one bug differ mostly in how values get to the operation at fault, and back.
static bool only_moves_values(const char *operation) {
  return g_strv_contains(WORDS("ret", "br", "unreachable", "phi", "alloca", "load", "store",
                               "getelementptr", "extractvalue", "insertvalue", "extractelement",
                               "insertelement", "bitcast", "zext", "sext", "trunc", "freeze"),
                         operation);
}

static int compare_texts(const void *first, const void *second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// Sorted, and each once. `main` is left out, since it only checks the result.
static char *list_operations(const IrModule *module, bool with_moves) {
  g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    const IrBody body = entity_body(entity);
    for (size_t j = 0; j < body.count && !g_str_equal(entity->name->text, "@main"); j++) {
      g_autofree char *operation = ir_is_code(body.lines[j]) ? operation_of(body.lines[j]) : NULL;
      if (operation && (with_moves || !only_moves_values(operation)))
        g_hash_table_add(found, g_steal_pointer(&operation));
    }
  }
  guint count;
  g_autofree void **operations = g_hash_table_get_keys_as_array(found, &count);
  qsort((void *)operations, count, sizeof *operations, compare_texts);
  return g_strjoinv(", ", (char **)operations);
}

static char *describe_program(const Reproducer *program) {
  g_autoptr(IrModule) module = ir_parse_file("", program->text, NULL);
  if (!reproducer_is_call(program))
    return g_strdup("a whole program");
  g_autofree char *operations = list_operations(module, false);
  return *operations ? g_steal_pointer(&operations) : list_operations(module, true);
}

const Failure *wrong_code_failure(const Reproduction *reproduction, const char *target) {
  const char *pass = reproduction->blame ? reproduction->blame->culprit.name : NULL;
  g_autofree char *operations = describe_program(reproduction->result);
  return failure_of_wrong_code(pass, operations, target);
}
