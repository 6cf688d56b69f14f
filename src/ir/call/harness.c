#include "ir/call/harness.h"

#include "ir/edit/compose.h"
#include "ir/edit/target.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/run/layout.h"

enum { MOST_PARTS = 64 }; // of one struct or array in a result

static size_t find_main(const IrModule *module) {
  return ir_position_of(module, intern(module->arena, "@main"));
}

static bool is_constant(const IrInstruction *line) {
  FOR_EACH_OPERAND (line, operand)
    if (ir_is_local(operand->value))
      return false;
  return true;
}

bool harness_read(const IrModule *module, Harness *harness) {
  *harness = (Harness){NULL, g_ptr_array_new(), g_ptr_array_new()};
  size_t main = find_main(module);
  IrBody body = main < ir_length(module) ? entity_body(ir_entity(module, main)) : (IrBody){0};
  for (size_t i = 0; i < body.count; i++) {
    const IrInstruction *line = body.lines[i];
    if ((line->opcode == IR_CALL && harness->entry) ||
        ((line->opcode == IR_CALL || line->opcode == IR_LOAD) && !is_constant(line)))
      return false;
    if (line->opcode == IR_LOAD)
      g_ptr_array_add(harness->loads, (void *)line->text);
    if (line->opcode == IR_CALL)
      harness->entry = ir_callee(line);
    FOR_EACH_OPERAND (line, operand)
      if (operand->role == IR_ROLE_ARGUMENT)
        g_ptr_array_add(harness->arguments, (void *)operand->value);
  }
  return harness->entry != NULL;
}

void harness_clear(Harness *harness) {
  g_clear_pointer(&harness->arguments, g_ptr_array_unref);
  g_clear_pointer(&harness->loads, g_ptr_array_unref);
}

// Appends the lines that turn a value into some that `icmp` can compare with one constant each.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which the layout limits
static void take_apart(GString *body, const Type *type, const char *value) {
  const char *text = type->text->text;
  if (type->kind == TYPE_FLOAT || (type->kind == TYPE_VECTOR && type->lane->kind != TYPE_POINTER))
    g_string_append_printf(body, "%s.bits = bitcast %s %s to i%" G_GUINT64_FORMAT "\n", value, text,
                           value, type->lanes * type->bits);
  for (size_t i = 0; type->kind >= TYPE_ARRAY && i < MIN(type->count, MOST_PARTS); i++) {
    g_autofree char *part = g_strdup_printf("%s.%zu", value, i);
    g_string_append_printf(body, "%s = extractvalue %s %s, %zu\n", part, text, value, i);
    take_apart(body, type_part(type, i).type, part);
  }
}

// Main follows the last function, so that it stands before the attributes and the metadata. It is
// for the same processor as `peer`.
static void put_main(IrModule *module, const Entity *peer, const char *body) {
  g_autofree char *code = g_strdup_printf("define i32 @main() %s {\n%s}\n",
                                          ir_target_attributes(module, peer)->text, body);
  if (find_main(module) < ir_length(module))
    g_ptr_array_remove_index(module->entities, (unsigned)find_main(module));
  size_t position = ir_length(module);
  while (position > 0 && ir_entity(module, position - 1)->kind != ENTITY_DEFINITION)
    position--;
  ir_insert_code(module, position, code);
}

bool harness_write(IrModule *module, const Harness *harness) {
  g_autoptr(GHashTable) positions = ir_positions(module);
  const Entity *entry = ir_lookup(module, positions, harness->entry);
  g_auto(IrSignature) signature = {0};
  if (!entry || entry->kind != ENTITY_DEFINITION || phrase_is(entry->name, "@main") ||
      !ir_signature_read(module->arena, entity_text(entry), &signature) || signature.variadic ||
      signature.parameters->len != harness->arguments->len)
    return false;
  g_autoptr(Layout) layout = layout_new(&(IrIndex){.module = module, .positions = positions});
  const Type *result = layout_type(layout, signature.result);
  g_autoptr(GString) body = g_string_new(result->kind == TYPE_VOID ? "" : "%got = ");
  g_string_append_printf(body, "%s\n",
                         ir_call_text(module->arena, &signature, harness->arguments)->text);
  take_apart(body, result, "%got");
  for (size_t i = 0; i < harness->loads->len; i++)
    g_string_append_printf(body, "%%memory%.0zu = %s\n", i,
                           ((const Phrase *)harness->loads->pdata[i])->text);
  put_main(module, entry, g_string_append(body, "ret i32 0\n")->str);
  return true;
}

// The flag that says whether any of the first `checks` comparisons has failed.
static const char *any_of(Arena *arena, size_t checks) {
  return checks == 1 ? "%wrong" : intern_printf(arena, "%%any%zu", checks - 1)->text;
}

void harness_seal(IrModule *module, const IrRun *plain, const IrRun *mirrored) {
  g_autoptr(GHashTable) positions = ir_positions(module);
  const Entity *main = ir_entity(module, find_main(module));
  IrBody old = entity_body(main);
  g_autoptr(GString) body = g_string_new(NULL);
  size_t checks = 0;
  for (size_t i = 0; i + 1 < old.count; i++) {
    const IrInstruction *line = old.lines[i];
    const Phrase *type = ir_result_type(&(IrIndex){.module = module, .positions = positions}, line);
    const Phrase *right = ir_run_value(plain, main->name, line->name, IR_FIRST_TIME);
    bool is_known = line->name && right &&
                    right == ir_run_value(mirrored, main->name, line->name, IR_FIRST_TIME);
    if (is_known || line->opcode == IR_CALL || line->opcode == IR_EXTRACTVALUE)
      g_string_append_printf(body, "%s%s%s\n", line->name ? line->name->text : "",
                             line->name ? " = " : "", line->text->text);
    if (!is_known || !(ir_is_integer(type) || ir_is_pointer(type)))
      continue;
    g_string_append_printf(body, "%%wrong%.0zu = icmp ne %s %s, %s\n", checks, type->text,
                           line->name->text, right->text);
    if (checks > 0)
      g_string_append_printf(body, "%%any%zu = or i1 %s, %%wrong%zu\n", checks,
                             any_of(module->arena, checks), checks);
    checks++;
  }
  if (checks > 0)
    g_string_append_printf(body, "%%status = zext i1 %s to i32\n", any_of(module->arena, checks));
  put_main(module, main,
           g_string_append(body, checks > 0 ? "ret i32 %status\n" : "ret i32 0\n")->str);
}
