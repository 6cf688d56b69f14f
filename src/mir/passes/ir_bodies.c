// Passes on the bodies of IR functions, and on what refers into them. Such a body is never
// compiled, so all that counts is what machine code names in it.
#include "ir/edit/declare.h"
#include "ir/model/syntax.h"
#include "mir/edit/ir_links.h"
#include "mir/passes/ir_shared.h"
#include "mir/passes/passes.h"

static bool has_body(const Entity *entity, const char *text) {
  IrBody body = entity_body(entity);
  return body.count == 1 && phrase_is(body.lines[0]->text, text);
}

static void set_body(IrModule *ir, size_t position, const char *text) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  g_ptr_array_add(lines, (void *)ir_instruction_new(ir, NULL, intern(ir->arena, text)));
  ir_set_body(ir, position, lines);
}

void reduce_ir_bodies(Edit *edit) {
  Module *module = edit->module;
  if (!module->ir)
    return;
  g_autoptr(GHashTable) functions = module_index_functions(module);
  g_autoptr(GHashTable) declared = phrase_table_new();
  g_autoptr(IrIndex) index = ir_index_new(module->ir);
  for (size_t i = 0; i < ir_length(module->ir); i++) {
    const Entity *entity = ir_entity(module->ir, i);
    size_t machine = GPOINTER_TO_SIZE(g_hash_table_lookup(functions, entity->name));
    if (entity->kind != ENTITY_DEFINITION || !entity->name)
      continue;
    if (!machine && choose(edit)) {
      phrase_set_add(declared, entity->name);
    } else if (machine && !has_body(entity, "unreachable") && !has_body(entity, "ret void") &&
               !ir_blocks_are_addressed(index, entity->name) && choose(edit)) {
      unlink_ir_body(module_edit(module, machine - 1));
      set_body(module->ir, i, "unreachable");
    }
  }
  if (g_hash_table_size(declared) > 0)
    ir_declare(module->ir, declared);
}

void reduce_ir_links(Edit *edit) {
  for (size_t i = 0; i < function_length(edit->function); i++)
    if (block_is_linked(function_at(edit->function, i)) && choose(edit))
      unlink_block(edit->function->arena, function_at(edit->function, i));
}

static void strip_block(IrEdit *edit, IrFunction *function, IrBlock *block) {
  block->stray &= block->pinned || !choose(edit);
  for (size_t i = 0; i < block->instructions->len; i++) {
    const IrInstruction *instruction = ir_at(block, i);
    if (ir_is_terminator(instruction)) {
      if (instruction->opcode != IR_UNREACHABLE && choose(edit))
        ir_put(block, i, ir_statement(function, "unreachable"));
    } else if ((ir_can_delete(function, instruction) ||
                (ir_is_pad(instruction) && block->pinned && block->stray)) &&
               choose(edit)) {
      ir_put(block, i, NULL);
    }
  }
}

static void strip_function(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  for (size_t i = 0; i < function->blocks->len; i++)
    strip_block(edit, function, ir_block(function, i));
}

static void strip_functions(IrEdit *edit) {
  ir_edit_functions(edit, strip_function, NULL, (IrRepair){0});
}

void reduce_ir_instructions(Edit *edit) {
  run_on_ir(edit, strip_functions);
}

// NULL if the entity has none.
static const Phrase *barest_form(Arena *arena, const Entity *entity) {
  HeaderParts parts;
  if (entity->kind == ENTITY_GLOBAL)
    return intern_printf(arena, "%s = external global i8", entity->name->text);
  if (!ir_header_parts(entity_text(entity), &parts))
    return NULL;
  if (entity->kind == ENTITY_DECLARATION)
    return intern_printf(arena, "declare void %s()", entity->name->text);
  if (!has_body(entity, "unreachable") && !has_body(entity, "ret void"))
    return NULL;
  const Phrase *suffix = phrase_slice(arena, entity_text(entity), parts.suffix);
  return phrase_join(arena, intern_printf(arena, "define void %s()", entity->name->text),
                     ir_without_attributes(arena, suffix, "allocsize allockind"));
}

static void make_signatures_bare(IrEdit *edit) {
  IrModule *ir = edit->module;
  for (size_t i = 0; i < ir_length(ir); i++) {
    const Entity *entity = ir_entity(ir, i);
    bool is_free =
        entity->name && ir_type_is_free(edit->index, entity->name) &&
        !(ir->typed_pointers && g_hash_table_contains(edit->index->called, entity->name));
    const Phrase *bare = is_free ? barest_form(ir->arena, entity) : NULL;
    if (!bare ||
        (bare->length >= entity_text(entity)->length && !has_body(entity, "unreachable")) ||
        !choose(edit))
      continue;
    ir_set_text(ir, i, bare);
    if (entity->kind == ENTITY_DEFINITION)
      set_body(ir, i, "ret void");
  }
}

void reduce_ir_signatures(Edit *edit) {
  run_on_ir(edit, make_signatures_bare);
}
