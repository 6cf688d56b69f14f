#include "ir/edit/flow_repair.h"

#include "ir/edit/edges.h"
#include "ir/model/locals.h"

static bool *find_live_blocks(const IrFunction *function) {
  bool *live = g_new0(bool, function->blocks->len);
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  for (size_t i = 0; i < function->blocks->len; i++)
    if ((live[i] = i == 0 || ir_block(function, i)->stray || ir_block(function, i)->pinned))
      g_ptr_array_add(pending, ir_block(function, i));
  for (size_t i = 0; i < pending->len; i++)
    FOR_EACH_OPERAND (ir_terminator(pending->pdata[i]), operand) {
      IrBlock *successor = ir_successor(function, operand);
      if (successor && !live[successor->position]) {
        live[successor->position] = true;
        g_ptr_array_add(pending, successor);
      }
    }
  return live;
}

static void remove_dead_blocks(IrFunction *function) {
  g_autofree bool *live = find_live_blocks(function);
  void **blocks = function->blocks->pdata;
  size_t kept = 0;
  for (size_t i = 0; i < function->blocks->len; i++) {
    IrBlock *block = blocks[i];
    if (!live[i]) {
      g_hash_table_remove(function->by_label, block->label);
      continue;
    }
    blocks[i] = blocks[kept];
    blocks[kept] = block;
    block->position = kept++;
  }
  g_ptr_array_set_size(function->blocks, (int)kept);
}

static void close_gaps(IrBlock *block) {
  size_t kept = 0;
  for (size_t i = 0; i < block->instructions->len; i++)
    if (ir_at(block, i))
      ir_put(block, kept++, ir_at(block, i));
  g_ptr_array_set_size(block->instructions, (int)kept);
}

typedef struct {
  IrFunction *function;
  const IrBlock *block;
  GHashTable *values;  // predecessor's label -> what the PHI takes from there
  GHashTable *missing; // predecessor's label -> how many of its edges have no entry yet
  GString *entries;
} PhiRepair;

static size_t count_missing(const PhiRepair *repair, const Phrase *label) {
  return GPOINTER_TO_SIZE(g_hash_table_lookup(repair->missing, label));
}

static const Phrase *incoming_value(const PhiRepair *repair, const Phrase *label) {
  const Phrase *former = label;
  for (size_t left = g_hash_table_size(repair->function->taken_over);
       left > 0 && former && !g_hash_table_contains(repair->values, former); left--)
    former = ir_former_predecessor(repair->function, former, repair->block->label);
  const Phrase *value = g_hash_table_lookup(repair->values, former);
  value = value ? value : ir_new_value(repair->function);
  phrase_table_put(repair->values, label, value);
  return value;
}

// Gives whether an edge from there still lacked an entry.
static bool add_entry(const PhiRepair *repair, const Phrase *label) {
  size_t missing = count_missing(repair, label);
  if (missing == 0)
    return false;
  phrase_table_put(repair->missing, label, GSIZE_TO_POINTER(missing - 1));
  g_string_append_printf(repair->entries, "%s[ %s, %s ]", repair->entries->len ? ", " : "",
                         incoming_value(repair, label)->text, label->text);
  return true;
}

// NULL if no edge is left.
static const IrInstruction *repair_phi(IrFunction *function, const IrBlock *block,
                                       const GPtrArray *predecessors, const IrInstruction *phi) {
  if (predecessors->len == 0 || phi->count == 0)
    return NULL;
  g_autoptr(GHashTable) values = phrase_table_new();
  g_autoptr(GHashTable) missing = phrase_table_new();
  g_autoptr(GString) entries = g_string_new(NULL);
  PhiRepair repair = {function, block, values, missing, entries};
  for (size_t i = 0; i < predecessors->len; i++) {
    const Phrase *label = ((const IrBlock *)predecessors->pdata[i])->label;
    phrase_table_put(missing, label, GSIZE_TO_POINTER(count_missing(&repair, label) + 1));
  }
  bool changed = false;
  for (size_t i = 0; i + 1 < phi->count; i += 2) {
    phrase_table_put(values, phi->operands[i + 1].value, phi->operands[i].value);
    changed |= !add_entry(&repair, phi->operands[i + 1].value);
  }
  for (size_t i = 0; i < predecessors->len; i++)
    changed |= add_entry(&repair, ((const IrBlock *)predecessors->pdata[i])->label);
  if (!changed)
    return phi;
  Span all = {phi->type.end, phi->operands[phi->count - 1].span.end + 1};
  return ir_with_text(function->module, phi,
                      phrase_replace(function->arena, phi->text, all, entries->str));
}

void ir_repair_flow(IrFunction *function) {
  remove_dead_blocks(function);
  g_autoptr(GPtrArray) predecessors = ir_predecessors(function);
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    if (ir_at(block, i)->opcode == IR_PHI)
      ir_put(block, i,
             repair_phi(function, block, predecessors->pdata[block->position], ir_at(block, i)));
  for (size_t i = 0; i < function->blocks->len; i++)
    close_gaps(ir_block(function, i));
}
