// The commands that need no llc.
#include "base/files.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "exec/linux/machine.h"
#include "mir/inspect.h"

#include <stdlib.h>

static Arguments *parse_one_input(const Syntax *syntax, int argc, char **argv) {
  Arguments *arguments = arguments_parse(syntax, argc, argv);
  if (arguments->operand_count != 1)
    exit(console_usage("%s takes one input file", argv[0]));
  return arguments;
}

int clone_command(int argc, char **argv) {
  const char *output = "-";
  const Option options[] = {
      {"o", OPTION_TEXT, (void *)&output, "FILE", "write to FILE (default: standard output)"},
  };
  const Syntax syntax = {
      .usage = "Usage: mir-reduce clone INPUT [-o FILE]\n\n"
               "Parse INPUT, clone it, renumber its blocks and print it.\n",
      .options = options,
      .option_count = G_N_ELEMENTS(options),
  };
  g_autoptr(Arguments) arguments = parse_one_input(&syntax, argc, argv);
  const char *input = arguments->operands[0];
  if (file_is_same(input, output))
    return console_usage("the output %s is the input", output);

  Notes notes = console_open(false, false);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) text = file_read(input, machine_input_limit(), &error);
  g_autoptr(GBytes) clone = text ? inspect_clone(file_label(input), text, &error) : NULL;
  if (clone && g_bytes_get_size(clone) == 0)
    note(&notes, NOTE_WARNING, "%s is empty, or holds only comments", file_label(input));
  return clone && file_replace(output, clone, &error) ? STATUS_DONE : console_fail(error);
}

int check_command(int argc, char **argv) {
  const Syntax syntax = {
      .usage = "Usage: mir-reduce check FILE...\n\n"
               "Parse each FILE and check its references and properties, without llc.\n"
               "Prints nothing and exits 0 if all are sound.",
  };
  g_autoptr(Arguments) arguments = arguments_parse(&syntax, argc, argv);
  if (arguments->operand_count == 0)
    return console_usage("check needs a file");

  int status = STATUS_DONE;
  for (const char *const *path = arguments->operands; *path; path++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = file_read(*path, machine_input_limit(), &error);
    if (!text || !inspect_check(file_label(*path), text, &error))
      status = console_fail(error);
  }
  return status;
}

int regions_command(int argc, char **argv) {
  bool dot = false;
  const Option options[] = {
      {"dot", OPTION_FLAG, &dot, NULL, "print the CFG for Graphviz, with regions as clusters"},
  };
  const Syntax syntax = {
      .usage = "Usage: mir-reduce regions INPUT [--dot]\n\n"
               "Show the loops and exception regions of each function.\n",
      .options = options,
      .option_count = G_N_ELEMENTS(options),
  };
  g_autoptr(Arguments) arguments = parse_one_input(&syntax, argc, argv);
  const char *input = arguments->operands[0];
  RegionFormat format = dot ? REGIONS_AS_DOT : REGIONS_AS_TREE;

  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) text = file_read(input, machine_input_limit(), &error);
  g_autoptr(GBytes) shown = text ? inspect_regions(file_label(input), text, format, &error) : NULL;
  return shown && file_replace("-", shown, &error) ? STATUS_DONE : console_fail(error);
}
