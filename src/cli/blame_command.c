#include "base/error.h"
#include "base/files.h"
#include "base/owned.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "cli/typed.h"
#include "exec/linux/machine.h"
#include "report/blame.h"

#include <errno.h>
#include <unistd.h>

static const char USAGE[] =
    "Usage: mir-reduce blame INPUT --check=SCRIPT [OPTIONS] -- BAD... [--vs GOOD...]\n"
    "\n"
    "For a program that misbehaves, find the function and the pass. BAD and GOOD are commands\n"
    "of llc or clang; by default GOOD is BAD at -O0. SCRIPT gets object files that together\n"
    "make up INPUT. It exits with 0 if the program behaves, with 125 if it cannot tell, and\n"
    "with any other status if the program misbehaves.\n";

static const struct {
  const char *name;
  const char *comment;
} FILES[] = {{"function.ll", ";"},
             {"before.mir", "#"},
             {"after.mir", "#"},
             {"pass.diff", "#"},
             {"report.md", ">"}};

static GBytes *bytes_of(const char *text) {
  return *text ? g_bytes_new_static(text, strlen(text)) : NULL;
}

// A file of an earlier run must not pass for one of this.
static bool save(Runner *runner, const Blame *result, const char *folder, GError **error) {
  g_autofree char *diff = blame_diff(runner, result, error);
  if (!diff)
    return false;
  g_autofree char *report = blame_report(result, diff);
  g_autoptr(GBytes) diff_bytes = bytes_of(diff);
  g_autoptr(GBytes) report_bytes = bytes_of(report);
  GBytes *const contents[] = {result->ir, result->before, result->after, diff_bytes, report_bytes};
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return fail(error, ERROR_SYSTEM, "cannot make %s: %s", folder, g_strerror(errno));
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
    g_autofree char *path = g_build_filename(folder, FILES[i].name, NULL);
    g_autoptr(GBytes) marked = contents[i] ? owned_mark(contents[i], FILES[i].comment) : NULL;
    if (!marked)
      unlink(path);
    else if (!file_replace(path, marked, error))
      return false;
  }
  return true;
}

static bool run(const BlameConfig *config, const Context *context, const char *folder,
                GError **error) {
  g_autoptr(Runner) runner = runner_new(context);
  g_autoptr(Blame) result = blame(runner, config, error);
  if (!result)
    return false;
  g_autofree char *answer = blame_answer(result);
  if (result->has_others)
    console_note(NOTE_WARNING, "other functions make the program misbehave too");
  console_print("Ran %s %zu times in %.1f s.", config->check, result->checks,
                runner_seconds(runner));
  if (!file_replace_text("-", answer, error) || !save(runner, result, folder, error))
    return false;
  console_print("See %s/report.md.", folder);
  return true;
}

// The first of our names that the input or a file of the user's has in that folder; NULL if none.
static const char *file_in_the_way(const char *folder, const char *input) {
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
    g_autofree char *path = g_build_filename(folder, FILES[i].name, NULL);
    if (!owned_may_replace(path, &input, 1))
      return FILES[i].name;
  }
  return NULL;
}

int blame_command(int argc, char **argv) {
  BlameConfig config = {0};
  Context context = {.progress = console_show};
  VerifierConfig *llc = &config.build.verifier;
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
  const char *taken = folder ? file_in_the_way(folder, typed.input) : NULL;
  if (taken)
    return console_usage("%s/%s is yours, and would be replaced; name another folder with -o",
                         folder, taken);
  char vacant[sizeof "blame-4294967295"] = "blame";
  for (unsigned number = 2; !folder && file_in_the_way(vacant, typed.input); number++)
    g_snprintf(vacant, sizeof vacant, "blame-%u", number);

  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) input = config.build.input =
      file_read(typed.input, machine_input_limit(), &error);
  g_autoptr(Stop) stop = context.stop = input ? stop_new(&error) : NULL;
  if (!stop)
    return console_fail(error);
  config.build.name = file_label(typed.input);
  config.build.command = as_words(typed.command);
  config.build.reference = as_words(typed.reference);
  context.notes = console_open(quiet, verbose);
  signals_stop(stop);
  bool done = run(&config, &context, folder ? folder : vacant, &error);
  signals_detach();
  return done ? STATUS_DONE : console_fail(error);
}
