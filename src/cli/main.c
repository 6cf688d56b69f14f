#include "cli/commands.h"

#include <glib.h>

static const struct {
  const char *name;
  int (*run)(int argc, char **argv);
} commands[] = {
    {"blame", blame_command},     {"clone", clone_command},   {"check", check_command},
    {"regions", regions_command}, {"triage", triage_command},
};

int main(int argc, char **argv) {
  for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(argv[1], commands[i].name))
      return commands[i].run(argc - 1, argv + 1);
  return reduce_command(argc, argv);
}
