#include "reduce/schedule.h"

enum { FEW_ITEMS = 4 };

// Takes over the reference to `model`.
static Measured measure(const Language *language, const void *model, GBytes *text) {
  return (Measured){model, language->weigh(model, g_bytes_get_size(text)), words_of(text)};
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
  g_clear_pointer(&candidate->hunches, g_ptr_array_unref);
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
  return pass < schedule->count ? schedule->passes[pass]->traits : 0;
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
  if (!(traits & PASS_SURE))
    candidate->batch = BATCH_DUE;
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
  candidate->batch = BATCH_DUE;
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

typedef enum { EDIT_TO_TEST, EDIT_USELESS, EDIT_UNPROMISING } EditValue;

// Takes over `model`, and makes it the candidate's result if it is worth a run. Hunches count only
// against a group, whose parts are still to be tried.
static EditValue offer(const Schedule *schedule, Candidate *candidate, const void *model,
                       bool group) {
  if (!model)
    return EDIT_USELESS;
  g_autoptr(GBytes) text = schedule->language->print(model);
  Measured result = measure(schedule->language, model, text);
  // A neutral name such as "x100" may be longer than the user's, which must go all the same.
  bool renamed = (traits_of(schedule, candidate->pass) & PASS_RENAMES) &&
                 !g_bytes_equal(text, candidate->best_text);
  bool smaller = renamed || compare(&result.weight, &candidate->best.weight) < 0;
  if (!smaller || (group && hunches_reject(candidate->hunches, &result.words))) {
    schedule->language->unref(model);
    return smaller ? EDIT_UNPROMISING : EDIT_USELESS;
  }
  candidate->result = result;
  candidate->step.text = g_steal_pointer(&text);
  bool removes =
      candidate->result.weight.size.instructions < candidate->best.weight.size.instructions;
  candidate->step.margin = removes ? MARGIN_WIDE : MARGIN_NARROW;
  return EDIT_TO_TEST;
}

// Applies the rest of the row of sure passes to all their items. NULL unless two have any.
static const void *apply_batch(const Schedule *schedule, const Candidate *candidate) {
  const Language *language = schedule->language;
  const void *model = language->ref(candidate->best.model);
  size_t applied = 0;
  for (size_t i = candidate->pass; traits_of(schedule, i) & PASS_SURE; i++) {
    const void *next = language_apply_all(language, schedule->passes[i], model);
    if (next) {
      language->unref(model);
      model = next;
      applied++;
    }
  }
  if (applied < 2)
    g_clear_pointer(&model, language->unref);
  return model;
}

static bool make_batch(const Schedule *schedule, Candidate *candidate) {
  if (candidate->batch != BATCH_DUE || candidate->alternative > 0 || schedule->granularity > 0 ||
      !(traits_of(schedule, candidate->pass) & PASS_SURE))
    return false;
  bool made = offer(schedule, candidate, apply_batch(schedule, candidate), true) == EDIT_TO_TEST;
  candidate->batch = made ? BATCH_ON_TRIAL : BATCH_DONE;
  return made;
}

// Makes the edit that the sweep asks for. If that is not to be tested, the sweep moves on.
static bool make_edit(const Schedule *schedule, Candidate *candidate) {
  Span chosen = {sweep_first(&candidate->sweep), candidate->sweep.end};
  const void *model =
      schedule->language->apply(schedule->passes[candidate->pass], candidate->alternative,
                                candidate->best.model, candidate->counts, chosen);
  EditValue value =
      offer(schedule, candidate, model, chosen.end - chosen.start > candidate->sweep.grain);
  if (value == EDIT_UNPROMISING)
    sweep_narrow(&candidate->sweep);
  else if (value != EDIT_TO_TEST)
    sweep_reject(&candidate->sweep);
  return value == EDIT_TO_TEST;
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
    } else if (make_batch(schedule, candidate) || make_edit(schedule, candidate)) {
      return candidate;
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
  candidate->hunches =
      accepted ? hunches_after_acceptance(last->hunches, &last->result.words)
               : hunches_after_rejection(last->hunches, &last->best.words, &last->result.words);
  candidate->result = (Measured){0};
  candidate->accepted_in_pass |= accepted;
  if (candidate->batch == BATCH_ON_TRIAL) {
    candidate->batch = BATCH_DONE;
    start_sweep(schedule, candidate);
  } else if (accepted) {
    count_items(schedule, candidate);
    sweep_accept(&candidate->sweep, item_total(candidate->counts));
  } else {
    sweep_reject(&candidate->sweep);
  }
  candidate->step = (Step){.likely = accepted};
  return find_candidate(schedule, candidate);
}
