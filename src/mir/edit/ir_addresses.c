#include "mir/edit/ir_addresses.h"

#include "ir/model/syntax.h"
#include "mir/analysis/pins.h"
#include "mir/edit/ir_links.h"

static const Phrase *address_key(Arena *arena, const Phrase *function, const Phrase *label) {
  return intern_printf(arena, "%s %s", function->text, ir_block_name(label));
}

typedef struct {
  Arena *arena;
  GHashTable *keys;
} Addresses;

static void add_addresses(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line, void *data) {
  const Addresses *addresses = data;
  for (size_t i = 0; (text->kinds & KIND(TOKEN_GLOBAL)) && i < text->count; i++) {
    BlockAddress address = block_address_at(text, i);
    if (address.function)
      phrase_set_add(addresses->keys, address_key(addresses->arena, address.function,
                                                  text->words[address.label].atom));
  }
}

static GHashTable *find_addresses(const Module *module) {
  Addresses addresses = {module->arena, phrase_table_new()};
  for (size_t i = 0; i < ir_length(module->ir); i++)
    entity_visit(ir_entity(module->ir, i), add_addresses, &addresses);
  for (size_t f = 0; f < module_length(module); f++) {
    FOR_EACH_INSTRUCTION (module_at(module, f), block, i)
      for (size_t j = 0; j < block_at(block, i)->count; j++)
        add_addresses(block_at(block, i)->operands[j].value, NULL, &addresses);
  }
  return addresses.keys;
}

// The "%ir-block.x" whose address the block says is taken, or NULL.
static const Phrase *addressed_label(const Block *block) {
  const Phrase *text = block->attributes;
  for (size_t i = 0; text && i + 1 < text->count; i++)
    if (word_is(text, i, "ir-block-address-taken"))
      return text->words[i + 1].atom;
  return NULL;
}

void unlink_unaddressed_blocks(Module *module) {
  g_autoptr(GHashTable) addresses = find_addresses(module);
  for (size_t f = 0; f < module_length(module); f++) {
    const Phrase *name = function_global(module_at(module, f));
    for (size_t i = 0; i < function_length(module_at(module, f)); i++) {
      const Phrase *label = addressed_label(function_at(module_at(module, f), i));
      if (label && !g_hash_table_contains(addresses, address_key(module->arena, name, label)))
        unlink_block(module->arena, function_at(module_edit(module, f), i));
    }
  }
}
