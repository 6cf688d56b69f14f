#include "mir/analysis/check.h"

#include "mir/analysis/properties.h"
#include "mir/model/side_tables.h"

typedef struct {
  const char *name;
  GString *problems;
  const Function *function;
  GHashTable *module_atoms;   // the globals and metadata that exist
  GHashTable *function_atoms; // the stack objects, constants, jump tables and metadata that exist
} Checker;

G_GNUC_PRINTF(3, 4) static void report(Checker *checker, uint32_t line, const char *format, ...) {
  g_string_append_printf(checker->problems, "%s:%u: error: in function '%s': ", checker->name, line,
                         checker->function->name->text);
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(checker->problems, format, arguments);
  va_end(arguments);
  g_string_append_c(checker->problems, '\n');
}

static bool is_dangling(const Checker *checker, const Phrase *atom) {
  uint32_t number = 0;
  switch (atom->kind) {
  case TOKEN_BLOCK:
    return !function_block(checker->function, atom);
  case TOKEN_GLOBAL:
    // Unnamed globals and intrinsics need no declaration of that spelling.
    if (atom_number(atom, &number) || g_str_has_prefix(atom->text, "@llvm."))
      return false;
    G_GNUC_FALLTHROUGH;
  case TOKEN_STACK:
  case TOKEN_FIXED_STACK:
  case TOKEN_CONSTANT:
  case TOKEN_JUMP_TABLE:
  case TOKEN_METADATA:
    return !g_hash_table_contains(checker->module_atoms, atom) &&
           !g_hash_table_contains(checker->function_atoms, atom);
  default:
    return false;
  }
}

static void check_phrase(Checker *checker, uint32_t line, const Phrase *phrase) {
  for (size_t i = 0; phrase && i < phrase->count; i++)
    if (is_dangling(checker, phrase->words[i].atom))
      report(checker, line, "%s is not defined", phrase->words[i].atom->text);
}

static void check_pad(Checker *checker, const Node *pair, const Phrase *label) {
  const Block *block = function_block(checker->function, label);
  if (!block || !block_is_pad(block))
    report(checker, pair->line, "wasmEHFuncInfo names %s, which is no landing pad",
           label->text + 1);
}

static const Node *check_field(const NodePath *path, void *data) {
  Checker *checker = data;
  const Node *node = path->node;
  const SideTable *table = side_table_at(path);
  bool entry = table && phrase_is(path->parent->node->key, table->key);
  if (entry && table->role == TABLE_INSTRUCTIONS && !node->anchor) {
    report(checker, node->line, "this entry of %s names no instruction", table->key);
  } else if (entry && table->role == TABLE_UNWIND_PAIRS && !node->by_position) {
    report(checker, node->line, "this entry of %s names no block", table->key);
  } else if (node->by_position) {
    check_pad(checker, node, node->key);
    check_pad(checker, node, node->value);
  } else if (!phrase_in(node->key, "name callee scavengeFI")) {
    check_phrase(checker, node->line, node->value);
  }
  return node;
}

static void collect_function_atoms(const Function *function, GHashTable *atoms) {
  for (size_t i = 0; i < OBJECT_TABLE_COUNT; i++) {
    const Node *table = object_table_node(function, &OBJECT_TABLES[i]);
    for (size_t j = 0; j < node_count(table); j++)
      phrase_set_add(atoms, object_atom(function->arena, &OBJECT_TABLES[i], table->children[j]));
  }
  const Node *metadata = node_get(function->fields, "machineMetadataNodes");
  for (size_t i = 0; i < node_count(metadata); i++)
    if (metadata->children[i]->value && metadata->children[i]->value->count)
      phrase_set_add(atoms, metadata->children[i]->value->words[0].atom);
}

static void check_function(Checker *checker) {
  const Function *function = checker->function;
  g_hash_table_remove_all(checker->function_atoms);
  collect_function_atoms(function, checker->function_atoms);
  node_transform(function->arena, function->fields, check_field, checker);
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      check_phrase(checker, block_at(block, i)->line, block_at(block, i)->operands[j].value);

  static const char *const KEYS[PROPERTY_COUNT] = {"noPhis", "isSSA", "noVRegs"};
  static const char *const OFFENDERS[PROPERTY_COUNT] = {
      "a PHI", "a second or partial definition of a register", "a virtual register"};
  for (Property i = 0; i < PROPERTY_COUNT; i++) {
    uint32_t line = node_is_true(function->fields, KEYS[i]) ? property_broken_at(function, i) : 0;
    if (line)
      report(checker, line, "%s under '%s: true'", OFFENDERS[i], KEYS[i]);
  }
}

void check_module(const Module *module, const char *name, GString *problems) {
  // Without an IR module, llc makes up an IR function for each machine function.
  g_autoptr(GHashTable) module_atoms =
      module->ir ? phrase_table_new() : module_index_functions(module);
  for (size_t i = 0; i < ir_length(module->ir); i++)
    phrase_set_add(module_atoms, ir_entity(module->ir, i)->name);
  g_autoptr(GHashTable) function_atoms = phrase_table_new();
  Checker checker = {name, problems, NULL, module_atoms, function_atoms};
  for (size_t i = 0; i < module_length(module); i++) {
    checker.function = module_at(module, i);
    if (!g_hash_table_contains(module_atoms, function_global(checker.function)))
      report(&checker, checker.function->line, "the IR module has no function of this name");
    check_function(&checker);
  }
}
