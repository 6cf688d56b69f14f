#include "stages/pipeline.h"

#include "base/error.h"
#include "base/files.h"
#include "ir/call/language.h"
#include "stages/blame/blame.h"
#include "stages/outputs.h"
#include "stages/stages.h"

#include <unistd.h>

enum {
  // Past the time limit: for a run without which there is no result, and for hiding names.
  GRACE_SECONDS = 3,
  RENAMING_SECONDS = 30,
  // With --in-place, drafts are confirmed as they come, but that takes at most one part in so many.
  CHECKPOINT_SPACING = 5,
};

// What a stage takes: a file of IR or of MIR on which a command fails, or a program that misbehaves
// when it is run.
typedef enum { IR = 1, MIR = 2, PROGRAM = 4 } Takes;

typedef struct {
  void (*run)(Work *work, Reproducer *reproducer);
  Takes takes;
  double late_seconds; // what it may take once the time limit has passed; 0: it is then skipped
} Stage;

// clang-format off
static const Stage STAGES[] = {
    {stage_carry_memory_limit,    IR | MIR,           GRACE_SECONDS},
    {stage_unwrap_ir,             MIR,                0},
    {stage_doubt_hang,            IR | MIR,           0},
    {stage_lower_memory_limit,    IR | MIR,           0},
    {stage_find_optimiser_pass,   IR | PROGRAM,       0},
    {stage_close,                 PROGRAM,            0},
    {stage_reduce_call,           PROGRAM,            0},
    {stage_reduce,                IR,                 0},
    {stage_doubt_reduced_hang,    IR,                 GRACE_SECONDS},
    {stage_narrow_pipeline,       IR,                 0},
    {stage_narrow_flags,          IR | PROGRAM,       0},
    {stage_drop_target,           IR,                 0},
    {stage_locate,                IR,                 0},
    {stage_lift_target,           MIR,                0},
    {stage_reduce,                MIR,                0},
    {stage_narrow_passes,         MIR,                0},
    {stage_doubt_reduced_hang,    MIR,                GRACE_SECONDS},
    {stage_narrow_flags,          MIR,                0},
    {stage_warn_of_idle_pass,     MIR,                0},
    {stage_measure_memory,        IR | MIR,           0},
    {stage_find_first_difference, IR | MIR,           0},
    {stage_rename,                IR | MIR | PROGRAM, RENAMING_SECONDS},
    {stage_blame,                 PROGRAM,            0},
    {stage_wrap_ir,               IR,                 GRACE_SECONDS},
};
// clang-format on

typedef struct {
  Work work;
  Reproducer confirmed;
  double learning_seconds;
  double next_checkpoint;
} Loop;

// The time that learning took shows how long a run may need, also on a busy machine.
static void allow_confirming(const Loop *loop) {
  runner_allow(loop->work.runner, GRACE_SECONDS + 3 * loop->learning_seconds);
}

static void offer_draft(Work *work, const Reproducer *draft) {
  Loop *loop = (Loop *)work;
  double now = runner_seconds(work->runner);
  if (work->config->in_place) {
    if (now < loop->next_checkpoint)
      return;
    bool is_confirmed = confirm(work, draft, outputs_path_for(work, draft), START_COLD);
    loop->next_checkpoint = now + CHECKPOINT_SPACING * (runner_seconds(work->runner) - now);
    if (!is_confirmed)
      return;
  }
  outputs_update(work, draft);
}

// Runs the stage once. True if a cold run has confirmed what it gave, which is then the best.
static bool try_stage(Loop *loop, const Stage *stage) {
  Work *work = &loop->work;
  g_auto(Reproducer) next = reproducer_copy(&loop->confirmed);
  work->is_disputed = false;
  runner_allow(work->runner, stage->late_seconds);
  stage->run(work, &next);
  if (error_is(work->error, ERROR_OUT_OF_TIME))
    g_clear_error(&work->error);
  allow_confirming(loop);
  if (work->error || work->is_disputed)
    return false;
  if (!reproducer_equal(&next, &loop->confirmed)) {
    runner_enter(work->runner, "confirming the result");
    if (!confirm(work, &next, outputs_path_for(work, &next), START_COLD))
      return false;
  }
  reproducer_replace(&loop->confirmed, reproducer_copy(&next));
  return true;
}

// If the test now rejects what it had confirmed, there is no telling which text is right. The files
// then keep the smallest.
static bool check_test_is_unchanged(Loop *loop) {
  Work *work = &loop->work;
  if (!confirm(work, &loop->confirmed, outputs_path_for(work, &loop->confirmed), START_FRESH) &&
      !work->error)
    fail(&work->error, ERROR_UNCONFIRMED,
         "the test is flaky, or has changed during the reduction, as when llc is rebuilt: it now "
         "rejects a file that it had accepted. The best result so far is saved, but not confirmed");
  return !work->error;
}

