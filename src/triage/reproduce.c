#include "triage/reproduce.h"

#include "base/error.h"
#include "base/rule.h"
#include "report/report.h"
#include "stages/front/front.h"
#include "triage/finds.h"
#include "triage/input.h"
#include "triage/wrong_code.h"

#include <string.h>

// One reduction under way.
typedef struct {
  Triage *triage;
  Input *input;
  Attempt *attempt;
  bool runs; // the input is a program that may be miscompiled
} Reducing;

// What the reducer would tell someone who reduces one file is detail among many.
static void pass_note(G_GNUC_UNUSED NoteLevel level, const char *text, void *data) {
  const Reducing *reducing = data;
  note(&reducing->triage->config.context.notes, NOTE_DETAIL, "%s", text);
}

static void pass_progress(const Progress *progress, void *data) {
  const Reducing *reducing = data;
  g_autofree char *name = input_label(reducing->input);
  reducing->triage->config.progress("%s: %s, %zu runs", name, progress->phase, progress->runs);
}

static void keep_find(const Command *command, GBytes *candidate, const Response *response,
                      void *data) {
  const Reducing *reducing = data;
  g_auto(GStrv) words = command_words(command);
  g_ptr_array_add(reducing->attempt->finds,
                  witness_new(failure_new(response, reducing->input->result.target),
                              as_words(words), candidate, input_suffix(input_kind(candidate))));
}

// One bug can show in two ways under two commands, so of the command only the target counts. But
// all bugs that need no instruction reduce to the same text, which then proves nothing.
static Digest form_of(const Reproducer *reproducer, const Failure *failure) {
  const Digest text = digest_of_bytes(reproducer->text);
  const char *triple = command_value(reproducer->commands.command, "mtriple");
  const char *architecture = command_value(reproducer->commands.command, "march");
  // A function of IR needs its terminator.
  size_t least = reproducer->language == &IR_LANGUAGE ? reproducer->after.blocks : 0;
  return digest_of_words(WORDS(text.text, triple ? triple : "", architecture ? architecture : "",
                               reproducer->after.instructions > least ? "" : failure->id.text));
}

// A flag that changes nothing today may matter once a default has changed, so a witness keeps all.
static const Command *witness_command(const Reproducer *ir) {
  return ir->all_flags.command ? ir->all_flags.command : ir->commands.command;
}

// What the file that will be the bucket's witness shows, under its own command.
static bool learn_shown(Reducing *reducing, const Reproduction *reproduction, GError **error) {
  const bool has_ir = reproduction->ir.text != NULL;
  const Reproducer *witness = has_ir ? &reproduction->ir : reproduction->result;
  Request request = {.command = has_ir ? witness_command(witness) : witness->commands.command,
                     .text = witness->text,
                     .suffix = has_ir ? ".ll" : ".mir",
                     .start = START_COLD};
  g_autoptr(Response) response =
      runner_run(criterion_runner(reproduction->criterion), &request, error);
  if (response)
    reducing->attempt->shown = failure_new(response, reducing->input->result.target);
  return response != NULL;
}

static void record(const Reducing *reducing, const Reproduction *reproduction) {
  const Reproducer *result = reproduction->result;
  const GArray *history = reproduction->statistics.history;
  Attempt *attempt = reducing->attempt;
  attempt->command = command_words(result->commands.command);
  attempt->form = form_of(result, reducing->input->result.failure);
  attempt->has_ir = reproduction->ir.text != NULL;
  attempt->only_ir = result->file == &IR_LANGUAGE;
  attempt->ir_command = attempt->has_ir ? command_words(witness_command(&reproduction->ir)) : NULL;
  attempt->before = reproduction_before(reproduction);
  attempt->after = result->after;
  attempt->runs = reproduction->runs;
  attempt->seconds = reproduction->seconds;
  attempt->reached_limit = reproduction->out_of_time ? reducing->triage->config.time_limit : 0;
  g_array_append_vals(attempt->history, history->data, history->len);
}

static GBytes *make_file(const Reproduction *reproduction, AttemptFile file, const char *name,
                         const char *const *typed, GError **error) {
  if (file == FILE_REPORT)
    return report_markdown(reproduction, &(ReportNames){REDUCED_FILE, REDUCED_IR_FILE, typed},
                           error);
  if (file == FILE_LIT_TEST || file == FILE_IR_LIT_TEST)
    return report_lit_test(reproduction, name, error);
  return g_bytes_ref(file == FILE_IR ? reproduction->ir.text : reproduction->result->text);
}

static bool write_up(Reducing *reducing, const Reproduction *reproduction, const char *const *words,
                     GError **error) {
  const Input *input = reducing->input;
  if (reproduction->has_users_names)
    return fail(error, ERROR_OUT_OF_TIME, "the time ran out before its names could be hidden");
  record(reducing, reproduction);
  runner_allow(criterion_runner(reproduction->criterion), REPORT_SECONDS);
  g_auto(GStrv) typed = input->witness ? NULL : words_with_input(words, input->name);
  for (AttemptFile file = 0; file < ATTEMPT_FILES; file++) {
    const char *name = attempt_file(reducing->attempt, file);
    if (!name)
      continue;
    g_autoptr(GBytes) content = make_file(reproduction, file, name, as_words(typed), error);
    g_autofree char *path = input_attempt_path(reducing->triage, input, name);
    if (!content || !stored_write_bytes(path, content, error))
      return false;
  }
  return reducing->runs || learn_shown(reducing, reproduction, error);
}

