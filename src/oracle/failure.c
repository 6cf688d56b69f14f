// Keeps that the command fails with the input's signature.
#include "base/error.h"
#include "base/rule.h"
#include "oracle/goal.h"

// What a parser says of the YAML keys and the IR of a later release.
static bool looks_newer(const Signature *signature) {
  static Rule rule = {.source =
                          "unknown key|unknown enumerated scalar|expected type|opaque-pointers"
                          "|unterminated attribute group|at end of argument list"
                          "|invalid field '|datalayout"};
  return signature->while_reading && signature->kind == FAILURE_DIAGNOSTIC &&
         rule_matches(&rule, signature->raw_message);
}

static bool check_input(const Criterion *criterion, const Setup *setup, const Response *response,
                        GError **error) {
  const Signature *signature = response->signature;
  if (signature->outcome == OUTCOME_SUCCESS)
    return fail(error, ERROR_NOT_INTERESTING,
                "the command succeeds; to keep something that it prints, use --match or --vs");
  // The statuses with which loaders, shells and wrappers say so.
  if (signature->outcome == OUTCOME_ERROR && (signature->code == 126 || signature->code == 127))
    return fail(error, ERROR_USAGE, "the command's program cannot start%s",
                runner_context(criterion->runner)->memory_limit > 0
                    ? "; --memory-limit may be too low"
                    : "");
  if (signature->bad_flags)
    return fail(error, ERROR_USAGE, "%s refuses its command line, whatever the input",
                command_program(setup->commands.command));
  if (looks_newer(signature))
    return fail(error, ERROR_INPUT,
                "this llc cannot read the input, which seems to come from a newer llc; use that "
                "one, or --match to reduce this very error");
  if (signature->while_reading && signature->outcome == OUTCOME_ERROR &&
      !setup->language->reading_may_be_the_bug)
    return fail(error, ERROR_INPUT, "llc cannot read the input");
  return match_check_input(criterion, setup, response, error);
}

// Some messages quote a section, a file or a line of assembly. A signature keeps those, since the
// ids of triage's buckets must not change. But with other names it is still the same failure, and a
// report must be able to hide them.
static bool equal_but_for_names(const char *first, const char *second) {
  static Rule names = {
      .source =
          "(?:inline asm(?: string)?:|section|specifier|module|inc(?:bin|lude) file) '\\K[^']*"
          "|'\\K[^']*(?=' cannot be lowered)|changed section \\w+ for \\K[^,]*"
          "|call to \\K.* marked \"dontcall-.*"};
  g_autofree char *one = rule_replace(&names, first, "");
  g_autofree char *other = rule_replace(&names, second, "");
  return g_str_equal(one, other);
}

static bool has_complaint(const Signature *signature, const char *wanted) {
  for (char **complaint = signature->complaints; *complaint; complaint++)
    if (g_str_equal(*complaint, wanted) || equal_but_for_names(*complaint, wanted))
      return true;
  return false;
}

static bool accepts(const Criterion *criterion, const Response *response) {
  for (char **complaint = response->signature->complaints; *complaint; complaint++)
    if (!has_complaint(criterion->original->signature, *complaint))
      return false;
  g_autofree char *line = signature_line(response->signature);
  return equal_but_for_names(line, criterion->failure) && match_accepts(criterion, response);
}

static void learn(Criterion *criterion) {
  criterion->failure = signature_line(criterion->original->signature);
  note(&runner_context(criterion->runner)->notes, NOTE_INFO, "keeping this failure: %s",
       criterion->failure);
}

const GoalRules FAILURE_RULES = {
    .goal = GOAL_FAILURE, .check_input = check_input, .accepts = accepts, .learn = learn};
