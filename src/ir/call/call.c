#include "ir/call/call.h"

#include "ir/call/standalone.h"
#include "ir/edit/compose.h"
#include "ir/edit/garbage.h"
#include "ir/edit/target.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/run/record.h"

static bool passes_vector_or_float(const IrInstruction *call) {
  for (size_t i = 0; i < call->text->count; i++)
    if (word_in(call->text, i, "< float double half bfloat fp128"))
      return true;
  return false;
}

// Whether each function agrees with those that it calls on how values are passed. Where an edit has
// taken AVX from only one of two, a right compiler makes a wrong program.
static bool agrees_on_abi(const IrModule *module) {
  g_autoptr(GHashTable) targets = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION)
      phrase_table_put(targets, ir_entity(module, i)->name,
                       ir_target_attributes(module, ir_entity(module, i)));
  for (size_t i = 0; i < ir_length(module); i++) {
    IrBody body = entity_body(ir_entity(module, i));
    for (size_t j = 0; j < body.count; j++) {
      const Phrase *theirs = g_hash_table_lookup(targets, ir_callee(body.lines[j]));
      if (theirs && theirs != g_hash_table_lookup(targets, ir_entity(module, i)->name) &&
          passes_vector_or_float(body.lines[j]))
        return false;
    }
  }
  return true;
}

static bool is_clean(const IrRun *run) {
  return run->ending == IR_EXITED && run->status == 0 && run->output->len == 0 && !run->choice &&
         !run->loose_math && !run->lapse;
}

Call *call_new(IrModule *module, const Harness *harness, IrRunOptions limits) {
  if (!harness_write(module, harness))
    return NULL;
  ir_collect_from(module, intern(module->arena, "@main"));
  ir_define_missing(module);
  if (!agrees_on_abi(module))
    return NULL;
  IrRunOptions options = limits;
  options.keeps_values = true;
  g_autoptr(IrRun) plain = ir_run(module, options);
  options.mirrored = true;
  g_autoptr(IrRun) mirrored = is_clean(plain) ? ir_run(module, options) : NULL;
  if (!mirrored || !is_clean(mirrored))
    return NULL;
  Call *call = g_new(Call, 1);
  *call = (Call){.open = (IrModule *)ir_module_ref(module), .sealed = ir_module_clone(module)};
  g_ref_count_init(&call->references);
  harness_seal(call->sealed, plain, mirrored);
  ir_collect(call->sealed, NULL);
  call->run = g_steal_pointer(&plain);
  return call;
}

const Call *call_ref(const Call *call) {
  g_ref_count_inc((grefcount *)&call->references);
  return call;
}

void call_unref(const Call *call) {
  if (!call || !g_ref_count_dec((grefcount *)&call->references))
    return;
  ir_run_free(call->run);
  ir_module_unref(call->sealed);
  ir_module_unref(call->open);
  g_free((void *)call);
}

// A new variable stands before the first function.
void call_set_global(IrModule *module, const Phrase *text) {
  size_t position = ir_position_of(module, text->words[0].atom);
  if (position < ir_length(module)) {
    ir_set_text(module, position, text);
    return;
  }
  for (position = 0; ir_entity(module, position)->kind < ENTITY_DECLARATION;)
    position++;
  ir_insert(module, position, text);
}

// What has become a variable cannot be freed.
static const Phrase *without_free(const Phrase *text, const IrInstruction *line,
                                  G_GNUC_UNUSED void *data) {
  return line && line->opcode == IR_CALL && phrase_in(ir_callee(line), IR_FREEING_FUNCTIONS) ? NULL
                                                                                             : text;
}

// A test such as the vectoriser's, of whether two arrays overlap, may go either way once the
// program is linked. A constant in its place makes the call's path certain.
static void settle_placed_test(const IrWriter *writer, const IrInstruction *line, void *run) {
  const char *answer = ir_run_placed_answer(run, writer->function->signature.name, line->name);
  if (answer)
    ir_write(writer, line->name, "or i1 false, %s", answer);
  else
    ir_keep(writer, line);
}

static const Phrase *rename_main(IrModule *module) {
  const Phrase *name = intern(module->arena, "@program");
  for (unsigned number = 1; ir_position_of(module, name) < ir_length(module); number++)
    name = intern_printf(module->arena, "@program%u", number);
  g_autoptr(GHashTable) renaming = phrase_table_new();
  phrase_table_put(renaming, intern(module->arena, "@main"), name);
  ir_rename(module, renaming);
  return name;
}

Call *call_close(const IrModule *program, uint64_t serial, IrRunOptions limits) {
  IrRunOptions recording = limits;
  recording.recorded_call = serial;
  g_autoptr(IrRun) run = ir_run(program, recording);
  const IrRecord *record = ir_run_record(run);
  if (!record)
    return NULL;
  g_autoptr(IrModule) module = ir_module_clone(program);
  if (run->choice)
    ir_expand(module, settle_placed_test, run);
  for (size_t i = 0; i < record->globals->len; i++)
    call_set_global(module, record->globals->pdata[i]);
  for (size_t i = 0; record->frees && i < ir_length(module); i++)
    ir_rewrite(module, i, without_free, NULL);
  const Phrase *entry =
      phrase_is(record->function, "@main") ? rename_main(module) : record->function;
  limits.step_limit = 2 * run->steps + 10000;
  return call_new(module, &(Harness){entry, record->arguments, record->loads}, limits);
}
