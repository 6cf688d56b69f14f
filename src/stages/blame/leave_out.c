#include "stages/blame/leave_out.h"

#include "llc/passes.h"
#include "mir/document.h"
#include "stages/printed_mir.h"

// Once the pass is found, the search for others that hide the bug ends at so many runs of the
// script.
enum { CHECKS_FOR_HIDING = 32 };

typedef struct {
  Checker *checker;
  const Command *command;
  Sample sample;
  GBytes *rest;
  GHashTable *misbehaving; // a set of objects
  bool verifies;           // the bad code passes the machine verifier
} Omission;

Command *starting_at(const Command *command, const char *flag, const char *point) {
  Command *copy = command_copy(command);
  command_remove(copy, "start-*");
  command_add(copy, flag, point);
  return copy;
}

// Most passes that must run leave code that the verifier rejects, which saves asking the script.
static Behaviour resume(Omission *omission, Sample sample, const char *flag, const char *point) {
  g_autoptr(Command) command = starting_at(omission->command, flag, point);
  if (omission->verifies)
    command_set(command, "verify-machineinstrs", NULL);
  g_autoptr(GBytes) object =
      checker_compile(omission->checker, command, sample.text, sample.language, false);
  if (object && g_hash_table_contains(omission->misbehaving, object))
    return MISBEHAVES;
  Behaviour answer = checker_check(omission->checker, object, omission->rest);
  if (answer == MISBEHAVES)
    g_hash_table_add(omission->misbehaving, g_steal_pointer(&object));
  return answer;
}

// MIR does not carry everything, so going through it may hide the bug by itself.
static bool behaves_without(Omission *omission, const LlcPass *pass, bool is_machine,
                            GBytes *before) {
  g_auto(Commands) readers = {command_copy(omission->command), NULL};
  g_autofree char *complaint = NULL;
  g_autoptr(GBytes) mir = mend_mir(omission->checker->runner, &readers, g_bytes_ref(before),
                                   omission->sample.text, &complaint);
  g_autoptr(GBytes) ir = is_machine ? NULL : ir_of_mir_document("", before, NULL);
  Sample sample = ir ? (Sample){ir, &IR_LANGUAGE} : (Sample){mir, &MIR_LANGUAGE};
  return resume(omission, sample, "start-after", pass->point) == BEHAVES &&
         resume(omission, sample, "start-before", pass->point) == MISBEHAVES;
}

static void note_bad_build(Omission *omission) {
  g_autoptr(Command) verifying = command_copy(omission->command);
  command_set(verifying, "verify-machineinstrs", NULL);
  GBytes *object = checker_compile(omission->checker, verifying, omission->sample.text,
                                   omission->sample.language, false);
  omission->verifies = object != NULL;
  if (!object)
    object = checker_compile(omission->checker, omission->command, omission->sample.text,
                             omission->sample.language, true);
  if (object)
    g_hash_table_add(omission->misbehaving, object);
}

// An earlier pass may only set the stage for the faulty one, so the last such pass is blamed.
const char *find_pass(Checker *checker, const Command *command, Sample sample, GBytes *rest,
                      Blame *blame) {
  g_autoptr(GHashTable) misbehaving =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  Omission omission = {checker, command, sample, rest, misbehaving, false};
  note_bad_build(&omission);
  g_autoptr(LlcPasses) passes =
      checker->error ? NULL : llc_passes(checker->runner, command, &checker->error);
  if (!passes)
    return NULL;
  size_t first = sample.language == &IR_LANGUAGE ? 0 : llc_start_index(passes, command);
  const char *point = NULL;
  g_autoptr(GStrvBuilder) hiding = g_strv_builder_new();
  for (size_t i = passes->passes->len;
       i-- > first && !(point && checker->checks >= CHECKS_FOR_HIDING);) {
    const LlcPass *pass = llc_pass_at(passes, i);
    bool is_start = i == first && sample.language == &MIR_LANGUAGE;
    g_autoptr(GBytes) before =
        is_start ? g_bytes_ref(sample.text)
                 : mir_at(checker->runner, command, (Place){"before", pass->point}, sample.text,
                          sample.language->suffix, &checker->error);
    g_autoptr(GBytes) after = mir_at(checker->runner, command, (Place){"after", pass->point},
                                     sample.text, sample.language->suffix, &checker->error);
    if (i == passes->selector || !before || !after || g_bytes_equal(before, after) ||
        !behaves_without(&omission, pass, i > passes->selector, before))
      continue;
    if (point) {
      g_strv_builder_add(hiding, pass->name);
      continue;
    }
    point = pass->point;
    blame->pass = g_strdup(pass->name);
    blame->before = g_steal_pointer(&before);
    blame->after = g_steal_pointer(&after);
  }
  blame->hiding = g_strv_builder_end(hiding);
  return point;
}
