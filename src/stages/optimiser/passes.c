#include "stages/optimiser/passes.h"

#include "base/rule.h"
#include "ir/passes/language.h"
#include "llc/pass_pipeline.h"
#include "stages/optimiser/steps.h"

#include <string.h>

char *opt_pipeline(const Command *command) {
  for (size_t i = command->arguments->len; i-- > 0;) {
    const Argument *flag = command_argument(command, i);
    if (flag->value && g_strv_contains(WORDS("passes", "p"), flag->name))
      return g_utf8_make_valid(flag->value, -1);
    if (flag->name && g_pattern_match_simple("O?", flag->name))
      return g_strdup_printf("default<%s>", flag->name);
  }
  return g_strdup("");
}

char *opt_last_pass(const Command *command) {
  g_autofree char *pipeline = opt_pipeline(command);
  g_auto(GStrv) passes = pipeline_passes(pipeline);
  const char *last = *passes ? passes[g_strv_length(passes) - 1] : NULL;
  return last && !pipeline_has_alias(last) ? pipeline_pass_name(last) : NULL;
}

void opt_set_pipeline(Command *command, const char *pipeline) {
  command_remove(command, "O?");
  command_remove_roles(command, FLAG_SELECTS);
  if (*pipeline)
    command_add(command, "passes", pipeline);
}

bool opt_pipeline_is_shared(const Commands *commands) {
  if (!commands->reference || commands->reference->kind != COMMAND_OPT)
    return false;
  g_autofree char *first = opt_pipeline(commands->command);
  g_autofree char *second = opt_pipeline(commands->reference);
  return g_str_equal(first, second);
}

// Runs the command with more flags. NULL after an error.
static Response *ask(Runner *runner, const Command *command, GBytes *ir, const char *const *flags,
                     GError **error) {
  g_autoptr(Command) asking = command_copy(command);
  command_remove_roles(asking, FLAG_PRINTS);
  command_remove(asking, "disable-output");
  command_add(asking, "disable-output", NULL);
  command_add_words(asking, flags);
  Request request = {.command = asking,
                     .text = ir,
                     .suffix = IR_LANGUAGE.suffix,
                     .purpose = PURPOSE_PROBE,
                     .start = START_COLD};
  return *error ? NULL : runner_run(runner, &request, error);
}

Response *opt_list_steps(Runner *runner, const Command *command, GBytes *ir, GError **error) {
  return ask(runner, command, ir, WORDS(LIST_STEPS), error);
}

// The names of the passes, without those of the analyses.
static GStrv known_passes(Runner *runner, const Command *command, GError **error) {
  static Rule no_pass = {.source = "(?m)^\\S.*analyses.*\\n(?:  .*\\n)*|^\\S.*\\n|<.*|^ +"};
  g_autoptr(Response) response = ask(runner, command, NULL, WORDS("-print-passes"), error);
  g_autofree char *list = rule_replace(&no_pass, response ? response->run->out->str : "", "");
  return g_strsplit(g_strstrip(list), "\n", -1);
}

// Each pass that runs, once. Within "module", opt gives each the adaptor that it needs.
static char *guess_pipeline(Runner *runner, const Command *command, GBytes *ir, GError **error) {
  static const char START[] = "Running pass: ";
  static Rule adaptor = {.source = "<|Wrapper|Repeated"};
  g_auto(GStrv) names = known_passes(runner, command, error);
  g_autoptr(Response) response = ask(runner, command, ir, WORDS("-debug-pass-manager"), error);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GString *pipeline = g_string_new("module(");
  for (char *at = response ? response->run->err->str : NULL; at && (at = strstr(at, START));) {
    at += strlen(START);
    char *label = g_strndup(at, strcspn(at, " \n"));
    bool is_new = g_hash_table_add(seen, label) && !rule_matches(&adaptor, label);
    const char *name = is_new ? pipeline_name_for(label, as_words(names)) : NULL;
    if (name)
      g_string_append_printf(pipeline, "%s,", name);
  }
  return g_string_free(g_string_append_c(pipeline, ')'), false);
}

char *opt_spelled_out(Runner *runner, const Command *command, GBytes *ir, GError **error) {
  // opt prints a pass that has no name by its class, and cannot read that.
  static Rule nameless = {.source = "(?<![^,(])(?:[A-Z]|[^,()]*::)[^,()]*+(?!\\()|\\n.*"};
  g_autofree char *given = opt_pipeline(command);
  if (!pipeline_has_alias(given))
    return g_steal_pointer(&given);
  g_autoptr(Response) response =
      ask(runner, command, ir, WORDS("-print-pipeline-passes", "-disable-verify"), error);
  g_autofree char *passes = response && response->run->out->len > 0
                                ? rule_replace(&nameless, response->run->out->str, "")
                                : guess_pipeline(runner, command, ir, error);
  return pipeline_without(passes, (Span){0, 0});
}

GBytes *opt_output(Runner *runner, const Command *command, GBytes *ir, GError **error) {
  g_autoptr(Command) printer = command_copy(command);
  command_remove_roles(printer, FLAG_PRINTS);
  command_print_text(printer);
  return *error ? NULL : print_with(runner, printer, ir, IR_LANGUAGE.suffix, error);
}
