#include "report/pass_diff.h"

#include "mir/document.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "report/page.h"

typedef enum { BY_ORIGIN = 1 << 0, BY_CODE = 1 << 1 } Likeness;

// Without anything that holds a block's number.
static char *describe_block(const Block *block, unsigned likeness) {
  GString *text = g_string_new(NULL);
  if (likeness & BY_ORIGIN)
    g_string_append(text, block->ir_name      ? block->ir_name->text
                          : block->attributes ? block->attributes->text
                                              : "");
  for (size_t i = 0; (likeness & BY_CODE) && i < block_length(block); i++)
    g_string_append_printf(text, " %s", block_at(block, i)->opcode->text);
  return g_string_free(text, false);
}

// Pairs the blocks that are alike and not yet paired, in order.
static void pair_blocks(const Function *before, const Function *after, unsigned likeness,
                        GHashTable *renaming, bool *paired) {
  g_autoptr(GHashTable) waiting =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
  for (size_t i = 0; i < function_length(before); i++) {
    g_autofree char *text = describe_block(function_at(before, i), likeness);
    if (!g_hash_table_contains(waiting, text))
      g_hash_table_insert(waiting, g_strdup(text), g_queue_new());
    if (!paired[i])
      g_queue_push_tail(g_hash_table_lookup(waiting, text), function_at(before, i));
  }
  for (size_t i = 0; i < function_length(after); i++) {
    const Block *block = function_at(after, i);
    g_autofree char *text = describe_block(block, likeness);
    GQueue *alike =
        g_hash_table_contains(renaming, block->label) ? NULL : g_hash_table_lookup(waiting, text);
    const Block *old = alike ? g_queue_pop_head(alike) : NULL;
    if (old) {
      paired[old->position] = true;
      phrase_table_put(renaming, block->label, intern(after->arena, old->label->text));
    }
  }
}

// Registers keep their numbers through a pass. Blocks do not, and get their old ones back here.
static void restore_block_numbers(const Function *before, Function *after) {
  static const unsigned LIKENESSES[] = {BY_ORIGIN | BY_CODE, BY_ORIGIN, BY_CODE};
  g_autoptr(GHashTable) renaming = phrase_table_new();
  g_autofree bool *paired = g_new0(bool, function_length(before) + 1);
  for (size_t i = 0; i < G_N_ELEMENTS(LIKENESSES); i++)
    pair_blocks(before, after, LIKENESSES[i], renaming, paired);
  uint32_t next = 0;
  for (size_t i = 0; i < function_length(before); i++) {
    uint32_t number = 0;
    atom_number(function_at(before, i)->label, &number);
    next = MAX(next, number + 1);
  }
  for (size_t i = 0; i < function_length(after); i++)
    if (!g_hash_table_contains(renaming, function_at(after, i)->label))
      phrase_table_put(renaming, function_at(after, i)->label,
                       intern_printf(after->arena, "%%bb.%u", next++));
  function_rename(after, renaming);
}

// The machine functions without their fields, or else the IR.
static char *print_code(const Module *module, GBytes *text) {
  g_autoptr(Module) bare = module_new();
  for (size_t i = 0; i < module_length(module); i++) {
    if (function_length(module_at(module, i)) == 0)
      continue;
    Function *function = function_clone(module_at(module, i));
    function->fields = node_new(function->arena, (Node){.kind = NODE_MAPPING});
    g_ptr_array_add(bare->functions, function);
  }
  g_autoptr(GBytes) printed =
      module_length(bare) ? module_print(bare) : ir_of_mir_document("", text, NULL);
  return printed ? g_strndup(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed))
                 : g_strdup("");
}

const char *const *pass_diff_names(const Blame *blame) {
  static const char *const NAMES[2][2] = {{"before.mir", "after.mir"}, {"before.ll", "after.ll"}};
  return NAMES[blame->commands.command->kind == COMMAND_OPT];
}

char *pass_diff(Runner *runner, const Blame *blame, GError **error) {
  const Culprit *culprit = &blame->culprit;
  if (!culprit->before || !culprit->after)
    return g_strdup("");
  if (blame->commands.command->kind == COMMAND_OPT)
    return unified_diff(runner, pass_diff_names(blame),
                        (const char *[]){g_bytes_get_data(culprit->before, NULL),
                                         g_bytes_get_data(culprit->after, NULL)},
                        error);
  g_autoptr(Module) before = module_parse("", culprit->before, NULL);
  g_autoptr(Module) after = before ? module_parse("", culprit->after, NULL) : NULL;
  if (!after)
    return g_strdup("");
  for (size_t i = 0; i < MIN(module_length(before), module_length(after)); i++)
    restore_block_numbers(module_at(before, i), module_edit(after, i));
  g_autofree char *old = print_code(before, culprit->before);
  g_autofree char *new = print_code(after, culprit->after);
  return unified_diff(runner, pass_diff_names(blame), (const char *[]){old, new}, error);
}
