#include "oracle/verifier.h"

#include "base/files.h"
#include "base/rule.h"
#include "llc/find.h"
#include "oracle/criterion.h"
#include "oracle/explain.h"

struct Verifier {
  Runner *runner;
  VerifierConfig config;
  const Language *language;
  GQueue commands; // to try in turn, until one reads the input; the first is in use
  bool is_test;
  bool input_checked;
  bool input_has_broken_debug_info;
};

// The llc that a script names is the likeliest to have written the input.
static char *named_by(const Command *test) {
  static Rule mention = {.source = "(?m)^[^#\\n]*?\\b(llc-[0-9]+)\\b"};
  g_auto(GStrv) words = command_words(test);
  if (!words)
    return NULL;
  g_autofree char *line = g_strjoinv(" ", words);
  char *name = rule_capture(&mention, line);
  g_autoptr(GBytes) content = name ? NULL : file_read(words[0], SCRIPT_LIMIT, NULL);
  return content ? rule_capture(&mention, g_bytes_get_data(content, NULL)) : name;
}

// Returns whether `program` has the test's own flags and no others.
static bool add_command(Verifier *verifier, const Command *test, const char *program, bool first) {
  Command *command = command_parse_llc(WORDS(program));
  if (test->kind == COMMAND_LLC)
    g_array_append_vals(command->arguments, test->arguments->data, test->arguments->len);
  command_remove_roles(command, FLAG_SELECTS | FLAG_WRITES | FLAG_PRINTS | FLAG_LATE);
  command_remove_input(command);
  g_auto(GStrv) own = command_words(command);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (const char *const *flag = verifier->config.llc_arguments; flag && *flag; flag++)
    if (!g_strv_contains(as_words(own), *flag))
      g_strv_builder_add(builder, *flag);
  g_auto(GStrv) more = g_strv_builder_end(builder);
  command_add_words(command, as_words(more));
  command_add_words(command, verifier->language->verifier_flags);
  command_add(command, "o", "/dev/null");
  (first ? g_queue_push_head : g_queue_push_tail)(&verifier->commands, command);
  return !*more;
}

static void choose_llc(Verifier *verifier, const Command *test) {
  if (test->kind == COMMAND_OPT) {
    g_queue_push_head(&verifier->commands, command_opt_reader(test));
    verifier->is_test = test->program->len == 1 && !command_find(test, "disable-verify");
    return;
  }
  const char *own = test->kind == COMMAND_LLC ? command_program(test) : NULL;
  const char *named = llc_chosen(verifier->config.llc ? verifier->config.llc : own);
  if (named) {
    verifier->is_test = add_command(verifier, test, named, true) && g_strcmp0(own, named) == 0 &&
                        test->program->len == 1 && is_llc_name(own);
    return;
  }
  g_auto(GStrv) installed = tool_installed("llc");
  g_autofree char *likeliest = named_by(test);
  for (char **name = installed; *name; name++)
    add_command(verifier, test, *name, g_strcmp0(*name, likeliest) == 0);
}

Verifier *verifier_new(Runner *runner, const VerifierConfig *config, const Setup *setup,
                       GError **error) {
  Verifier *verifier = g_new(Verifier, 1);
  *verifier = (Verifier){.runner = runner, .config = *config, .language = setup->language};
  if (config->off)
    return verifier;
  choose_llc(verifier, setup->commands.command);
  if (!verifier_command(verifier))
    note(&runner_context(runner)->notes, NOTE_WARNING,
         "found no llc to verify candidates with, so the result may be invalid; name one with "
         "--llc");
  else if (!runner_can_run(runner, verifier_command(verifier), error))
    g_clear_pointer(&verifier, verifier_free);
  return verifier;
}

void verifier_free(Verifier *verifier) {
  g_queue_clear_full(&verifier->commands, (GDestroyNotify)command_free);
  g_free(verifier);
}

bool verifier_is_test(const Verifier *verifier) {
  return verifier->is_test;
}

const Command *verifier_command(const Verifier *verifier) {
  return verifier->commands.head ? verifier->commands.head->data : NULL;
}

Request verifier_request(const Verifier *verifier, GBytes *text) {
  return (Request){.command = verifier_command(verifier),
                   .text = text,
                   .suffix = verifier->language->suffix,
                   .purpose = PURPOSE_CHECK};
}

// Since a rejection drops the gate, it is asked for again from a cold run.
static Response *run_on_input(const Verifier *verifier, GBytes *input, GError **error) {
  Request request = verifier_request(verifier, input);
  g_autoptr(Response) response = runner_run(verifier->runner, &request, error);
  if (!response || run_succeeded(response->run))
    return g_steal_pointer(&response);
  request.start = START_COLD;
  return runner_run(verifier->runner, &request, error);
}

bool verifier_check_input(Verifier *verifier, const char *name, GBytes *input, GError **error) {
  const Notes *notes = &runner_context(verifier->runner)->notes;
  g_autofree char *complaint = NULL;
  while (verifier_command(verifier) && !verifier->input_checked) {
    g_autoptr(Response) response = run_on_input(verifier, input, error);
    if (!response)
      return false;
    const char *program = command_program(verifier_command(verifier));
    verifier->input_checked = run_succeeded(response->run);
    verifier->input_has_broken_debug_info = run_dropped_debug_info(response->run);
    if (verifier->input_checked) {
      note(notes, NOTE_DETAIL, "verifying candidates with %s", program);
      return true;
    }
    if (!complaint)
      complaint = explain_invalid_input(program, name, response->signature);
    command_free(g_queue_pop_head(&verifier->commands));
  }
  if (complaint)
    note(notes, NOTE_WARNING, "%s", complaint);
  return true;
}

void verifier_show(const Verifier *verifier, const Run *run) {
  if (!verifier->config.show_errors)
    return;
  g_autofree char *text = g_strstrip(g_utf8_make_valid(run->err->str, -1));
  note(&runner_context(verifier->runner)->notes, NOTE_WARNING, "invalid candidate:\n%s", text);
}

bool verifier_passes(const Verifier *verifier, const Run *run) {
  return run_succeeded(run) &&
         (verifier->input_has_broken_debug_info || !run_dropped_debug_info(run));
}
