// Passes that drop the IR module, or whole entities of it.
#include "edit/ir_garbage.h"
#include "edit/ir_links.h"
#include "mir/ir_syntax.h"
#include "passes/mir/passes.h"

static void drop_module(Module *module, bool to_self) {
  for (size_t i = 0; i < module_length(module); i++)
    unlink_ir_module(module_edit(module, i), to_self);
  g_clear_pointer(&module->ir, g_ptr_array_unref);
}

void reduce_ir_module(Edit *edit) {
  if (edit->module->ir && module_length(edit->module) > 0 && choose(edit))
    drop_module(edit->module, false);
}

// Some opcodes take a global and no external symbol.
void reduce_ir_module_to_self(Edit *edit) {
  if (edit->module->ir && module_length(edit->module) > 0 && choose(edit))
    drop_module(edit->module, true);
}

static const Phrase *without_dbg(Arena *arena, const Phrase *text) {
  if (!(text->kinds & KIND(TOKEN_METADATA_NAME)))
    return text;
  g_autofree bool *dropped = g_new0(bool, text->count);
  for (size_t i = 0; i < text->count; i++)
    if (phrase_in(text->words[i].atom, "!dbg !DIAssignID !heapallocsite") && i > 0)
      span_mark((Span){i, skip_ir_attribute(text, i)}, dropped);
  return phrase_without(arena, text, dropped);
}

// A debug record from LLVM 19 on, or the call of an intrinsic before.
static bool is_debug_line(const Phrase *line) {
  size_t callee = phrase_find(line, KIND(TOKEN_GLOBAL));
  return g_str_has_prefix(line->text, "#dbg_") ||
         (callee < line->count && g_str_has_prefix(line->words[callee].atom->text, "@llvm.dbg."));
}

static const Entity *entity_without_debug_info(Arena *arena, const Entity *entity) {
  if (phrase_in(entity->name, "!llvm.dbg.cu !llvm.debugify !llvm.mir.debugify"))
    return NULL;
  if (entity->kind == ENTITY_METADATA)
    return entity;
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  for (size_t i = 0; i < entity->line_count; i++)
    if (!is_debug_line(entity->lines[i]))
      g_ptr_array_add(lines, (void *)without_dbg(arena, entity->lines[i]));
  return entity_new(arena, without_dbg(arena, entity->text), lines);
}

void reduce_debug_info(Edit *edit) {
  Module *module = edit->module;
  if (!choose(edit))
    return;
  for (size_t i = 0; i < module_length(module); i++)
    strip_debug_info(module_edit(module, i));
  for (size_t i = 0; i < module_entity_count(module); i++)
    module_set_entity(module, i,
                      entity_without_debug_info(module->arena, module_entity(module, i)));
}

void reduce_ir_unused(Edit *edit) {
  Module *module = edit->module;
  g_autofree bool *spared = find_ir_garbage(module);
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Entity *entity = module_entity(module, i);
    if ((!entity->name || entity->kind == ENTITY_NAMED_METADATA) && choose(edit))
      module_set_entity(module, i, NULL);
  }
  for (size_t i = 0; i < module_entity_count(module); i++)
    spared[i] = spared[i] && !choose(edit);
  if (chose_any(edit))
    collect_ir_garbage(module, spared);
}

void reduce_ir_globals(Edit *edit) {
  Module *module = edit->module;
  g_autoptr(GHashTable) functions = module_index_functions(module);
  for (size_t f = 0; module->ir && f < module_length(module); f++) {
    Function *function = module_edit(module, f);
    FOR_EACH_INSTRUCTION (function, block, i)
      for (size_t j = 0; j < block_at(block, i)->count; j++) {
        const Operand *operand = &block_at(block, i)->operands[j];
        const Phrase *text = operand->value;
        size_t word = phrase_find(text, KIND(TOKEN_GLOBAL));
        if (operand->kind != OPERAND_OTHER || word == text->count ||
            word_is(text, 0, "intrinsic") ||
            g_hash_table_contains(functions, text->words[word].atom) || !choose(edit))
          continue;
        const Phrase *symbol =
            intern_printf(module->arena, "&%s", atom_spelling(text->words[word].atom));
        block_edit(block, i)->operands[j].value =
            phrase_replace(module->arena, text, (Span){word, word + 1}, symbol->text);
      }
  }
}
