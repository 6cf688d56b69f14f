#include "triage/carry.h"

#include "base/error.h"
#include "llc/find.h"
#include "triage/classify.h"
#include "triage/input.h"
#include "triage/reproduce.h"

// The words up to today's llc or opt, whichever `kind` is.
static GStrv todays_program(const TriageConfig *config, CommandKind kind, GError **error) {
  if (kind == COMMAND_LLC && config->llc)
    return words_join(WORDS(config->llc), NULL);
  g_autoptr(Command) today = command_parse(config->command ? config->command : WORDS(config->llc));
  if (today->kind == kind) {
    g_array_set_size(today->arguments, 0);
    return command_words(today);
  }
  const char *tool = kind == COMMAND_OPT ? "opt" : "llc";
  g_autofree char *path = tool_beside(tool, command_program(today));
  if (!path)
    fail(error, ERROR_INPUT, "there is no %s beside %s", tool, command_program(today));
  return path ? words_join(WORDS(path), NULL) : NULL;
}

// A summary may come from a stranger, so it chooses neither a program nor code to load.
static bool check_flags(const TriageConfig *config, const Witness *witness, const Command *stored,
                        GError **error) {
  for (char **word = witness->command; *word; word++)
    if (**word == '@' && !g_str_equal(*word, "@@"))
      return fail(error, ERROR_INPUT, "its command has the response file %s", *word);
  g_autoptr(Command) today = command_parse(config->command ? config->command : WORDS(config->llc));
  g_autofree char *loaded = command_describe(stored, FLAG_LOADS);
  g_autofree char *allowed = command_describe(today, FLAG_LOADS);
  return !command_has_role(stored, FLAG_LOADS) || g_str_equal(loaded, allowed) ||
         fail(error, ERROR_INPUT, "its command has %s, and today's command does not", loaded);
}

// The witness keeps its own flags, since today's may be for another target. But the flags of an
// unknown program mean nothing to us, so its witness is run only if they are today's too.
static GStrv todays_command(const TriageConfig *config, const Witness *witness, GError **error) {
  g_autoptr(Command) stored = command_parse(as_words(witness->command));
  if (!command_is_llvm(stored)) {
    if (config->command && g_strv_equal(config->command + 1, as_words(witness->command + 1)))
      return words_join(config->command, NULL);
    fail(error, ERROR_INPUT, "it needs %s, with other flags than today's", witness->command[0]);
    return NULL;
  }
  g_auto(GStrv) program = check_flags(config, witness, stored, error)
                              ? todays_program(config, stored->kind, error)
                              : NULL;
  return program ? words_join(as_words(program), as_words(witness->command + stored->program->len))
                 : NULL;
}

// No input's name starts with a slash, and the rest is a path in the output folder.
static char *carried_name(const Witness *witness) {
  const Digest text = digest_of_bytes(witness->text);
  const Digest command = digest_of_words(as_words(witness->command));
  return g_strdup_printf("/carried/%s-%s%s", text.text, command.text, witness->suffix);
}

Input *carried_input(const Triage *triage, const Witness *witness) {
  g_autofree char *name = carried_name(witness);
  return g_hash_table_lookup(triage->carried_by_name, name);
}

static bool add_witness(Triage *triage, const Witness *witness, GError **error) {
  if (carried_input(triage, witness))
    return true;
  g_autoptr(GError) problem = NULL;
  Input *input = g_new(Input, 1);
  *input = (Input){.name = carried_name(witness),
                   .witness = witness,
                   .command = todays_command(&triage->config, witness, &problem)};
  g_ptr_array_add(triage->carried, input);
  g_hash_table_insert(triage->carried_by_name, input->name, input);
  if (problem) {
    input->loaded = true;
    input->result = (Result){.status = RESULT_UNREADABLE, .reason = g_strdup(problem->message)};
    return true;
  }
  g_autofree char *path = input_path(triage, input);
  return stored_write_bytes(path, witness->text, error);
}

bool triage_carry(Triage *triage, GError **error) {
  const Known *known = triage->config.known;
  for (size_t i = 0; known && i < known->bugs->len; i++) {
    const Bug *bug = known->bugs->pdata[i];
    for (size_t j = 0; j < bug->witnesses->len; j++)
      if (!add_witness(triage, bug->witnesses->pdata[j], error))
        return false;
  }
  if (triage->carried->len == 0)
    return true;
  if (!classify_inputs(triage, triage->carried, "earlier reproducers", error))
    return false;
  for (size_t i = 0; i < triage->carried->len && triage->config.per_bucket > 0; i++) {
    Input *input = triage->carried->pdata[i];
    if (input->result.status == RESULT_FAILING && !input_reduce(triage, input, error))
      return false;
  }
  return true;
}
