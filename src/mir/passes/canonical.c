// Passes that change only numbers and names.
#include "ir/model/syntax.h"
#include "ir/passes/strings.h"
#include "mir/edit/ir_users.h"
#include "mir/edit/numbering.h"
#include "mir/passes/ir_shared.h"
#include "mir/passes/passes.h"

void reduce_numbers(Edit *edit) {
  static bool (*const STEPS[])(Function *) = {renumber_blocks, renumber_registers,
                                              renumber_objects};
  Module *module = edit->module;
  for (size_t i = 0; i < module_length(module); i++)
    for (size_t j = 0; j < G_N_ELEMENTS(STEPS); j++)
      if (choose(edit))
        STEPS[j](module_edit(module, i));
  run_on_ir(edit, ir_reduce_numbers);
}

static const Node *walk_field(const NodePath *path, void *data) {
  const StringWalk *walk = data;
  const Node *node = path->node;
  const Phrase *value = node->value ? walk_strings(walk, node->value) : NULL;
  return value == node->value ? node : node_with_value(walk->arena, node, value);
}

// Also lists the external symbols, which are renamed as the globals are.
static void walk_function(StringWalk *walk, Function *function) {
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Phrase *text = block_at(block, i)->operands[j].value;
      bool is_assembly = j == 0 && block_at(block, i)->kind == INSTRUCTION_INLINE_ASM;
      const Phrase *symbol = is_assembly ? NULL : phrase_first(text, TOKEN_SYMBOL);
      if (walk->names && symbol)
        g_ptr_array_add(walk->names, (void *)symbol);
      const Phrase *renamed = is_assembly ? walk_assembly(walk, text) : walk_strings(walk, text);
      if (renamed != text)
        block_edit(block, i)->operands[j].value = renamed;
    }
  function->fields = node_transform(function->arena, function->fields, walk_field, walk);
}

// The names that might be changed, in order: machine functions, IR entities, and what only machine
// code has.
static GPtrArray *list_names(Module *module) {
  GPtrArray *names = g_ptr_array_new();
  for (size_t i = 0; i < module_length(module); i++)
    g_ptr_array_add(names, (void *)function_global(module_at(module, i)));
  for (size_t i = 0; i < ir_length(module->ir); i++) {
    const Phrase *name = ir_entity(module->ir, i)->name;
    // To machine code, a type such as "%0" or "%bb.1" is a register or a block. Unnamed globals
    // must stay in sequence.
    if (name && (name->kind == TOKEN_GLOBAL || name->kind == TOKEN_LOCAL) && !ir_is_numbered(name))
      g_ptr_array_add(names, (void *)name);
  }
  for (size_t i = 0; i < module_length(module); i++)
    walk_function(&(StringWalk){module->arena, .names = names}, module_edit(module, i));
  return names;
}

static void rename_function(Function *function, GHashTable *renaming) {
  const Phrase *name = g_hash_table_lookup(renaming, function_global(function));
  if (name)
    function->name = intern(function->arena, atom_spelling(name));
  walk_function(&(StringWalk){function->arena, .renaming = renaming}, function);
}

static bool has_named_register(const Function *function) {
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      if (operand_is_virtual(&block_at(block, i)->operands[j]) &&
          !ir_is_numbered(block_at(block, i)->operands[j].value))
        return true;
  return false;
}

void reduce_names(Edit *edit) {
  Module *module = edit->module;
  for (size_t i = 0; i < module_length(module); i++)
    if (has_named_register(module_at(module, i)) && choose(edit))
      renumber_registers(module_edit(module, i));
  run_on_ir(edit, ir_reduce_local_names);
  g_autoptr(GPtrArray) names = list_names(module);
  IrEdit ir_edit = {.module = module->ir, .choice = edit->choice};
  g_autoptr(GHashTable) renaming =
      ir_choose_global_names(&ir_edit, module->arena, names, module_length(module));
  if (g_hash_table_size(renaming) > 0) {
    for (size_t i = 0; i < module_length(module); i++)
      rename_function(module_edit(module, i), renaming);
    rename_in_module(module, renaming);
  }
}
