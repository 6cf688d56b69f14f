#include "stages/optimiser/passes.h"

#include "base/rule.h"
#include "ir/passes/language.h"
#include "llc/pass_pipeline.h"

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
static Response *ask(Work *work, const Command *command, GBytes *ir, const char *const *flags) {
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
  return work->error ? NULL : runner_run(work->runner, &request, &work->error);
}

GPtrArray *opt_steps(Work *work, const Command *command, GBytes *ir) {
  static const char START[] = "BISECT: running pass (";
  GPtrArray *steps = g_ptr_array_new();
  g_autoptr(Response) response = ask(work, command, ir, WORDS("-" STEP_LIMIT_FLAG "=-1"));
  // A line goes on with "12) GVNPass on f".
  for (char *at = response ? response->run->err->str : NULL; at && (at = strstr(at, START));) {
    guint64 number = g_ascii_strtoull(at + strlen(START), &at, 10);
    if (number < steps->len || number > G_MAXINT / 2 || !g_str_has_prefix(at, ") "))
      continue;
    g_autofree char *label = g_strndup(at + 2, strcspn(at + 2, " \n"));
    g_ptr_array_set_size(steps, (int)number);
    g_ptr_array_add(steps, (void *)g_intern_string(label));
  }
  return steps;
}

// The names of the passes, without those of the analyses.
static GStrv known_passes(Work *work, const Command *command) {
  static Rule no_pass = {.source = "(?m)^\\S.*analyses.*\\n(?:  .*\\n)*|^\\S.*\\n|<.*|^ +"};
  g_autoptr(Response) response = ask(work, command, NULL, WORDS("-print-passes"));
  g_autofree char *list = rule_replace(&no_pass, response ? response->run->out->str : "", "");
  return g_strsplit(g_strstrip(list), "\n", -1);
}

// Each pass that runs, once. Within "module", opt gives each the adaptor that it needs.
static char *guess_pipeline(Work *work, const Command *command, GBytes *ir) {
  static const char START[] = "Running pass: ";
  static Rule adaptor = {.source = "<|Wrapper|Repeated"};
  g_auto(GStrv) names = known_passes(work, command);
  g_autoptr(Response) response = ask(work, command, ir, WORDS("-debug-pass-manager"));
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

char *opt_spelled_out(Work *work, const Command *command, GBytes *ir) {
  // opt prints a pass that has no name by its class, and cannot read that.
  static Rule nameless = {.source = "(?<![^,(])(?:[A-Z]|[^,()]*::)[^,()]*+(?!\\()|\\n.*"};
  g_autofree char *given = opt_pipeline(command);
  if (!pipeline_has_alias(given))
    return g_steal_pointer(&given);
  g_autoptr(Response) response =
      ask(work, command, ir, WORDS("-print-pipeline-passes", "-disable-verify"));
  g_autofree char *passes = response && response->run->out->len > 0
                                ? rule_replace(&nameless, response->run->out->str, "")
                                : guess_pipeline(work, command, ir);
  return pipeline_without(passes, (Span){0, 0});
}

GBytes *opt_output(Work *work, const Command *command, GBytes *ir) {
  g_autoptr(Command) printer = command_copy(command);
  command_remove_roles(printer, FLAG_PRINTS);
  command_print_text(printer);
  return work->error ? NULL
                     : print_with(work->runner, printer, ir, IR_LANGUAGE.suffix, &work->error);
}
