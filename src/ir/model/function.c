#include "ir/model/function.h"

#include "ir/model/locals.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"

static void block_free(void *block) {
  g_ptr_array_unref(((IrBlock *)block)->instructions);
  g_free(block);
}

static IrBlock *append_block(IrFunction *function, const Phrase *label) {
  IrBlock *block = g_new(IrBlock, 1);
  *block = (IrBlock){label, function->blocks->len, g_ptr_array_new(), false, false};
  g_ptr_array_add(function->blocks, block);
  phrase_table_put(function->by_label, label, block);
  return block;
}

// Gives the name that is written, or else the number that llc would give.
static const Phrase *adopt_name(IrFunction *function, const Phrase *written, uint32_t *next) {
  const Phrase *name = written ? written : intern_printf(function->arena, "%%%u", *next);
  if (ir_is_numbered(name) && atom_number(name, next))
    ++*next;
  if (!written)
    phrase_set_add(function->unwritten, name);
  phrase_set_add(function->names, name);
  return name;
}

static void add_uses(const IrInstruction *instruction, GHashTable *uses) {
  FOR_EACH_OPERAND (instruction, operand)
    if (ir_is_local(operand->value) && instruction->opcode != IR_DEBUG_RECORD)
      phrase_set_add(uses, operand->value);
}

static void adopt_instruction(IrFunction *function, IrBlock *block, const IrInstruction *line,
                              uint32_t *next) {
  if (line->name)
    adopt_name(function, line->name, next);
  else if (ir_is_storable(ir_result_type(function->index, line)) || ir_is_pad(line))
    line = ir_instruction_new(function->module, adopt_name(function, NULL, next), line->text);
  if (line->name)
    phrase_table_put(function->definitions, line->name, line);
  add_uses(line, function->used);
  function->has_funclets |= line->opcode == IR_FUNCLET_PAD;
  block->pinned |= line->opcode == IR_ALLOCA && g_hash_table_contains(function->pinned, line->name);
  g_ptr_array_add(block->instructions, (void *)line);
}

// False unless each block ends in a terminator.
static bool adopt_body(IrFunction *function, IrBody body) {
  uint32_t next = 0;
  for (size_t i = 0; i < function->signature.parameters->len; i++) {
    IrParameter *parameter = ir_parameter(&function->signature, i);
    parameter->name = adopt_name(function, parameter->name, &next);
  }
  IrBlock *block = NULL;
  for (size_t i = 0; i < body.count; i++) {
    const IrInstruction *line = body.lines[i];
    bool is_label = line->opcode == IR_LABEL;
    if (line->opcode == IR_USE_LIST_ORDER)
      continue;
    if (is_label && (block || g_hash_table_contains(function->names, line->name)))
      return false;
    if (!block)
      block = append_block(function, adopt_name(function, is_label ? line->name : NULL, &next));
    if (!is_label)
      adopt_instruction(function, block, line, &next);
    if (ir_is_terminator(line))
      block = NULL;
  }
  return !block && function->blocks->len > 0;
}

static void mark_blocks_that_stay(IrFunction *function) {
  g_autoptr(GPtrArray) reached = ir_reverse_post_order(function, IR_ALL_EDGES);
  g_autofree bool *is_reached = g_new0(bool, function->blocks->len);
  for (size_t i = 0; i < reached->len; i++)
    is_reached[((IrBlock *)reached->pdata[i])->position] = true;
  for (size_t i = 0; i < function->blocks->len; i++) {
    IrBlock *block = ir_block(function, i);
    block->stray = !is_reached[i];
    block->pinned |= g_hash_table_contains(function->pinned, block->label);
  }
}

IrFunction *ir_function_open(const IrIndex *index, size_t position) {
  IrModule *module = index->module;
  const Entity *entity = ir_entity(module, position);
  if (entity->kind != ENTITY_DEFINITION)
    return NULL;
  g_autoptr(IrFunction) function = g_new(IrFunction, 1);
  *function = (IrFunction){.index = index,
                           .module = module,
                           .arena = module->arena,
                           .position = position,
                           .blocks = g_ptr_array_new_with_free_func(block_free),
                           .by_label = phrase_table_new(),
                           .definitions = phrase_table_new(),
                           .names = phrase_table_new(),
                           .unwritten = phrase_table_new(),
                           .used = phrase_table_new(),
                           .pinned = phrase_table_new(),
                           .replacements = phrase_table_new(),
                           .taken_over = phrase_table_new()};
  if (!ir_signature_read(module->arena, entity_text(entity), &function->signature))
    return NULL;
  function->signature_is_free = !module->links && ir_type_is_free(index, entity->name) &&
                                !g_hash_table_contains(index->called, entity->name) &&
                                !ir_has_attribute(function->signature.suffix, "naked");
  ir_collect_pinned(index, entity->name, function->pinned);
  if (!adopt_body(function, entity_body(entity)))
    return NULL;
  mark_blocks_that_stay(function);
  return g_steal_pointer(&function);
}

