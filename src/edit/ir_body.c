#include "edit/ir_body.h"

#include "mir/ir_syntax.h"

struct IrBodies {
  Module *module;
  GHashTable *machine_functions; // from module_index_functions()
  GHashTable *addressed; // function -> the indices of the globals that hold its blocks' addresses
};

static void collect_addresses(IrBodies *bodies, size_t global) {
  const Phrase *text = module_entity(bodies->module, global)->text;
  for (size_t i = 0; i < text->count; i++) {
    const Phrase *function = block_address_at(text, i).function;
    if (!function)
      continue;
    if (!g_hash_table_contains(bodies->addressed, function))
      phrase_table_put(bodies->addressed, function, g_array_new(false, false, sizeof(size_t)));
    GArray *globals = g_hash_table_lookup(bodies->addressed, function);
    if (globals->len == 0 || g_array_index(globals, size_t, globals->len - 1) != global)
      g_array_append_val(globals, global);
  }
}

IrBodies *ir_bodies_new(Module *module) {
  IrBodies *bodies = g_new(IrBodies, 1);
  *bodies = (IrBodies){module, module_index_functions(module),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
  for (size_t i = 0; i < module_entity_count(module); i++)
    if (module_entity(module, i)->kind == ENTITY_GLOBAL)
      collect_addresses(bodies, i);
  return bodies;
}

void ir_bodies_free(IrBodies *bodies) {
  g_hash_table_unref(bodies->machine_functions);
  g_hash_table_unref(bodies->addressed);
  g_free(bodies);
}

// 1 + the index of the machine function of the definition at `index`; 0 if it has none.
static size_t find_machine_function(const IrBodies *bodies, size_t index) {
  const Phrase *name = module_entity(bodies->module, index)->name;
  return GPOINTER_TO_SIZE(g_hash_table_lookup(bodies->machine_functions, name));
}

static void add_machine_links(const Function *function, GHashTable *linked) {
  Arena *arena = function->arena;
  g_autoptr(GHashTable) atoms = phrase_table_new();
  function_collect_body(function, atoms);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, atoms);
  for (void *key = NULL; g_hash_table_iter_next(&iterator, &key, NULL);) {
    const Phrase *atom = key;
    if (atom->kind == TOKEN_IR_VALUE || atom->kind == TOKEN_IR_BLOCK)
      phrase_set_add(linked, intern_printf(arena, "%%%s", atom_spelling(atom)));
  }
  for (size_t i = 0; i < function_length(function); i++)
    if (function_at(function, i)->ir_name)
      phrase_set_add(linked, intern_name(arena, "%", function_at(function, i)->ir_name->text));
  const Node *stack = node_get(function->fields, "stack");
  for (size_t i = 0; i < node_count(stack); i++)
    if (node_value(stack->children[i], "name"))
      phrase_set_add(linked, intern_name(arena, "%", node_value(stack->children[i], "name")->text));
}

GHashTable *find_linked_locals(const IrBodies *bodies, size_t index) {
  GHashTable *linked = phrase_table_new();
  size_t machine = find_machine_function(bodies, index);
  if (machine)
    add_machine_links(module_at(bodies->module, machine - 1), linked);
  const Phrase *name = module_entity(bodies->module, index)->name;
  const GArray *globals = g_hash_table_lookup(bodies->addressed, name);
  for (size_t i = 0; globals && i < globals->len; i++) {
    const Phrase *text = module_entity(bodies->module, g_array_index(globals, size_t, i))->text;
    for (size_t j = 0; j < text->count; j++) {
      BlockAddress address = block_address_at(text, j);
      if (address.function == name)
        phrase_set_add(linked, text->words[address.label].atom);
    }
  }
  return linked;
}

typedef struct {
  Arena *arena;
  LocalsToName which;
  GHashTable *taken;
  GHashTable *in_ir;
  GHashTable *in_mir;
  unsigned counter;
} Namer;

// Returns the local's new name, or its old one.
static const Phrase *name_local(Namer *namer, const Phrase *old) {
  if (namer->which == LOCALS_NUMBERED && !g_ascii_isdigit(old->text[1]))
    return old;
  const Phrase *name = NULL;
  do
    name = intern_printf(namer->arena, "%%v%u", namer->counter++);
  while (namer->which == LOCALS_NUMBERED && g_hash_table_contains(namer->taken, name));
  phrase_table_put(namer->in_ir, old, name);
  static const char *const PREFIXES[] = {"%ir.", "%ir-block."};
  for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++)
    phrase_table_put(namer->in_mir, intern_printf(namer->arena, "%s%s", PREFIXES[i], old->text + 1),
                     intern_printf(namer->arena, "%s%s", PREFIXES[i], name->text + 1));
  return name;
}

