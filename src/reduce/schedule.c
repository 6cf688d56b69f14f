#include "reduce/schedule.h"

enum { FEW_ITEMS = 4 };

// Takes over the reference to `model`.
static Measured measure(const Language *language, const void *model, GBytes *text) {
  return (Measured){model, language->weigh(model, g_bytes_get_size(text))};
}

// Negative if `first` is the smaller.
static int compare(const Weight *first, const Weight *second) {
  for (size_t i = 0; i < WEIGHT_KEYS; i++)
    if (first->keys[i] != second->keys[i])
      return first->keys[i] < second->keys[i] ? -1 : 1;
  return 0;
}

void candidate_free(Candidate *candidate) {
  g_clear_pointer(&candidate->step.text, g_bytes_unref);
  if (candidate->result.model)
    candidate->language->unref(candidate->result.model);
  candidate->language->unref(candidate->best.model);
  g_bytes_unref(candidate->best_text);
  g_clear_pointer(&candidate->counts, g_array_unref);
  g_free(candidate);
}

static void count_items(const Schedule *schedule, Candidate *candidate) {
  g_clear_pointer(&candidate->counts, g_array_unref);
  candidate->counts = schedule->language->count_items(
      schedule->passes[candidate->pass], candidate->alternative, candidate->best.model);
}

static void start_sweep(const Schedule *schedule, Candidate *candidate) {
  count_items(schedule, candidate);
  size_t count = item_total(candidate->counts);
  unsigned traits = schedule->passes[candidate->pass]->traits;
  bool likely = traits & PASS_LIKELY;
  // Of the other passes' items, more than a few hardly ever go all at once.
  bool halve = !likely && count > FEW_ITEMS && schedule->granularity == 0;
  candidate->sweep = traits & PASS_SINGLE_ITEMS ? sweep_start_singly(count)
                                                : sweep_start(count, schedule->granularity + halve);
  candidate->had_items = count > 0;
  candidate->step.likely = likely && candidate->round == 0;
}

// Each sweep starts from the text of the best result, and not from the edits that led there. So the
// last cycle is the very one that reducing the result again would run, and the arena is emptied.
static void reread_best(Candidate *candidate) {
  const Language *language = candidate->language;
  const void *model = language->reread
                          ? language->reread(candidate->best.model, candidate->best_text)
                          : language->parse("", candidate->best_text, NULL);
  if (!model)
    return;
  candidate->language->unref(candidate->best.model);
  candidate->best.model = model;
}

static bool start_next_sweep(const Schedule *schedule, Candidate *candidate) {
  if ((schedule->passes[candidate->pass]->traits & PASS_ALTERNATIVES) && candidate->had_items) {
    candidate->alternative++;
    start_sweep(schedule, candidate);
    return true;
  }
  candidate->alternative = 0;
  candidate->idle_passes = candidate->accepted_in_pass ? 0 : candidate->idle_passes + 1;
  if (++candidate->pass == schedule->count) {
    candidate->pass = 0;
    candidate->round++;
  }
  if (candidate->idle_passes == schedule->count ||
      (schedule->max_rounds && candidate->round == schedule->max_rounds))
    return false;
  if (candidate->accepted_in_pass)
    reread_best(candidate);
  candidate->accepted_in_pass = false;
  start_sweep(schedule, candidate);
  return true;
}

// Makes the edit that the sweep asks for. False if it is refused or gains nothing.
static bool make_result(const Schedule *schedule, Candidate *candidate) {
  const Pass *pass = schedule->passes[candidate->pass];
  Span chosen = {sweep_first(&candidate->sweep), candidate->sweep.end};
  const Language *language = schedule->language;
  const void *model = language->apply(pass, candidate->alternative, candidate->best.model,
                                      candidate->counts, chosen);
  if (!model)
    return false;
  g_autoptr(GBytes) text = language->print(model);
  Measured result = measure(language, model, text);
  int order = compare(&result.weight, &candidate->best.weight);
  bool renamed = (pass->traits & PASS_RENAMES) && !g_bytes_equal(text, candidate->best_text);
  if (order > 0 || (order == 0 && !renamed)) {
    language->unref(model);
    return false;
  }
  candidate->result = result;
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

Candidate *schedule_first(const Schedule *schedule, const void *model) {
  if (schedule->count == 0)
    return NULL;
  Candidate *candidate = g_new0(Candidate, 1);
  const Language *language = candidate->language = schedule->language;
  candidate->best_text = language->print(model);
  candidate->best = measure(language, language->ref(model), candidate->best_text);
  start_sweep(schedule, candidate);
  return find_candidate(schedule, candidate);
}

Candidate *schedule_next(const Schedule *schedule, const Candidate *last, bool accepted) {
  Candidate *candidate = g_memdup2(last, sizeof *last);
  candidate->best = accepted ? last->result : last->best;
  schedule->language->ref(candidate->best.model);
  candidate->best_text = g_bytes_ref(accepted ? last->step.text : last->best_text);
  g_array_ref(candidate->counts);
  candidate->result = (Measured){0};
  if (accepted) {
    candidate->accepted_in_pass = true;
    count_items(schedule, candidate);
    sweep_accept(&candidate->sweep, item_total(candidate->counts));
  } else {
    sweep_reject(&candidate->sweep);
  }
  candidate->step = (Step){.likely = accepted};
  return find_candidate(schedule, candidate);
}
