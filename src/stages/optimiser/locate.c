#include "stages/optimiser/locate.h"

#include "ir/passes/language.h"
#include "llc/pass_pipeline.h"
#include "reduce/sweep.h"
#include "stages/bisect.h"
#include "stages/optimiser/passes.h"

// The commands and the IR always show what is kept. Only adopt() changes them.
typedef struct {
  Work *work;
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
  g_autofree char *limit = g_strdup_printf("%zu", step);
  for (size_t i = 0; i < locator->changing; i++)
    command_set(commands_at(&commands, i), STEP_LIMIT_FLAG, limit);
  return commands;
}

static Answer ask_after(size_t step, void *data) {
  const Locator *locator = data;
  g_auto(Commands) commands = stopping_after(locator, step);
  if (locator->shows(&commands, locator->ir, locator->data))
    return ANSWER_BAD;
  return locator->work->error ? ANSWER_STOP : ANSWER_GOOD;
}

// A crash or a hang is mostly in the last step, which saves the bisection. 0 if it takes no step.
static size_t find_guilty_step(Locator *locator, size_t last) {
  if (ask_after(last - 1, locator) != ANSWER_BAD)
    return last;
  if (ask_after(0, locator) != ANSWER_GOOD)
    return 0;
  return bisect((Bounds){0, last - 1}, ask_after, locator).bad;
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
  g_autoptr(GPtrArray) steps = opt_steps(locator->work, locator->commands->command, locator->ir);
  size_t guilty = steps->len > 1 ? find_guilty_step(locator, steps->len - 1) : 0;
  if (guilty == 0 || !steps->pdata[guilty])
    return false;
  g_auto(Commands) before = stopping_after(locator, guilty - 1);
  g_autoptr(GBytes) ir = opt_output(locator->work, before.command, locator->ir);
  return ir && adopt_pass(locator, steps->pdata[guilty], pipeline, ir);
}

static void drop_passes(Locator *locator) {
  Sweep sweep = sweep_start(pipeline_length(locator->pipeline), 0);
  while (!sweep_is_done(&sweep) && !locator->work->error) {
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
    g_autoptr(GBytes) ir = opt_output(locator->work, command, locator->ir);
    if (locator->work->error || (ir && adopt(locator, rest, ir)))
      return;
  }
}

static void spell_plainly(Locator *locator) {
  for (size_t i = 0; !locator->work->error;) {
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

static GBytes *locate(Work *work, Commands *commands, GBytes *ir, Effort effort, Shows *shows,
                      void *data) {
  Locator locator = {.work = work,
                     .commands = commands,
                     .changing = opt_pipeline_is_shared(commands) ? 2 : 1,
                     .pipeline = opt_pipeline(commands->command),
                     .ir = g_bytes_ref(ir),
                     .shows = shows,
                     .data = data};
  runner_enter(work->runner, "finding the pass");
  g_autofree char *whole = opt_spelled_out(work, commands->command, ir);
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
  return locate(work, commands, ir, BY_ALL_MEANS, ask_criterion, work);
}

GBytes *locate_in_optimiser_by(Work *work, Commands *commands, GBytes *ir, Shows *shows,
                               void *data) {
  return locate(work, commands, ir, BY_ALL_MEANS, shows, data);
}

GBytes *locate_before_reducing(Work *work, Commands *commands, GBytes *ir) {
  enum { LARGE_BYTES = 256 << 10 };
  Effort effort = g_bytes_get_size(ir) > LARGE_BYTES ? ONLY_BY_STEPS : BY_ALL_MEANS;
  return locate(work, commands, ir, effort, ask_criterion, work);
}

char *optimiser_last_pass(const Command *command) {
  g_autofree char *pipeline = opt_pipeline(command);
  g_auto(GStrv) passes = pipeline_passes(pipeline);
  const char *last = *passes ? passes[g_strv_length(passes) - 1] : NULL;
  return last && !pipeline_has_alias(last) ? pipeline_pass_name(last) : NULL;
}
