// Keeps that, in some function, a pattern matches more often in the command's output than in the
// reference's. A function that got better thus cannot hide one that got worse.
#include "base/error.h"
#include "llc/code.h"
#include "oracle/goal.h"

// What the pass "names" calls the only function of a result.
#define NEUTRAL_NAME "f"

enum { FIRST, SECOND, SIDES };

// The matches in one function, by side.
typedef struct {
  const char *function; // empty for all that is in no function, such as remarks
  size_t counts[SIDES];
  bool is_printed[SIDES];
} Tally;

typedef struct {
  GPtrArray *list; // of Tally, in the order of the output
  GHashTable *by_name;
} Tallies;

static void tallies_clear(Tallies *tallies) {
  g_hash_table_unref(tallies->by_name);
  g_ptr_array_unref(tallies->list);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tallies, tallies_clear)

static void count_part(Tallies *tallies, Pattern *pattern, const CodePart *part, size_t side) {
  g_autofree char *name = g_strndup(part->name, part->name_size);
  Tally *tally = g_hash_table_lookup(tallies->by_name, name);
  if (!tally) {
    tally = g_memdup2(&(Tally){.function = name}, sizeof *tally);
    g_ptr_array_add(tallies->list, tally);
    g_hash_table_insert(tallies->by_name, g_steal_pointer(&name), tally);
  }
  g_autoptr(GString) text = g_string_new_len(part->text, (gssize)part->size);
  tally->counts[side] += pattern_count(pattern, text);
  tally->is_printed[side] = true;
}

static void count_output(Tallies *tallies, Pattern *pattern, const GString *output, size_t side,
                         bool by_function) {
  g_autoptr(GArray) parts = code_parts(by_function ? output->str : "");
  const CodePart *all = (const CodePart *)(void *)parts->data;
  size_t before = parts->len > 0 ? (size_t)(all[0].text - output->str) : output->len;
  count_part(tallies, pattern, &(CodePart){"", 0, output->str, before}, side);
  for (size_t i = 0; i < parts->len; i++)
    count_part(tallies, pattern, &all[i], side);
}

static bool names_functions(const Run *run) {
  g_autoptr(GArray) in_output = code_parts(run->out->str);
  g_autoptr(GArray) in_messages = code_parts(run->err->str);
  return in_output->len + in_messages->len > 0;
}

// With -asm-verbose=false, nothing says where a function starts. Both outputs then count as wholes.
static Tallies count_matches(const Criterion *criterion, const Run *run, const Run *reference) {
  Tallies tallies = {g_ptr_array_new_with_free_func(g_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  bool by_function = names_functions(run) && names_functions(reference);
  const Run *const runs[SIDES] = {run, reference};
  for (size_t side = FIRST; side < SIDES; side++) {
    count_output(&tallies, criterion->counted, runs[side]->out, side, by_function);
    count_output(&tallies, criterion->counted, runs[side]->err, side, by_function);
  }
  return tallies;
}

static gssize excess(const Tally *tally) {
  return (gssize)tally->counts[FIRST] - (gssize)tally->counts[SECOND];
}

// The one that the user named, or else the one that got worst; NULL if the former is not there. A
// function that only one side has, such as an outlined one, is not compared.
static const Tally *choose_tally(const Criterion *criterion, const Tallies *tallies) {
  const char *function = criterion->test.function;
  if (function) {
    const Tally *named = g_hash_table_lookup(tallies->by_name, function);
    if (!named && criterion->function_may_be_renamed)
      named = g_hash_table_lookup(tallies->by_name, NEUTRAL_NAME);
    return named && named->is_printed[FIRST] && named->is_printed[SECOND] ? named : NULL;
  }
  const Tally *worst = NULL;
  for (size_t i = 0; i < tallies->list->len; i++) {
    const Tally *tally = tallies->list->pdata[i];
    if (tally->is_printed[FIRST] && tally->is_printed[SECOND] &&
        (!worst || excess(tally) > excess(worst)))
      worst = tally;
  }
  return worst;
}

static char *describe(const Criterion *criterion, const Tally *tally) {
  return g_strdup_printf(
      "%s%s%s'%s' matches %zu time%s in the first command's output, and %zu in the second's",
      *tally->function ? "in the function " : "", tally->function, *tally->function ? ", " : "",
      criterion->test.count, tally->counts[FIRST], tally->counts[FIRST] == 1 ? "" : "s",
      tally->counts[SECOND]);
}

static Tally sum_of(const Tallies *tallies) {
  Tally sum = {.function = ""};
  for (size_t i = 0; i < tallies->list->len; i++)
    for (size_t side = FIRST; side < SIDES; side++)
      sum.counts[side] += ((const Tally *)tallies->list->pdata[i])->counts[side];
  return sum;
}

static bool applies(const Criterion *criterion, G_GNUC_UNUSED const Setup *setup, const Run *run) {
  return criterion->counted && run_succeeded(run);
}

static bool check_contrast(const Criterion *criterion, const Run *run, const Run *reference,
                           GError **error) {
  g_auto(Tallies) tallies = count_matches(criterion, run, reference);
  const Tally *tally = choose_tally(criterion, &tallies);
  if (!tally)
    return fail(error, ERROR_USAGE, "the two outputs do not both have a function named %s",
                criterion->test.function);
  if (excess(tally) > 0)
    return true;
  Tally total = sum_of(&tallies);
  g_autofree char *counts = describe(criterion, criterion->test.function ? tally : &total);
  return fail(error, ERROR_NOT_INTERESTING, "%s%s",
              criterion->test.function ? "" : "no function has more matches; in all, ", counts);
}

// Says which function got worse on the input, and makes it the suspect.
static void learn_contrast(Criterion *criterion, const Run *reference) {
  g_auto(Tallies) tallies = count_matches(criterion, criterion->original->run, reference);
  const Tally *tally = choose_tally(criterion, &tallies);
  g_autofree char *counts = describe(criterion, tally);
  note(&runner_context(criterion->runner)->notes, NOTE_INFO, "keeping this difference: %s", counts);
  criterion->suspect = *tally->function ? g_strdup(tally->function) : NULL;
  criterion->function_may_be_renamed = !g_hash_table_contains(tallies.by_name, NEUTRAL_NAME);
}

char *criterion_describe_counts(const Criterion *criterion, const Run *run, const Run *reference) {
  g_auto(Tallies) tallies = count_matches(criterion, run, reference);
  const Tally *tally = choose_tally(criterion, &tallies);
  return tally ? describe(criterion, tally) : g_strdup("");
}

const GoalRules COUNT_RULES = {.goal = GOAL_COUNT,
                               .applies = applies,
                               .check_input = match_check_input,
                               .accepts = match_accepts,
                               .check_contrast = check_contrast,
                               .learn_contrast = learn_contrast};