// Sets `*problem` if there is no reproducer.
static void reduce_content(Reducing *reducing, GBytes *content, const char *const *words,
                           GError **problem) {
  const TriageConfig *triage = &reducing->triage->config;
  Context context = triage->context;
  context.notes = (Notes){pass_note, reducing};
  context.progress = pass_progress;
  context.progress_data = reducing;
  context.time_limit = triage->time_limit;
  g_autoptr(Runner) runner = runner_new(&context);
  g_autofree char *path = input_path(reducing->triage, reducing->input);
  PipelineConfig config = {.name = path,
                           .input = content,
                           .command = words,
                           .verifier.llc = front_is_compiler(words) ? triage->llc : NULL,
                           .test = {.runs = reducing->runs,
                                    .runner = reducing->runs ? triage->runner : NULL,
                                    .other_failure = keep_find,
                                    .other_failure_data = reducing},
                           .ir_result = reducing->runs,
                           .narrow = triage->narrow,
                           .hides_names = true};
  g_autoptr(Reproduction) reproduction = pipeline_reduce(runner, &config, problem);
  if (*problem)
    return;
  if (reducing->runs) {
    Result *result = &reducing->input->result;
    result->status = RESULT_FAILING;
    result->failure = wrong_code_failure(reproduction, result->target);
  }
  write_up(reducing, reproduction, words, problem);
}

static bool is_mir(GBytes *content, const char *const *words) {
  return input_kind(content) == INPUT_MIR && !front_is_compiler(words);
}

// Gives `attempt` to the input, and stores it. `problem` is why it has no reproducer, or NULL.
static bool save_attempt(const Triage *triage, Input *input, Attempt *attempt,
                         const GError *problem, GError **error) {
  input->attempt = attempt;
  if (error_is(problem, ERROR_OUT_OF_TIME))
    attempt->reached_limit = triage->config.time_limit;
  if (problem)
    attempt->problem = g_utf8_make_valid(problem->message, -1);
  if (!finds_confirm(triage, input, error))
    return false;
  g_autofree char *path = input_attempt_path(triage, input, RECORD_FILE);
  g_autoptr(json_t) object = attempt_store(attempt);
  return stored_write(path, object, error);
}

// For a program in which no miscompile was found.
static bool set_program_aside(Triage *triage, Input *input, const GError *problem, GError **error) {
  // The second line has the instruction at fault, or the linker's first complaint.
  static Rule after_two_lines = {.source = "\\n\\s*(.*)(?s:.*)"};
  g_autofree char *reason = rule_replace(&after_two_lines, problem->message, " \\1");
  switch ((ErrorCode)problem->code) {
  case ERROR_USAGE: // such as a missing linker, which no program can do without
    return fail(error, ERROR_USAGE, "%s", problem->message);
  case ERROR_NOT_INTERESTING:
    return input_set_aside(triage, input, RESULT_PASSING, NULL, error);
  case ERROR_OUT_OF_TIME: // it has no `timeout`, so the next run tries again
    return input_set_aside(triage, input, RESULT_HANGING, NULL, error);
  case ERROR_UNDEFINED:
    return input_set_aside(triage, input, RESULT_UNDEFINED, reason, error);
  case ERROR_UNCONFIRMED:
    return input_set_aside(triage, input, RESULT_FLAKY, reason, error);
  default:
    return input_set_aside(triage, input, RESULT_UNREADABLE, reason, error);
  }
}

bool program_reduce(Triage *triage, Input *input, GError **error) {
  g_autoptr(GError) problem = NULL;
  g_autoptr(GBytes) content = input_read(triage, input, &problem);
  g_auto(GStrv) words = content ? input_command(triage, input, content, &problem) : NULL;
  if (words && is_mir(content, as_words(words)))
    fail(&problem, ERROR_INPUT, "--run takes no MIR");
  g_autofree char *name = input_label(input);
  note(&triage->config.context.notes, NOTE_INFO, "running %s", name);
  result_clear(&input->result);
  g_autoptr(Attempt) attempt = attempt_new();
  if (!problem)
    reduce_content(&(Reducing){triage, input, attempt, true}, content, as_words(words), &problem);
  if (!triage_can_go_on(problem, error))
    return false;
  if (!input->result.failure)
    return set_program_aside(triage, input, problem, error);
  return save_attempt(triage, input, g_steal_pointer(&attempt), problem, error) &&
         input_save(triage, input, error);
}

bool input_reduce(Triage *triage, Input *input, GError **error) {
  if (!input_load_attempt(triage, input, error))
    return false;
  g_autoptr(GBytes) content = input->attempt ? NULL : input_read(triage, input, NULL);
  if (!content || input->result.status != RESULT_FAILING)
    return true;
  if (failure_is_wrong_code(input->result.failure))
    return program_reduce(triage, input, error);
  g_auto(GStrv) words = input_command(triage, input, content, error);
  if (!words)
    return false;
  g_autofree char *name = input_label(input);
  note(&triage->config.context.notes, NOTE_INFO, "bucket %s: reducing %s",
       input->result.failure->id.text, name);

  g_autoptr(Attempt) attempt = attempt_new();
  g_autoptr(GError) problem = NULL;
  reduce_content(&(Reducing){triage, input, attempt, false}, content, as_words(words), &problem);
  if (!triage_can_go_on(problem, error))
    return false;
  if (error_is(problem, ERROR_NOT_INTERESTING) && is_mir(content, as_words(words)))
    return input_set_aside(triage, input, RESULT_FLAKY, problem->message, error);
  return save_attempt(triage, input, g_steal_pointer(&attempt), problem, error);
}

bool bucket_reduce(Triage *triage, Bucket *bucket, GError **error) {
  for (Input *input; (input = bucket_pending_input(bucket));) {
    if (!input_reduce(triage, input, error))
      return false;
    if (input->attempt)
      continue;
    g_ptr_array_remove(bucket->inputs, input);
    if (!bucket_choose(triage, bucket, error))
      return false;
  }
  return true;
}
