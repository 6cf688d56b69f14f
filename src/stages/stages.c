#include "stages/stages.h"

#include "base/error.h"
#include "reduce/languages.h"
#include "stages/isolate.h"
#include "stages/locate.h"
#include "stages/outputs.h"
#include "stages/target_flags.h"

enum { MAX_ISOLATIONS = 2, MAX_NARROWING_ROUNDS = 4 };

static ReduceConfig stage_config(Work *work, const Commands *commands, Sample sample) {
  const PipelineConfig *config = work->config;
  ReduceConfig stage = {.name = sample.text == config->input ? config->name : sample.language->name,
                        .input = sample.text,
                        .is_derived = sample.text != config->input &&
                                      sample.text != work->reproduction->ir.text,
                        .language = sample.language,
                        .criterion = work->criterion,
                        .commands = *commands,
                        .verifier = config->verifier,
                        .search = config->search,
                        .statistics = &work->reproduction->statistics,
                        .save = sample.language == &IR_LANGUAGE ? save_ir : save_mir,
                        .save_data = work};
  // An llc command of our own making verifies for itself.
  if (commands->command->tidy)
    stage.verifier =
        (VerifierConfig){.off = stage.verifier.off, .show_errors = stage.verifier.show_errors};
  return stage;
}

static Reproducer reproducer_of(const Reduction *reduction, const ReduceConfig *stage) {
  return (Reproducer){g_bytes_ref(reduction->text),    stage->language,   stage->language,
                      commands_copy(&stage->commands), reduction->before, reduction->after};
}

static GBytes *reduce_ir_from(Work *work, const Commands *commands, GBytes *start) {
  ReduceConfig stage = stage_config(work, commands, (Sample){start, &IR_LANGUAGE});
  g_auto(GStrv) skipped =
      words_join(stage.search.skipped_passes,
                 WORDS(target_must_stay(work, commands) ? "target-features" : NULL));
  stage.search.skipped_passes = as_words(skipped);
  g_autoptr(Reduction) reduction = reduce(&stage, &work->error);
  if (!reduction)
    return NULL;
  reproducer_replace(&work->reproduction->ir, reproducer_of(reduction, &stage));
  return g_bytes_ref(reduction->control ? reduction->control : reduction->text);
}

// A part may prove to fail only in a warm llc. The next is then tested cold.
GBytes *reduce_ir(Work *work, const Commands *commands, GBytes *ir) {
  for (int tries = 0;; tries++) {
    g_autoptr(GBytes) start =
        tries < MAX_ISOLATIONS ? isolate_failure(work, commands, ir) : g_bytes_ref(ir);
    GBytes *reduced = work->error ? NULL : reduce_ir_from(work, commands, start);
    if (start == ir || !error_is(work->error, ERROR_NOT_INTERESTING))
      return reduced;
    g_clear_error(&work->error);
  }
}

void reduce_mir(Work *work, const Commands *commands, GBytes *mir) {
  ReduceConfig stage = stage_config(work, commands, (Sample){mir, &MIR_LANGUAGE});
  g_autoptr(Reduction) reduction = reduce(&stage, &work->error);
  if (reduction)
    reproducer_replace(&work->reproduction->mir, reproducer_of(reduction, &stage));
}

// A later stage may start from larger MIR than the result so far, so it writes no output as it
// goes. NULL if it could not start; the work's error is set only if the whole reduction must end.
static Reduction *reduce_again(Work *work, ReduceConfig *stage) {
  g_autoptr(GError) cause = NULL;
  stage->save = NULL;
  Reduction *reduction = reduce(stage, &cause);
  if (!reduction && !error_is(cause, ERROR_STOPPED) && !error_is(cause, ERROR_OUT_OF_TIME))
    note(work->notes, NOTE_WARNING, "cannot narrow the command: %s", cause->message);
  else
    work->error = g_steal_pointer(&cause);
  return reduction;
}

// Less MIR needs fewer passes, and those can in turn need less MIR. False when that is over.
static bool narrow_passes(Work *work) {
  Reproducer *best = &work->reproduction->mir;
  g_auto(Commands) commands = commands_copy(&best->commands);
  g_autoptr(GBytes) mir = locate_in_mir(work, &commands, best->text);
  if (work->error || command_equal(commands.command, best->commands.command))
    return false;
  ReduceConfig stage = stage_config(work, &commands, (Sample){mir, &MIR_LANGUAGE});
  g_autoptr(Reduction) reduction = reduce_again(work, &stage);
  if (!reduction || (work->error && reduction->after.bytes > best->after.bytes))
    return false;
  reproducer_replace(best, reproducer_of(reduction, &stage));
  return !work->error && save_mir(best->text, work, &work->error);
}

void narrow_flags(Work *work, Reproducer *best) {
  Sample sample = {best->text, best->language};
  g_auto(Commands) commands = commands_copy(&best->commands);
  runner_enter(work->runner, "shortening the command");
  target_flags_narrow(work, &commands, sample);
  if (!command_equal(commands.command, best->commands.command) &&
      probe_cold(work, &commands, sample))
    commands_replace(&best->commands, &commands);
}

void reduce_mir_and_commands(Work *work, const Commands *commands, GBytes *mir) {
  reduce_mir(work, commands, mir);
  for (int round = 0; !work->error && round < MAX_NARROWING_ROUNDS && narrow_passes(work);)
    round++;
  if (!work->error)
    narrow_flags(work, &work->reproduction->mir);
}
