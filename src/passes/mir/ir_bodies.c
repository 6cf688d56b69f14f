// Passes on the bodies of IR functions, and on what refers into them.
#include "edit/ir_body.h"
#include "edit/ir_links.h"
#include "mir/ir_syntax.h"
#include "passes/mir/passes.h"

static bool has_real_body(const Entity *entity) {
  return entity->line_count > 1 ||
         (entity->line_count == 1 && !phrase_is(entity->lines[0], "unreachable") &&
          !phrase_is(entity->lines[0], "ret void"));
}

void reduce_ir_bodies(Edit *edit) {
  Module *module = edit->module;
  g_autoptr(GHashTable) functions = module_index_functions(module);
  g_autoptr(GPtrArray) stub = g_ptr_array_new();
  g_ptr_array_add(stub, (void *)intern(module->arena, "unreachable"));
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Entity *entity = module_entity(module, i);
    size_t machine = GPOINTER_TO_SIZE(g_hash_table_lookup(functions, entity->name));
    if (entity->kind == ENTITY_DEFINITION && !machine && choose(edit)) {
      module_set_entity(module, i, entity_as_declaration(module->arena, entity));
    } else if (machine && has_real_body(entity) && choose(edit)) {
      unlink_ir_body(module_edit(module, machine - 1));
      module_set_entity(module, i, entity_new(module->arena, entity->text, stub));
    }
  }
}

void reduce_ir_links(Edit *edit) {
  for (size_t i = 0; i < function_length(edit->function); i++)
    if (block_is_linked(function_at(edit->function, i)) && choose(edit))
      unlink_block(edit->function->arena, function_at(edit->function, i));
}

void reduce_ir_instructions(Edit *edit) {
  Module *module = edit->module;
  g_autoptr(IrBodies) bodies = ir_bodies_new(module);
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Entity *entity = module_entity(module, i);
    if (!has_real_body(entity))
      continue;
    g_autoptr(GHashTable) linked = find_linked_locals(bodies, i);
    g_autofree bool *doomed = g_new0(bool, entity->line_count);
    // The first item deletes nothing, which leaves the labels that have become needless to go.
    bool any = choose(edit);
    for (size_t j = 0; j < entity->line_count; j++) {
      const Phrase *line = entity->lines[j];
      doomed[j] = !ir_line_is_label(line) && !phrase_is(line, "unreachable") &&
                  !g_hash_table_contains(linked, ir_line_name(module->arena, line)) && choose(edit);
      any |= doomed[j];
    }
    if (any)
      delete_ir_lines(bodies, i, doomed);
  }
}
