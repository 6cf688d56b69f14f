#include "ir/replay/excerpt.h"

#include "ir/edit/commit.h"
#include "ir/edit/debug_info.h"
#include "ir/edit/edges.h"
#include "ir/edit/garbage.h"
#include "ir/model/parse.h"
#include "ir/model/syntax.h"

static void make_plain(IrFunction *function) {
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    const Phrase *callee = ir_callee(instruction);
    if (callee && g_str_has_prefix(callee->text, "@llvm.lifetime."))
      ir_put(block, i, NULL);
    if (instruction->opcode != IR_INVOKE)
      continue;
    g_autofree IrBlock **targets = g_new0(IrBlock *, instruction->count);
    size_t normal = instruction->count - 2;
    targets[normal] = ir_successor(function, &instruction->operands[normal]);
    ir_retarget(function, block, targets);
  }
  const Phrase *suffix = function->signature.suffix;
  Span personality = ir_find_attribute(suffix, phrase_span(suffix), "personality");
  if (personality.start < personality.end)
    function->signature.suffix =
        phrase_slice(function->arena, suffix, (Span){0, personality.start});
  ir_function_commit(function, (IrRepair){STAND_IN_ZERO, false});
}

static void collect_globals(const Phrase *text, const IrInstruction *line, void *used) {
  for (size_t i = 0; line && ir_is_code(line) && i < text->count; i++) {
    const IrOperand *operand = ir_operand_at(line, i);
    if (word_kind(text, i) == TOKEN_GLOBAL && operand && operand->role != IR_ROLE_CALLEE)
      phrase_set_add(used, text->words[i].atom);
  }
}

Excerpt *excerpt_read(GBytes *text, bool keeps_debug_info) {
  IrModule *module = ir_parse_file("", text, NULL);
  if (!module)
    return NULL;
  ir_prefer_typed_pointers(module);
  if (!keeps_debug_info)
    ir_strip_debug_info(module);
  g_autoptr(IrIndex) index = ir_index_new(module);
  g_autoptr(GHashTable) used = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    g_autoptr(IrFunction) function = ir_function_open(index, i);
    if (function)
      make_plain(function);
    entity_visit(ir_entity(module, i), collect_globals, used);
  }
  ir_collect(module, NULL);
  Excerpt *excerpt = g_new(Excerpt, 1);
  *excerpt = (Excerpt){module, g_ptr_array_new(), g_array_new(false, false, sizeof(IrSymbol))};
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind == ENTITY_DEFINITION)
      g_ptr_array_add(excerpt->functions, (void *)entity->name);
    else if (g_hash_table_contains(used, entity->name))
      g_array_append_vals(excerpt->symbols, (IrSymbol[]){ir_symbol_of(module->arena, entity)}, 1);
  }
  return excerpt;
}

void excerpt_free(Excerpt *excerpt) {
  if (!excerpt)
    return;
  ir_module_unref(excerpt->module);
  g_ptr_array_unref(excerpt->functions);
  g_array_unref(excerpt->symbols);
  g_free(excerpt);
}

bool excerpt_is_site(const Excerpt *excerpt, const IrInstruction *instruction) {
  if (instruction->opcode != IR_CALL)
    return instruction->opcode == IR_ALLOCA;
  const Phrase *callee = ir_callee(instruction);
  return ir_is_reserved(callee) ? g_str_has_prefix(callee->text, "@llvm.threadlocal.address")
                                : !g_ptr_array_find(excerpt->functions, callee, NULL);
}
