// Keeps that the command's output fits the patterns of --match and --no-match.
#include "base/error.h"
#include "llc/code.h"
#include "oracle/goal.h"

static bool applies(const Criterion *criterion, G_GNUC_UNUSED const Setup *setup, const Run *run) {
  return criterion->wanted->len > 0 || (criterion->unwanted->len > 0 && run_succeeded(run));
}

static bool check_each(const GPtrArray *patterns, PatternResult expected, const Run *run,
                       GError **error) {
  for (guint i = 0; i < patterns->len; i++) {
    Pattern *pattern = patterns->pdata[i];
    PatternResult result = pattern_search(pattern, run->err);
    if (result == PATTERN_ABSENT)
      result = pattern_search(pattern, run->out);
    if (result == PATTERN_GAVE_UP)
      return fail(error, ERROR_USAGE, "the pattern '%s' backtracks too much on this output",
                  pattern_source(pattern));
    if (result != expected)
      return fail(error, ERROR_NOT_INTERESTING, "the output %s '%s'",
                  result == PATTERN_FOUND ? "matches the unwanted" : "does not match",
                  pattern_source(pattern));
  }
  return true;
}

static bool check_patterns(const Criterion *criterion, const Run *run, GError **error) {
  return check_each(criterion->wanted, PATTERN_FOUND, run, error) &&
         check_each(criterion->unwanted, PATTERN_ABSENT, run, error);
}

static bool patterns_hold(const Criterion *criterion, const Run *run) {
  g_autoptr(GError) error = NULL;
  if (check_patterns(criterion, run, &error))
    return true;
  const Context *context = runner_context(criterion->runner);
  if (error->code == ERROR_USAGE && !stop_requested(context->stop)) {
    note(&context->notes, NOTE_WARNING, "%s; such candidates are passed over", error->message);
  }
  return false;
}

bool match_check_input(const Criterion *criterion, G_GNUC_UNUSED const Setup *setup,
                       const Response *response, GError **error) {
  return check_patterns(criterion, response->run, error);
}

// A pattern may be about the very words of an error, so only the machine verifier's count as new.
bool match_accepts(const Criterion *criterion, const Response *response) {
  const Signature *kept = criterion->original->signature;
  const Signature *signature = response->signature;
  for (char **complaint = signature->complaints; *complaint; complaint++)
    if (strstr(*complaint, "Bad machine code") &&
        !g_strv_contains(as_words(kept->complaints), *complaint))
      return false;
  return signature->outcome == kept->outcome && signature->code == kept->code &&
         !broke_debug_info(criterion, response) && patterns_hold(criterion, response->run);
}

// The input may have a wanted instruction already. The pass must then make one more.
static bool pass_adds_match(const Criterion *criterion, const Run *run, const Run *idle) {
  for (guint i = 0; i < criterion->wanted->len; i++) {
    Pattern *pattern = criterion->wanted->pdata[i];
    if (pattern_count(pattern, run->out) > pattern_count(pattern, idle->out))
      return true;
  }
  return false;
}

static bool check_contrast(const Criterion *criterion, const Run *run, const Run *reference,
                           GError **error) {
  bool of_pass = criterion->test.of_pass;
  return !run_succeeded(run) || !patterns_hold(criterion, reference) ||
         (of_pass && pass_adds_match(criterion, run, reference)) ||
         fail(error, ERROR_NOT_INTERESTING, "%s",
              of_pass ? "the output fits the patterns just as well without the pass"
                      : "the output of both commands fits the patterns");
}

static int compare_sizes(const void *a, const void *b) {
  size_t first = ((const CodePart *)a)->size;
  size_t second = ((const CodePart *)b)->size;
  return (first > second) - (first < second);
}

static PatternResult search_for_all(const GPtrArray *patterns, const CodePart *part) {
  g_autoptr(GString) text = g_string_new_len(part->text, (gssize)part->size);
  PatternResult result = PATTERN_FOUND;
  for (guint i = 0; i < patterns->len && result == PATTERN_FOUND; i++)
    result = pattern_search(patterns->pdata[i], text);
  return result;
}

static char *function_showing(const GPtrArray *patterns, const char *output) {
  g_autoptr(GArray) parts = code_parts(output);
  g_array_sort(parts, compare_sizes);
  PatternResult result = PATTERN_ABSENT;
  for (guint i = 0; i < parts->len && result == PATTERN_ABSENT; i++) {
    const CodePart *part = &g_array_index(parts, CodePart, i);
    if ((result = search_for_all(patterns, part)) == PATTERN_FOUND)
      return g_strndup(part->name, part->name_size);
  }
  return NULL;
}

// Unless llc blames a function, the suspect is the shortest one whose own output fits the patterns.
static void learn(Criterion *criterion) {
  const Run *run = criterion->original->run;
  if (criterion->original->signature->function)
    return;
  char *name = function_showing(criterion->wanted, run->out->str);
  criterion->suspect = name ? name : function_showing(criterion->wanted, run->err->str);
}

const GoalRules MATCH_RULES = {.goal = GOAL_PATTERNS,
                               .applies = applies,
                               .check_input = match_check_input,
                               .accepts = match_accepts,
                               .check_contrast = check_contrast,
                               .learn = learn};
