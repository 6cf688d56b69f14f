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

// Messages about a word that llc does not take, such as a mnemonic. That word is the bug, although
// llc would say the same of any name that we put in its place.
#define REFUSES_A_WORD                                                                             \
  "(?i:unknown |unrecogni[sz]ed |invalid (?:instruction|variant|value|arch)|unsupported "          \
  "(?:GC|arch)|system register|relocation specifier|constraint)"

// The word that the assembler refuses, and marks with a caret on the next line; NULL if none.
static char *refused_word(const Response *response) {
  static Rule marked = {.source = "error: .*" REFUSES_A_WORD ".*\\n(.*\\n *)\\^"};
  g_autofree char *lines = rule_capture(&marked, response->run->err->str);
  const char *word = lines ? lines + strlen(strchr(lines, '\n') + 1) : NULL;
  return word ? g_strndup(word, strcspn(word, " ,:;(\n")) : NULL;
}

// Many messages hold a symbol, a section or a file. A signature keeps those, since the ids of
// triage's buckets must not change. But "x changed binding" is the same failure as "acme changed
// binding", and a report must be able to hide the name. So a neutral name stands for any word.
static bool equal_but_for_names(const char *seen, const char *original) {
  static Rule free_text = {
      .source = "(?:inline asm(?: string)?:|specifier) '\\K[^']*|marked \"dontcall-\\w+\"\\K.*"};
  static Rule refuses = {.source = REFUSES_A_WORD};
  // "f32" is a type, "x86-isel" a pass, and "unnamed+f0" a frame.
  static Rule neutral = {.source = "(?<![\\w+])(?:[fgT]\\d?|x\\d*)(?![\\w-])"};
  g_autofree char *one = rule_replace(&free_text, seen, "");
  g_autofree char *other = rule_replace(&free_text, original, "");
  if (rule_matches(&refuses, one) || !rule_matches(&neutral, one))
    return g_str_equal(one, other);
  g_autofree char *literal = g_regex_escape_string(one, -1);
  g_autofree char *loose = rule_replace(&neutral, literal, "[^ ']+");
  g_autofree char *whole = g_strconcat("^", loose, "$", NULL);
  return g_regex_match_simple(whole, other, 0, 0);
}

static bool has_complaint(const Signature *signature, const char *wanted) {
  for (char **complaint = signature->complaints; *complaint; complaint++)
    if (g_str_equal(*complaint, wanted) || equal_but_for_names(wanted, *complaint))
      return true;
  return false;
}

static bool accepts(const Criterion *criterion, const Response *response) {
  for (char **complaint = response->signature->complaints; *complaint; complaint++)
    if (!has_complaint(criterion->original->signature, *complaint))
      return false;
  g_autofree char *line = signature_line(response->signature);
  g_autofree char *word = refused_word(response);
  g_autofree char *original_word = word ? refused_word(criterion->original) : NULL;
  return equal_but_for_names(line, criterion->failure) && g_strcmp0(word, original_word) == 0 &&
         match_accepts(criterion, response);
}

static void learn(Criterion *criterion) {
  criterion->failure = signature_line(criterion->original->signature);
  note(&runner_context(criterion->runner)->notes, NOTE_INFO, "keeping this failure: %s",
       criterion->failure);
}

const GoalRules FAILURE_RULES = {
    .goal = GOAL_FAILURE, .check_input = check_input, .accepts = accepts, .learn = learn};
