#include "ir/call/language.h"

#include "base/error.h"
#include "ir/call/passes.h"
#include "ir/edit/target.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/syntax.h"
#include "ir/passes/language.h"

// A candidate may take twice the steps of the call that it came from, and so many more.
enum { SPARE_STEPS = 2000 };

enum {
  LIKELY = PASS_LIKELY,
  WAYS = PASS_ALTERNATIVES,
  LEAVES_DEAD_CODE = PASS_OWN_TRAITS,
};

// A row without a function stands for the pass on IR of that name.
typedef struct {
  Pass pass;
  void (*run)(CallEdit *edit);
} CallPass;

// clang-format off
static const CallPass PASSES[] = {
  {{"path", WAYS | LIKELY | LEAVES_DEAD_CODE, "cut the edges that the run did not take", ""}, call_reduce_path},
  {{"result", PASS_SINGLE_ITEMS | LEAVES_DEAD_CODE, "return an inner value", ""}, call_reduce_result},
  {{"checks", 0, "stop looking at memory after the call", ""}, call_reduce_checks},
  {.pass.name = "merge"},
  {{"effects", LIKELY | LEAVES_DEAD_CODE, "delete stores and calls", ""}, call_reduce_effects},
  {{"depth", PASS_SINGLE_ITEMS | LEAVES_DEAD_CODE, "keep only the last few steps towards each result", ""}, call_reduce_depth},
  {{"inputs", WAYS | LEAVES_DEAD_CODE, "pass the value that an instruction had as an argument", ""}, call_reduce_inputs},
  {{"constants", WAYS | LEAVES_DEAD_CODE, "replace an instruction by the value that it had", ""}, call_reduce_constants},
  {.pass.name = "functions"},
  {.pass.name = "edges"},
  {.pass.name = "blocks"},
  {.pass.name = "debug-info"},
  {.pass.name = "unused"},
  {.pass.name = "attributes"},
  {.pass.name = "disabled-features"},
  {.pass.name = "target-features"},
  {.pass.name = "flags"},
  {.pass.name = "forward"},
  {.pass.name = "instructions"},
  {.pass.name = "arguments"},
  {{"memory", WAYS | LIKELY, "cut off, or make zero, the bytes that the call does not read", ""}, call_reduce_memory},
  {.pass.name = "initializers"},
  {.pass.name = "operands"},
  {.pass.name = "attribute-groups"},
  {.pass.name = "addresses"},
  {.pass.name = "types"},
  {.pass.name = "vectors"},
  {.pass.name = "metadata"},
  {{"names", PASS_RENAMES | LIKELY, "give short neutral names to all but main", ""}, call_reduce_names},
  {.pass.name = "numbers"},
};
// clang-format on

const char *const CALL_FIRST_PASSES[] = {"path",      "merge", "checks", "result",
                                         "effects",   "depth", "inputs", "constants",
                                         "functions", "edges", NULL};

static const Pass *pass_at(size_t index) {
  if (index >= G_N_ELEMENTS(PASSES))
    return NULL;
  const CallPass *row = &PASSES[index];
  return row->run ? &row->pass : language_pass(&IR_LANGUAGE, row->pass.name);
}

static const void *parse(const char *name, GBytes *text, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_auto(Harness) harness = {0};
  const Call *call = module && harness_read(module, &harness)
                         ? call_new(module, &harness, (IrRunOptions){0})
                         : NULL;
  if (module && !call)
    fail(error, ERROR_INPUT, "%s: error: this is no program that makes one call and checks it",
         name);
  return call;
}

static const void *ref(const void *model) {
  return call_ref(model);
}

static void unref(const void *model) {
  call_unref(model);
}

static GBytes *print(const void *model) {
  return ir_print(((const Call *)model)->sealed);
}

static Weight weigh(const void *model, size_t bytes) {
  return IR_LANGUAGE.weigh(((const Call *)model)->sealed, bytes);
}

static bool is_named_only_by_main(const IrIndex *index, const Phrase *entry) {
  size_t calls = 0;
  for (size_t i = 0; i < ir_length(index->module); i++) {
    IrBody body = entity_body(ir_entity(index->module, i));
    for (size_t j = 0; j < body.count; j++)
      calls += ir_callee(body.lines[j]) == entry;
  }
  return calls == 1 && !g_hash_table_contains(index->mentioned, entry) &&
         !ir_blocks_are_addressed(index, entry);
}

// Edits `module`, and sets `harness` to the one that fits it then.
static void run(const Pass *pass, const Call *call, IrEdit ir, Harness *harness) {
  g_autoptr(IrIndex) index = ir_index_new(ir.module);
  ir.index = index;
  if (pass == language_pass(&IR_LANGUAGE, pass->name)) {
    ((const IrPass *)pass)->run(&ir);
    ir.choice->refused |= !harness_read(ir.module, harness);
    return;
  }
  CallEdit edit = {.ir = ir, .call = call};
  harness_read(ir.module, &edit.harness);
  edit.entry_is_free = is_named_only_by_main(index, edit.harness.entry);
  ((const CallPass *)pass)->run(&edit);
  if ((pass->traits & LEAVES_DEAD_CODE) && ir.choice->changed && !ir.choice->refused)
    call_remove_dead_code(&edit);
  *harness = edit.harness;
}

static GArray *count_items(const Pass *pass, size_t alternative, const void *model) {
  g_autoptr(IrModule) scratch = ir_module_clone(((const Call *)model)->open);
  Choice none = {.alternative = alternative};
  g_auto(Harness) harness = {0};
  run(pass, model, (IrEdit){scratch, NULL, &none}, &harness);
  return g_array_append_val(g_array_new(false, false, sizeof(size_t)), none.met);
}

// Without a triple, a data layout or the alignment of an access, the interpreter and llc could
// assume different ones. So no edit may raise this count of what is left unsaid.
static ptrdiff_t count_defaults(const IrModule *module) {
  ptrdiff_t count = 0;
  for (size_t i = 0; i < ir_length(module); i++) {
    count -= ir_is_target_setting(ir_entity(module, i));
    IrBody body = entity_body(ir_entity(module, i));
    for (size_t j = 0; j < body.count; j++)
      count += (body.lines[j]->opcode == IR_LOAD || body.lines[j]->opcode == IR_STORE) &&
               !ir_has_attribute(body.lines[j]->text, "align");
  }
  return count;
}

static const void *apply(const Pass *pass, size_t alternative, const void *model,
                         G_GNUC_UNUSED const GArray *counts, Span chosen) {
  const Call *call = model;
  g_autoptr(IrModule) module = ir_module_clone(call->open);
  Choice choice = {.alternative = alternative, .chosen = chosen};
  g_auto(Harness) harness = {0};
  run(pass, call, (IrEdit){module, NULL, &choice}, &harness);
  if (choice.refused || count_defaults(module) > count_defaults(call->open))
    return NULL;
  return call_new(module, &harness,
                  (IrRunOptions){.step_limit = 2 * call->run->steps + SPARE_STEPS});
}

const Language CALL_LANGUAGE = {
    .name = "program",
    .phase = "reducing the call",
    .parse = parse,
    .ref = ref,
    .unref = unref,
    .print = print,
    .weigh = weigh,
    .pass_at = pass_at,
    .count_items = count_items,
    .apply = apply,
};