static const Phrase *label_line(Arena *arena, const Phrase *name) {
  return intern_printf(arena, "%s:", name->text + 1);
}

// Names the parameters, and returns the number that an entry block without a label has.
static unsigned name_parameters(Namer *namer, const Entity *entity) {
  FunctionHeader header = {0};
  entity_header(entity, &header);
  g_autoptr(GArray) parameters = phrase_split(entity->text, header.parameters);
  unsigned numbered = 0;
  for (size_t i = 0; i < parameters->len; i++) {
    Span span = g_array_index(parameters, Span, i);
    const Phrase *last = entity->text->words[span.end - 1].atom;
    bool written = span.end - span.start > 1 && *last->text == '%';
    numbered += written ? g_ascii_isdigit(last->text[1]) : !phrase_is(last, "...");
    if (written)
      name_local(namer, last);
  }
  return numbered;
}

// The machine function writes some names bare: after a block's number, and for a stack object.
static const Phrase *rename_bare(const Namer *namer, const Phrase *bare) {
  const Phrase *name =
      bare ? g_hash_table_lookup(namer->in_ir, intern_name(namer->arena, "%", bare->text)) : NULL;
  return name ? intern(namer->arena, name->text + 1) : bare;
}

static const Node *rename_stack_object(const NodePath *path, void *data) {
  const Namer *namer = data;
  bool name = phrase_is(path->node->key, "name") && phrase_is(path_field(path), "stack");
  return name ? node_with_value(namer->arena, path->node, rename_bare(namer, path->node->value))
              : path->node;
}

static void rename_addressed_labels(const IrBodies *bodies, const Phrase *function,
                                    GHashTable *renaming) {
  Module *module = bodies->module;
  const GArray *globals = g_hash_table_lookup(bodies->addressed, function);
  for (size_t i = 0; globals && i < globals->len; i++) {
    size_t global = g_array_index(globals, size_t, i);
    const Phrase *text = module_entity(module, global)->text;
    g_autoptr(GString) renamed = g_string_new(text->text);
    for (size_t j = text->count; j-- > 0;) {
      BlockAddress address = block_address_at(text, j);
      if (address.function != function)
        continue;
      Word word = text->words[address.label];
      const Phrase *label = g_hash_table_lookup(renaming, word.atom);
      if (label)
        g_string_insert(g_string_erase(renamed, word.offset, word.atom->length), word.offset,
                        label->text);
    }
    module_set_entity(module, global,
                      entity_new(module->arena, intern(module->arena, renamed->str), NULL));
  }
}

void name_ir_locals(const IrBodies *bodies, size_t index, LocalsToName which) {
  Module *module = bodies->module;
  Arena *arena = module->arena;
  const Entity *entity = module_entity(module, index);
  g_autoptr(GHashTable) taken = phrase_table_new();
  g_autoptr(GHashTable) in_ir = phrase_table_new();
  g_autoptr(GHashTable) in_mir = phrase_table_new();
  phrase_set_add_words(taken, entity->text);
  for (size_t i = 0; i < entity->line_count; i++)
    phrase_set_add(taken, ir_line_name(arena, entity->lines[i]));
  Namer namer = {arena, which, taken, in_ir, in_mir, 0};

  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  const Phrase *entry = intern_printf(arena, "%%%u", name_parameters(&namer, entity));
  if (which == LOCALS_NUMBERED && entity->line_count > 0 && !ir_line_is_label(entity->lines[0]))
    g_ptr_array_add(lines, (void *)label_line(arena, name_local(&namer, entry)));
  for (size_t i = 0; i < entity->line_count; i++) {
    const Phrase *line = entity->lines[i];
    const Phrase *name = ir_line_name(arena, line);
    name = name ? name_local(&namer, name) : NULL;
    g_ptr_array_add(lines,
                    (void *)(name && ir_line_is_label(line) ? label_line(arena, name) : line));
  }
  module_set_entity(module, index,
                    entity_rename(arena, entity_new(arena, entity->text, lines), in_ir));

  rename_addressed_labels(bodies, entity->name, in_ir);

  size_t machine = find_machine_function(bodies, index);
  if (!machine)
    return;
  Function *function = module_edit(module, machine - 1);
  function_rename(function, in_mir);
  for (size_t i = 0; i < function_length(function); i++)
    function_at(function, i)->ir_name = rename_bare(&namer, function_at(function, i)->ir_name);
  function->fields = node_transform(arena, function->fields, rename_stack_object, &namer);
}

