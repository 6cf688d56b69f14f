#include "stages/divergence.h"

#include "llc/code.h"
#include "llc/passes.h"
#include "stages/work.h"

enum { NAMED_PASSES = 3 };

// `flag` is "stop-before" or "stop-after".
typedef struct {
  const char *flag;
  const char *point;
} Place;

static GBytes *mir_at(Runner *runner, const Command *command, Place place, GBytes *text,
                      const char *suffix, GError **error) {
  g_autoptr(Command) printer = command_copy(command);
  command_remove(printer, "stop-*");
  command_add(printer, place.flag, place.point);
  return print_with(runner, printer, text, suffix, error);
}

static bool differs_at(Runner *runner, const Setup *setup, GBytes *text, Place place,
                       GError **error) {
  const Commands *commands = &setup->commands;
  g_autoptr(GBytes) other = setup->reference_text ? setup->reference_text(text) : g_bytes_ref(text);
  g_autoptr(GBytes) first = mir_at(runner, commands->command, place, text, setup->suffix, error);
  g_autoptr(GBytes) second =
      first ? mir_at(runner, commands->reference, place, other, setup->suffix, error) : NULL;
  return !second || code_differs(g_bytes_get_data(first, NULL), g_bytes_get_data(second, NULL));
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
  if (command_find(command, "run-pass"))
    return (Divergence){NULL, g_strdup(command_value(command, "run-pass")), NULL};
  g_autoptr(LlcPasses) own = llc_passes(runner, command, error);
  g_autoptr(LlcPasses) other = own ? llc_passes(runner, setup->commands.reference, error) : NULL;
  if (!other || own->selector >= own->passes->len)
    return (Divergence){0};
  size_t start = llc_start_index(own, command);
  g_autoptr(GArray) shared = g_array_new(false, false, sizeof(size_t));
  for (size_t i = start; i <= own->passes->len; i++)
    if (i == start || i == own->passes->len ||
        llc_pass_index(other, llc_pass_at(own, i)->point) < other->passes->len)
      g_array_append_val(shared, i);
  size_t same = 0;
  size_t different = shared->len - 1;
  while (different - same > 1 && !(error && *error)) {
    size_t middle = (same + different) / 2;
    const LlcPass *pass = llc_pass_at(own, g_array_index(shared, size_t, middle));
    if (llc_can_stop_at(runner, command, pass)) {
      *(differs_at(runner, setup, text, (Place){"stop-before", pass->point}, error) ? &different
                                                                                    : &same) =
          middle;
    } else {
      g_array_remove_index(shared, (guint)middle);
      different--;
    }
  }
  size_t first = g_array_index(shared, size_t, same);
  size_t end = g_array_index(shared, size_t, different);
  const char *point = llc_pass_at(own, first)->point;
  if (first == own->selector)
    return (Divergence){NULL, name_passes(own, first, end), NULL};
  // The passes after that shared one are the command's own.
  bool is_later = end > first + 1 && !(error && *error) &&
                  !differs_at(runner, setup, text, (Place){"stop-after", point}, error);
  return (Divergence){point, name_passes(own, first + is_later, end),
                      llc_pass_at(own, end - 1)->point};
}
