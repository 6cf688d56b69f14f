#include "ir/edit/debug_info.h"

#include "ir/model/syntax.h"
#include "text/patch.h"

typedef struct {
  IrModule *module;
  GHashTable *positions;
  GHashTable *stripped; // the set of the loop nodes that have been dealt with
} Stripper;

static bool is_tuple(const Entity *node) {
  return node && word_is(entity_text(node), ir_find_node_bracket(entity_text(node)), "{");
}

// Takes the locations out of a tuple, and adds the tuples that it holds to `pending`.
static void strip_tuple(const Stripper *stripper, const Phrase *name, GPtrArray *pending) {
  IrModule *module = stripper->module;
  const Entity *node = ir_lookup(module, stripper->positions, name);
  if (!is_tuple(node) || !phrase_set_add(stripper->stripped, name))
    return;
  const Phrase *text = entity_text(node);
  Patch patch = {.phrase = text};
  for (size_t i = 2; i < text->count; i++) {
    const Phrase *atom = text->words[i].atom;
    const Entity *element =
        atom->kind == TOKEN_METADATA ? ir_lookup(module, stripper->positions, atom) : NULL;
    if (is_tuple(element))
      g_ptr_array_add(pending, (void *)atom);
    else if (element)
      patch_drop(&patch, (Span){i, i + 1});
    else if (phrase_is(atom, "!DILocation"))
      patch_drop(&patch, (Span){i, phrase_skip(text, i + 1)});
  }
  size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(stripper->positions, name)) - 1;
  ir_set_text(module, position, patch_finish(module->arena, &patch));
}

// A loop's node holds itself, its locations and its hints. Gives whether any hints are left.
static bool strip_loop(const Stripper *stripper, const Phrase *name) {
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  g_ptr_array_add(pending, (void *)name);
  for (size_t i = 0; i < pending->len; i++)
    strip_tuple(stripper, pending->pdata[i], pending);
  const Entity *node = ir_lookup(stripper->module, stripper->positions, name);
  if (!is_tuple(node))
    return true;
  Span elements = phrase_inside(entity_text(node), ir_find_node_bracket(entity_text(node)));
  return elements.end - elements.start > 1;
}

static const Phrase *strip_text(const Phrase *text, const IrInstruction *line, void *data) {
  const Stripper *stripper = data;
  if (line && line->opcode == IR_DEBUG_RECORD)
    return NULL;
  Patch patch = {.phrase = text};
  for (size_t i = 0; (text->kinds & KIND(TOKEN_METADATA_NAME)) && i + 1 < text->count; i++)
    if (word_in(text, i, "!dbg !DIAssignID !heapallocsite") ||
        (word_is(text, i, "!llvm.loop") && !strip_loop(stripper, text->words[i + 1].atom)))
      ir_drop_attribute(&patch, i);
  return patch_finish(stripper->module->arena, &patch);
}

static bool only_serves_debug_info(const Phrase *name) {
  return name && (g_str_has_prefix(name->text + 1, "llvm.dbg.") ||
                  phrase_in(name, "!llvm.gcov !llvm.debugify !llvm.mir.debugify"));
}

void ir_strip_debug_info(IrModule *module) {
  g_autoptr(GHashTable) positions = ir_positions(module);
  g_autoptr(GHashTable) stripped = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (only_serves_debug_info(entity->name))
      ir_remove(module, i);
    else if (entity->name && entity->name->kind == TOKEN_GLOBAL)
      ir_rewrite(module, i, strip_text, &(Stripper){module, positions, stripped});
  }
}

bool ir_has_debug_info(const IrModule *module) {
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_METADATA &&
        word_is(entity_text(ir_entity(module, i)), 3, "!DICompileUnit"))
      return true;
  return false;
}
