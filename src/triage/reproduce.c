#include "triage/reproduce.h"

#include "base/error.h"
#include "pipeline/llc_command.h"
#include "pipeline/pipeline.h"
#include "report/report.h"
#include "triage/finds.h"
#include "triage/input.h"

#include <string.h>

// One reduction under way.
typedef struct {
  Triage *triage;
  Input *input;
  Attempt *attempt;
  Sightings *sightings;
} Work;

static void work_clear(Work *work) {
  attempt_free(work->attempt);
  sightings_free(work->sightings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

// What the reducer would tell someone who reduces one file is detail among many.
static void pass_note(G_GNUC_UNUSED NoteLevel level, const char *text, void *data) {
  const Work *work = data;
  note(&work->triage->config.test.notes, NOTE_DETAIL, "%s", text);
}

static void pass_progress(const Progress *progress, void *data) {
  const Work *work = data;
  triage_progress(work->triage, "reducing %s: %zu instructions left after %zu runs",
                  work->input->result.failure->id.text, progress->size.instructions,
                  progress->runs);
}

// One bug can show in two ways under two commands, so of the command only the target counts. But
// all bugs that need no instruction reduce to the same text, which then proves nothing.
static Digest form_of(const Reproducer *reproducer, const Failure *failure) {
  const Reduction *reduction = reproducer->reduction;
  const Digest text = digest_of_bytes(reduction->text);
  g_autoptr(LlcCommand) command =
      llc_command_parse((const char *const *)reproducer->command, false);
  const char *triple = flags_find(command->flags, "-mtriple=");
  const char *architecture = flags_find(command->flags, "-march=");
  const char *words[] = {text.text, triple ? triple : "", architecture ? architecture : "",
                         reduction->after.instructions ? "" : failure->id.text, NULL};
  return digest_of_words(words);
}

static bool save_file(const Work *work, const char *name, GBytes *content, GError **error) {
  g_autofree char *path = input_attempt_path(work->triage, work->input, name);
  return stored_write_bytes(path, content, error);
}

static GBytes *take_text(char *text) {
  return g_bytes_new_take(text, strlen(text));
}

static bool write_up(Work *work, const Reproducer *reproducer, const OracleConfig *test,
                     GError **error) {
  const Reduction *reduction = reproducer->reduction;
  g_autoptr(Bug) bug =
      bug_observe((const char *const *)reproducer->command, reduction, test, error);
  if (!bug)
    return false;
  g_autoptr(GBytes) lit_test = take_text(report_lit_test(bug, LIT_TEST_FILE));
  g_autoptr(GBytes) report = take_text(report_markdown(bug, REDUCED_FILE));
  Attempt *attempt = work->attempt;
  attempt->command = g_strdupv(reproducer->command);
  attempt->form = form_of(reproducer, work->input->result.failure);
  attempt->before = reduction->before;
  attempt->after = reduction->after;
  attempt->runs = reduction->runs;
  attempt->seconds = reduction->seconds;
  attempt->reached_limit = reduction->out_of_time ? work->triage->config.time_limit : 0;
  g_array_append_vals(attempt->history, reduction->history->data, reduction->history->len);
  return save_file(work, REDUCED_FILE, reduction->text, error) &&
         save_file(work, LIT_TEST_FILE, lit_test, error) &&
         save_file(work, REPORT_FILE, report, error);
}

static bool keep_finds(const Work *work, GStrv command, GError **error) {
  return sightings_confirm(work->sightings, (const char *const *)command, work->triage, work->input,
                           work->attempt, error);
}

static bool reduce_content(Work *work, GBytes *content, GError **error) {
  const TriageConfig *triage = &work->triage->config;
  g_auto(GStrv) command = input_command(work->triage, work->input, content, error);
  if (!command)
    return false;
  g_autofree char *path = g_build_filename(triage->folder, work->input->name, NULL);
  ReduceConfig config = {.name = path,
                         .input = content,
                         .test = triage->test,
                         .time_limit = triage->time_limit,
                         .progress = pass_progress,
                         .progress_data = work};
  config.test.command = (const char *const *)command;
  config.test.notes = (Notes){pass_note, work};
  config.test.other_failure = sightings_add;
  config.test.other_failure_data = work->sightings;

  g_autoptr(GError) problem = NULL;
  g_autoptr(Reproducer) reproducer = pipeline_reduce(&config, triage->narrow, &problem);
  if (problem) {
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
  }
  // Narrowing changes the command as it goes, so a find may need the last one or the first.
  return write_up(work, reproducer, &config.test, error) &&
         keep_finds(work, reproducer->command, error) &&
         (g_strv_equal((const char *const *)reproducer->command, config.test.command) ||
          keep_finds(work, command, error));
}

static bool reduce_input(Triage *triage, Input *input, GError **error) {
  g_autoptr(GBytes) content = input_read(triage, input, NULL);
  if (input->result.status != RESULT_FAILING)
    return true;

  g_auto(Work) work = {
      .triage = triage, .input = input, .attempt = attempt_new(), .sightings = sightings_new()};
  g_autoptr(GError) problem = NULL;
  reduce_content(&work, content, &problem);
  // These two say nothing of the input, so the next run must try it again.
  if (problem && (problem->code == ERROR_STOPPED || problem->code == ERROR_SYSTEM))
    return fail(error, (ErrorCode)problem->code, "%s", problem->message);
  if (problem && problem->code == ERROR_NOT_INTERESTING && input_kind(content) == INPUT_MIR)
    return input_set_aside(triage, input, RESULT_FLAKY, problem->message, error);
  if (problem)
    work.attempt->problem = g_utf8_make_valid(problem->message, -1);

  input->attempt = g_steal_pointer(&work.attempt);
  g_autofree char *path = input_attempt_path(triage, input, ATTEMPT_FILE);
  g_autoptr(json_t) object = attempt_store(input->attempt);
  return stored_write(path, object, error);
}

bool bucket_reduce(Triage *triage, Bucket *bucket, GError **error) {
  for (size_t i = 0; i < bucket->chosen->len;) {
    Input *input = bucket->chosen->pdata[i];
    if (input->attempt) {
      i++;
      continue;
    }
    g_autofree char *name = g_strescape(input->name, NULL);
    note(&triage->config.test.notes, NOTE_INFO, "bucket %s: reducing %s", bucket->failure->id.text,
         name);
    if (!reduce_input(triage, input, error))
      return false;
    if (input->attempt)
      continue;
    g_ptr_array_remove(bucket->inputs, input);
    if (!bucket_choose(triage, bucket, error))
      return false;
  }
  return true;
}
