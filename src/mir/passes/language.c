#include "mir/passes/language.h"

#include "base/error.h"
#include "mir/analysis/pins.h"
#include "mir/edit/ir_users.h"
#include "mir/edit/neutral.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/model/target.h"
#include "mir/passes/apply.h"
#include "mir/passes/control.h"
#include "mir/passes/passes.h"
#include "mir/passes/question.h"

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

// It stands for code that has gone, and so weighs less than any other instruction.
static bool is_stand_in(const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  return instruction->kind == INSTRUCTION_IMPLICIT_DEF || instruction_is_neutral(instruction) ||
         (block->successors.count == 0 && index + 1 == block_length(block) &&
          instruction_is_return(instruction));
}

static size_t count_numbers(const Instruction *instruction) {
  size_t count = 0;
  for (size_t i = instruction->def_count; i < instruction->count; i++) {
    const Phrase *text = instruction->operands[i].value;
    if (text->kinds & KIND(TOKEN_INTEGER))
      count += !word_is(text, text->count - 1, "0");
  }
  return count;
}

// A block weighs as much as an instruction. Where the sums are equal, the model with fewer jumps is
// smaller, and then the one with fewer blocks.
static Weight weigh(const void *model, size_t bytes) {
  const Module *module = model;
  Size size = module_size(module);
  size.bytes = bytes;
  size_t real = size.instructions;
  size_t jumps = 0;
  size_t numbers = 0; // other than zero, so that "7" can become "0"
  for (size_t f = 0; f < module_length(module); f++) {
    FOR_EACH_INSTRUCTION (module_at(module, f), block, i) {
      real -= is_stand_in(block, i);
      jumps += instruction_is_jump(block_at(block, i));
      numbers += count_numbers(block_at(block, i));
    }
  }
  return (Weight){
      size,
      {size.functions, size.blocks + real, jumps, size.blocks, size.instructions, bytes, numbers}};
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

static GStrv function_names(const void *model) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (size_t i = 0; i < module_length(model); i++)
    g_strv_builder_add(names, module_at(model, i)->name->text);
  return g_strv_builder_end(names);
}

static const void *isolate(const void *model, const char *const *functions) {
  g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
  for (; *functions; functions++)
    g_hash_table_add(kept, (void *)*functions);
  g_autoptr(GHashTable) others = phrase_table_new();
  for (size_t i = 0; i < module_length(model); i++)
    if (!g_hash_table_contains(kept, module_at(model, i)->name->text))
      phrase_set_add(others, function_global(module_at(model, i)));
  if (g_hash_table_size(others) == module_length(model))
    return NULL;
  Module *module = module_clone(model);
  g_autoptr(GHashTable) old_garbage = find_ir_garbage(model);
  delete_functions(module, others);
  collect_ir_garbage(module, old_garbage);
  return module;
}

static const void *control(const void *model, const void *input, const char *function) {
  return control_new(model, input, function);
}

static GBytes *question(const void *model) {
  return question_new(model);
}

static const void *learn(const void *model, GBytes *answer) {
  return module_with_answer(model, answer);
}

const Language MIR_LANGUAGE = {
    .name = "MIR",
    .phase = "reducing the MIR",
    .suffix = ".mir",
    .x_value = "mir",
    .comment = "#",
    .fence = "yaml",
    .reading_may_be_the_bug = true,
    .verifier_flags = (const char *const[]){"-run-pass=none", NULL},
    .parse = parse,
    .reread = reread,
    .ref = ref,
    .unref = unref,
    .print = print,
    .weigh = weigh,
    .describe_pins = pins,
    .question = question,
    .question_flags = (const char *const[]){"-stop-after=finalize-isel", "-o", "-", NULL},
    .learn = learn,
    .pass_at = pass_at,
    .count_items = count_items,
    .apply = apply,
    .function_names = function_names,
    .isolate = isolate,
    .control = control,
};
