#include "triage/carry.h"

#include "base/error.h"
#include "llc/find.h"
#include "stages/front/front.h"
#include "stages/front/line.h"
#include "triage/classify.h"
#include "triage/input.h"
#include "triage/reproduce.h"

// The words up to today's llc or opt, whichever `kind` is.
static GStrv todays_tool(const Triage *triage, CommandKind kind, GError **error) {
  const char *llc = triage->llc ? triage->llc : triage->config.llc;
  if (kind == COMMAND_LLC && llc)
    return words_join(WORDS(llc), NULL);
  g_auto(GStrv) words = triage_words(triage);
  g_autoptr(Command) today = command_parse(as_words(words));
  if (today->kind == kind) {
    g_array_set_size(today->arguments, 0);
    return command_words(today);
  }
  const char *tool = kind == COMMAND_OPT ? "opt" : "llc";
  g_autofree char *path = front_is_compiler(as_words(words))
                              ? front_tool(triage->runner, as_words(words), tool)
                              : tool_beside(tool, command_program(today));
  if (!path)
    fail(error, ERROR_INPUT, "found no %s that belongs to %s", tool, command_program(today));
  return path ? words_join(WORDS(path), NULL) : NULL;
}

static GStrv todays_clang(const Triage *triage, GError **error) {
  g_auto(GStrv) words = triage_words(triage);
  g_autofree char *program = line_program_path(as_words(words));
  g_autofree char *path =
      line_tool(as_words(words)) == TOOL_CLANG ? g_strdup(program) : tool_beside("clang", program);
  if (!path)
    fail(error, ERROR_INPUT, "found no clang that belongs to %s", program);
  return path ? words_join(WORDS(path), NULL) : NULL;
}

// A summary may come from a stranger, so it loads no code that the user's own command does not.
static bool check_loading(const Triage *triage, const Witness *witness, const Command *stored,
                          GError **error) {
  g_auto(GStrv) words = triage_words(triage);
  g_autoptr(Command) today = command_parse(as_words(words));
  g_autofree char *loaded = command_describe(stored, FLAG_LOADS);
  g_autofree char *allowed = command_describe(today, FLAG_LOADS);
  const bool loads_the_same = command_is_llvm(stored) && g_str_equal(loaded, allowed);
  for (char **word = witness->command; *word; word++) {
    const bool hides_words = **word == '@' && !g_str_equal(*word, "@@");
    if (hides_words || (!loads_the_same && **word == '-' && front_loading_word(WORDS(*word))))
      return fail(error, ERROR_INPUT, "its command has %s, which can run other code", *word);
  }
  return true;
}

// The witness keeps its own flags, since today's may be for another target. But we can vet only the
// flags of llc, opt and clang -cc1. Any other witness is run only if its flags are today's too.
static GStrv todays_command(const Triage *triage, const Witness *witness, GError **error) {
  const char *const *typed = triage->config.command;
  g_autoptr(Command) stored = command_parse(as_words(witness->command));
  const bool is_cc1 = g_strcmp0(witness->command[1], "-cc1") == 0;
  if (!command_is_llvm(stored) && !is_cc1) {
    if (typed && g_strv_equal(typed + 1, as_words(witness->command + 1)))
      return words_join(typed, NULL);
    fail(error, ERROR_INPUT, "it needs %s, with other flags than today's", witness->command[0]);
    return NULL;
  }
  if (!check_loading(triage, witness, stored, error))
    return NULL;
  g_auto(GStrv) program =
      is_cc1 ? todays_clang(triage, error) : todays_tool(triage, stored->kind, error);
  const char *const *flags = as_words(witness->command + (is_cc1 ? 1 : stored->program->len));
  g_auto(GStrv) words = program ? words_join(as_words(program), flags) : NULL;
  // The earlier build may have run the verifier unasked, as one with expensive checks does.
  const bool needs_verifier = stored->kind == COMMAND_LLC &&
                              g_str_has_prefix(witness->failure->message, "Bad machine code") &&
                              g_strcmp0(witness->failure->pass, WHILE_READING) != 0 &&
                              !command_find(stored, "verify-machineinstrs");
  return words ? words_join(as_words(words), WORDS(needs_verifier ? "-verify-machineinstrs" : NULL))
               : NULL;
}

Input *carried_input(const Triage *triage, const Witness *witness) {
  Input **input = (Input **)triage->carried->pdata;
  while ((*input)->witness != witness)
    input++;
  return *input;
}

static bool add_witness(Triage *triage, const Witness *witness, GError **error) {
  const Digest text = digest_of_bytes(witness->text);
  const Digest command = digest_of_words(as_words(witness->command));
  g_autoptr(GError) problem = NULL;
  Input *input = g_new(Input, 1);
  // No input's name starts with a slash, and the rest is a path in the output folder.
  *input =
      (Input){.name = g_strdup_printf("/carried/%s-%s%s", text.text, command.text, witness->suffix),
              .witness = witness,
              .command = todays_command(triage, witness, &problem)};
  g_ptr_array_add(triage->carried, input);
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
