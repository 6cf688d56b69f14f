#include "ir/passes/language.h"

#include "base/error.h"
#include "ir/edit/attributes.h"
#include "ir/edit/declare.h"
#include "ir/edit/garbage.h"
#include "ir/edit/isolate.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/syntax.h"
#include "ir/passes/pass.h"

static const void *parse(const char *name, GBytes *text, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  if (module && ir_length(module) == 0) {
    fail(error, ERROR_INPUT, "%s:1:1: error: the file is empty, or holds only comments", name);
    return NULL;
  }
  return g_steal_pointer(&module);
}

static const void *ref(const void *model) {
  return ir_module_ref(model);
}

static void unref(const void *model) {
  ir_module_unref(model);
}

static GBytes *print(const void *model) {
  return ir_print(model);
}

typedef struct {
  size_t edges;
  size_t undefined; // `undef` counts twice; `poison`, `unreachable` and a null address once
  size_t numbered;  // values and labels
} Blemishes;

// It is the custom to build a vector or an aggregate up from poison.
static bool is_customary_poison(const IrInstruction *line, const IrOperand *operand) {
  bool first = operand == line->operands;
  return line->opcode == IR_SHUFFLEVECTOR
             ? !first
             : first && (line->opcode == IR_INSERTELEMENT || line->opcode == IR_INSERTVALUE);
}

static void weigh_line(const IrInstruction *line, Blemishes *found) {
  found->numbered += ir_is_numbered(line->name);
  found->undefined += line->opcode == IR_UNREACHABLE;
  FOR_EACH_OPERAND (line, operand) {
    const Phrase *value = operand->value;
    found->edges += operand->role == IR_ROLE_SUCCESSOR;
    if (ir_is_local(value)) {
      found->numbered += ir_is_numbered(value);
      continue;
    }
    found->undefined += phrase_is(value, "poison") && !is_customary_poison(line, operand);
    found->undefined += phrase_is(value, "null") && operand->role == IR_ROLE_ADDRESS;
    for (size_t i = 0; i < value->count; i++)
      found->undefined += word_is(value, i, "undef") ? 2 : 0;
  }
}

// By functions, blocks, edges and instructions, then by what a reviewer would object to, and last
// by bytes.
static Weight weigh(const void *module, size_t bytes) {
  Size size = ir_size(module);
  size.bytes = bytes;
  Blemishes found = {0};
  for (size_t i = 0; i < ir_length(module); i++) {
    IrBody body = entity_body(ir_entity(module, i));
    for (size_t j = 0; j < body.count; j++)
      weigh_line(body.lines[j], &found);
  }
  return (Weight){size,
                  {size.functions, size.blocks, found.edges, size.instructions, found.undefined,
                   found.numbered, bytes}};
}

static const Pass *pass_at(size_t index) {
  return IR_PASSES[index].pass.name ? &IR_PASSES[index].pass : NULL;
}

// False if the edit is refused.
static bool run(const Pass *pass, IrModule *module, Choice *choice) {
  g_autoptr(IrIndex) index = ir_index_new(module);
  ((const IrPass *)pass)->run(&(IrEdit){module, index, choice});
  return !choice->refused;
}

static GArray *count_items(const Pass *pass, size_t alternative, const void *model) {
  g_autoptr(IrModule) scratch = ir_module_clone(model);
  Choice none = {.alternative = alternative};
  run(pass, scratch, &none);
  return g_array_append_val(g_array_new(false, false, sizeof(size_t)), none.met);
}

static const void *apply(const Pass *pass, size_t alternative, const void *model,
                         G_GNUC_UNUSED const GArray *counts, Span chosen) {
  g_autoptr(IrModule) module = ir_module_clone(model);
  if (!run(pass, module, &(Choice){.alternative = alternative, .chosen = chosen}))
    return NULL;
  if (!(pass->traits & PASS_RENAMES)) {
    g_autoptr(GHashTable) old_garbage = ir_find_garbage(model);
    ir_remove_directives(module);
    ir_collect(module, old_garbage);
  }
  return ir_length(module) > 0 ? g_steal_pointer(&module) : NULL;
}

static GStrv function_names(const void *model) {
  return ir_function_names(model);
}

static const void *isolate(const void *model, const char *const *functions) {
  g_autoptr(IrModule) module = ir_module_clone(model);
  return ir_isolate(module, functions) ? g_steal_pointer(&module) : NULL;
}

static const void *control(const void *model, const void *input, const char *function) {
  g_autoptr(IrModule) module = ir_module_clone(model);
  return ir_restore_attributes(module, input, function) ? g_steal_pointer(&module) : NULL;
}

// Every target's pipeline begins with this pass, in every release, so no pass runs at all.
static const char *const VERIFIER_FLAGS[] = {"-start-before=pre-isel-intrinsic-lowering",
                                             "-stop-before=pre-isel-intrinsic-lowering", NULL};

const Language IR_LANGUAGE = {
    .name = "IR",
    .phase = "reducing the IR",
    .suffix = ".ll",
    .x_value = "ir",
    .comment = ";",
    .fence = "llvm",
    .verifier_flags = VERIFIER_FLAGS,
    .parse = parse,
    .ref = ref,
    .unref = unref,
    .print = print,
    .weigh = weigh,
    .pass_at = pass_at,
    .count_items = count_items,
    .apply = apply,
    .function_names = function_names,
    .isolate = isolate,
    .control = control,
};
