// The interpreter lists the calls of a run. Each is made a program of its own, with its callees,
// and the first that goes wrong takes the place of the whole. Then the same is done inside that
// one. So a bug that needs a caller and a callee ends with both.
#include "stages/run/close.h"

#include "ir/call/call.h"
#include "ir/call/language.h"
#include "ir/call/plain.h"
#include "ir/call/standalone.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "oracle/wrong_result.h"
#include "reduce/speculate.h"
#include "stages/stages.h"

// The first call of each function is always tried. Later ones are tried while the budget lasts:
// BUDGET times the program's steps to interpret and its bytes to compile, and a moment's worth
// more.
enum { BUDGET = 16, MOMENT_OF_STEPS = 20 * 1000 * 1000, MOMENT_OF_BYTES = 100 * 1000 };

// A program, and its calls in the order in which they are tried.
typedef struct {
  const IrModule *module;
  GArray *calls; // of IrCall
  uint64_t step_budget;
  size_t byte_budget;
} Level;

typedef struct {
  Step step;
  const Level *level;
  size_t index;
  const Call *call;
  uint64_t steps; // spent on this level so far
  size_t bytes;
} Closing;

typedef struct {
  Work *work;
  GPtrArray *levels; // all that have been made; the first is the whole program
  Reproducer *program;
  bool offers_drafts;
} Descent;

static bool is_of_main(const IrCall *call) {
  return phrase_is(call->function, "@main");
}

// Each function once, the shortest call first; then each a second time, and so on. Main is the last
// resort.
static int compare_calls(const void *first, const void *second) {
  const IrCall *a = first;
  const IrCall *b = second;
  if (is_of_main(a) != is_of_main(b))
    return is_of_main(a) - is_of_main(b);
  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  return (a->steps > b->steps) - (a->steps < b->steps);
}

// Has the calls of `run` from the serial `first` on.
static Level *level_new(const IrModule *module, const IrRun *run, uint64_t first, size_t bytes) {
  Level *level = g_new(Level, 1);
  *level = (Level){ir_module_ref(module), g_array_new(false, false, sizeof(IrCall)),
                   BUDGET * run->steps + MOMENT_OF_STEPS, BUDGET * bytes + MOMENT_OF_BYTES};
  for (size_t i = 0; i < run->calls->len; i++) {
    const IrCall *call = &g_array_index(run->calls, IrCall, i);
    if (call->serial >= first && !ir_is_stand_in(call->function))
      g_array_append_vals(level->calls, call, 1);
  }
  g_array_sort(level->calls, compare_calls);
  return level;
}

static void level_free(void *level) {
  ir_module_unref(((Level *)level)->module);
  g_array_unref(((Level *)level)->calls);
  g_free(level);
}

static const IrCall *call_of(const Closing *closing) {
  return &g_array_index(closing->level->calls, IrCall, closing->index);
}

static void closing_free(Step *step) {
  Closing *closing = (Closing *)step;
  g_bytes_unref(step->text);
  call_unref(closing->call);
  g_free(closing);
}

static Closing start_after(const Descent *descent, const Closing *last, bool accepted) {
  if (last && !accepted)
    return (Closing){
        .level = last->level, .index = last->index + 1, .steps = last->steps, .bytes = last->bytes};
  // In a Call, the first two calls are those of main and of the entry.
  GPtrArray *levels = descent->levels;
  if (last)
    g_ptr_array_add(
        levels, level_new(last->call->open, last->call->run, 3, g_bytes_get_size(last->step.text)));
  return (Closing){.level = levels->pdata[last ? levels->len - 1 : 0]};
}

static Step *follow(const Step *last, bool accepted, void *data) {
  const Descent *descent = data;
  const Runner *runner = descent->work->runner;
  const Closing *previous = (const Closing *)last;
  if (accepted && is_of_main(call_of(previous)))
    return NULL;
  Closing next = start_after(descent, previous, accepted);
  const Level *level = next.level;
  for (; next.index < level->calls->len && runner_may_go_on(runner, NULL); next.index++) {
    const IrCall *call = call_of(&next);
    if (call->rank > 0 && (next.steps > level->step_budget || next.bytes > level->byte_budget))
      continue;
    next.steps += call->start + call->steps;
    next.call = call_close(level->module, call->serial, run_options(runner));
    if (next.call) {
      next.step.text = CALL_LANGUAGE.print(next.call);
      next.bytes += g_bytes_get_size(next.step.text);
      return g_memdup2(&next, sizeof next);
    }
  }
  return NULL;
}

