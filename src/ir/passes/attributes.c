// Drops attributes and keywords: of functions, parameters, calls and variables.
#include "ir/edit/attributes.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

// Without these a module is invalid, or the call of a function no longer fits the function.
#define STRUCTURAL "addrspace elementtype swifterror inalloca preallocated external extern_weak , {"
// The two ends of a musttail call must agree in these.
#define ABI_ATTRIBUTES "sret byval byref inreg swiftself swiftasync alignstack align"
#define TARGET_ATTRIBUTES "\"target-cpu\" \"target-features\""

typedef struct {
  IrEdit *edit;
  GHashTable *target_groups; // the names of the groups that have one of those
  bool keeps_gc;
  bool keeps_thread_local;
  bool drops_conventions; // the generic ones, everywhere at once
  bool keeps_personality; // the function at hand
  bool must_tail;         // the same
  Patch patch;
} Chooser;

// Another calling convention is other code in the back end, which may fail in words of its own, and
// in a shader's convention `inreg` says what kind of value a parameter is. Machine code is past
// that point.
static bool is_optional(const Chooser *chooser, size_t index) {
  const Phrase *text = chooser->patch.phrase;
  const Phrase *atom = text->words[index].atom;
  if (ir_is_calling_convention(atom))
    return chooser->edit->module->links && !phrase_in(atom, IR_GENERIC_CONVENTIONS);
  // These have passes of their own, which are not always run.
  if (phrase_in(atom, TARGET_ATTRIBUTES) ||
      (word_is(text, 0, "define") && g_hash_table_contains(chooser->target_groups, atom)))
    return false;
  if (chooser->must_tail && phrase_in(atom, ABI_ATTRIBUTES))
    return false;
  if (phrase_is(atom, "inreg"))
    return chooser->edit->module->links || !ir_has_target_convention(text);
  if (phrase_is(atom, "personality"))
    return !chooser->keeps_personality;
  if (phrase_is(atom, "gc"))
    return !chooser->keeps_gc;
  if (phrase_is(atom, "thread_local"))
    return !chooser->keeps_thread_local;
  return !ir_is_local(atom) && !phrase_in(atom, STRUCTURAL);
}

static void choose_in_list(Chooser *chooser, Span list) {
  const Phrase *text = chooser->patch.phrase;
  for (size_t i = list.start; i < list.end; i = ir_skip_attribute(text, i)) {
    bool convention = word_in(text, i, IR_GENERIC_CONVENTIONS);
    if (!(convention ? chooser->drops_conventions
                     : is_optional(chooser, i) && choose(chooser->edit)))
      continue;
    ir_drop_attribute(&chooser->patch, i);
    if (word_is(text, i, "noinline"))
      ir_drop_attributes(&chooser->patch, list, "optnone");
  }
}

static void choose_in_header(Chooser *chooser, const HeaderParts *parts) {
  const Phrase *text = chooser->patch.phrase;
  choose_in_list(chooser, parts->prefix);
  g_autoptr(GArray) parameters = phrase_split(text, parts->parameters);
  for (size_t i = 0; i < parameters->len; i++) {
    Span span = g_array_index(parameters, Span, i);
    choose_in_list(chooser, (Span){ir_skip_type(text, span.start), span.end});
  }
  choose_in_list(chooser, parts->suffix);
}

static void choose_in_call(Chooser *chooser, const IrInstruction *call) {
  const Phrase *text = call->text;
  choose_in_list(chooser, (Span){word_is(text, 1, "call") ? 2 : 1, call->type.start});
  FOR_EACH_OPERAND (call, operand)
    if (operand->role == IR_ROLE_ARGUMENT)
      choose_in_list(chooser, (Span){ir_skip_type(text, operand->start), operand->span.start});
  Span suffix = {call->arguments.end + 1, call->arguments.end + 1};
  while (suffix.end < text->count && !word_in(text, suffix.end, ", [ to"))
    suffix.end = ir_skip_attribute(text, suffix.end);
  choose_in_list(chooser, suffix);
}

static const Phrase *reduce_text(const Phrase *text, const IrInstruction *line, void *data) {
  Chooser *chooser = data;
  chooser->patch = (Patch){.phrase = text};
  HeaderParts header;
  GlobalParts global;
  if (line && ir_callee(line)) {
    choose_in_call(chooser, line);
  } else if (!line && ir_header_parts(text, &header)) {
    choose_in_header(chooser, &header);
  } else if (!line && ir_global_parts(text, &global) && !ir_is_reserved(text->words[0].atom)) {
    choose_in_list(chooser, global.prefix);
    choose_in_list(chooser, global.suffix);
  } else if (!line && word_is(text, 0, "attributes")) {
    choose_in_list(chooser, phrase_inside(text, 3));
  }
  return patch_finish(chooser->edit->module->arena, &chooser->patch);
}

static void note_line(G_GNUC_UNUSED const Phrase *text, const IrInstruction *line, void *data) {
  Chooser *chooser = data;
  chooser->keeps_personality |= line && (ir_is_pad(line) || line->opcode == IR_RESUME);
}

static bool has_prefix(const Entity *entity, const char *prefix) {
  return entity->name && g_str_has_prefix(entity->name->text, prefix);
}

void ir_reduce_attributes(IrEdit *edit) {
  IrModule *module = edit->module;
  g_autoptr(GHashTable) target_groups = phrase_table_new();
  Chooser chooser = {.edit = edit, .target_groups = target_groups};
  bool has_conventions = false;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    chooser.keeps_gc |=
        has_prefix(entity, "@llvm.gc") || has_prefix(entity, "@llvm.experimental.gc.");
    chooser.keeps_thread_local |= has_prefix(entity, "@llvm.threadlocal.");
    if (entity->kind == ENTITY_ATTRIBUTES && entity->name &&
        ir_has_attribute(ir_group_contents(module->arena, entity), TARGET_ATTRIBUTES))
      phrase_set_add(target_groups, entity->name);
    has_conventions |= ir_has_attribute(entity_text(entity), IR_GENERIC_CONVENTIONS);
  }
  chooser.drops_conventions = has_conventions && choose(edit);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    const IrLinks *links = module->links;
    chooser.keeps_personality = links && links->needs_personality(links->data, entity->name);
    chooser.must_tail = g_hash_table_contains(edit->index->must_tail, entity->name);
    entity_visit(entity, note_line, &chooser);
    ir_rewrite(module, i, reduce_text, &chooser);
  }
  if (edit->choice->changed)
    ir_remove_empty_groups(module);
}

// The driver tests this only where it is shorter.
void ir_reduce_attribute_groups(IrEdit *edit) {
  IrModule *module = edit->module;
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind == ENTITY_ATTRIBUTES && entity->name && choose(edit)) {
      phrase_table_put(renaming, entity->name, ir_group_contents(module->arena, entity));
      ir_remove(module, i);
    }
  }
  ir_rename(module, renaming);
}
