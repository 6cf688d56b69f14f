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
  g_clear_pointer(&candidate->result.model, candidate->language->unref);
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

static unsigned traits_of(const Schedule *schedule, size_t pass) {
  return schedule->passes[pass]->traits;
}

static bool is_likely(const Schedule *schedule, const Candidate *candidate) {
  return candidate->alternative == 0 && (traits_of(schedule, candidate->pass) & PASS_LIKELY);
}

static void start_sweep(const Schedule *schedule, Candidate *candidate) {
  count_items(schedule, candidate);
  size_t count = item_total(candidate->counts);
  unsigned traits = traits_of(schedule, candidate->pass);
  bool likely = is_likely(schedule, candidate);
  // Of the other passes' items, more than a few hardly ever go all at once.
  bool halve = !likely && count > FEW_ITEMS && schedule->granularity == 0;
  candidate->sweep = traits & PASS_SINGLE_ITEMS ? sweep_start_singly(count)
                                                : sweep_start(count, schedule->granularity + halve);
  candidate->had_items = count > 0;
  candidate->step.likely = likely && candidate->round == 0;
}

// Each sweep starts from the text of the best result, and not from the edits that led there. So the
// last cycle tries the items that reducing the result again would try, and the arena is emptied.
static void reread_best(Candidate *candidate) {
  const void *model =
      language_reread(candidate->language, candidate->best.model, candidate->best_text);
  if (!model)
    return;
  candidate->language->unref(candidate->best.model);
  candidate->best.model = model;
}

// The index of the first of the passes that wait for the end.
static size_t first_closing_pass(const Schedule *schedule) {
  size_t pass = schedule->count;
  while (pass > 0 && (traits_of(schedule, pass - 1) & PASS_RENAMES))
    pass--;
  return pass;
}

// False at the end of the schedule.
static bool go_to_next_pass(const Schedule *schedule, Candidate *candidate) {
  size_t closing = first_closing_pass(schedule);
  bool is_closing = candidate->pass >= closing;
  Span cycle = is_closing ? (Span){closing, schedule->count} : (Span){0, closing};
  candidate->idle_passes = candidate->accepted_in_pass ? 0 : candidate->idle_passes + 1;
  candidate->alternative = 0;
  if (++candidate->pass == cycle.end) {
    candidate->pass = cycle.start;
    candidate->round += !is_closing;
  }
  bool out_of_rounds =
      !is_closing && schedule->max_rounds && candidate->round == schedule->max_rounds;
  if (candidate->idle_passes < cycle.end - cycle.start && !out_of_rounds)
    return true;
  candidate->pass = cycle.end;
  candidate->round -= out_of_rounds;
  candidate->idle_passes = 0;
  return candidate->pass < schedule->count;
}

static bool start_next_sweep(const Schedule *schedule, Candidate *candidate) {
  if ((traits_of(schedule, candidate->pass) & PASS_ALTERNATIVES) &&
      (candidate->had_items || candidate->alternative == 0)) {
    candidate->alternative++;
  } else {
    if (!go_to_next_pass(schedule, candidate))
      return false;
    if (candidate->accepted_in_pass)
      reread_best(candidate);
    candidate->accepted_in_pass = false;
  }
  start_sweep(schedule, candidate);
  return true;
}

// Makes the edit that the sweep asks for. False if it is refused, or its result is no smaller.
static bool make_edit(const Schedule *schedule, Candidate *candidate) {
  const Language *language = schedule->language;
  Span chosen = {sweep_first(&candidate->sweep), candidate->sweep.end};
  const void *model = language->apply(schedule->passes[candidate->pass], candidate->alternative,
                                      candidate->best.model, candidate->counts, chosen);
  if (!model)
    return false;
  g_autoptr(GBytes) text = language->print(model);
  Measured result = measure(language, model, text);
  int order = compare(&result.weight, &candidate->best.weight);
  bool renamed = (traits_of(schedule, candidate->pass) & PASS_RENAMES) &&
                 !g_bytes_equal(text, candidate->best_text);
  if (order > 0 || (order == 0 && !renamed)) {
    language->unref(model);
    return false;
  }
  candidate->result = result;
  candidate->step.text = g_steal_pointer(&text);
  bool removes =
      candidate->result.weight.size.instructions < candidate->best.weight.size.instructions;
  candidate->step.margin = removes ? MARGIN_WIDE : MARGIN_NARROW;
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
    } else if (make_edit(schedule, candidate)) {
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
  candidate->accepted_in_pass |= accepted;
  if (accepted) {
    count_items(schedule, candidate);
    sweep_accept(&candidate->sweep, item_total(candidate->counts));
  } else {
    sweep_reject(&candidate->sweep);
  }
  candidate->step = (Step){.likely = accepted};
  return find_candidate(schedule, candidate);
}
