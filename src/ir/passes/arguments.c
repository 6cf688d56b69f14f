// Drops parameters and results, from a function and from its calls alike.
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

typedef struct {
  bool to_void;
  size_t count;
  bool dropped[]; // by parameter
} Change;

static Change *change_new(size_t count) {
  Change *change = g_malloc0(sizeof(Change) + count * sizeof(bool));
  change->count = count;
  return change;
}

static void change_signature(Arena *arena, IrSignature *signature, const Change *change) {
  unsigned kept = 0;
  for (size_t i = 0; i < change->count; i++)
    if (!change->dropped[i])
      *ir_parameter(signature, kept++) = *ir_parameter(signature, i);
  g_array_set_size(signature->parameters, kept);
  if (change->to_void)
    ir_signature_set_result(arena, signature, intern(arena, "void"));
  signature->suffix = ir_without_attributes(arena, signature->suffix, "allocsize allockind");
}

// `function` is NULL for a declaration. Gives NULL if nothing is chosen.
static Change *choose_change(IrEdit *edit, const IrSignature *signature,
                             const IrFunction *function) {
  g_autofree Change *change = change_new(signature->parameters->len);
  bool any = change->to_void = !phrase_is(signature->result, "void") && choose(edit);
  for (size_t i = 0; i < change->count; i++) {
    const Phrase *name = ir_parameter(signature, i)->name;
    bool needed = function && (g_hash_table_contains(function->used, name) ||
                               g_hash_table_contains(function->pinned, name));
    any |= change->dropped[i] = !needed && choose(edit);
  }
  return any ? g_steal_pointer(&change) : NULL;
}

static void choose_for_entity(IrEdit *edit, size_t position, GHashTable *changes) {
  IrModule *module = edit->module;
  const Entity *entity = ir_entity(module, position);
  g_autoptr(IrFunction) function = ir_function_open(edit->index, position);
  g_auto(IrSignature) declared = {0};
  if (!function && !(entity->kind == ENTITY_DECLARATION &&
                     ir_signature_read(module->arena, entity_text(entity), &declared)))
    return;
  Change *change = choose_change(edit, function ? &function->signature : &declared, function);
  if (change)
    phrase_table_put(changes, entity->name, change);
  if (change && !function) {
    change_signature(module->arena, &declared, change);
    ir_set_text(module, position, ir_signature_text(module->arena, &declared));
  }
}

static void drop_from_list(Patch *patch, Span list, const Change *change) {
  g_autoptr(GArray) parts = phrase_split(patch->phrase, list);
  for (size_t i = 0; i < MIN(parts->len, change->count); i++)
    if (change->dropped[i] && !word_is(patch->phrase, g_array_index(parts, Span, i).start, "..."))
      patch_drop(patch, g_array_index(parts, Span, i));
}

static const IrInstruction *change_call(IrFunction *function, const IrInstruction *call,
                                        const Change *change) {
  Arena *arena = function->arena;
  const Phrase *text = call->text;
  size_t open = ir_find_parameter_types(text, call->type);
  Patch patch = {.phrase = text};
  drop_from_list(&patch, call->arguments, change);
  if (open < call->type.end)
    drop_from_list(&patch, phrase_inside(text, open), change);
  if (change->to_void) {
    ir_drop_attributes(&patch, (Span){1, call->type.start}, IR_RESULT_ATTRIBUTES);
    patch_replace(&patch, (Span){call->type.start, open}, intern(arena, "void"));
    ir_drop_attributes(&patch, call->arguments, "returned");
    ir_drop_attributes(&patch, (Span){call->arguments.end + 1, text->count},
                       "!range !fpmath !nonnull !noundef");
  }
  return ir_instruction_new(function->module, change->to_void ? NULL : call->name,
                            patch_finish(arena, &patch));
}

// An indirect call answers to no declaration, and nor do the extra arguments of a variadic call.
static const IrInstruction *choose_in_call(IrEdit *edit, IrFunction *function,
                                           const IrInstruction *call) {
  const Phrase *text = call->text;
  g_autoptr(GArray) arguments = phrase_split(text, call->arguments);
  size_t open = ir_find_parameter_types(text, call->type);
  g_autoptr(GArray) types = phrase_split(text, phrase_inside(text, open));
  bool indirect = ir_is_local(ir_callee(call)) && !function->module->typed_pointers;
  bool variadic = open < call->type.end && word_is(text, call->type.end - 2, "...");
  size_t first = indirect ? 0 : variadic ? types->len - 1 : arguments->len;
  g_autofree Change *change = change_new(arguments->len);
  bool any = change->to_void = indirect && call->name && choose(edit);
  for (size_t i = first; i < change->count; i++)
    any |= change->dropped[i] = choose(edit);
  return any ? change_call(function, call, change) : call;
}

static void change_function(IrEdit *edit, IrFunction *function, void *changes) {
  const Change *own = g_hash_table_lookup(changes, function->signature.name);
  // Two functions of one name are invalid, but must not crash us.
  if (own && own->count == function->signature.parameters->len)
    change_signature(function->arena, &function->signature, own);
  edit->choice->changed = own;
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    const Phrase *callee = ir_callee(instruction);
    const Change *change = g_hash_table_lookup(changes, callee);
    if (instruction->opcode == IR_RET && own && own->to_void)
      instruction = ir_statement(function, "ret void");
    if (callee && !ir_is_reserved(callee) && !ir_calls_inline_assembly(instruction) &&
        !word_is(instruction->text, 0, "musttail"))
      instruction = choose_in_call(edit, function, instruction);
    if (change)
      instruction = change_call(function, instruction, change);
    edit->choice->changed |= instruction != ir_at(block, i);
    ir_put(block, i, instruction);
  }
}

void ir_reduce_arguments(IrEdit *edit) {
  g_autoptr(GHashTable) changes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (size_t i = 0; i < ir_length(edit->module); i++)
    if (ir_entity(edit->module, i)->name &&
        ir_type_is_free(edit->index, ir_entity(edit->module, i)->name))
      choose_for_entity(edit, i, changes);
  ir_edit_functions(edit, change_function, changes, (IrRepair){0});
}
