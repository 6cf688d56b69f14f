#include "stages/blame/good.h"

#include "base/files.h"
#include "llc/find.h"

Command *unoptimised(const Command *llc) {
  Command *command = command_copy(llc);
  command_remove(command, "O?");
  command_set(command, "O0", NULL);
  return command;
}

static bool is_good(Checker *checker, const Command *command, GBytes *ir) {
  return checker_try(checker, command, ir, &IR_LANGUAGE, NULL) == BEHAVES;
}

Command *find_good_command(Checker *checker, const Command *bad, GBytes *ir) {
  g_autoptr(Command) plain = unoptimised(bad);
  if (is_good(checker, plain, ir))
    return g_steal_pointer(&plain);
  g_autoptr(Command) plainest = unoptimised(bad);
  command_remove(plainest, "enable-*");
  command_remove(plainest, "global-isel*");
  command_set(plainest, "global-isel", "false");
  if (is_good(checker, plainest, ir))
    return g_steal_pointer(&plainest);
  g_autofree char *own = g_find_program_in_path(command_program(bad));
  g_auto(GStrv) names = tool_installed("llc");
  // The plain name comes first, but may be any release. It is tried last, after the newest.
  for (size_t i = 0, count = g_strv_length(names); i < count; i++) {
    char **name = &names[(i + g_str_equal(*names, "llc")) % count];
    g_autofree char *path = g_find_program_in_path(*name);
    g_autoptr(Command) other = command_copy(bad);
    g_ptr_array_set_size(other->program, 0);
    g_ptr_array_add(other->program, (void *)g_intern_string(*name));
    if (!(own && file_is_same(own, path)) && is_good(checker, other, ir))
      return g_steal_pointer(&other);
  }
  return NULL;
}
