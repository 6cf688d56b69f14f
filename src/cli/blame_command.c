#include "base/files.h"
#include "cli/blame_folder.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "cli/typed.h"
#include "exec/linux/machine.h"

static const char USAGE[] =
    "Usage: mir-reduce blame INPUT --check=SCRIPT [OPTIONS] -- BAD... [--vs GOOD...]\n"
    "\n"
    "For a program that misbehaves, find the function and the pass. BAD and GOOD are commands\n"
    "of llc or clang; by default GOOD is BAD at -O0. SCRIPT gets object files that together\n"
    "make up INPUT. It exits with 0 if the program behaves, with 125 if it cannot tell, and\n"
    "with any other status if the program misbehaves.\n";

static bool run(const PipelineConfig *config, const Context *context, const char *folder,
                GError **error) {
  g_autoptr(Runner) runner = runner_new(context);
  g_autoptr(Blame) result = blame(runner, config, error);
  return result && blame_deliver(runner, result, folder, error);
}

int blame_command(int argc, char **argv) {
  PipelineConfig config = {0};
  Context context = {.progress = console_show};
  VerifierConfig *llc = &config.verifier;
  const char *folder = NULL;
  bool quiet = false;
  bool verbose = false;
  const Option options[] = {
      {"check", OPTION_TEXT, (void *)&config.check, "SCRIPT", "links and runs the program"},
      {"o", OPTION_TEXT, (void *)&folder, "DIR",
       "for the MIR, its diff and a report (default: blame)"},
      {"timeout", OPTION_SECONDS, &context.timeout, "SECONDS",
       "a program that takes longer misbehaves"},
      {"llc", OPTION_TEXT, (void *)&llc->llc, "PATH", "the llc to use with a compiler"},
      {"llc-arg", OPTION_LIST, (void *)&llc->llc_arguments, "FLAG", "give that llc this flag"},
      {"j", OPTION_COUNT, &context.jobs, NULL, NULL},
      {"no-warm", OPTION_FLAG, &context.no_warm, NULL, "start llc afresh for each run"},
      {"quiet", OPTION_FLAG, &quiet, NULL, "print only the answer, warnings and errors"},
      {"verbose", OPTION_FLAG, &verbose, NULL, "say what is being run"},
  };
  const Syntax syntax = {.usage = USAGE,
                         .options = options,
                         .option_count = G_N_ELEMENTS(options),
                         .takes_command = true};
  g_autoptr(Arguments) arguments = arguments_parse(&syntax, argc, argv);
  g_auto(Typed) typed = {0};
  const char *mistake = typed_read(&typed, arguments);
  if (mistake || !config.check || !typed.command || !typed.input)
    return console_usage(
        "%s", mistake ? mistake : "blame needs an input, --check=SCRIPT and a command after --");

  g_autoptr(GError) error = NULL;
  g_autofree char *chosen = blame_folder_choose(folder, typed.input, &error);
  g_autoptr(GBytes) input = config.input =
      chosen ? file_read(typed.input, machine_input_limit(), &error) : NULL;
  g_autoptr(Stop) stop = context.stop = input ? stop_new(&error) : NULL;
  if (!stop)
    return console_fail(error);
  config.name = file_label(typed.input);
  config.command = as_words(typed.command);
  config.reference = as_words(typed.reference);
  context.notes = console_open(quiet, verbose);
  signals_stop(stop);
  bool done = run(&config, &context, chosen, &error);
  signals_detach();
  return done ? STATUS_DONE : console_fail(error);
}
