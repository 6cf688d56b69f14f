// Passes whose items are a function's fields.
#include "mir/model/side_tables.h"
#include "mir/passes/passes.h"

static void transform_fields(Edit *edit, NodeVisitor visit) {
  edit->function->fields =
      node_transform(edit->function->arena, edit->function->fields, visit, edit);
}

static const Node *visit_register_entry(const NodePath *path, void *data) {
  Edit *edit = data;
  return phrase_is(path->parent->node->key, "registers") && choose(edit) ? NULL : path->node;
}

// The repair writes each class that is still needed in the body.
void reduce_register_table(Edit *edit) {
  transform_fields(edit, visit_register_entry);
}

void reduce_objects(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(GHashTable) used = phrase_table_new();
  function_collect_body(function, used);
  function_collect_fields(function, used);
  for (size_t i = 0; i < OBJECT_TABLE_COUNT; i++) {
    const ObjectTable *table = &OBJECT_TABLES[i];
    const Node *entries = object_table_node(function, table);
    if (node_count(entries) == 0 || object_table_is_positional(function, table))
      continue;
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (size_t j = 0; j < entries->count; j++)
      if (g_hash_table_contains(used, object_atom(function->arena, table, entries->children[j])) ||
          !choose(edit))
        g_ptr_array_add(kept, (void *)entries->children[j]);
    if (kept->len < entries->count)
      set_objects(function, table, kept);
  }
}

static bool is_in_sequence(const NodePath *path) {
  for (; path; path = path->parent)
    if (path->node->kind == NODE_SEQUENCE)
      return true;
  return false;
}

// A pass states which of these it requires, and only an llc with assertions checks that. llc infers
// the other properties from the body, so those can go.
static bool is_true_property(const Function *function, const NodePath *path) {
  const Phrase *key = path->node->key;
  return key && !path->parent->parent &&
         phrase_in(key, "legalized regBankSelected selected tracksRegLiveness") &&
         node_is_true(function->fields, key->text);
}

// Whether the key is a flag which llc asserts to be set, given an instruction of the body.
static bool describes_body(const Function *function, const NodePath *path) {
  const Phrase *key = path->node->key;
  if (!key || !phrase_in(key, "adjustsStack debugInstrRef") ||
      !node_is_true(path->parent->node, key->text))
    return false;
  FOR_EACH_INSTRUCTION (function, block, i)
    if (phrase_is(key, "adjustsStack") ? block_at(block, i)->kind == INSTRUCTION_CALL_FRAME
                                       : phrase_is(block_at(block, i)->opcode, "DBG_INSTR_REF"))
      return true;
  return false;
}

// Keys without which llc rejects their entry or table, or fails an assertion.
static bool is_required(const Function *function, const NodePath *path) {
  const Phrase *key = path->node->key;
  if (phrase_in(path_field(path), "stack fixedStack") &&
      (phrase_is(key, "size") || phrase_is(path->node->value, "variable-sized")))
    return true;
  if (describes_body(function, path) || is_true_property(function, path))
    return true;
  return is_in_sequence(path->parent)
             ? phrase_in(key, "id class reg arg value point srcinst srcop dstinst dstop subreg "
                              "callee entry-value-register")
             : phrase_is(key, "kind");
}

static bool looks_like_default(const NodePath *path) {
  const Node *node = path->node;
  if (!node->value)
    return node->count == 0;
  // "isSSA: false" is no default: without the key, llc infers the property from the body.
  if (phrase_in(node->key, "noPhis isSSA noVRegs"))
    return false;
  if (phrase_is(node->key, "callee-saved-restored"))
    return phrase_is(node->value, "true");
  if (phrase_is(node->key, "maxCallFrameSize"))
    return phrase_is(node->value, "4294967295");
  return node->value->length == 0 || phrase_in(node->value, "false 0 default");
}

static const Node *visit_default(const NodePath *path, void *data) {
  Edit *edit = data;
  const Node *node = path->node;
  bool named = node->key && node->key->kind != TOKEN_INTEGER;
  return named && !is_required(edit->function, path) && looks_like_default(path) && choose(edit)
             ? NULL
             : node;
}

void reduce_defaults(Edit *edit) {
  transform_fields(edit, visit_default);
}

// What operands refer to, and the cases of a jump table, have passes that know how to drop them.
static bool has_own_pass(const NodePath *path) {
  const Phrase *field = path_field(path);
  if (phrase_is(field, "jumpTable"))
    return true;
  bool whole = !path->parent->parent || !path->parent->parent->parent;
  return whole && path->node->count > 0 && phrase_in(field, "stack fixedStack constants registers");
}

typedef struct {
  Edit *edit;
  GHashTable *chosen;
} FieldChoice;

static bool is_metadata_used(const Function *function, const Node *nodes) {
  g_autoptr(GHashTable) used = phrase_table_new();
  function_collect_body(function, used);
  for (size_t i = 0; i < nodes->count; i++) {
    const Phrase *text = nodes->children[i]->value;
    if (text && text->count > 0 && g_hash_table_contains(used, text->words[0].atom))
      return true;
  }
  return false;
}

// These steer what passes do. The others are mostly summaries, which llc can do without.
static Prospect prospect_of(const NodePath *path) {
  const Phrase *field = path_field(path);
  bool steers = phrase_in(field, "machineFunctionInfo debugValueSubstitutions hasEHFunclets") ||
                (phrase_is(field, "fixedStack") && phrase_is(path->node->key, "offset"));
  return steers ? ITEM_DOUBTFUL : ITEM_SPARE;
}

static const Node *choose_field(const NodePath *path, void *data) {
  const FieldChoice *choice = data;
  const Node *node = path->node;
  // A mapping goes with its last key, so only keys and the entries of lists are items.
  bool item = (!node->key || node->count == 0) && !is_required(choice->edit->function, path) &&
              !has_own_pass(path);
  // These nodes refer to one another, so they go together.
  if (phrase_is(path_field(path), "machineMetadataNodes"))
    item = node->key && !is_metadata_used(choice->edit->function, node);
  if (item && choose_as(choice->edit, prospect_of(path)))
    g_hash_table_add(choice->chosen, (void *)node);
  return node;
}

static const Node *drop_chosen(const NodePath *path, void *chosen) {
  return g_hash_table_contains(chosen, path->node) ? NULL : path->node;
}

void reduce_fields(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
  node_transform(function->arena, function->fields, choose_field, &(FieldChoice){edit, chosen});
  function->fields = node_transform(function->arena, function->fields, drop_chosen, chosen);
}
