#include "report/blame.h"

#include "mir/document.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "report/page.h"

char *blame_answer(const Blame *blame) {
  g_autofree char *functions = blame->functions ? g_strjoinv(", ", blame->functions) : NULL;
  GString *answer = g_string_new(NULL);
  if (functions)
    g_string_append_printf(answer, "function%s: %s\n", blame->functions[1] ? "s" : "", functions);
  g_string_append_printf(
      answer, "pass: %s\n",
      blame->pass ? blame->pass : "instruction selection (or another that cannot be left out)");
  return g_string_free(answer, false);
}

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

char *blame_diff(Runner *runner, const Blame *blame, GError **error) {
  g_autoptr(Module) before = blame->before ? module_parse("", blame->before, NULL) : NULL;
  g_autoptr(Module) after = before && blame->after ? module_parse("", blame->after, NULL) : NULL;
  if (!after)
    return g_strdup("");
  for (size_t i = 0; i < MIN(module_length(before), module_length(after)); i++)
    restore_block_numbers(module_at(before, i), module_edit(after, i));
  g_autofree char *old = print_code(before, blame->before);
  g_autofree char *new = print_code(after, blame->after);
  return unified_diff(runner, (const char *[]){"before.mir", "after.mir"},
                      (const char *[]){old, new}, error);
}

static void add_command(GString *page, const char *lead, const Command *command) {
  g_autofree char *line = command_line(command, NULL);
  g_string_append(page, lead);
  page_add_private(page, "sh", line);
}

char *blame_report(const Blame *blame, const char *diff) {
  GString *page = g_string_new("# Wrong code");
  g_autofree char *functions = blame->functions ? g_strjoinv(", ", blame->functions) : NULL;
  g_autofree char *title =
      g_strdup_printf("%s%s from %s", functions ? " in " : "", functions ? functions : "",
                      blame->pass ? blame->pass : "instruction selection");
  g_autofree char *answer = blame_answer(blame);
  page_add_text(page, title);
  g_string_append_c(page, '\n');
  page_add_code(page, "text", answer);
  add_command(page, "\nThe program misbehaves when that is compiled with:\n",
              blame->commands.command);
  if (blame->commands.reference)
    add_command(page, "\nIt behaves with:\n", blame->commands.reference);
  if (blame->has_others)
    g_string_append(page, "\nOther functions make it misbehave too.\n");
  if (blame->hiding && *blame->hiding) {
    g_autofree char *passes = g_strjoinv(", ", blame->hiding);
    g_string_append(page, "\nIt also behaves without any one of these earlier passes: ");
    page_add_text(page, passes);
    g_string_append(page, ".\n");
  }
  if (*diff) {
    g_string_append(page, "\n## What the pass changed\n");
    page_add_code(page, "diff", diff);
  }
  g_string_append(page,
                  "\nThis is the program's own code, unreduced. Undefined behaviour in it looks "
                  "the same as a bug of the compiler, so rule that out first.\n");
  return g_string_free(page, false);
}
