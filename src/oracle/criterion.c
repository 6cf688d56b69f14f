#include "oracle/criterion.h"

#include "base/error.h"
#include "oracle/pattern.h"
#include "oracle/rule.h"

#include <string.h>

struct Criterion {
  const OracleConfig *config;
  GPtrArray *wanted; // of Pattern
  GPtrArray *unwanted;
  Signature *signature;
  char *failure;
  GHashTable *other_failures; // their lines
  bool input_has_broken_debug_info;
  bool told_of_limit;
};

static bool add_patterns(GPtrArray *patterns, const char *const *sources, const Stop *stop,
                         GError **error) {
  for (; sources && *sources; sources++) {
    Pattern *pattern = pattern_new(*sources, stop, error);
    if (!pattern)
      return false;
    g_ptr_array_add(patterns, pattern);
  }
  return true;
}

Criterion *criterion_new(const OracleConfig *config, GError **error) {
  Criterion *criterion = g_new(Criterion, 1);
  *criterion =
      (Criterion){.config = config,
                  .wanted = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free),
                  .unwanted = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free),
                  .other_failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  if (!add_patterns(criterion->wanted, config->match, config->stop, error) ||
      !add_patterns(criterion->unwanted, config->no_match, config->stop, error))
    g_clear_pointer(&criterion, criterion_free);
  return criterion;
}

void criterion_free(Criterion *criterion) {
  g_ptr_array_unref(criterion->wanted);
  g_ptr_array_unref(criterion->unwanted);
  signature_free(criterion->signature);
  g_free(criterion->failure);
  g_hash_table_unref(criterion->other_failures);
  g_free(criterion);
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

// What a parser says of the YAML keys and the IR of a later release.
static bool looks_newer(const Signature *signature) {
  static Rule rule = {.source =
                          "unknown key|unknown enumerated scalar|expected type|opaque-pointers"
                          "|unterminated attribute group|at end of argument list"
                          "|invalid field '|datalayout"};
  return signature->while_reading && signature->kind == FAILURE_DIAGNOSTIC &&
         rule_matches(&rule, signature->raw_message);
}

static bool check_worth_keeping(const Criterion *criterion, GError **error) {
  const Signature *signature = criterion->signature;
  if (signature->outcome == OUTCOME_SUCCESS && criterion->unwanted->len == 0)
    return fail(error, ERROR_NOT_INTERESTING,
                "the command succeeds; to keep something that it prints, use --match");
  // The statuses with which loaders, shells and wrappers say so.
  if (signature->outcome == OUTCOME_ERROR && (signature->code == 126 || signature->code == 127))
    return fail(error, ERROR_USAGE, "the command's program cannot start%s",
                criterion->config->memory_limit > 0 ? "; --memory-limit may be too low" : "");
  if (signature->bad_flags)
    return fail(error, ERROR_USAGE, "llc refuses its command line, whatever the input");
  if (looks_newer(signature))
    return fail(error, ERROR_INPUT,
                "this llc cannot read the input, which seems to come from a newer llc; use that "
                "one, or --match to reduce this very error");
  return true;
}

bool run_dropped_debug_info(const Run *run) {
  return strstr(run->err->str, "ignoring invalid debug info") ||
         strstr(run->err->str, "ignoring debug info with an invalid version");
}

bool criterion_learn(Criterion *criterion, const Run *run, GError **error) {
  if (!criterion->config->command)
    return run_succeeded(run) ||
           fail(error, ERROR_NOT_INTERESTING, "the test does not exit with 0");
  signature_free(criterion->signature);
  criterion->signature = signature_new(run);
  criterion->input_has_broken_debug_info = run_dropped_debug_info(run);
  bool by_signature = criterion->wanted->len == 0;
  if ((by_signature && !check_worth_keeping(criterion, error)) ||
      !check_patterns(criterion, run, error))
    return false;
  if (by_signature && !run_succeeded(run))
    criterion->failure = signature_line(criterion->signature);
  return true;
}

const Signature *criterion_signature(const Criterion *criterion) {
  return criterion->signature;
}

const char *criterion_failure(const Criterion *criterion) {
  return criterion->failure;
}

static bool patterns_hold(Criterion *criterion, const Run *run) {
  g_autoptr(GError) error = NULL;
  if (check_patterns(criterion, run, &error))
    return true;
  const OracleConfig *config = criterion->config;
  if (error->code == ERROR_USAGE && !criterion->told_of_limit && !stop_requested(config->stop)) {
    note(&config->notes, NOTE_WARNING, "%s; such candidates are passed over", error->message);
    criterion->told_of_limit = true;
  }
  return false;
}

static void report_other(Criterion *criterion, const Signature *signature, GBytes *candidate) {
  const OracleConfig *config = criterion->config;
  bool failed = signature->outcome == OUTCOME_ERROR || signature->outcome == OUTCOME_SIGNAL;
  if (config->other_failure && candidate && failed && !signature->while_reading &&
      g_hash_table_add(criterion->other_failures, signature_line(signature)))
    config->other_failure(signature, candidate, config->other_failure_data);
}

Judgement criterion_judge(Criterion *criterion, const Run *run, GBytes *candidate) {
  const Signature *kept = criterion->signature;
  if (!kept)
    return (Judgement){.accepted = run_succeeded(run)};
  if (run_dropped_debug_info(run) && !criterion->input_has_broken_debug_info)
    return (Judgement){.reading = READING_FAILED};
  g_autoptr(Signature) signature = signature_new(run);
  bool same = signature_equal(signature, kept);
  if (!same)
    report_other(criterion, signature, candidate);
  bool same_outcome = signature->outcome == kept->outcome && signature->code == kept->code;
  Judgement judgement = {.accepted = (criterion->failure ? same : same_outcome) &&
                                     patterns_hold(criterion, run)};
  // llc reads every function before it runs a pass. Of its diagnostics, those of the parser are
  // known by their location; a bare signal or a hang could have come from anywhere.
  if (signature->while_reading)
    judgement.reading = READING_FAILED;
  else if (run_succeeded(run) || signature->pass ||
           (same && signature->outcome == OUTCOME_ERROR && signature->kind != FAILURE_OTHER &&
            signature->kind != FAILURE_SILENT))
    judgement.reading = READING_PASSED;
  return judgement;
}
