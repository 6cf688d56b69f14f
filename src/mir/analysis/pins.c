#include "mir/analysis/pins.h"

#include "ir/model/syntax.h"
#include "mir/model/side_tables.h"

#include <string.h>

typedef enum {
  PIN_LABEL,    // a field that the model does not understand holds the block's label
  PIN_POSITION, // such a field may hold its position, so the blocks before it must stay as well
  PIN_ADDRESS,  // a global or another function holds its address
} PinReason;

typedef struct {
  PinReason reason;
  const Phrase *holder; // the field's key, or the global
  const Phrase *label;
} Pin;

typedef struct {
  const Function *function;
  GHashTable *addressable;
  GArray *pins;
} Finder;

static void add_pin(Finder *finder, PinReason reason, const Phrase *holder, const Block *block) {
  if (block)
    g_array_append_vals(finder->pins, &(Pin){reason, holder, block->label}, 1);
}

static void pin_position(Finder *finder, const Phrase *holder, const Phrase *number) {
  uint32_t position = 0;
  if (number && number->kind == TOKEN_INTEGER && atom_number(number, &position) &&
      position < function_length(finder->function))
    add_pin(finder, PIN_POSITION, holder, function_at(finder->function, position));
}

static bool sounds_like_block(const Phrase *key) {
  static const char *const ENDINGS[] = {"BB", "BBs", "Block", "Blocks", "Pad", "Pads"};
  for (size_t i = 0; key && i < G_N_ELEMENTS(ENDINGS); i++)
    if (g_str_has_suffix(key->text, ENDINGS[i]) || g_ascii_strcasecmp(key->text, ENDINGS[i]) == 0)
      return true;
  return phrase_is(key, "mbb");
}

static const Node *find_in_field(const NodePath *path, void *data) {
  Finder *finder = data;
  const Node *node = path->node;
  if (!node->value || side_table_at(path))
    return node;
  const NodePath *named = path;
  while (named->parent->parent && (!named->node->key || named->node->key->kind == TOKEN_INTEGER))
    named = named->parent;
  const Phrase *holder = named->node->key;
  for (size_t i = 0; i < node->value->count; i++)
    add_pin(finder, PIN_LABEL, holder,
            function_block(finder->function, node->value->words[i].atom));
  // Positions show as numbers under a telling key, or as a map from numbers to numbers.
  bool pair = node->key && node->key->kind == TOKEN_INTEGER && node->value->kind == TOKEN_INTEGER;
  if (pair)
    pin_position(finder, holder, node->key);
  if (pair || sounds_like_block(holder))
    pin_position(finder, holder, node->value);
  return node;
}

const char *ir_block_name(const Phrase *label) {
  return label->kind == TOKEN_IR_BLOCK ? atom_spelling(label) : label->text + 1;
}

GHashTable *find_addressable_blocks(const Function *function) {
  GHashTable *blocks = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    if (!block_has_attribute(block, "ir-block-address-taken") &&
        !block_has_attribute(block, "address-taken"))
      continue;
    const Phrase *label = phrase_first(block->attributes, TOKEN_IR_BLOCK);
    if (label || block->ir_name)
      g_hash_table_insert(blocks, (void *)(label ? ir_block_name(label) : block->ir_name->text),
                          block);
  }
  return blocks;
}

Block *addressed_block(const Function *function, GHashTable *addressable, const Phrase *text,
                       size_t word) {
  BlockAddress address = block_address_at(text, word);
  if (!address.function || address.function != function_global(function))
    return NULL;
  return g_hash_table_lookup(addressable, ir_block_name(text->words[address.label].atom));
}

static void find_addresses_in(Finder *finder, const Phrase *holder, const Phrase *text) {
  for (size_t i = 0; (text->kinds & KIND(TOKEN_GLOBAL)) && i < text->count; i++)
    add_pin(finder, PIN_ADDRESS, holder,
            addressed_block(finder->function, finder->addressable, text, i));
}

// An instruction of the function itself goes with the block whose address it takes.
static void find_addresses(Finder *finder, const Module *module) {
  for (size_t i = 0; i < ir_length(module->ir); i++)
    if (ir_entity(module->ir, i)->kind == ENTITY_GLOBAL)
      find_addresses_in(finder, ir_entity(module->ir, i)->name,
                        entity_text(ir_entity(module->ir, i)));
  for (size_t i = 0; i < module_length(module); i++) {
    const Function *other = module_at(module, i);
    if (other->id == finder->function->id)
      continue;
    const Phrase *holder = function_global(other);
    FOR_EACH_INSTRUCTION (other, block, j)
      for (size_t k = 0; k < block_at(block, j)->count; k++)
        find_addresses_in(finder, holder, block_at(block, j)->operands[k].value);
  }
}

// An array of Pin, with each holder's pins together.
static GArray *find_pins(const Module *module, const Function *function) {
  g_autoptr(GHashTable) addressable = find_addressable_blocks(function);
  Finder finder = {function, addressable, g_array_new(false, false, sizeof(Pin))};
  node_transform(function->arena, function->fields, find_in_field, &finder);
  if (g_hash_table_size(addressable) > 0)
    find_addresses(&finder, module);
  return finder.pins;
}

bool *find_pinned_blocks(const Module *module, const Function *function) {
  bool *pinned = g_new0(bool, function_length(function) + 1);
  g_autoptr(GArray) pins = find_pins(module, function);
  for (size_t i = 0; i < pins->len; i++) {
    const Pin *pin = &g_array_index(pins, Pin, i);
    size_t position = function_block(function, pin->label)->position;
    span_mark((Span){pin->reason == PIN_POSITION ? 0 : position, position + 1}, pinned);
  }
  return pinned;
}

static void append_reason(GString *out, const Pin *pin) {
  const char *holder = pin->holder->text;
  if (pin->reason == PIN_ADDRESS)
    g_string_append_printf(out, ": a blockaddress in %s refers there", holder);
  else if (pin->reason == PIN_LABEL)
    g_string_append_printf(out, ": the unknown field '%s' refers there", holder);
  else
    g_string_append_printf(
        out, " or any earlier block: the unknown field '%s' may refer there by position", holder);
}

static void describe_function(const Function *function, const GArray *pins, GPtrArray *sentences) {
  const Pin *all = (const void *)pins->data;
  for (size_t first = 0, i = 0; first < pins->len; first = i) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "function '%s': cannot delete", function->name->text);
    g_autoptr(GHashTable) named = phrase_table_new();
    for (; i < pins->len && all[i].holder == all[first].holder; i++)
      if (phrase_set_add(named, all[i].label))
        g_string_append_printf(text, "%s %s", i > first ? "," : "", all[i].label->text + 1);
    append_reason(text, &all[first]);
    g_ptr_array_add(sentences, g_string_free(text, false));
  }
}

GStrv describe_pins(const Module *module) {
  GPtrArray *sentences = g_ptr_array_new();
  for (size_t i = 0; i < module_length(module); i++) {
    g_autoptr(GArray) pins = find_pins(module, module_at(module, i));
    describe_function(module_at(module, i), pins, sentences);
  }
  g_ptr_array_add(sentences, NULL);
  return (GStrv)g_ptr_array_free(sentences, false);
}
