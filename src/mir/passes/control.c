#include "mir/passes/control.h"

#include "ir/edit/attributes.h"
#include "ir/model/parse.h"
#include "mir/edit/repair.h"
#include "mir/edit/restore_values.h"
#include "mir/edit/spread.h"
#include "mir/model/target.h"

// The module that llc makes up for a file that has none.
static IrModule *stub_new(const Module *module) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 0; i < module_length(module); i++)
    g_string_append_printf(text, "define void %s() { unreachable }\n",
                           function_global(module_at(module, i))->text);
  g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
  g_auto(Source) source = {0};
  if (!source_init(&source, "", bytes, NULL))
    return NULL;
  return ir_parse(module->arena, &source, source_text(&source), NULL);
}

// The first word of this kind in the operand, or NULL. The text of inline assembly is no symbol.
static const Phrase *find_reference(const Instruction *instruction, size_t index, TokenKind kind) {
  bool is_assembly = instruction->kind == INSTRUCTION_INLINE_ASM && index == 0;
  return is_assembly ? NULL : phrase_first(instruction->operands[index].value, kind);
}

// The set of the texts of the input's symbols, and of the opcodes that name a global there.
static GHashTable *survey_references(const Module *input) {
  GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t f = 0; f < module_length(input); f++) {
    FOR_EACH_INSTRUCTION (module_at(input, f), block, i)
      for (size_t j = 0; j < block_at(block, i)->count; j++) {
        const Phrase *symbol = find_reference(block_at(block, i), j, TOKEN_SYMBOL);
        if (symbol)
          g_hash_table_add(texts, (void *)symbol->text);
        if (find_reference(block_at(block, i), j, TOKEN_GLOBAL))
          g_hash_table_add(texts, (void *)block_at(block, i)->opcode->text);
      }
  }
  return texts;
}

static void declare(IrModule *ir, const Phrase *global, bool called) {
  g_autoptr(GHashTable) positions = ir_positions(ir);
  if (!ir_lookup(ir, positions, global))
    ir_add(ir, called ? intern_printf(ir->arena, "declare void %s()", global->text)
                      : intern_printf(ir->arena, "%s = external global i8", global->text));
}

// Guesses whether the reduction made this symbol out of a global, as "CALL &g" out of "CALL @log".
// Names have changed, so the answer is yes if the input has no symbol of this name and uses a
// global with this opcode.
static bool restore_globals(Function *function, IrModule *ir, GHashTable *in_input) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  bool changed = false;
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Instruction *instruction = block_at(block, i);
      const Phrase *symbol = find_reference(instruction, j, TOKEN_SYMBOL);
      if (!symbol || g_hash_table_contains(in_input, symbol->text) ||
          !g_hash_table_contains(in_input, instruction->opcode->text))
        continue;
      g_autofree char *name = atom_name(symbol);
      if (!*name || g_str_has_prefix(name, "llvm."))
        continue;
      const Phrase *global = intern_name(function->arena, "@", name);
      if (!g_hash_table_contains(renaming, symbol))
        declare(ir, global, instruction_is_call(instruction));
      phrase_table_put(renaming, symbol, global);
      const Phrase *text = phrase_rename(function->arena, instruction->operands[j].value, renaming);
      block_edit(block, i)->operands[j].value = text;
      changed = true;
    }
  return changed;
}

static bool restore_ir(Module *module, const Module *input, const char *function) {
  g_autoptr(IrModule) ir = module->ir ? ir_module_clone(module->ir) : stub_new(module);
  if (!ir)
    return false;
  bool changed = ir_restore_attributes(ir, input->ir, function);
  g_autoptr(GHashTable) in_input = survey_references(input);
  for (size_t i = 0; i < module_length(module); i++)
    changed |= restore_globals(module_edit(module, i), ir, in_input);
  if (changed) {
    g_clear_pointer(&module->ir, ir_module_unref);
    module->ir = g_steal_pointer(&ir);
  }
  return changed;
}

Module *control_new(const Module *reduced, const Module *input, const char *function) {
  g_autoptr(Module) module = module_clone(reduced);
  g_autoptr(GHashTable) gaps = find_gaps(input, function);
  bool changed = input->ir && restore_ir(module, input, function);
  for (size_t i = 0; i < module_length(module); i++) {
    bool restored = restore_values(module_edit(module, i), gaps);
    if (!spread_carried_registers(module_edit(module, i)) && !restored)
      continue;
    changed = true;
    // A register's class may have been written only on a read that now names another.
    if (!repair_function(module_edit(module, i), module_at(reduced, i), reduced, LOST_READS_UNDEF))
      return NULL;
  }
  return changed ? g_steal_pointer(&module) : NULL;
}