// Maps each label to the terminator of its block.
static GHashTable *find_terminators(Arena *arena, const GPtrArray *lines) {
  GHashTable *terminators = phrase_table_new();
  const Phrase *label = NULL;
  for (size_t i = 0; i < lines->len; i++)
    if (ir_line_is_label(lines->pdata[i]))
      label = ir_line_name(arena, lines->pdata[i]);
    else
      phrase_table_put(terminators, label, lines->pdata[i]);
  return terminators;
}

// Drops the inputs from blocks that now end in `unreachable`.
static const Phrase *trim_phi(Arena *arena, const Phrase *phi, GHashTable *terminators) {
  size_t type = ir_line_opcode(phi) + 1;
  size_t first = skip_ir_type(phi, type);
  g_autofree bool *dropped = g_new0(bool, phi->count);
  g_autoptr(GArray) inputs = phrase_split(phi, (Span){first, phi->count});
  bool any = false;
  for (size_t i = 0; i < inputs->len; i++) {
    Span input = g_array_index(inputs, Span, i);
    if (!word_is(phi, input.start, "[") || input.end - input.start < 2)
      continue;
    if (phrase_is(g_hash_table_lookup(terminators, phi->words[input.end - 2].atom), "unreachable"))
      span_mark(input, dropped);
    else
      any = true;
  }
  if (any)
    return phrase_without(arena, phi, dropped);
  return intern_printf(arena, "%s = freeze %s undef", phi->words[0].atom->text,
                       phrase_slice(arena, phi, (Span){MIN(type, first), first})->text);
}

static GPtrArray *tidy_lines(Arena *arena, const GPtrArray *lines, GHashTable *needed) {
  g_autoptr(GHashTable) terminators = find_terminators(arena, lines);
  g_autoptr(GPtrArray) trimmed = g_ptr_array_new();
  for (size_t i = 0; i < lines->len; i++) {
    const Phrase *line = lines->pdata[i];
    line = word_is(line, 2, "phi") ? trim_phi(arena, line, terminators) : line;
    phrase_set_add_words(needed, line);
    g_ptr_array_add(trimmed, (void *)line);
  }
  GPtrArray *tidy = g_ptr_array_new();
  for (size_t i = 0; i < trimmed->len; i++) {
    const Phrase *line = trimmed->pdata[i];
    bool needless =
        ir_line_is_label(line) && !g_hash_table_contains(needed, ir_line_name(arena, line));
    if (needless && tidy->len > 0 && phrase_is(tidy->pdata[tidy->len - 1], "unreachable"))
      g_ptr_array_set_size(tidy, (int)tidy->len - 1);
    else if (!needless || i > 0)
      g_ptr_array_add(tidy, (void *)line);
  }
  return tidy;
}

void delete_ir_lines(const IrBodies *bodies, size_t index, const bool *doomed) {
  Module *module = bodies->module;
  Arena *arena = module->arena;
  size_t count = module_entity(module, index)->line_count;
  name_ir_locals(bodies, index, LOCALS_NUMBERED);
  const Entity *entity = module_entity(module, index);
  size_t added = entity->line_count - count; // the entry's label

  g_autoptr(GHashTable) undefined = phrase_table_new();
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  for (size_t i = 0; i < entity->line_count; i++) {
    const Phrase *line = entity->lines[i];
    bool goes = i >= added && doomed[i - added];
    if (goes && ir_line_name(arena, line))
      phrase_table_put(undefined, ir_line_name(arena, line), intern(arena, "undef"));
    if (!goes || ir_line_is_terminator(line))
      g_ptr_array_add(lines, (void *)(goes ? intern(arena, "unreachable") : line));
  }
  for (size_t i = 0; i < lines->len; i++)
    lines->pdata[i] = (void *)phrase_rename(arena, lines->pdata[i], undefined);
  g_autoptr(GHashTable) needed = find_linked_locals(bodies, index);
  g_autoptr(GPtrArray) tidy = tidy_lines(arena, lines, needed);
  module_set_entity(module, index, entity_new(arena, entity->text, tidy));
}
