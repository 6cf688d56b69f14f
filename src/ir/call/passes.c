#include "ir/call/passes.h"

#include "ir/edit/edges.h"
#include "ir/model/locals.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/passes/passes.h"
#include "ir/run/record.h"

// Of a larger function, only so many values are tried as its result, evenly spread. A wrong value
// mostly spoils those that follow from it, and the next round looks closer.
enum { MOST_RESULTS = 40 };

static bool is_main(const IrFunction *function) {
  return phrase_is(function->signature.name, "@main");
}

static bool is_free_entry(const CallEdit *edit, const IrFunction *function) {
  return edit->entry_is_free && function->signature.name == edit->harness.entry;
}

static const Phrase *value_at(const CallEdit *edit, const IrFunction *function,
                              const IrInstruction *line, IrTime time) {
  return ir_run_value(edit->call->run, function->signature.name, line->name, time);
}

// In alternative 0 its first value, and in alternative 1 its last if that is another. NULL if there
// is none, or if the instruction cannot go.
static const Phrase *value_to_keep(const CallEdit *edit, const IrFunction *function,
                                   const IrInstruction *line) {
  if (edit->ir.choice->alternative > 1 || !ir_can_delete(function, line) ||
      !g_hash_table_contains(function->used, line->name))
    return NULL;
  const Phrase *first = value_at(edit, function, line, IR_FIRST_TIME);
  if (edit->ir.choice->alternative == 0)
    return first;
  const Phrase *last = value_at(edit, function, line, IR_LAST_TIME);
  return last == first ? NULL : last;
}

static void follow_path(IrEdit *ir, IrFunction *function, void *data) {
  const CallEdit *edit = data;
  for (size_t i = 0, count = function->blocks->len; i < count; i++) {
    IrBlock *block = ir_block(function, i);
    const IrInstruction *last = ir_terminator(block);
    g_autofree IrBlock **targets = g_new0(IrBlock *, last->count + 1);
    size_t edges = 0;
    size_t taken = 0;
    for (size_t j = 0; j < last->count; j++) {
      IrBlock *successor = ir_successor(function, &last->operands[j]);
      if (successor && ir_run_took_edge(edit->call->run, function->signature.name, block->label, j))
        targets[j] = successor;
      edges += successor != NULL;
      taken += targets[j] != NULL;
    }
    if (taken > 0 && taken < edges && choose(ir))
      ir_retarget(function, block, targets);
  }
}

// Alternative 0 also runs the blocks of the path together, which saves a link.
void call_reduce_path(CallEdit *edit) {
  const Choice *choice = edit->ir.choice;
  if (choice->alternative <= 1)
    ir_edit_functions(&edit->ir, follow_path, edit, (IrRepair){0});
  if (choice->alternative == 0 && choice->changed)
    ir_reduce_by_merging(
        &(IrEdit){edit->ir.module, edit->ir.index, &(Choice){.chosen = {0, SIZE_MAX}}});
}

void call_reduce_checks(CallEdit *edit) {
  GPtrArray *loads = edit->harness.loads;
  int kept = 0;
  for (size_t i = 0; i < loads->len; i++)
    if (!choose(&edit->ir))
      loads->pdata[kept++] = loads->pdata[i];
  g_ptr_array_set_size(loads, kept);
}

typedef struct {
  IrBlock *block;
  size_t index;
} Place;

// The function ends as soon as it has the value.
static void return_at(CallEdit *edit, IrFunction *function, Place place) {
  const IrInstruction *line = ir_at(place.block, place.index);
  const Phrase *type = ir_result_type(function->index, line);
  ir_signature_set_result(function->arena, &function->signature, type);
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    if (ir_at(block, i)->opcode == IR_RET)
      ir_put(
          block, i,
          ir_statement(function, "ret %s %s", type->text, ir_filler(function->module, type)->text));
  for (size_t i = place.index + 1; i < place.block->instructions->len; i++)
    ir_put(place.block, i, NULL);
  ir_put(place.block, place.block->instructions->len - 1,
         ir_statement(function, "ret %s %s", type->text, line->name->text));
  g_ptr_array_set_size(edit->harness.loads, 0);
}

