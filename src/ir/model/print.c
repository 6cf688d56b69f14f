#include "ir/model/print.h"

static void put(GString *out, const char *before, const Phrase *phrase) {
  g_string_append_len(g_string_append(out, before), phrase->text, phrase->length);
}

// A case to a line, as LLVM has it.
static void print_switch(GString *out, const IrInstruction *line, const char *margin) {
  const Phrase *text = line->text;
  size_t printed = 0;
  for (size_t i = 2; i <= line->count; i += 2) {
    bool last = i == line->count;
    size_t word = last ? line->operands[i - 1].span.end : line->operands[i].start;
    size_t offset = word < text->count ? text->words[word].offset : 0;
    if (offset == 0)
      break;
    g_string_append_len(out, text->text + printed,
                        (gssize)(offset - printed) - (text->text[offset - 1] == ' '));
    g_string_append_printf(out, "\n%s%s", margin, last ? "  " : "    ");
    printed = offset;
  }
  g_string_append(out, text->text + printed);
}

static void print_instruction(GString *out, const IrInstruction *line, const char *margin) {
  if (line->name)
    g_string_append(g_string_append(out, line->name->text), " = ");
  if (line->opcode == IR_SWITCH && line->count > 2)
    print_switch(out, line, margin);
  else
    put(out, "", line->text);
}

static void print_body(GString *out, IrBody body, const char *margin) {
  bool embedded = *margin;
  if (embedded && body.count == 1 && body.lines[0]->opcode != IR_LABEL) {
    print_instruction(g_string_append(out, " { "), body.lines[0], margin);
    g_string_append(out, " }");
    return;
  }
  g_string_append(out, " {\n");
  for (size_t i = 0; i < body.count; i++) {
    const IrInstruction *line = body.lines[i];
    if (line->opcode == IR_LABEL)
      g_string_append_printf(out, "%s%s:", i > 0 && !embedded ? "\n" : margin,
                             line->name->text + 1);
    else
      print_instruction(g_string_append(g_string_append(out, margin), "  "), line, margin);
    g_string_append_c(out, '\n');
  }
  g_string_append_c(g_string_append(out, margin), '}');
}

static void print_module(GString *out, const IrModule *module, const char *margin) {
  EntityKind last = ENTITY_REMOVED;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind == ENTITY_REMOVED)
      continue;
    if (!*margin && last != ENTITY_REMOVED && (entity->kind != last || last == ENTITY_DEFINITION))
      g_string_append_c(out, '\n');
    last = entity->kind;
    put(out, margin, entity_text(entity));
    if (entity_body(entity).count > 0)
      print_body(out, entity_body(entity), margin);
    g_string_append_c(out, '\n');
  }
}

GBytes *ir_print(const IrModule *module) {
  GString *out = g_string_new(NULL);
  print_module(out, module, "");
  return g_string_free_to_bytes(out);
}

void ir_print_embedded(GString *out, const IrModule *module) {
  print_module(out, module, "  ");
}
