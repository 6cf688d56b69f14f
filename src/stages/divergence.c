#include "stages/divergence.h"

#include "llc/code.h"
#include "llc/passes.h"
#include "stages/bisect.h"
#include "stages/printed_mir.h"

enum { NAMED_PASSES = 3 };

typedef struct {
  Runner *runner;
  const Setup *setup;
  GBytes *text;
  const LlcPasses *own;
  const LlcPasses *other;
  GError **error;
} Comparison;

static bool differs_at(const Comparison *both, Place place) {
  const Setup *setup = both->setup;
  g_autoptr(GBytes) other = setup_reference_text(setup, both->text);
  g_autoptr(GBytes) first = mir_at(both->runner, setup->commands.command, place, both->text,
                                   setup->language->suffix, both->error);
  g_autoptr(GBytes) second = mir_at(both->runner, setup->commands.reference, place, other,
                                    setup->language->suffix, both->error);
  return !first || !second ||
         code_differs(g_bytes_get_data(first, NULL), g_bytes_get_data(second, NULL));
}

static Answer differs_before(size_t index, void *data) {
  const Comparison *both = data;
  const LlcPass *pass = llc_pass_at(both->own, index);
  if (llc_pass_index(both->other, pass->point) == both->other->passes->len ||
      !llc_can_stop_at(both->runner, both->setup->commands.command, pass))
    return ANSWER_UNKNOWN;
  return differs_at(both, (Place){"before", pass->point}) ? ANSWER_BAD : ANSWER_GOOD;
}

static char *name_passes(const LlcPasses *passes, size_t first, size_t end) {
  if (first == passes->selector)
    return g_strdup_printf("instruction selection (%s)", llc_pass_at(passes, first)->name);
  GString *names = g_string_new(llc_pass_at(passes, first)->name);
  for (size_t i = first + 1; i < MIN(end, first + NAMED_PASSES); i++)
    g_string_append_printf(names, " or %s", llc_pass_at(passes, i)->name);
  if (end > first + NAMED_PASSES)
    g_string_append_printf(names, " or a pass up to %s", llc_pass_at(passes, end - 1)->name);
  return g_string_free(names, false);
}

// A difference that a later pass undoes is not the one that shows in the end, so bisection will do.
Divergence find_divergence(Runner *runner, const Setup *setup, GBytes *text, GError **error) {
  const Command *command = setup->commands.command;
  const char *listed = command_value(command, "run-pass");
  if (listed) {
    bool is_shared = g_strcmp0(listed, command_value(setup->commands.reference, "run-pass")) == 0;
    return (Divergence){NULL, is_shared ? g_strdup(listed) : NULL};
  }
  g_autoptr(LlcPasses) own = llc_passes(runner, command, error);
  g_autoptr(LlcPasses) other = own ? llc_passes(runner, setup->commands.reference, error) : NULL;
  if (!other || own->selector >= own->passes->len)
    return (Divergence){0};
  Comparison both = {runner, setup, text, own, other, error};
  Bounds found =
      bisect((Bounds){llc_start_index(own, command), own->passes->len}, differs_before, &both);
  size_t first = found.good;
  size_t end = found.bad;
  const char *point = llc_pass_at(own, first)->point;
  if (first == own->selector)
    return (Divergence){NULL, name_passes(own, first, end)};
  // Any passes between that shared one and the next are run by one of the commands alone.
  size_t other_first = llc_pass_index(other, point);
  size_t other_end =
      llc_pass_index(other, end < own->passes->len ? llc_pass_at(own, end)->point : NULL);
  bool has_own = end > first + 1;
  if ((!has_own && other_end <= other_first + 1) || differs_at(&both, (Place){"after", point}))
    return (Divergence){point, name_passes(own, first, first + 1)};
  return (Divergence){point, has_own ? name_passes(own, first + 1, end)
                                     : name_passes(other, other_first + 1, other_end)};
}
