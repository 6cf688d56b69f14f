#include "ir/edit/compose.h"

#include "ir/edit/commit.h"
#include "ir/model/parse.h"
#include "ir/model/syntax.h"
#include "text/patch.h"

#include <inttypes.h>
#include <string.h>

#define PASSING                                                                                    \
  "signext zeroext noext inreg byval sret byref inalloca nest swiftself swiftasync swifterror"

static void find_opaque_pointer(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                void *found) {
  for (size_t i = 0; i < text->count; i++)
    *(bool *)found |= word_is(text, i, "ptr");
}

void ir_prefer_typed_pointers(IrModule *module) {
  bool is_opaque = false;
  for (size_t i = 0; !is_opaque && i < ir_length(module); i++)
    entity_visit(ir_entity(module, i), find_opaque_pointer, &is_opaque);
  module->typed_pointers = !is_opaque;
}

// The index after the last "*" of the type that starts at `start`; `start` if it has none.
static size_t skip_typed_pointer(const Phrase *text, size_t start) {
  size_t end = ir_starts_type(text, start) ? ir_skip_type(text, start) : start;
  size_t after_star = start;
  for (size_t i = start; i < end; i = phrase_skip(text, i))
    after_star = word_is(text, i, "*") ? i + 1 : after_star;
  return after_star;
}

static const Phrase *in_style(const IrModule *module, const Phrase *text) {
  if (module->typed_pointers || !strchr(text->text, '*'))
    return text;
  Patch patch = {.phrase = text};
  for (size_t i = 0, end = 0; i < text->count; i = MAX(end, i + 1))
    if ((end = skip_typed_pointer(text, i)) > i)
      patch_replace(&patch, (Span){i, end}, intern(module->arena, "ptr"));
  return patch_finish(module->arena, &patch);
}

const Phrase *ir_code(const IrModule *module, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return in_style(module, intern(module->arena, text));
}

void ir_insert_code(IrModule *module, size_t index, const char *code) {
  g_auto(Source) source = {"", g_string_new(code)};
  g_autoptr(IrModule) parsed = ir_parse(module->arena, &source, source_text(&source), NULL);
  for (size_t i = 0; i < ir_length(parsed); i++, index++) {
    IrBody body = entity_body(ir_entity(parsed, i));
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (size_t j = 0; j < body.count; j++)
      g_ptr_array_add(lines, (void *)ir_instruction_new(module, body.lines[j]->name,
                                                        in_style(module, body.lines[j]->text)));
    ir_insert(module, index, in_style(module, entity_text(ir_entity(parsed, i))));
    ir_set_body(module, index, lines);
  }
}

IrSymbol ir_symbol_of(Arena *arena, const Entity *global) {
  const Phrase *text = entity_text(global);
  GlobalParts parts;
  if (ir_global_parts(text, &parts))
    return (IrSymbol){global->name, phrase_slice(arena, text, parts.type)};
  g_auto(IrSignature) signature = {0};
  if (!ir_signature_read(arena, text, &signature))
    return (IrSymbol){global->name, intern(arena, "i8")};
  g_autoptr(GString) list = g_string_new(NULL);
  for (size_t i = 0; i < signature.parameters->len; i++)
    g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                           ir_parameter(&signature, i)->type->text);
  if (signature.variadic)
    g_string_append(list, list->len > 0 ? ", ..." : "...");
  return (IrSymbol){global->name,
                    intern_printf(arena, "%s (%s)", signature.result->text, list->str)};
}

static const Phrase *cast(Arena *arena, const Phrase *from, const Phrase *value, const Phrase *to) {
  return from == to
             ? value
             : intern_printf(arena, "bitcast (%s %s to %s)", from->text, value->text, to->text);
}

const Phrase *ir_address(const IrModule *module, IrSymbol global, uint64_t offset,
                         const Phrase *type) {
  Arena *arena = module->arena;
  const Phrase *own_type = ir_code(module, "%s*", global.type->text);
  if (offset == 0)
    return cast(arena, own_type, global.name, type);
  const Phrase *bytes = ir_code(module, "i8*");
  const Phrase *moved =
      intern_printf(arena, "getelementptr (i8, %s %s, i32 %" PRIu64 ")", bytes->text,
                    cast(arena, own_type, global.name, bytes)->text, offset);
  return cast(arena, bytes, moved, type);
}

// Appends, each with a space after it, the attributes in `list` and any calling convention.
static void append_attributes(GString *out, Arena *arena, const Phrase *text, const char *list) {
  for (size_t i = 0; i < text->count; i = ir_skip_attribute(text, i))
    if (word_in(text, i, list) || ir_is_calling_convention(text->words[i].atom))
      g_string_append_printf(
          out, "%s ", phrase_slice(arena, text, (Span){i, ir_skip_attribute(text, i)})->text);
}

const Phrase *ir_call_text(Arena *arena, const IrSignature *callee, const GPtrArray *arguments) {
  g_autoptr(GString) text = g_string_new("call ");
  append_attributes(text, arena, callee->prefix, PASSING);
  g_string_append_printf(text, "%s %s(", callee->result->text, callee->name->text);
  for (size_t i = 0; i < arguments->len; i++) {
    const IrParameter *parameter = ir_parameter(callee, i);
    g_string_append_printf(text, "%s%s ", i > 0 ? ", " : "", parameter->type->text);
    bool by_value = ir_has_attribute(parameter->attributes, "byval");
    append_attributes(text, arena, parameter->attributes, by_value ? PASSING " align" : PASSING);
    g_string_append(text, ((const Phrase *)arguments->pdata[i])->text);
  }
  return intern(arena, g_string_append_c(text, ')')->str);
}

const Phrase *ir_write(const IrWriter *writer, const Phrase *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  IrModule *module = writer->function->module;
  ir_keep(writer, ir_instruction_new(module, name, ir_code(module, "%s", text)));
  return name;
}

void ir_keep(const IrWriter *writer, const IrInstruction *line) {
  g_ptr_array_add(writer->block->instructions, (void *)line);
}

// Gives whether anything has changed.
static bool expand_block(const IrWriter *writer, IrExpander *expander, void *data) {
  g_autoptr(GPtrArray) old = writer->block->instructions;
  const GPtrArray *lines = writer->block->instructions = g_ptr_array_new();
  for (size_t i = 0; i < old->len; i++)
    if (lines->len == 0 || !ir_is_terminator(ir_terminator(writer->block)))
      expander(writer, old->pdata[i], data);
  return lines->len != old->len || memcmp(lines->pdata, old->pdata, old->len * sizeof(void *)) != 0;
}

void ir_expand(IrModule *module, IrExpander *expander, void *data) {
  g_autoptr(IrIndex) index = ir_index_new(module);
  for (size_t i = 0; i < ir_length(module); i++) {
    g_autoptr(IrFunction) function = ir_function_open(index, i);
    bool changed = false;
    for (size_t j = 0; function && j < function->blocks->len; j++)
      changed |= expand_block(&(IrWriter){function, ir_block(function, j)}, expander, data);
    if (changed)
      ir_function_commit(function, (IrRepair){0});
  }
}
