#include "oracle/wrong_result.h"

#include "oracle/goal.h"

#include <inttypes.h>
#include <xxhash.h>

static bool never(G_GNUC_UNUSED const Criterion *criterion,
                  G_GNUC_UNUSED const Response *response) {
  return false;
}

static const GoalRules WRONG_RESULT_RULES = {.goal = GOAL_WRONG_RESULT, .accepts = never};

bool wrong_result_learn(Criterion *criterion, const Command *command, GBytes *program,
                        const char *const *link_words, GError **error) {
  Programs *programs = programs_new(criterion->runner, criterion->test.runner, program, link_words);
  programs_free(criterion->programs);
  criterion->programs = programs;
  criterion->rules = &WRONG_RESULT_RULES;
  response_unref(criterion->original);
  criterion->original = programs_learn(programs, command, error);
  return criterion->original != NULL;
}

Programs *wrong_result_programs(const Criterion *criterion) {
  return criterion->programs;
}

bool wrong_result_count_undefined(Criterion *criterion, bool counts) {
  Programs *programs = criterion->programs;
  bool counted = programs->counts_undefined;
  if (counts != counted)
    g_hash_table_remove_all(programs->verdicts);
  programs->counts_undefined = counts;
  return counted;
}

static char *key_of(const Commands *commands, GBytes *text, Start start) {
  g_autofree char *first = command_line(commands->command, "");
  g_autofree char *second = commands->reference ? command_line(commands->reference, "") : NULL;
  XXH128_hash_t hash = XXH3_128bits(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
  return g_strdup_printf("%d %" PRIx64 " %" PRIx64 " %s\n%s", start == START_WARM, hash.high64,
                         hash.low64, first, second ? second : "");
}

Verdict wrong_result_recall(const Criterion *criterion, const Commands *commands, GBytes *text,
                            Start start) {
  g_autofree char *key = key_of(commands, text, start);
  return (Verdict)GPOINTER_TO_INT(g_hash_table_lookup(criterion->programs->verdicts, key));
}

static void remember(Programs *programs, const Commands *commands, GBytes *text, Start start,
                     Verdict verdict) {
  // Wrong code may read what it finds in a register or on the stack, and so go wrong only in a
  // batch. From here on each program is run as the user will run it.
  if (start != START_WARM && verdict != VERDICT_INTERESTING && programs->has_batched) {
    programs->can_batch = programs->has_batched = false;
    g_hash_table_remove_all(programs->verdicts);
  }
  g_hash_table_insert(programs->verdicts, key_of(commands, text, start), GINT_TO_POINTER(verdict));
}

static void program_free(void *program) {
  ir_run_free(((Program *)program)->expected);
  g_free(program);
}

static GPtrArray *select_programs(const GPtrArray *all, Conduct conduct) {
  GPtrArray *selected = g_ptr_array_new();
  for (size_t i = 0; i < all->len; i++)
    if (((const Program *)all->pdata[i])->conduct == conduct)
      g_ptr_array_add(selected, all->pdata[i]);
  return selected;
}

bool wrong_result_judge(Criterion *criterion, const Commands *commands, const GPtrArray *texts,
                        Start start, GError **error) {
  Programs *programs = criterion->programs;
  IrRunOptions options = run_options(criterion->runner);
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(program_free);
  for (size_t i = 0; i < texts->len; i++) {
    Program program = {texts->pdata[i], ir_run_text("", texts->pdata[i], options, NULL),
                       CONDUCT_UNKNOWN};
    g_ptr_array_add(all, g_memdup2(&program, sizeof program));
  }
  if (!programs_try(programs, commands->command, all, start, error))
    return false;
  g_autoptr(GPtrArray) wrong = select_programs(all, CONDUCT_WRONG);
  if (commands->reference && !programs_try(programs, commands->reference, wrong, start, error))
    return false;
  // A run of the interpreter that was cut short gives no verdict.
  if (!runner_may_go_on(criterion->runner, error))
    return false;
  for (size_t i = 0; i < all->len; i++) {
    const Program *program = all->pdata[i];
    bool is_kept = g_ptr_array_find(wrong, program, NULL) &&
                   (!commands->reference || program->conduct == CONDUCT_RIGHT);
    remember(programs, commands, program->text, start,
             is_kept ? VERDICT_INTERESTING : VERDICT_BORING);
  }
  return true;
}