// The search tries the last item first, so that is the earliest value.
static void choose_result(IrEdit *ir, IrFunction *function, void *data) {
  CallEdit *edit = data;
  if (!is_free_entry(edit, function))
    return;
  g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
  g_autoptr(GPtrArray) blocks = ir_reverse_post_order(function, IR_NORMAL_EDGES);
  for (size_t i = 0; i < blocks->len; i++)
    for (Place place = {blocks->pdata[i], 0}; place.index + 1 < place.block->instructions->len;
         place.index++)
      if (value_at(edit, function, ir_at(place.block, place.index), IR_FIRST_TIME))
        g_array_append_val(places, place);
  size_t count = MIN(places->len, MOST_RESULTS);
  for (size_t i = count; i > 0; i--)
    if (choose(ir) && ir->choice->chosen.end == ir->choice->met)
      return_at(edit, function, g_array_index(places, Place, i * places->len / count - 1));
}

void call_reduce_result(CallEdit *edit) {
  ir_edit_functions(&edit->ir, choose_result, edit, (IrRepair){0});
}

// Whether it must stay although nothing uses its result.
static bool has_effect(const IrFunction *function, const IrInstruction *line) {
  if (line->opcode == IR_CALL)
    return !line->name || !ir_is_reserved(ir_callee(line));
  return !line->name || !ir_can_delete(function, line) || word_is(line->text, 1, "volatile") ||
         line->opcode == IR_ATOMICRMW || line->opcode == IR_CMPXCHG || line->opcode == IR_VA_ARG;
}

// Maps each value that something with an effect needs to its distance from that: 1 for the operands
// of a store or a `ret`, 2 for theirs, and so on.
static GHashTable *find_depths(const IrFunction *function) {
  GHashTable *depths = phrase_table_new();
  g_autoptr(GPtrArray) users = g_ptr_array_new();
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    if (has_effect(function, ir_at(block, i)) && ir_is_code(ir_at(block, i)))
      g_ptr_array_add(users, (void *)ir_at(block, i));
  for (size_t i = 0; i < users->len; i++) {
    const IrInstruction *user = users->pdata[i];
    size_t depth = GPOINTER_TO_SIZE(g_hash_table_lookup(depths, user->name)) + 1;
    FOR_EACH_OPERAND (user, operand) {
      if (g_hash_table_contains(depths, operand->value))
        continue;
      phrase_table_put(depths, operand->value, GSIZE_TO_POINTER(depth));
      if (g_hash_table_contains(function->definitions, operand->value))
        g_ptr_array_add(users, g_hash_table_lookup(function->definitions, operand->value));
    }
  }
  return depths;
}

static void delete_effects(IrEdit *ir, IrFunction *function, G_GNUC_UNUSED void *data) {
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *line = ir_at(block, i);
    if (!is_main(function) && has_effect(function, line) && ir_can_delete(function, line) &&
        !g_hash_table_contains(function->used, line->name) && choose(ir))
      ir_put(block, i, NULL);
  }
}

void call_reduce_effects(CallEdit *edit) {
  ir_edit_functions(&edit->ir, delete_effects, edit, (IrRepair){0});
}

static void make_argument(CallEdit *edit, IrFunction *function, Place place, const Phrase *value) {
  const IrInstruction *line = ir_at(place.block, place.index);
  IrParameter parameter = {ir_result_type(function->index, line), intern(function->arena, ""),
                           line->name};
  g_array_append_val(function->signature.parameters, parameter);
  g_ptr_array_add(edit->harness.arguments, (void *)value);
  ir_put(place.block, place.index, NULL);
}

