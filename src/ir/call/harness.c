#include "ir/call/harness.h"

#include "ir/edit/target.h"
#include "ir/model/signature.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/run/layout.h"

// The attributes that say how a value is passed.
#define PASSING "signext zeroext inreg byval sret byref nest swiftself"

enum { MOST_PARTS = 64 }; // of one struct or array in a result

size_t ir_position_of(const IrModule *module, const Phrase *name) {
  size_t position = 0;
  while (position < ir_length(module) && ir_entity(module, position)->name != name)
    position++;
  return position;
}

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

// Appends, each with a space after it, the attributes in `list` and any calling convention.
static void append_attributes(GString *out, Arena *arena, const Phrase *text, const char *list) {
  for (size_t i = 0; i < text->count; i = ir_skip_attribute(text, i))
    if (word_in(text, i, list) || ir_is_calling_convention(text->words[i].atom))
      g_string_append_printf(
          out, "%s ", phrase_slice(arena, text, (Span){i, ir_skip_attribute(text, i)})->text);
}

static const Phrase *call_text(Arena *arena, const IrSignature *entry, const GPtrArray *arguments) {
  g_autoptr(GString) text = g_string_new("call ");
  append_attributes(text, arena, entry->prefix, PASSING);
  g_string_append_printf(text, "%s %s(", entry->result->text, entry->name->text);
  for (size_t i = 0; i < arguments->len; i++) {
    const IrParameter *parameter = ir_parameter(entry, i);
    g_string_append_printf(text, "%s%s ", i > 0 ? ", " : "", parameter->type->text);
    bool by_value = ir_has_attribute(parameter->attributes, "byval");
    append_attributes(text, arena, parameter->attributes, by_value ? PASSING " align" : PASSING);
    g_string_append(text, ((const Phrase *)arguments->pdata[i])->text);
  }
  return intern(arena, g_string_append_c(text, ')')->str);
}

typedef struct {
  IrModule *module;
  GPtrArray *lines;
} Writer;

// Gives `name`, which may be NULL.
static const Phrase *add_line(Writer *writer, const Phrase *name, const Phrase *text) {
  g_ptr_array_add(writer->lines, (void *)ir_instruction_new(writer->module, name, text));
  return name;
}

// Adds the lines that turn a value into some that `icmp` can compare with one constant each.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which the layout limits
static void take_apart(Writer *writer, const Type *type, const Phrase *value) {
  Arena *arena = writer->module->arena;
  const char *text = type->text->text;
  if (type->kind == TYPE_FLOAT || (type->kind == TYPE_VECTOR && type->lane->kind != TYPE_POINTER)) {
    add_line(writer, intern_printf(arena, "%s.bits", value->text),
             intern_printf(arena, "bitcast %s %s to i%" G_GUINT64_FORMAT, text, value->text,
                           type->lanes * type->bits));
    return;
  }
  for (size_t i = 0; type->kind >= TYPE_ARRAY && i < MIN(type->count, MOST_PARTS); i++)
    take_apart(writer, type_part(type, i).type,
               add_line(writer, intern_printf(arena, "%s.%zu", value->text, i),
                        intern_printf(arena, "extractvalue %s %s, %zu", text, value->text, i)));
}

// Main follows the last function, so that it stands before the attributes and the metadata.
static void put_main(IrModule *module, const Phrase *header, const GPtrArray *lines) {
  if (find_main(module) < ir_length(module))
    g_ptr_array_remove_index(module->entities, (unsigned)find_main(module));
  size_t position = ir_length(module);
  while (position > 0 && ir_entity(module, position - 1)->kind != ENTITY_DEFINITION)
    position--;
  ir_insert(module, position, header);
  ir_set_body(module, position, lines);
}

bool harness_write(IrModule *module, const Harness *harness) {
  Arena *arena = module->arena;
  size_t position = ir_position_of(module, harness->entry);
  const Entity *entry = position < ir_length(module) ? ir_entity(module, position) : NULL;
  g_auto(IrSignature) signature = {0};
  if (!entry || entry->kind != ENTITY_DEFINITION || phrase_is(entry->name, "@main") ||
      !ir_signature_read(arena, entity_text(entry), &signature) || signature.variadic ||
      signature.parameters->len != harness->arguments->len)
    return false;
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  Writer writer = {module, lines};
  g_autoptr(GHashTable) positions = ir_positions(module);
  g_autoptr(Layout) layout = layout_new(&(IrIndex){.module = module, .positions = positions});
  const Type *result = layout_type(layout, signature.result);
  const Phrase *got = result->kind == TYPE_VOID ? NULL : intern(arena, "%got");
  add_line(&writer, got, call_text(arena, &signature, harness->arguments));
  take_apart(&writer, result, got);
  for (size_t i = 0; i < harness->loads->len; i++)
    add_line(&writer, intern_printf(arena, "%%memory%.0zu", i), harness->loads->pdata[i]);
  add_line(&writer, NULL, intern(arena, "ret i32 0"));
  put_main(
      module,
      phrase_join(arena, intern(arena, "define i32 @main()"), ir_target_attributes(module, entry)),
      lines);
  return true;
}

// Adds a comparison, and gives the name of the flag that says whether any so far has failed.
static const Phrase *add_check(Writer *writer, size_t number, const Phrase *any,
                               const Phrase *comparison) {
  Arena *arena = writer->module->arena;
  const Phrase *wrong = add_line(writer, intern_printf(arena, "%%wrong%.0zu", number), comparison);
  if (!any)
    return wrong;
  return add_line(writer, intern_printf(arena, "%%any%zu", number),
                  intern_printf(arena, "or i1 %s, %s", any->text, wrong->text));
}

void harness_seal(IrModule *module, const IrRun *plain, const IrRun *mirrored) {
  Arena *arena = module->arena;
  g_autoptr(GHashTable) positions = ir_positions(module);
  const Entity *main = ir_entity(module, find_main(module));
  IrBody body = entity_body(main);
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  Writer writer = {module, lines};
  const Phrase *any = NULL;
  for (size_t i = 0, checks = 0; i + 1 < body.count; i++) {
    const IrInstruction *line = body.lines[i];
    const Phrase *type = ir_result_type(&(IrIndex){.module = module, .positions = positions}, line);
    const Phrase *right = ir_run_value(plain, main->name, line->name, IR_FIRST_TIME);
    bool is_known = right && right == ir_run_value(mirrored, main->name, line->name, IR_FIRST_TIME);
    if (is_known || line->opcode == IR_CALL || line->opcode == IR_EXTRACTVALUE)
      g_ptr_array_add(lines, (void *)line);
    if (is_known && (ir_is_integer(type) || ir_is_pointer(type)))
      any = add_check(
          &writer, checks++, any,
          intern_printf(arena, "icmp ne %s %s, %s", type->text, line->name->text, right->text));
  }
  if (any)
    add_line(&writer, intern(arena, "%status"),
             intern_printf(arena, "zext i1 %s to i32", any->text));
  add_line(&writer, NULL, intern(arena, any ? "ret i32 %status" : "ret i32 0"));
  ir_set_body(module, find_main(module), lines);
}
