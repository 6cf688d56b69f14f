#include "reduce/schedule.h"

#include "mir/parse.h"
#include "mir/print.h"
#include "passes/apply.h"

enum { FEW_TARGETS = 4 };

// Takes over the reference to `module`.
static Measured measure(const Module *module, GBytes *text) {
  Measured measured = {module, module_size(module), 0};
  measured.size.bytes = g_bytes_get_size(text);
  for (size_t f = 0; f < module_length(module); f++) {
    FOR_EACH_INSTRUCTION (module_at(module, f), block, i)
      measured.placeholders += block_at(block, i)->kind == INSTRUCTION_IMPLICIT_DEF;
  }
  return measured;
}

// Negative if `first` is the smaller.
static int compare(const Measured *first, const Measured *second) {
  const size_t keys[][2] = {
      {first->size.functions, second->size.functions},
      {first->size.blocks, second->size.blocks},
      {first->size.instructions - first->placeholders,
       second->size.instructions - second->placeholders},
      {first->size.instructions, second->size.instructions},
      {first->size.bytes, second->size.bytes},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return 0;
}

void candidate_free(Candidate *candidate) {
  g_clear_pointer(&candidate->step.text, g_bytes_unref);
  module_unref(candidate->result.module);
  module_unref(candidate->best.module);
  g_bytes_unref(candidate->best_text);
  g_clear_pointer(&candidate->counts, g_array_unref);
  g_free(candidate);
}

static void count_targets(const Schedule *schedule, Candidate *candidate) {
  g_clear_pointer(&candidate->counts, g_array_unref);
  candidate->counts = pass_count_targets(schedule->passes[candidate->pass], candidate->best.module);
}

static void start_sweep(const Schedule *schedule, Candidate *candidate) {
  count_targets(schedule, candidate);
  size_t count = target_total(candidate->counts);
  bool hopeful = schedule->passes[candidate->pass]->traits & PASS_HOPEFUL;
  // Of the other passes' targets, more than a few hardly ever go all at once.
  bool halve = !hopeful && count > FEW_TARGETS && schedule->granularity == 0;
  candidate->sweep = sweep_start(count, schedule->granularity + halve);
  candidate->accepted_in_sweep = false;
  candidate->step.hopeful = hopeful && candidate->round == 0;
}

// Each sweep starts from the text of the best result, and not from the edits that led there. So the
// last cycle is the very one that reducing the result again would run, and the arena is emptied.
static void reread_best(Candidate *candidate) {
  const Module *module = module_parse("", candidate->best_text, NULL);
  if (!module)
    return;
  module_unref(candidate->best.module);
  candidate->best.module = module;
}

static bool start_next_sweep(const Schedule *schedule, Candidate *candidate) {
  candidate->idle_passes = candidate->accepted_in_sweep ? 0 : candidate->idle_passes + 1;
  if (++candidate->pass == schedule->count) {
    candidate->pass = 0;
    candidate->round++;
  }
  if (candidate->idle_passes == schedule->count ||
      (schedule->max_rounds && candidate->round == schedule->max_rounds))
    return false;
  if (candidate->accepted_in_sweep)
    reread_best(candidate);
  start_sweep(schedule, candidate);
  return true;
}

// Makes the edit that the sweep asks for. False if it is refused or gains nothing.
static bool make_result(const Schedule *schedule, Candidate *candidate) {
  const Pass *pass = schedule->passes[candidate->pass];
  Span chosen = {sweep_first(&candidate->sweep), candidate->sweep.end};
  g_autoptr(Module) module = pass_apply(pass, candidate->best.module, candidate->counts, chosen);
  if (!module || (module_length(module) == 0 && module_entity_count(module) == 0))
    return false;
  g_autoptr(GBytes) text = module_print(module);
  Measured result = measure(module, text);
  int order = compare(&result, &candidate->best);
  bool renamed = (pass->traits & PASS_RENAMES) && !g_bytes_equal(text, candidate->best_text);
  if (order > 0 || (order == 0 && !renamed))
    return false;
  candidate->result = result;
  module_ref(module);
  candidate->step.text = g_steal_pointer(&text);
  return true;
}

static bool is_cut_short(const Schedule *schedule) {
  return stop_requested(schedule->stop) ||
         (schedule->deadline && g_get_monotonic_time() >= schedule->deadline);
}

static Candidate *find_candidate(const Schedule *schedule, Candidate *candidate) {
  while (!is_cut_short(schedule)) {
    if (sweep_is_done(&candidate->sweep)) {
      if (!start_next_sweep(schedule, candidate))
        break;
    } else if (make_result(schedule, candidate)) {
      return candidate;
    } else {
      sweep_reject(&candidate->sweep);
    }
  }
  candidate_free(candidate);
  return NULL;
}

Candidate *schedule_first(const Schedule *schedule, const Module *module) {
  if (schedule->count == 0)
    return NULL;
  Candidate *candidate = g_new0(Candidate, 1);
  candidate->best_text = module_print(module);
  candidate->best = measure(module_ref(module), candidate->best_text);
  start_sweep(schedule, candidate);
  return find_candidate(schedule, candidate);
}

Candidate *schedule_next(const Schedule *schedule, const Candidate *last, bool accepted) {
  Candidate *candidate = g_memdup2(last, sizeof *last);
  candidate->best = accepted ? last->result : last->best;
  module_ref(candidate->best.module);
  candidate->best_text = g_bytes_ref(accepted ? last->step.text : last->best_text);
  g_array_ref(candidate->counts);
  candidate->result = (Measured){0};
  if (accepted) {
    candidate->accepted_in_sweep = true;
    count_targets(schedule, candidate);
    sweep_accept(&candidate->sweep, target_total(candidate->counts));
  } else {
    sweep_reject(&candidate->sweep);
  }
  candidate->step = (Step){.hopeful = accepted};
  return find_candidate(schedule, candidate);
}
