#include "stages/blame/restart.h"

#include "mir/document.h"

GBytes *code_at(const Subject *subject, const Command *command, Place place) {
  Sample sample = subject->sample;
  if (sample.language == &MIR_LANGUAGE && g_str_equal(place.side, "before") &&
      place.point == llc_pass_at(subject->passes, subject->first)->point)
    return g_bytes_ref(sample.text);
  return mir_at(subject->checker->runner, command, place, sample.text, sample.language->suffix,
                &subject->checker->error);
}

// Where llc cannot stop at the pass, its neighbours' places will do.
bool changes_code(const Subject *subject, size_t index) {
  const LlcPass *pass = llc_pass_at(subject->passes, index);
  const Command *bad = subject->commands->command;
  g_autoptr(GBytes) before = code_at(subject, bad, (Place){"before", pass->point});
  g_autoptr(GBytes) after = code_at(subject, bad, (Place){"after", pass->point});
  if (!before && index > subject->first)
    before = code_at(subject, bad, (Place){"after", pass[-1].point});
  if (!after && index + 1 < subject->passes->passes->len)
    after = code_at(subject, bad, (Place){"before", pass[1].point});
  return !before || !after || !g_bytes_equal(before, after);
}

GBytes *restart(const Subject *subject, const Command *command, Place place, GBytes *code,
                bool is_ir) {
  if (!code)
    return NULL;
  g_auto(Commands) reader = {command_copy(command), NULL};
  g_autofree char *complaint = NULL;
  g_autoptr(GBytes) text = is_ir ? ir_of_mir_document("", code, NULL)
                                 : mend_mir(subject->checker->runner, &reader, g_bytes_ref(code),
                                            subject->sample.text, &complaint);
  start_at(reader.command, place);
  return checker_compile(subject->checker, reader.command, text,
                         is_ir ? &IR_LANGUAGE : &MIR_LANGUAGE);
}

Behaviour behaviour_with(const Subject *subject, GBytes *object) {
  Behaviour behaviour = checker_check(subject->checker, OBJECTS(object, subject->rest));
  g_bytes_unref(object);
  return behaviour;
}
