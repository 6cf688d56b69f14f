#include "stages/optimiser/locate.h"

#include "ir/passes/language.h"
#include "llc/pass_pipeline.h"
#include "reduce/sweep.h"
#include "stages/optimiser/passes.h"
#include "stages/optimiser/steps.h"

// The commands and the IR always show what is kept. Only adopt() changes them.
typedef struct {
  Runner *runner;
  GError **error;
  Commands *commands;
  size_t changing; // how many of the commands: the reference too, if it has the same pipeline
  char *pipeline;  // theirs
  GBytes *ir;
  Shows *shows;
  void *data;
} Locator;

static bool adopt(Locator *locator, const char *pipeline, GBytes *ir) {
  g_auto(Commands) commands = commands_copy(locator->commands);
  for (size_t i = 0; i < locator->changing; i++)
    opt_set_pipeline(commands_at(&commands, i), pipeline);
  if (!locator->shows(&commands, ir, locator->data))
    return false;
  commands_replace(locator->commands, &commands);
  // Both may be the very ones that they replace.
  char *kept = g_strdup(pipeline);
  g_bytes_ref(ir);
  g_free(locator->pipeline);
  g_bytes_unref(locator->ir);
  locator->pipeline = kept;
  locator->ir = ir;
  return true;
}

static Commands stopping_after(const Locator *locator, size_t step) {
  Commands commands = commands_copy(locator->commands);
  for (size_t i = 0; i < locator->changing; i++)
    stop_after_step(commands_at(&commands, i), step);
  return commands;
}

static Answer ask_after(size_t step, void *data) {
  const Locator *locator = data;
  g_auto(Commands) commands = stopping_after(locator, step);
  if (locator->shows(&commands, locator->ir, locator->data))
    return ANSWER_BAD;
  return *locator->error ? ANSWER_STOP : ANSWER_GOOD;
}

// The pass alone, with opt's default parameters, or else with each set that the pipeline gives it.
static bool adopt_pass(Locator *locator, const char *label, const char *pipeline, GBytes *ir) {
  g_auto(GStrv) passes = pipeline_passes(pipeline);
  g_auto(GStrv) names = g_new0(char *, g_strv_length(passes) + 1);
  for (size_t i = 0; passes[i]; i++)
    names[i] = pipeline_pass_name(passes[i]);
  const char *name = pipeline_name_for(label, as_words(names));
  if (!name || adopt(locator, name, ir))
    return name != NULL;
  for (size_t i = 0; names[i]; i++) {
    g_autofree char *alone =
        g_str_equal(names[i], name) ? pipeline_only(pipeline, (Span){i, i + 1}) : NULL;
    if (alone && adopt(locator, alone, ir))
      return true;
  }
  return false;
}

// The inliner takes each function through many passes before it turns to the next. So no shorter
// pipeline gives the IR that the guilty step saw, but a limit on the steps does.
static bool move_to_guilty_step(Locator *locator, const char *pipeline) {
  g_autoptr(Response) steps =
      opt_list_steps(locator->runner, locator->commands->command, locator->ir, locator->error);
  size_t guilty = steps ? find_guilty_step(last_step(steps->run), ask_after, locator) : 0;
  const char *label = guilty ? find_step(steps->run, guilty).pass : NULL;
  if (!label)
    return false;
  g_auto(Commands) before = stopping_after(locator, guilty - 1);
  g_autoptr(GBytes) ir = opt_output(locator->runner, before.command, locator->ir, locator->error);
  return ir && adopt_pass(locator, label, pipeline, ir);
}

static void drop_passes(Locator *locator) {
  Sweep sweep = sweep_start(pipeline_length(locator->pipeline), 0);
  while (!sweep_is_done(&sweep) && !*locator->error) {
    g_autofree char *fewer =
        pipeline_without(locator->pipeline, (Span){sweep_first(&sweep), sweep.end});
    if (adopt(locator, fewer, locator->ir))
      sweep_accept(&sweep, pipeline_length(fewer));
    else
      sweep_reject(&sweep);
  }
}

// Puts the work of as many of the first passes as it can into the IR. One must stay where the
// failure needs what it leaves behind in memory, such as a stale analysis.
static void run_first_passes(Locator *locator) {
  for (size_t count = pipeline_length(locator->pipeline); count-- > 1;) {
    g_autofree char *first = pipeline_only(locator->pipeline, (Span){0, count});
    g_autofree char *rest = pipeline_without(locator->pipeline, (Span){0, count});
    g_autoptr(Command) command = command_copy(locator->commands->command);
    opt_set_pipeline(command, first);
    g_autoptr(GBytes) ir = opt_output(locator->runner, command, locator->ir, locator->error);
    if (*locator->error || (ir && adopt(locator, rest, ir)))
      return;
  }
}

static void spell_plainly(Locator *locator) {
  for (size_t i = 0; !*locator->error;) {
    g_autofree char *plainer = pipeline_plainer(locator->pipeline, i);
    if (!plainer)
      return;
    i += !adopt(locator, plainer, locator->ir);
  }
}

static bool ask_criterion(const Commands *commands, GBytes *ir, void *work) {
  return probe(work, commands, (Sample){ir, &IR_LANGUAGE});
}

typedef enum { ONLY_BY_STEPS, BY_ALL_MEANS } Effort;

static GBytes *locate(Locator locator, Commands *commands, GBytes *ir, Effort effort) {
  locator.commands = commands;
  locator.changing = opt_pipeline_is_shared(commands) ? 2 : 1;
  locator.pipeline = opt_pipeline(commands->command);
  locator.ir = g_bytes_ref(ir);
  runner_enter(locator.runner, "finding the pass");
  g_autofree char *whole = opt_spelled_out(locator.runner, commands->command, ir, locator.error);
  bool is_cut = pipeline_length(whole) <= 1 || move_to_guilty_step(&locator, whole);
  if (!is_cut && effort == BY_ALL_MEANS && adopt(&locator, whole, ir)) {
    drop_passes(&locator);
    run_first_passes(&locator);
    is_cut = true;
  }
  if (is_cut)
    spell_plainly(&locator);
  g_free(locator.pipeline);
  return locator.ir;
}

GBytes *locate_in_optimiser(Work *work, Commands *commands, GBytes *ir) {
  return locate_in_optimiser_by(work->runner, commands, ir, ask_criterion, work, &work->error);
}

GBytes *locate_in_optimiser_by(Runner *runner, Commands *commands, GBytes *ir, Shows *shows,
                               void *data, GError **error) {
  Locator locator = {.runner = runner, .error = error, .shows = shows, .data = data};
  return locate(locator, commands, ir, BY_ALL_MEANS);
}

GBytes *locate_before_reducing(Work *work, Commands *commands, GBytes *ir) {
  enum { LARGE_BYTES = 256 << 10 };
  Locator locator = {
      .runner = work->runner, .error = &work->error, .shows = ask_criterion, .data = work};
  return locate(locator, commands, ir,
                g_bytes_get_size(ir) > LARGE_BYTES ? ONLY_BY_STEPS : BY_ALL_MEANS);
}
