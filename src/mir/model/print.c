#include "mir/model/print.h"

#include "ir/model/print.h"
#include "mir/model/flow.h"
#include "mir/model/print_fields.h"

static void put(GString *out, const char *before, const Phrase *phrase, const char *after) {
  if (!phrase)
    return;
  if (*before)
    g_string_append(out, before);
  g_string_append_len(out, phrase->text, phrase->length);
  if (*after)
    g_string_append(out, after);
}

static void print_operand(GString *out, const Operand *operand, bool before_equals) {
  unsigned flags = operand->flags;
  unsigned implicit_def = REGISTER_IMPLICIT | REGISTER_DEF;
  if ((flags & implicit_def) == implicit_def) {
    g_string_append(out, "implicit-def ");
    flags &= ~implicit_def;
  } else if (before_equals) {
    flags &= ~(unsigned)REGISTER_DEF;
  }
  for (unsigned i = 0; flags >> i; i++)
    if (flags & (1U << i))
      g_string_append_c(g_string_append(out, REGISTER_FLAG_NAMES[i]), ' ');
  put(out, "", operand->value, "");
  put(out, ".", operand->subregister, "");
  put(out, ":", operand->register_class, "");
  if (operand->tied)
    g_string_append_printf(out, "(tied-def %d)", operand->tied - 1);
  put(out, "(", operand->type, ")");
}

static void print_instruction(GString *out, const Instruction *instruction) {
  size_t i = 0;
  for (; i < instruction->def_count; i++) {
    print_operand(out, &instruction->operands[i], true);
    g_string_append(out, i + 1 < instruction->def_count ? ", " : " = ");
  }
  put(out, "", instruction->flags, " ");
  put(out, "", instruction->opcode, "");
  bool in_memory = false;
  for (; i < instruction->count; i++) {
    bool memory = instruction->operands[i].kind == OPERAND_MEMORY;
    g_string_append(out, memory && !in_memory ? " :: " : i > instruction->def_count ? ", " : " ");
    in_memory = memory;
    print_operand(out, &instruction->operands[i], false);
  }
}

static void print_lists(GString *out, const Function *function, const Block *block) {
  size_t start = out->len;
  if (block->successors_written || !block_successors_are_inferred(function, block)) {
    g_string_append(out, "    successors:");
    for (size_t i = 0; i < block->successors.count; i++) {
      const char *separator = block_successor(block, i)->starts_line ? "\n    successors: " : ", ";
      put(out, i ? separator : " ", block_successor(block, i)->label, "");
      put(out, "(", block_successor(block, i)->probability, ")");
    }
    g_string_append_c(out, '\n');
  }
  for (size_t i = 0; i < block->live_ins.count; i++) {
    put(out, i ? ", " : "    liveins: ", block_live_in(block, i)->name, "");
    put(out, ":", block_live_in(block, i)->lanes, "");
  }
  if (block->live_ins.count > 0)
    g_string_append_c(out, '\n');
  if (out->len > start && block_length(block) > 0)
    g_string_append_c(out, '\n');
}

static void print_block(GString *out, const Function *function, const Block *block) {
  g_string_append(g_string_append(out, block->position ? "\n  " : "  "), block->label->text + 1);
  put(out, ".", block->ir_name, "");
  put(out, " (", block->attributes, ")");
  g_string_append(out, ":\n");
  print_lists(out, function, block);
  for (size_t i = 0; i < block_length(block); i++) {
    bool inside = block_at(block, i)->bundled;
    bool next_inside = i + 1 < block_length(block) && block_at(block, i + 1)->bundled;
    g_string_append(out, inside ? "      " : "    ");
    print_instruction(out, block_at(block, i));
    g_string_append(out, inside == next_inside ? "\n" : inside ? "\n    }\n" : " {\n");
  }
}

GBytes *module_print(const Module *module) {
  GString *out = g_string_new(NULL);
  if (module->ir) {
    g_string_append(out, "--- |\n");
    ir_print_embedded(out, module->ir);
    g_string_append(out, "...\n");
  }
  for (size_t i = 0; i < module_length(module); i++) {
    const Function *function = module_at(module, i);
    g_string_append(out, "---\n");
    print_fields(out, function);
    if (function_length(function) > 0)
      g_string_append(out, "body: |\n");
    for (size_t j = 0; j < function_length(function); j++)
      print_block(out, function, function_at(function, j));
    g_string_append(out, "...\n");
  }
  return g_string_free_to_bytes(out);
}