void ir_function_free(IrFunction *function) {
  GHashTable *tables[] = {function->by_label,     function->definitions, function->names,
                          function->unwritten,    function->used,        function->pinned,
                          function->replacements, function->taken_over};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    g_hash_table_unref(tables[i]);
  g_ptr_array_unref(function->blocks);
  ir_signature_clear(&function->signature);
  g_free(function);
}

IrBlock *ir_successor(const IrFunction *function, const IrOperand *operand) {
  return operand->role == IR_ROLE_SUCCESSOR
             ? g_hash_table_lookup(function->by_label, operand->value)
             : NULL;
}

IrBlock *ir_add_block(IrFunction *function) {
  return append_block(function, ir_new_label(function));
}

const IrInstruction *ir_statement(IrFunction *function, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return ir_instruction_new(function->module, NULL, intern(function->arena, text));
}

bool ir_can_delete(const IrFunction *function, const IrInstruction *instruction) {
  if (instruction->opcode == IR_ALLOCA &&
      g_hash_table_contains(function->pinned, instruction->name))
    return false;
  if (instruction->opcode == IR_ALLOCA && word_in(instruction->text, 1, "swifterror inalloca"))
    return !g_hash_table_contains(function->used, instruction->name);
  return !ir_is_terminator(instruction) && !ir_is_pad(instruction);
}

void ir_replace_uses(IrFunction *function, const Phrase *value, const Phrase *replacement) {
  phrase_table_put(function->replacements, value, replacement);
}

GHashTable *ir_find_uses(const IrFunction *function) {
  GHashTable *uses = phrase_table_new();
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    add_uses(ir_at(block, i), uses);
  return uses;
}

const Phrase *ir_new_argument(IrFunction *function, const Phrase *type) {
  if (!function->signature_is_free || !ir_is_storable(type))
    return NULL;
  IrParameter parameter = {type, intern(function->arena, ""), ir_new_value(function)};
  g_array_append_val(function->signature.parameters, parameter);
  return parameter.name;
}

const Phrase *ir_find_argument(const IrFunction *function, const Phrase *type) {
  for (size_t i = 0; i < function->signature.parameters->len; i++) {
    const IrParameter *parameter = ir_parameter(&function->signature, i);
    if (parameter->type == type && !ir_has_attribute(parameter->attributes, "swifterror") &&
        !ir_has_attribute(function->signature.suffix, "naked"))
      return parameter->name;
  }
  return NULL;
}

typedef struct {
  IrBlock *block;
  size_t operands_left;
} Visit;

// Successors are taken from last to first, so that the first comes first in the result.
GPtrArray *ir_reverse_post_order(const IrFunction *function, IrEdges edges) {
  size_t count = function->blocks->len;
  g_autofree bool *seen = g_new0(bool, count);
  g_autofree Visit *stack = g_new(Visit, count);
  GPtrArray *order = g_ptr_array_new();
  g_ptr_array_set_size(order, (int)count);
  size_t depth = 0;
  size_t first = count;
  stack[depth++] = (Visit){ir_block(function, 0), ir_terminator(ir_block(function, 0))->count};
  seen[0] = true;
  while (depth > 0) {
    Visit *top = &stack[depth - 1];
    if (top->operands_left == 0) {
      order->pdata[--first] = stack[--depth].block;
      continue;
    }
    const IrOperand *operand = &ir_terminator(top->block)->operands[--top->operands_left];
    IrBlock *next = ir_successor(function, operand);
    if (!next || seen[next->position] || (edges == IR_NORMAL_EDGES && ir_block_is_pad(next)))
      continue;
    seen[next->position] = true;
    stack[depth++] = (Visit){next, ir_terminator(next)->count};
  }
  return g_ptr_array_remove_range(order, 0, (unsigned)first);
}

GPtrArray *ir_predecessors(const IrFunction *function) {
  GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (size_t i = 0; i < function->blocks->len; i++)
    g_ptr_array_add(all, g_ptr_array_new());
  for (size_t i = 0; i < function->blocks->len; i++)
    FOR_EACH_OPERAND (ir_terminator(ir_block(function, i)), operand)
      if (ir_successor(function, operand))
        g_ptr_array_add(all->pdata[ir_successor(function, operand)->position],
                        ir_block(function, i));
  return all;
}

bool ir_block_is_pad(const IrBlock *block) {
  for (size_t i = 0; i < block->instructions->len; i++)
    if (ir_at(block, i) && ir_is_code(ir_at(block, i)) && ir_at(block, i)->opcode != IR_PHI)
      return ir_is_pad(ir_at(block, i));
  return false;
}
