// The bad command begins, and the good one finishes.
#include "mir/document.h"
#include "stages/blame/restart.h"

// The search ends after so many restarts that fail, or that change the behaviour by themselves.
enum { PATIENCE = 6 };

typedef struct {
  const Subject *subject;
  const LlcPasses *good_passes;
  size_t failures;
} Relay;

static bool runs_once(const LlcPasses *passes, const char *name) {
  size_t count = 0;
  for (size_t i = 0; i < passes->passes->len; i++)
    count += llc_pass_at(passes, i)->name == name;
  return count == 1;
}

// Two releases may order their passes differently. A pass that the bad command has yet to run, and
// that the good one has behind it, would then never run; and the other way round it would run
// twice.
static bool pipelines_meet(const Relay *relay, size_t bad_cut, size_t good_cut) {
  const LlcPasses *bad = relay->subject->passes;
  const LlcPasses *good = relay->good_passes;
  for (size_t i = bad->selector; i < bad->passes->len; i++) {
    const char *name = llc_pass_at(bad, i)->name;
    if (runs_once(bad, name) && runs_once(good, name) &&
        (i < bad_cut) != (llc_pass_index(good, name) < good_cut))
      return false;
  }
  return (bad_cut <= bad->selector) == (good_cut <= good->selector);
}

// The place just before the bad command's pass at `cut`, by a name that both pipelines have.
static bool find_shared_place(const Relay *relay, size_t cut, Place *place) {
  for (size_t is_before = 0; is_before <= 1; is_before++) {
    const char *point = llc_pass_at(relay->subject->passes, cut - 1 + is_before)->point;
    size_t index = llc_pass_index(relay->good_passes, point);
    *place = (Place){is_before ? "before" : "after", point};
    if (index < relay->good_passes->passes->len &&
        pipelines_meet(relay, cut, index + 1 - is_before))
      return true;
  }
  return false;
}

// The machine functions of `mir` under the input's IR, which both commands are known to read.
static GBytes *under_input_ir(const Subject *subject, GBytes *mir) {
  const char *functions = strstr(g_bytes_get_data(mir, NULL), "\n...\n");
  if (!functions || subject->sample.language != &IR_LANGUAGE)
    return NULL;
  g_autoptr(GBytes) ir = ir_as_mir_document(subject->sample.text);
  GString *text = g_string_new_len(g_bytes_get_data(ir, NULL), (gssize)g_bytes_get_size(ir));
  return g_string_free_to_bytes(g_string_append(text, functions + strlen("\n...\n")));
}

static Behaviour hand_over(const Subject *subject, const Command *beginner, const Command *finisher,
                           Place place, bool is_ir) {
  g_autoptr(Command) printer = command_copy(beginner);
  // Another release does not know all the fields, but most are at their defaults.
  command_set(printer, "simplify-mir", NULL);
  g_autoptr(GBytes) code = code_at(subject, printer, place);
  GBytes *object = restart(subject, finisher, place, code, is_ir);
  // A newer release prints IR that an older one cannot read.
  g_autoptr(GBytes) older =
      code && !object && !is_ir && beginner != finisher ? under_input_ir(subject, code) : NULL;
  return behaviour_with(subject, older ? restart(subject, finisher, place, older, false) : object);
}

// MIR does not carry everything, such as the tables of landing pads. So an answer counts only if
// the same restart changes nothing when one command does both halves.
static Answer is_wrong_before(size_t cut, void *data) {
  Relay *relay = data;
  const Subject *subject = relay->subject;
  Place place;
  if (subject->checker->error || relay->failures >= PATIENCE)
    return ANSWER_STOP;
  if (!find_shared_place(relay, cut, &place))
    return ANSWER_UNKNOWN;
  bool is_ir = cut <= subject->passes->selector;
  const Command *bad = subject->commands->command;
  const Command *good = subject->commands->reference;
  Behaviour mixed = hand_over(subject, bad, good, place, is_ir);
  relay->failures += mixed == CANNOT_TELL;
  if (mixed == CANNOT_TELL)
    return ANSWER_UNKNOWN;
  const Command *control = mixed == BEHAVES ? bad : good;
  Behaviour alone = hand_over(subject, control, control, place, is_ir);
  relay->failures += alone == mixed || alone == CANNOT_TELL;
  if (alone == mixed || alone == CANNOT_TELL)
    return ANSWER_UNKNOWN;
  return mixed == BEHAVES ? ANSWER_GOOD : ANSWER_BAD;
}

Bounds find_first_wrong_code(const Subject *subject, const LlcPasses *reference_passes) {
  Relay relay = {subject, reference_passes, 0};
  Bounds bounds = {subject->first, subject->passes->passes->len};
  // Most wrong code comes from instruction selection, so its two ends are asked about first.
  const size_t likely[] = {subject->passes->selector,
                           llc_pass_index(subject->passes, "finalize-isel") + 1};
  for (size_t i = 0; i < G_N_ELEMENTS(likely); i++) {
    if (likely[i] <= bounds.good || likely[i] >= bounds.bad)
      continue;
    Answer answer = is_wrong_before(likely[i], &relay);
    if (answer == ANSWER_GOOD || answer == ANSWER_BAD)
      *(answer == ANSWER_GOOD ? &bounds.good : &bounds.bad) = likely[i];
  }
  return bisect(bounds, is_wrong_before, &relay);
}
