// There are no target descriptions to ask. But if llc selects an opcode for the input's IR without
// some feature, the opcode does not need that feature.
#include "stages/needed_features.h"

#include "base/rule.h"
#include "mir/document.h"
#include "mir/edit/neutral.h"
#include "mir/model/parse.h"
#include "mir/model/target.h"

enum { LARGEST_IR = 128 << 10 };

struct Needs {
  Work *work;
  GHashTable *opcodes; // those of the result that may need a feature
  GBytes *ir;          // with no target in its attributes; NULL if it cannot tell
  Command *selector;   // compiles it as far as the result has come
};

// Every CPU can jump, call and return, and has the opcodes that all targets share.
static bool may_need_feature(const Instruction *instruction) {
  static Rule shared = {.source = "^(?:G_(?!INTRINSIC)|CFI_|LIFETIME_|\\w+_LABEL$|REG_SEQUENCE$"
                                  "|SUBREG_TO_REG$|(?:INSERT|EXTRACT)_SUBREG$|KILL$)"};
  return instruction->kind == INSTRUCTION_OTHER && !instruction_is_neutral(instruction) &&
         !instruction_is_barrier(instruction) && !instruction_is_call(instruction) &&
         !rule_matches(&shared, instruction->opcode->text);
}

// The set is empty if `mir` is NULL or is not MIR.
static GHashTable *opcodes_of(GBytes *mir) {
  GHashTable *opcodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(Module) module = mir ? module_parse("", mir, NULL) : NULL;
  for (size_t f = 0; module && f < module_length(module); f++)
    FOR_EACH_INSTRUCTION (module_at(module, f), block, i)
      if (may_need_feature(block_at(block, i)))
        g_hash_table_add(opcodes, g_strdup(block_at(block, i)->opcode->text));
  return opcodes;
}

// A function's attributes would overrule the flags.
static GBytes *without_target_attributes(GBytes *ir) {
  static Rule key = {.source = "\"target-(?=cpu\"|features\")"};
  g_autofree char *text = g_strndup(g_bytes_get_data(ir, NULL), g_bytes_get_size(ir));
  char *plain = rule_replace(&key, text, "\"no-target-");
  return g_bytes_new_take(plain, strlen(plain));
}

// The IR that the result came from: the reduced IR, or else that in the user's MIR file. NULL if
// there is none, or if it is too large to compile many times.
static GBytes *source_ir(const Work *work) {
  const Reproducer *ir = &work->reproduction->ir;
  g_autoptr(GBytes) text = ir->text ? g_bytes_ref(ir->control ? ir->control : ir->text)
                                    : ir_of_mir_document("", work->config->input, NULL);
  return text && g_bytes_get_size(text) <= LARGEST_IR ? without_target_attributes(text) : NULL;
}

Needs *needs_new(Work *work, const Reproducer *reproducer) {
  const Command *command = reproducer->commands.command;
  Needs *needs = g_new(Needs, 1);
  *needs = (Needs){.work = work,
                   .opcodes =
                       opcodes_of(reproducer->language == &MIR_LANGUAGE ? reproducer->text : NULL)};
  g_auto(GStrv) passes = command_values(command, "run-pass");
  const char *first = passes[0] ? passes[0] : command_value(command, "start-before");
  // GlobalISel translates a target's intrinsic whatever the features are.
  if (g_hash_table_size(needs->opcodes) == 0 || !first ||
      g_hash_table_contains(needs->opcodes, "G_INTRINSIC") ||
      g_hash_table_contains(needs->opcodes, "G_INTRINSIC_W_SIDE_EFFECTS"))
    return needs;
  needs->ir = source_ir(work);
  needs->selector = command_copy(command);
  command_remove_roles(needs->selector, FLAG_SELECTS | FLAG_LATE);
  command_add(needs->selector, "stop-before", first);
  if (!needs_are_met(needs, command))
    g_clear_pointer(&needs->ir, g_bytes_unref);
  return needs;
}

void needs_free(Needs *needs) {
  g_hash_table_unref(needs->opcodes);
  g_bytes_unref(needs->ir);
  command_free(needs->selector);
  g_free(needs);
}

bool needs_are_unknown(const Needs *needs) {
  return g_hash_table_size(needs->opcodes) > 0 && !needs->ir;
}

bool needs_are_met(const Needs *needs, const Command *command) {
  if (!needs->ir)
    return true;
  g_autoptr(Command) selector = command_copy(needs->selector);
  for (const char *const *flag = WORDS("mcpu", "mattr"); *flag; flag++) {
    command_remove(selector, *flag);
    g_auto(GStrv) values = command_values(command, *flag);
    for (char **value = values; *value; value++)
      command_add(selector, *flag, *value);
  }
  Work *work = needs->work;
  g_autoptr(GBytes) mir = print_with(work->runner, selector, needs->ir, ".ll", &work->error);
  g_autoptr(GHashTable) selected = opcodes_of(mir);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, needs->opcodes);
  for (void *opcode = NULL; g_hash_table_iter_next(&iterator, &opcode, NULL);)
    if (!g_hash_table_contains(selected, opcode))
      return false;
  return true;
}
