#include "triage/attempt.h"

#include "base/error.h"

Attempt *attempt_new(void) {
  Attempt *attempt = g_new0(Attempt, 1);
  attempt->history = g_array_new(false, false, sizeof(Milestone));
  attempt->finds = witnesses_new();
  return attempt;
}

void attempt_free(Attempt *attempt) {
  if (!attempt)
    return;
  g_free(attempt->problem);
  g_strfreev(attempt->command);
  g_strfreev(attempt->ir_command);
  g_array_unref(attempt->history);
  g_ptr_array_unref(attempt->finds);
  g_free(attempt);
}

const char *attempt_file(const Attempt *attempt, AttemptFile file) {
  const char *names[] = {
      [FILE_REPRODUCER] = attempt->only_ir ? REDUCED_IR_FILE : REDUCED_FILE,
      [FILE_LIT_TEST] = attempt->only_ir ? IR_LIT_TEST_FILE : LIT_TEST_FILE,
      [FILE_IR] = attempt->has_ir ? REDUCED_IR_FILE : NULL,
      [FILE_IR_LIT_TEST] = attempt->has_ir ? IR_LIT_TEST_FILE : NULL,
      [FILE_REPORT] = REPORT_FILE,
  };
  return names[file];
}

bool attempt_is_better(const Attempt *a, const Attempt *b) {
  if (a->after.instructions != b->after.instructions)
    return a->after.instructions < b->after.instructions;
  if (a->after.blocks != b->after.blocks)
    return a->after.blocks < b->after.blocks;
  return a->after.bytes < b->after.bytes;
}

static bool parse_size(const char *name, json_t *object, Size *size, GError **error) {
  json_int_t functions, blocks, instructions, bytes;
  if (!stored_unpack(name, object, error, "{sI sI sI sI}", "functions", &functions, "blocks",
                     &blocks, "instructions", &instructions, "bytes", &bytes))
    return false;
  *size = (Size){(size_t)functions, (size_t)blocks, (size_t)instructions, (size_t)bytes};
  return true;
}

json_t *find_store(const Witness *find) {
  json_t *object = failure_store(find->failure);
  json_object_set_new(object, "command", json_of_words(as_words(find->command)));
  if (g_str_equal(find->suffix, ".ll"))
    json_object_set_new(object, "ir", json_true());
  return object;
}

void attempt_store_figures(const Attempt *attempt, json_t *object) {
  if (attempt->reached_limit > 0)
    json_object_set_new(object, "reached_limit", json_real(attempt->reached_limit));
  if (attempt->problem) {
    json_object_set_new(object, "problem", json_of_text(attempt->problem));
    return;
  }
  json_object_set_new(object, "before", json_of_size(attempt->before));
  json_object_set_new(object, "after", json_of_size(attempt->after));
  json_object_set_new(object, "runs", json_integer((json_int_t)attempt->runs));
  json_object_set_new(object, "seconds", json_real(attempt->seconds));
}

json_t *attempt_store(const Attempt *attempt) {
  json_t *object = stored_new();
  attempt_store_figures(attempt, object);
  json_t *finds = json_array();
  for (size_t i = 0; i < attempt->finds->len; i++)
    json_array_append_new(finds, find_store(attempt->finds->pdata[i]));
  json_object_set_new(object, "finds", finds);
  if (!attempt->predates_ir)
    json_object_set_new(object, "ir", json_boolean(attempt->has_ir));
  if (attempt->problem)
    return object;

  json_object_set_new(object, "command", json_of_words(as_words(attempt->command)));
  if (attempt->only_ir)
    json_object_set_new(object, "only_ir", json_true());
  if (attempt->ir_command)
    json_object_set_new(object, "ir_command", json_of_words(as_words(attempt->ir_command)));
  if (attempt->shown)
    json_object_set_new(object, "shown", failure_store(attempt->shown));
  json_object_set_new(object, "form", json_string(attempt->form.text));
  json_t *history = json_array();
  for (size_t i = 0; i < attempt->history->len; i++) {
    const Milestone *milestone = &g_array_index(attempt->history, Milestone, i);
    json_t *point = json_of_size(milestone->size);
    json_object_set_new(point, "seconds", json_real(milestone->seconds));
    json_array_append_new(history, point);
  }
  json_object_set_new(object, "history", history);
  return object;
}

static bool parse_command(const char *name, const json_t *object, GStrv *command, GError **error) {
  *command = stored_parse_words(json_object_get(object, "command"));
  return *command || fail(error, ERROR_INPUT, "%s: \"command\" is not a list of words", name);
}

static bool parse_finds(const char *name, const json_t *finds, Attempt *attempt, GError **error) {
  for (size_t i = 0; i < json_array_size(finds); i++) {
    json_t *object = json_array_get(finds, i);
    const Failure *failure = failure_parse(name, object, error);
    g_auto(GStrv) command = NULL;
    if (!failure || !parse_command(name, object, &command, error))
      return false;
    const char *suffix = json_is_true(json_object_get(object, "ir")) ? ".ll" : ".mir";
    g_ptr_array_add(attempt->finds, witness_new(failure, as_words(command), NULL, suffix));
  }
  return true;
}

static bool parse_reduction(const char *name, json_t *object, Attempt *attempt, GError **error) {
  json_t *before, *after, *history;
  json_int_t runs;
  const char *form;
  if (!stored_unpack(name, object, error, "{so so so sI ss sF}", "before", &before, "after", &after,
                     "history", &history, "runs", &runs, "form", &form, "seconds",
                     &attempt->seconds) ||
      !parse_size(name, before, &attempt->before, error) ||
      !parse_size(name, after, &attempt->after, error) ||
      !parse_command(name, object, &attempt->command, error))
    return false;
  json_t *shown = json_object_get(object, "shown");
  if (shown && !(attempt->shown = failure_parse(name, shown, error)))
    return false;
  attempt->ir_command = stored_parse_words(json_object_get(object, "ir_command"));
  attempt->runs = (size_t)runs;
  for (size_t i = 0; i < json_array_size(history); i++) {
    json_t *point = json_array_get(history, i);
    Milestone milestone;
    if (!parse_size(name, point, &milestone.size, error) ||
        !stored_unpack(name, point, error, "{sF}", "seconds", &milestone.seconds))
      return false;
    g_array_append_val(attempt->history, milestone);
  }
  return digest_parse(form, &attempt->form) ||
         fail(error, ERROR_INPUT, "%s: \"form\" is damaged", name);
}

Attempt *attempt_parse(const char *name, GBytes *text, GError **error) {
  g_autoptr(json_t) object = stored_parse(name, text, error);
  g_autoptr(Attempt) attempt = attempt_new();
  if (!object || !parse_finds(name, json_object_get(object, "finds"), attempt, error))
    return NULL;
  attempt->reached_limit = json_number_value(json_object_get(object, "reached_limit"));
  attempt->has_ir = json_is_true(json_object_get(object, "ir"));
  attempt->only_ir = json_is_true(json_object_get(object, "only_ir"));
  attempt->predates_ir = !json_object_get(object, "ir");
  attempt->problem = g_strdup(stored_text(object, "problem"));
  if (!attempt->problem && !parse_reduction(name, object, attempt, error))
    return NULL;
  return g_steal_pointer(&attempt);
}
