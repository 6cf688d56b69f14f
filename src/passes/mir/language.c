#include "passes/mir/language.h"

#include "analysis/pins.h"
#include "base/error.h"
#include "mir/parse.h"
#include "mir/print.h"
#include "passes/mir/apply.h"

static const void *parse(const char *name, GBytes *text, GError **error) {
  g_autoptr(Module) module = module_parse(name, text, error);
  if (module && !module->ir && module_length(module) == 0) {
    fail(error, ERROR_INPUT, "%s:1:1: error: the file is empty, or holds only comments", name);
    return NULL;
  }
  return g_steal_pointer(&module);
}

static const void *reread(const void *model, GBytes *text) {
  const Module *module = model;
  const Target *target = module_length(module) > 0 ? module_at(module, 0)->target : NULL;
  return module_parse_for(target, "", text, NULL);
}

static const void *ref(const void *model) {
  return module_ref(model);
}

static void unref(const void *model) {
  module_unref(model);
}

static GBytes *print(const void *model) {
  return module_print(model);
}

// An IMPLICIT_DEF weighs less than any other instruction.
static Weight weigh(const void *model, size_t bytes) {
  const Module *module = model;
  Size size = module_size(module);
  size.bytes = bytes;
  size_t real = size.instructions;
  for (size_t f = 0; f < module_length(module); f++) {
    FOR_EACH_INSTRUCTION (module_at(module, f), block, i)
      real -= block_at(block, i)->kind == INSTRUCTION_IMPLICIT_DEF;
  }
  return (Weight){size, {size.functions, size.blocks, real, size.instructions, bytes}};
}

static GStrv pins(const void *model) {
  return describe_pins(model);
}

static const Pass *pass_at(size_t index) {
  return MIR_PASSES[index].pass.name ? &MIR_PASSES[index].pass : NULL;
}

static GArray *count_items(const Pass *pass, size_t alternative, const void *model) {
  return pass_count_items((const MirPass *)pass, alternative, model);
}

static const void *apply(const Pass *pass, size_t alternative, const void *model,
                         const GArray *counts, Span chosen) {
  g_autoptr(Module) module = pass_apply((const MirPass *)pass, alternative, model, counts, chosen);
  bool empty = !module || (module_length(module) == 0 && ir_length(module->ir) == 0);
  return empty ? NULL : g_steal_pointer(&module);
}

const Language MIR_LANGUAGE = {
    .name = "MIR",
    .suffix = ".mir",
    .verifier_flags = (const char *const[]){"-run-pass=none", NULL},
    .parse = parse,
    .reread = reread,
    .ref = ref,
    .unref = unref,
    .print = print,
    .weigh = weigh,
    .describe_pins = pins,
    .pass_at = pass_at,
    .pass_answers_to = pass_answers_to,
    .count_items = count_items,
    .apply = apply,
};