// The one place where a cold run overrules a warm one. If they disagree on what a stage was given
// or on what it gave, the stage is done again, and every run from then on is cold.
static void run_stage(Loop *loop, const Stage *stage) {
  Work *work = &loop->work;
  while (!try_stage(loop, stage)) {
    if (!check_test_is_unchanged(loop))
      return;
    if (!runner_go_cold(work->runner) || runner_is_late(work->runner)) {
      note(work->notes, NOTE_WARNING,
           "a step is left out, because the test did not accept its result a second time; if the "
           "test is flaky, try --repeat=N");
      break;
    }
    note(work->notes, NOTE_INFO, "a warm llc and a cold one disagree; doing this step again, cold");
    outputs_update(work, &loop->confirmed);
  }
  outputs_update(work, &loop->confirmed);
}

// A script that runs llc needs MIR in a file called *.mir. Better to say so before the first test
// of a candidate than after the last.
static void check_name_in_place(Loop *loop) {
  Work *work = &loop->work;
  const char *path = work->config->output;
  const char *suffix = MIR_LANGUAGE.suffix;
  if (work->error || !work->config->in_place || loop->confirmed.file != &MIR_LANGUAGE ||
      g_str_has_suffix(path, suffix))
    return;
  allow_confirming(loop);
  if (!confirm(work, &loop->confirmed, path, START_COLD) && !work->error)
    fail(&work->error, ERROR_USAGE,
         "the test accepts %s only under a name that ends in %s; rename it, or use -o", path,
         suffix);
}

// Where no MIR document shows the failure, the output holds plain IR whatever its name. Returns the
// file that the test accepts the result in.
static const char *confirm_output(Loop *loop) {
  Work *work = &loop->work;
  const PipelineConfig *config = work->config;
  Reproduction *reproduction = work->reproduction;
  if (loop->confirmed.file == &IR_LANGUAGE) {
    reproducer_clear(&reproduction->mir);
    reproduction->result = &reproduction->ir;
  }
  const char *path = config->output;
  allow_confirming(loop);
  if (!path || file_is_stream(path) || confirm(work, reproduction->result, path, START_COLD) ||
      work->error)
    return path;
  if (reproduction->result == &reproduction->ir && config->ir_output) {
    unlink(path);
    return config->ir_output;
  }
  fail(&work->error, ERROR_UNCONFIRMED,
       "the test accepts the result only under a name that ends in %s, so not as %s",
       reproduction->result->file->suffix, path);
  return config->in_place ? NULL : path;
}

static void finish(Loop *loop) {
  Work *work = &loop->work;
  const PipelineConfig *config = work->config;
  Reproduction *reproduction = work->reproduction;
  outputs_close(work, work->error ? config->output : confirm_output(loop));
  const Reproducer *first = reproduction->ir.text ? &reproduction->ir : &reproduction->mir;
  reproduction->has_users_names =
      config->hides_names && !config->search.keep_names && !first->is_renamed;
  reproduction->runs = runner_runs(work->runner);
  reproduction->seconds = runner_seconds(work->runner);
  reproduction->out_of_time = runner_is_late(work->runner);
}

// opt makes no machine code, so its result is IR whatever the output is called. Of the two default
// outputs, it gets only the one for IR.
static void give_up_mir(PipelineConfig *config) {
  config->ir_result = true;
  config->also_mir = false;
  if (config->ir_output)
    config->output = g_steal_pointer(&config->ir_output);
}

static bool is_due(const Loop *loop, const Stage *stage) {
  const Work *work = &loop->work;
  Takes file = loop->confirmed.file == &MIR_LANGUAGE ? MIR : IR;
  return !work->error && (stage->takes & (work->config->test.runs ? PROGRAM : file)) &&
         (stage->late_seconds > 0 || !runner_is_late(work->runner));
}

static bool learn(Loop *loop) {
  Work *work = &loop->work;
  const PipelineConfig *config = work->config;
  const Language *const languages[] = {&MIR_LANGUAGE, &IR_LANGUAGE, &CALL_LANGUAGE, NULL};
  runner_allow(work->runner, GRACE_SECONDS);
  if (search_check_names(&config->search, languages, &work->error))
    work_keep(work, criterion_new(work->runner, &config->test, &work->error));
  if (!work->error)
    (config->test.runs ? stage_learn_program : stage_learn)(work, &loop->confirmed);
  loop->learning_seconds = runner_seconds(work->runner);
  check_name_in_place(loop);
  return !work->error;
}

Reproduction *pipeline_reduce(Runner *runner, const PipelineConfig *asked, GError **error) {
  PipelineConfig config = *asked;
  g_autoptr(Reproduction) reproduction = g_new0(Reproduction, 1);
  reproduction->statistics = statistics_new();
  Loop loop = {.work = {.config = &config,
                        .runner = runner,
                        .notes = &runner_context(runner)->notes,
                        .reproduction = reproduction,
                        .offer_draft = offer_draft}};
  Work *work = &loop.work;
  if (learn(&loop)) {
    if (loop.confirmed.commands.command->kind == COMMAND_OPT)
      give_up_mir(&config);
    outputs_update(work, &loop.confirmed);
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++)
      if (is_due(&loop, &STAGES[i]))
        run_stage(&loop, &STAGES[i]);
    finish(&loop);
  }
  reproducer_clear(&loop.confirmed);
  g_clear_pointer(&work->translation, translation_free);
  if (work->error)
    g_propagate_error(error, work->error);
  return reproduction->result ? g_steal_pointer(&reproduction) : NULL;
}
