#include "report/title.h"

#include "base/rule.h"
#include "report/private.h"
#include "stages/optimiser/passes.h"
#include "stages/target_flags.h"

enum { TITLE_LENGTH = 160 };

// The message as llc words it, less the label and the place before it.
static char *bare_message(const Signature *signature) {
  static Rule trimming = {.source = "^(?:LLVM ERROR|(?:fatal )?error):? *| \\*\\*\\*$"};
  for (char **part = signature->stable_parts; *part; part++) {
    g_autofree char *words = rule_replace(&trimming, *part, "");
    const char *start = *words ? strstr(signature->raw_message, *part) : NULL;
    if (start)
      return rule_replace(&trimming, start, "");
  }
  return g_strdup(signature->message);
}

static char *symptom(const Reproduction *reproduction, const Observation *observation) {
  const Criterion *criterion = reproduction->criterion;
  const Signature *signature = observation->signature;
  const Test *test = criterion_test(criterion);
  if (criterion_goal(criterion) == GOAL_SLOWNESS)
    return g_strdup("takes most of the compile time");
  if (signature->outcome == OUTCOME_HANG && reproduction->hang_seconds == 0)
    return g_strdup_printf("the compile takes more than %g s", observation->response->timeout);
  if (signature->outcome == OUTCOME_HANG)
    return g_strdup("compilation does not finish");
  if (criterion_goal(criterion) == GOAL_COUNT)
    return g_strdup_printf("more matches of %s", test->count);
  if (criterion_goal(criterion) == GOAL_DIFFERENCE)
    return g_strdup(test->debug_invariance ? "debug info changes the code" : "the code differs");
  if (signature->outcome == OUTCOME_SUCCESS)
    return test->match && *test->match
               ? g_strdup_printf("output matches %s", *test->match)
               : g_strdup_printf("output does not match %s", *test->no_match);
  if (signature->message)
    return bare_message(signature);
  const char *frame = signature->frames[0];
  bool has_name = frame && !g_str_has_prefix(frame, "unnamed+");
  g_autofree char *ending = run_describe_ending(observation->response->run);
  return g_strconcat(ending, has_name ? " in " : NULL, frame, NULL);
}

char *bug_title(const Reproduction *reproduction, const Reproducer *reproducer,
                const Observation *observation) {
  g_autoptr(Command) command = command_copy(reproducer->commands.command);
  if (command_is_llvm(command))
    target_flags_name_triple(criterion_runner(reproduction->criterion), command, reproducer->text);
  const char *triple = command_value(command, "mtriple");
  g_autofree char *last_pass = command->kind == COMMAND_OPT ? opt_last_pass(command) : NULL;
  const char *pass = last_pass ? last_pass : observation->signature->pass;
  if (!pass)
    pass = criterion_costly_pass(reproduction->criterion);
  if (!pass)
    pass = reproduction->first_difference ? reproduction->first_difference
                                          : command_value(command, "run-pass");
  g_autoptr(GString) title = g_string_new(NULL);
  if (triple)
    g_string_append_printf(title, "[%.*s] ", (int)strcspn(triple, "-"), triple);
  if (pass)
    g_string_append_printf(title, "%s: ", pass);
  g_autofree char *what = symptom(reproduction, observation);
  g_autofree char *plain = without_folders(g_string_append(title, what)->str, "");
  if (g_utf8_strlen(plain, -1) <= TITLE_LENGTH)
    return g_steal_pointer(&plain);
  g_autofree char *start = g_utf8_substring(plain, 0, TITLE_LENGTH);
  return g_strconcat(start, "...", NULL);
}
