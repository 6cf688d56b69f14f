#include "mir/edit/ir_users.h"

#include "ir/edit/garbage.h"
#include "ir/model/rename.h"
#include "mir/edit/ir_addresses.h"
#include "text/patch.h"

struct IrUsers {
  IrLinks links;
  Module *module;
  GHashTable *functions; // from module_index_functions()
};

// NULL if there is no machine function of this name.
static const Function *find_function(const IrUsers *users, const Phrase *name) {
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(users->functions, name));
  return found ? module_at(users->module, found - 1) : NULL;
}

// The machine verifier asks the personality whether a block may unwind to several pads.
static bool needs_personality(void *data, const Phrase *name) {
  const Function *function = find_function(data, name);
  for (size_t i = 0; function && i < function_length(function); i++) {
    const Block *block = function_at(function, i);
    size_t pads = 0;
    for (size_t j = 0; j < block->successors.count; j++) {
      const Block *successor = successor_block(function, block, j);
      pads += successor && block_is_pad(successor);
    }
    if (pads > 1)
      return true;
  }
  return false;
}

static void collect_entities(void *data, GHashTable *names) {
  const Module *module = ((const IrUsers *)data)->module;
  for (size_t i = 0; i < module_length(module); i++) {
    const Function *function = module_at(module, i);
    function_collect_body(function, names);
    function_collect_fields(function, names);
    phrase_set_add(names, function_global(function));
    const Node *called = node_get(function->fields, "calledGlobals");
    for (size_t j = 0; j < node_count(called); j++) {
      const Phrase *callee = node_value(called->children[j], "callee");
      if (callee)
        phrase_set_add(names, intern_name(module->arena, "@", callee->text));
    }
  }
}

// The name of a block's IR block, and that of a stack object's alloca, are written bare.
static void add_bare(Arena *arena, GHashTable *names, const Phrase *bare) {
  if (bare)
    phrase_set_add(names, intern_name(arena, "%", bare->text));
}

static void collect_locals(void *data, const Phrase *name, GHashTable *names) {
  const Function *function = find_function(data, name);
  if (!function)
    return;
  Arena *arena = function->arena;
  g_autoptr(GHashTable) atoms = phrase_table_new();
  function_collect_body(function, atoms);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, atoms);
  for (void *key = NULL; g_hash_table_iter_next(&iterator, &key, NULL);) {
    const Phrase *atom = key;
    if (atom->kind == TOKEN_IR_VALUE || atom->kind == TOKEN_IR_BLOCK)
      phrase_set_add(names, intern_printf(arena, "%%%s", atom_spelling(atom)));
  }
  for (size_t i = 0; i < function_length(function); i++)
    add_bare(arena, names, function_at(function, i)->ir_name);
  const Node *stack = node_get(function->fields, "stack");
  for (size_t i = 0; i < node_count(stack); i++)
    add_bare(arena, names, node_value(stack->children[i], "name"));
}

static gboolean is_comdat(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *data) {
  return ((const Phrase *)key)->kind == TOKEN_DOLLAR;
}

// To machine code, "$x" is a register and no comdat.
static void rename_entities(void *data, GHashTable *renaming) {
  Module *module = ((IrUsers *)data)->module;
  g_hash_table_foreach_remove(renaming, is_comdat, NULL);
  for (size_t i = 0; i < module_length(module); i++)
    function_rename(module_edit(module, i), renaming);
}

typedef struct {
  Arena *arena;
  GHashTable *renaming;
} BareRenamer;

static const Phrase *rename_bare(const BareRenamer *renamer, const Phrase *bare) {
  const Phrase *name =
      bare ? g_hash_table_lookup(renamer->renaming, intern_name(renamer->arena, "%", bare->text))
           : NULL;
  return name ? intern(renamer->arena, name->text + 1) : bare;
}

static const Node *rename_stack_object(const NodePath *path, void *data) {
  const BareRenamer *renamer = data;
  const Node *node = path->node;
  bool name = phrase_is(node->key, "name") && phrase_is(path_field(path), "stack");
  return name ? node_with_value(renamer->arena, node, rename_bare(renamer, node->value)) : node;
}

static GHashTable *renaming_as_in_mir(Arena *arena, GHashTable *renaming) {
  static const char *const PREFIXES[] = {"%ir.", "%ir-block."};
  GHashTable *in_mir = phrase_table_new();
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, renaming);
  for (void *old = NULL, *name = NULL; g_hash_table_iter_next(&iterator, &old, &name);)
    for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++)
      phrase_table_put(in_mir, intern_printf(arena, "%s%s", PREFIXES[i], ((Phrase *)old)->text + 1),
                       intern_printf(arena, "%s%s", PREFIXES[i], ((Phrase *)name)->text + 1));
  return in_mir;
}

// A header links to a numbered IR block as "bb.0 (%ir-block.1)", and to a named one as "bb.0.a".
// Old releases cannot read "bb.0 (%ir-block.a)".
static void move_name_to_label(Arena *arena, Block *block) {
  if (!block->attributes)
    return;
  Patch patch = {.phrase = block->attributes};
  for (size_t i = 0; i < patch.phrase->count; i++) {
    const Phrase *atom = patch.phrase->words[i].atom;
    if (atom->kind == TOKEN_IR_BLOCK && g_ascii_isalpha(*atom_spelling(atom)) &&
        !word_is(patch.phrase, i - 1, "ir-block-address-taken")) {
      block->ir_name = intern(arena, atom_spelling(atom));
      patch_drop(&patch, (Span){i, i + 1});
    }
  }
  const Phrase *kept = patch_finish(arena, &patch);
  block->attributes = kept->count ? kept : NULL;
}

static void rename_locals(void *data, const Phrase *name, GHashTable *renaming) {
  const IrUsers *users = data;
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(users->functions, name));
  if (!found)
    return;
  Function *function = module_edit(users->module, found - 1);
  BareRenamer renamer = {function->arena, renaming};
  g_autoptr(GHashTable) in_mir = renaming_as_in_mir(function->arena, renaming);
  function_rename(function, in_mir);
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    block->ir_name = rename_bare(&renamer, block->ir_name);
    move_name_to_label(function->arena, block);
  }
  function->fields =
      node_transform(function->arena, function->fields, rename_stack_object, &renamer);
}

IrUsers *ir_users_new(Module *module) {
  IrUsers *users = g_new(IrUsers, 1);
  *users = (IrUsers){
      {users, needs_personality, collect_entities, collect_locals, rename_entities, rename_locals},
      module,
      module_index_functions(module)};
  if (module->ir)
    module->ir->links = &users->links;
  return users;
}

void ir_users_free(IrUsers *users) {
  if (users->module->ir)
    users->module->ir->links = NULL;
  g_hash_table_unref(users->functions);
  g_free(users);
}

void rename_in_module(Module *module, GHashTable *renaming) {
  g_autoptr(IrUsers) users = ir_users_new(module);
  if (module->ir)
    ir_rename(module->ir, renaming);
  else
    rename_entities(users, renaming);
}

GHashTable *find_ir_garbage(const Module *module) {
  if (!module->ir)
    return phrase_table_new();
  g_autoptr(Module) clone = module_clone(module);
  G_GNUC_UNUSED g_autoptr(IrUsers) users = ir_users_new(clone);
  return ir_find_garbage(clone->ir);
}

void collect_ir_garbage(Module *module, GHashTable *spared) {
  G_GNUC_UNUSED g_autoptr(IrUsers) users = ir_users_new(module);
  if (!module->ir)
    return;
  ir_collect(module->ir, spared);
  unlink_unaddressed_blocks(module);
}
