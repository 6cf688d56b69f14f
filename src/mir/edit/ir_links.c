#include "mir/edit/ir_links.h"

#include "mir/edit/instructions.h"
#include "mir/model/module.h"
#include "text/patch.h"

#define METADATA_KINDS (KIND(TOKEN_METADATA) | KIND(TOKEN_METADATA_NAME))

static bool span_has(const Phrase *phrase, Span span, TokenKinds kinds) {
  for (size_t i = span.start; i < span.end; i++)
    if (KIND(phrase->words[i].atom->kind) & kinds)
      return true;
  return false;
}

bool block_is_linked(const Block *block) {
  return block->ir_name || (block->attributes && (block->attributes->kinds & IR_BODY_KINDS));
}

void unlink_block(Arena *arena, Block *block) {
  block->ir_name = NULL;
  if (!block->attributes)
    return;
  Patch patch = {.phrase = block->attributes};
  for (size_t i = 0; i < patch.phrase->count; i++)
    if (word_kind(patch.phrase, i) == TOKEN_IR_BLOCK)
      patch_drop(&patch, (Span){i, i + 1});
    else if (word_is(patch.phrase, i, "ir-block-address-taken"))
      patch_replace_word(&patch, i, intern(arena, "machine-block-address-taken"));
  const Phrase *kept = patch_finish(arena, &patch);
  block->attributes = kept->count ? kept : NULL;
}

Span memory_operand_pointer(const Phrase *operand) {
  Span inside = phrase_inside(operand, 0);
  Span pointer = {inside.end, inside.end};
  for (size_t i = inside.start; i < inside.end; i = phrase_skip(operand, i)) {
    if (word_is(operand, i, ","))
      return (Span){MIN(pointer.start, i), i};
    if (pointer.start == inside.end && phrase_in(operand->words[i].atom, "from into on"))
      pointer.start = i;
  }
  return pointer;
}

static const Phrase *unlink_memory_operand(Arena *arena, const Phrase *operand, TokenKinds kinds) {
  Patch patch = {.phrase = operand};
  Span pointer = memory_operand_pointer(operand);
  if (span_has(operand, pointer, kinds))
    patch_drop(&patch, pointer);
  g_autoptr(GArray) parts = phrase_split(operand, phrase_inside(operand, 0));
  for (size_t i = 1; i < parts->len; i++)
    if (span_has(operand, g_array_index(parts, Span, i), kinds))
      patch_drop(&patch, g_array_index(parts, Span, i));
  return patch_finish(arena, &patch);
}

// An operand that the instruction can do without.
static bool is_optional(const Instruction *instruction, const Operand *operand) {
  return operand->kind >= OPERAND_ATTRIBUTE ||
         (instruction->kind == INSTRUCTION_INLINE_ASM && operand->value->kind == TOKEN_METADATA);
}

static bool needs_link(const Instruction *instruction, void *data) {
  for (size_t i = 0; i < instruction->count; i++)
    if ((instruction->operands[i].value->kinds & *(TokenKinds *)data) &&
        !is_optional(instruction, &instruction->operands[i]))
      return true;
  return false;
}

// Deletes the instructions that cannot do without words of the kinds `essential`, and takes words
// of the kinds `optional` out of the rest.
static void unlink_instructions(Function *function, TokenKinds essential, TokenKinds optional) {
  delete_instructions_if(function, needs_link, &essential);
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = block_at(block, i)->count; j-- > 0;) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (!(operand->value->kinds & optional) || !is_optional(block_at(block, i), operand))
        continue;
      if (operand->kind == OPERAND_MEMORY)
        block_edit(block, i)->operands[j].value =
            unlink_memory_operand(function->arena, operand->value, optional);
      else
        instruction_remove_operand(block_edit(block, i), j);
    }
}

static const Node *drop_stack_name(const NodePath *path, G_GNUC_UNUSED void *data) {
  bool name = phrase_is(path->node->key, "name") && phrase_is(path_field(path), "stack");
  return name ? NULL : path->node;
}

void unlink_ir_body(Function *function) {
  for (size_t i = 0; i < function_length(function); i++)
    unlink_block(function->arena, function_at(function, i));
  unlink_instructions(function, IR_BODY_KINDS, IR_BODY_KINDS);
  function->fields = node_transform(function->arena, function->fields, drop_stack_name, NULL);
}

static bool is_debug(const Instruction *instruction, G_GNUC_UNUSED void *data) {
  return instruction->kind == INSTRUCTION_DEBUG;
}

static const Node *drop_debug_field(const NodePath *path, G_GNUC_UNUSED void *data) {
  bool debug =
      phrase_in(path->node->key, "debug-info-variable debug-info-expression "
                                 "debug-info-location debugValueSubstitutions entry_values");
  bool empty = path->node->count == 0 && (!path->node->value || path->node->value->length == 0);
  return debug && !empty ? NULL : path->node;
}

void strip_debug_info(Function *function) {
  delete_instructions_if(function, is_debug, NULL);
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = block_at(block, i)->count; j-- > 0;) {
      OperandKind kind = block_at(block, i)->operands[j].kind;
      if (kind == OPERAND_DEBUG_LOCATION || kind == OPERAND_INSTRUCTION_NUMBER)
        instruction_remove_operand(block_edit(block, i), j);
    }
  function->fields = node_transform(function->arena, function->fields, drop_debug_field, NULL);
}

static const Node *drop_module_field(const NodePath *path, G_GNUC_UNUSED void *data) {
  return phrase_in(path->node->key, "machineMetadataNodes calledGlobals") ? NULL : path->node;
}

void unlink_ir_module(Function *function, bool to_self) {
  strip_debug_info(function);
  unlink_ir_body(function);
  unlink_instructions(function, METADATA_KINDS,
                      METADATA_KINDS | KIND(TOKEN_GLOBAL) | KIND(TOKEN_LOCAL));
  function->fields = node_transform(function->arena, function->fields, drop_module_field, NULL);

  g_autoptr(GHashTable) renaming = phrase_table_new();
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Phrase *text = block_at(block, i)->operands[j].value;
      const Phrase *global = phrase_first(text, TOKEN_GLOBAL);
      if (global && !word_is(text, 0, "intrinsic"))
        phrase_table_put(renaming, global,
                         to_self ? function_global(function)
                                 : intern_printf(function->arena, "&%s", atom_spelling(global)));
    }
  function_rename(function, renaming);
}