static bool commit(const Step *step, const Trial *trial, void *data, GError **error) {
  const Descent *descent = data;
  const Closing *closing = (const Closing *)step;
  Work *work = descent->work;
  const IrCall *call = call_of(closing);
  bool is_wrong = trial_verdict(trial) == VERDICT_INTERESTING;
  note(work->notes, NOTE_DETAIL, "call %" G_GUINT64_FORMAT ", of %s: %s", call->serial,
       call->function->text, is_wrong ? "goes wrong" : "not wrong");
  if (!is_wrong)
    return true;
  g_free(work->reproduction->wrong_function);
  work->reproduction->wrong_function = atom_name(call->function);
  descent->program->language = &CALL_LANGUAGE;
  reproducer_set_text(descent->program, step->text, ir_size(closing->call->sealed));
  if (descent->offers_drafts)
    work->offer_draft(work, descent->program);
  if (work->error)
    g_propagate_error(error, g_steal_pointer(&work->error));
  return !*error;
}

static void descend_once(Descent *descent, IrModule *module) {
  Work *work = descent->work;
  g_autoptr(IrRun) run = ir_run(module, run_options(work->runner));
  if (run->message)
    note(work->notes, NOTE_DETAIL, "no calls are tried after this: %s", run->message);
  g_autoptr(GPtrArray) levels = descent->levels = g_ptr_array_new_with_free_func(level_free);
  g_ptr_array_add(levels, level_new(module, run, 1, g_bytes_get_size(descent->program->text)));
  Setup setup = criterion_setup(work->criterion, &descent->program->commands, &IR_LANGUAGE);
  g_autoptr(Oracle) oracle = oracle_new(work->criterion, &setup, NULL);
  GError *error = NULL;
  if (!speculate(&(Search){follow, commit, closing_free, descent, runner_deadline(work->runner)},
                 oracle, &error))
    work->error = error;
  else if (!reproducer_is_call(descent->program))
    runner_may_go_on(work->runner, &work->error); // not all calls may have been tried
}

// A call that gives a wrong value is better than one that the optimiser only makes undefined.
static void descend(Descent *descent, IrModule *module) {
  Work *work = descent->work;
  bool may_be_undefined = wrong_result_count_undefined(work->criterion, false);
  descend_once(descent, module);
  if (may_be_undefined && !reproducer_is_call(descent->program) && !work->error) {
    wrong_result_count_undefined(work->criterion, true);
    descend_once(descent, module);
  }
}

bool close_wrong_call(Work *work, Reproducer *program, bool offers_drafts) {
  runner_enter(work->runner, "looking for a call that goes wrong");
  g_autoptr(IrModule) promising = ir_parse_file(work->config->name, program->text, &work->error);
  if (!promising)
    return false;
  ir_make_math_exact(promising);
  ir_make_standalone(promising);
  g_autoptr(IrModule) plain = ir_module_clone(promising);
  ir_drop_promises(plain);
  g_autoptr(GBytes) before = ir_print(promising);
  g_autoptr(GBytes) after = ir_print(plain);
  Descent descent = {work, NULL, program, offers_drafts};
  descend(&descent, plain);
  if (!reproducer_is_call(program) && !work->error && !g_bytes_equal(before, after)) {
    descend(&descent, promising);
    if (reproducer_is_call(program))
      note(work->notes, NOTE_WARNING,
           "it goes wrong only with its debug info, its `undef`s or its promises about memory. If "
           "the result has one that the optimiser added, such as `readonly` or !alias.scope, make "
           "sure that the reduction has not broken it");
  }
  if (!reproducer_is_call(program))
    return false;
  note(work->notes, NOTE_INFO, "a call of %s goes wrong", work->reproduction->wrong_function);
  return true;
}

void stage_close(Work *work, Reproducer *program) {
  if (!reproducer_is_call(program) && !close_wrong_call(work, program, true) && !work->error)
    note(work->notes, NOTE_WARNING,
         "the program is miscompiled, but none of the calls that were tried goes wrong by itself; "
         "the result is the whole program");
}
