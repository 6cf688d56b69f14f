#include "base/files.h"
#include "cli/blame_folder.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "cli/typed.h"
#include "exec/linux/machine.h"
#include "stages/run/wrong_code.h"

static const char USAGE[] =
    "Usage: mir-reduce blame INPUT --run [OPTIONS] -- BAD... [--vs GOOD...]\n"
    "  or:  mir-reduce blame INPUT --check=SCRIPT [OPTIONS] -- BAD... [--vs GOOD...]\n"
    "\n"
    "For a program that misbehaves, find the function and the pass. BAD and GOOD are commands\n"
    "of llc, opt, clang or rustc; by default GOOD is BAD at -O0, or else another release. With\n"
    "--run, INPUT is the whole program. SCRIPT gets object files that together make up INPUT.\n"
    "It exits with 0 if the program behaves, with 125 if it cannot tell, and with any other\n"
    "status if the program misbehaves.\n";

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
  g_auto(Typed) typed = {0};
  bool quiet = false;
  bool verbose = false;
  const Option options[] = {
      {"run", OPTION_FLAG, &config.test.runs, NULL, "link the program and run it"},
      {"runner", OPTION_TEXT, (void *)&config.test.runner, "SCRIPT",
       "with --run: does that in place of cc and qemu"},
      {"check", OPTION_TEXT, (void *)&config.check, "SCRIPT",
       "links the program, runs it and judges it"},
      {"p", OPTION_TEXT, (void *)&typed.database, "DIR", "take BAD from DIR/compile_commands.json"},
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
  const char *mistake = typed_read(&typed, arguments);
  if (mistake || !config.check == !config.test.runs || !typed.command || !typed.input)
    return console_usage(
        "%s", mistake
                  ? mistake
                  : "blame needs an input, either --run or --check=SCRIPT, and a command after --");
  if (config.check && config.test.runner)
    return console_usage("--runner needs --run");

  g_autoptr(GError) error = NULL;
  g_autoptr(Claim) claim = folder ? NULL : blame_folder_claim(typed.input);
  folder = claim ? claim->path : folder;
  g_autoptr(GBytes) input = config.input =
      blame_folder_check(folder, typed.input, &error)
          ? file_read(typed.input, machine_input_limit(), &error)
          : NULL;
  g_autoptr(Stop) stop = context.stop = input ? stop_new(&error) : NULL;
  if (!stop)
    return console_fail(error);
  config.name = file_label(typed.input);
  config.command = as_words(typed.command);
  config.reference = as_words(typed.reference);
  context.notes = console_open(quiet, verbose);
  signals_stop(stop);
  bool done = run(&config, &context, folder, &error);
  signals_detach();
  return done ? STATUS_DONE : console_fail(error);
}
