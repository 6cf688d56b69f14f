#include "stages/blame/culprit.h"

#include "stages/blame/restart.h"

void culprit_clear(Culprit *culprit) {
  g_clear_pointer(&culprit->hiding, g_ptr_array_unref);
  g_bytes_unref(culprit->before);
  g_bytes_unref(culprit->after);
}

static size_t end_of_selection(const LlcPasses *passes) {
  size_t last = llc_pass_index(passes, "finalize-isel");
  return (last < passes->passes->len ? last : passes->selector) + 1;
}

// The passes of GlobalISel go by their own names.
static bool is_selection_dag(const Subject *subject, size_t index) {
  const LlcPasses *passes = subject->passes;
  return (index == passes->selector || index + 1 == end_of_selection(passes)) &&
         !g_str_equal(llc_pass_at(passes, passes->selector)->name, "irtranslator");
}

static Culprit accuse_selection(const Subject *subject, Evidence evidence) {
  const LlcPass *last = llc_pass_at(subject->passes, end_of_selection(subject->passes) - 1);
  return (Culprit){.evidence = evidence,
                   .name = evidence == EVIDENCE_NONE ? NULL : INSTRUCTION_SELECTION,
                   .after =
                       code_at(subject, subject->commands->command, (Place){"after", last->point})};
}

static Culprit accuse(const Subject *subject, size_t index, Evidence evidence) {
  const LlcPass *pass = llc_pass_at(subject->passes, index);
  const Command *bad = subject->commands->command;
  if (is_selection_dag(subject, index))
    return accuse_selection(subject, evidence);
  return (Culprit){.evidence = evidence,
                   .name = pass->name,
                   .point = pass->point,
                   .before = code_at(subject, bad, (Place){"before", pass->point}),
                   .after = code_at(subject, bad, (Place){"after", pass->point})};
}

// The index of the one pass between the bounds that changes the code; else `bounds.bad`.
static size_t sole_change(const Subject *subject, Bounds bounds) {
  size_t found = bounds.bad;
  for (size_t i = bounds.good; i < bounds.bad; i++) {
    if (found < bounds.bad && is_selection_dag(subject, found) && is_selection_dag(subject, i))
      continue;
    if (!is_selection_dag(subject, i) && !changes_code(subject, i))
      continue;
    if (found < bounds.bad)
      return bounds.bad;
    found = i;
  }
  return found;
}

// An earlier pass may only set the stage for the faulty one, so the last such pass is blamed.
static Culprit find_last_needed(const Subject *subject, Bounds bounds) {
  g_autoptr(GArray) needed = g_array_new(false, false, sizeof(size_t));
  find_needed_passes(subject, bounds, needed);
  bool is_selection =
      bounds.good >= subject->passes->selector && bounds.bad <= end_of_selection(subject->passes);
  if (needed->len == 0)
    return subject->first > 0
               ? (Culprit){0}
               : accuse_selection(subject, is_selection ? EVIDENCE_FIRST_WRONG : EVIDENCE_NONE);
  Culprit culprit = accuse(subject, g_array_index(needed, size_t, 0), EVIDENCE_NEEDED);
  culprit.hiding = g_ptr_array_new();
  for (size_t i = 1; i < needed->len; i++)
    g_ptr_array_add(culprit.hiding,
                    (void *)llc_pass_at(subject->passes, g_array_index(needed, size_t, i))->name);
  return culprit;
}

Culprit find_culprit(Checker *checker, const Commands *commands, Sample sample, GBytes *rest) {
  Runner *runner = checker->runner;
  runner_enter(runner, "finding the pass");
  g_autoptr(LlcPasses) passes =
      checker->error ? NULL : llc_passes(runner, commands->command, &checker->error);
  if (!passes || passes->selector >= passes->passes->len)
    return (Culprit){0};
  size_t first = sample.language == &IR_LANGUAGE ? 0 : llc_start_index(passes, commands->command);
  Subject subject = {checker, commands, sample, rest, passes, first};
  Bounds bounds = {first, passes->passes->len};
  g_autoptr(LlcPasses) good =
      commands->reference ? llc_passes(runner, commands->reference, &checker->error) : NULL;
  if (!good)
    return find_last_needed(&subject, bounds);
  bounds = find_first_wrong_code(&subject, good);
  size_t sole = sole_change(&subject, bounds);
  // If the good command lacks the pass, as at -O0, it has only been left out.
  bool both_run_it = sole < bounds.bad &&
                     (is_selection_dag(&subject, sole) ||
                      llc_pass_index(good, llc_pass_at(passes, sole)->point) < good->passes->len);
  // After the last pass comes the printer of the code, which is no pass but may be wrong.
  if (both_run_it && bounds.bad < passes->passes->len)
    return accuse(&subject, sole, EVIDENCE_FIRST_WRONG);
  return find_last_needed(&subject, bounds);
}