static void keep_nearest(IrEdit *ir, IrFunction *function, void *data) {
  static const size_t DEPTHS[] = {32, 16, 12, 8, 6, 5, 4, 3, 2, 1};
  CallEdit *edit = data;
  size_t deepest = 0;
  for (size_t i = 0; is_free_entry(edit, function) && i < G_N_ELEMENTS(DEPTHS); i++)
    deepest = choose(ir) ? DEPTHS[i] : deepest;
  g_autoptr(GHashTable) depths = deepest > 0 ? find_depths(function) : phrase_table_new();
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    size_t depth = GPOINTER_TO_SIZE(g_hash_table_lookup(depths, ir_at(block, i)->name));
    const Phrase *value = depth > deepest ? value_to_keep(edit, function, ir_at(block, i)) : NULL;
    if (value)
      make_argument(edit, function, (Place){block, i}, value);
  }
}

void call_reduce_depth(CallEdit *edit) {
  ir_edit_functions(&edit->ir, keep_nearest, edit, (IrRepair){0});
}

static void pass_as_arguments(IrEdit *ir, IrFunction *function, void *data) {
  if (!is_free_entry(data, function))
    return;
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const Phrase *value = value_to_keep(data, function, ir_at(block, i));
    if (value && choose(ir))
      make_argument(data, function, (Place){block, i}, value);
  }
}

void call_reduce_inputs(CallEdit *edit) {
  ir_edit_functions(&edit->ir, pass_as_arguments, edit, (IrRepair){0});
}

static void write_as_constants(IrEdit *ir, IrFunction *function, void *data) {
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const Phrase *value = is_main(function) ? NULL : value_to_keep(data, function, ir_at(block, i));
    if (value && choose(ir)) {
      ir_replace_uses(function, ir_at(block, i)->name, value);
      ir_put(block, i, NULL);
    }
  }
}

void call_reduce_constants(CallEdit *edit) {
  ir_edit_functions(&edit->ir, write_as_constants, edit, (IrRepair){0});
}

// The second call of a run is main's of the entry.
void call_reduce_memory(CallEdit *edit) {
  size_t alternative = edit->ir.choice->alternative;
  g_autoptr(IrRun) run =
      alternative > 1 ? NULL : ir_run(edit->call->open, (IrRunOptions){.recorded_call = 2});
  const IrRecord *record = run ? ir_run_record(run) : NULL;
  const GPtrArray *globals = !record ? NULL : alternative == 0 ? record->trimmed : record->globals;
  for (size_t i = 0; globals && i < globals->len; i++)
    if (choose(&edit->ir))
      call_set_global(edit->ir.module, globals->pdata[i]);
}

// Main and the functions of the library keep their names.
void call_reduce_names(CallEdit *edit) {
  IrModule *module = edit->ir.module;
  ir_reduce_local_names(&edit->ir);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_ptr_array_add(names, (void *)edit->harness.entry);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind == ENTITY_DEFINITION && !phrase_is(entity->name, "@main"))
      g_ptr_array_add(names, (void *)entity->name);
  }
  size_t functions = names->len;
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_GLOBAL || ir_entity(module, i)->kind == ENTITY_TYPE)
      g_ptr_array_add(names, (void *)ir_entity(module, i)->name);
  g_autoptr(GHashTable) renaming =
      ir_choose_global_names(&edit->ir, module->arena, names, functions);
  ir_rename(module, renaming);
  ir_renumber_unnamed_globals(module);
  harness_clear(&edit->harness);
  edit->ir.choice->refused |= !harness_read(module, &edit->harness);
}

static void remove_dead_code(IrEdit *ir, IrFunction *function, void *data) {
  CallEdit *edit = data;
  g_autoptr(GHashTable) needed = find_depths(function);
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    if (!has_effect(function, ir_at(block, i)) &&
        !g_hash_table_contains(needed, ir_at(block, i)->name)) {
      ir_put(block, i, NULL);
      ir->choice->changed = true;
    }
  GArray *parameters = function->signature.parameters;
  for (unsigned i = parameters->len; is_free_entry(edit, function) && i-- > 0;)
    if (!g_hash_table_contains(needed, ir_parameter(&function->signature, i)->name)) {
      g_array_remove_index(parameters, i);
      g_ptr_array_remove_index(edit->harness.arguments, i);
      ir->choice->changed = true;
    }
}

void call_remove_dead_code(CallEdit *edit) {
  ir_edit_functions(&edit->ir, remove_dead_code, edit, (IrRepair){0});
}
