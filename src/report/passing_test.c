// The lit test that passes once the bug is fixed.
#include "base/error.h"
#include "mir/inspect.h"
#include "report/lit_file.h"
#include "stages/target_flags.h"

typedef struct {
  Runner *runner;
  const Reproducer *reproducer;
  const char *path;
  Command *good;
  Command *bad;
} Pair;

static Response *run_on(const Pair *pair, const Command *command, GBytes *text, GError **error) {
  return runner_run(pair->runner,
                    &(Request){.command = command,
                               .text = text,
                               .suffix = pair->reproducer->file->suffix,
                               .purpose = PURPOSE_PROBE,
                               .start = START_COLD},
                    error);
}

// LLVM's update scripts take IR from standard input, and MIR by name.
static char *run_line(const Pair *pair) {
  g_autoptr(Command) command = command_for_file(pair->reproducer, pair->good, pair->path);
  bool from_stdin =
      pair->reproducer->file == &IR_LANGUAGE && g_strcmp0(command_value(command, "o"), "-") == 0;
  if (from_stdin)
    command_remove(command, "o");
  g_autofree char *line = lit_command(command);
  int length = (int)(strlen(line) - strlen("%s"));
  return from_stdin ? g_strdup_printf("%.*s< %%s", length, line) : g_steal_pointer(&line);
}

static bool passes(const Response *response, const GArray *checks) {
  return run_succeeded(response->run) && checks_hold(checks, response->run->out->str);
}

// NULL, with no error, if the test does not tell the two apart.
static GBytes *write_and_try(const Pair *pair, GError **error) {
  g_autoptr(Response) expected = run_on(pair, pair->good, pair->reproducer->text, error);
  if (!expected)
    return NULL;
  g_autofree char *output = g_utf8_make_valid(expected->run->out->str, -1);
  GArray *checks = checks_for_code(output);
  g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_ptr_array_add(lists, checks);
  g_autofree char *run = run_line(pair);
  g_autoptr(GBytes) test = lit_file_print(
      &(LitFile){.reproducer = pair->reproducer, .run = run, .pipe = "|", .check_lists = lists});
  g_autoptr(Response) good = run_on(pair, pair->good, test, error);
  g_autoptr(Response) bad = good ? run_on(pair, pair->bad, test, error) : NULL;
  return bad && passes(good, checks) && !passes(bad, checks) ? g_steal_pointer(&test) : NULL;
}

// The command under which the test must fail. With two builds, that is the bad build with the flags
// of the RUN line. With one build and two sets of flags, it is the build with the bad flags.
static Command *as_lit_runs(const Command *bad, const Command *good) {
  if (g_str_equal(command_program(bad), command_program(good)))
    return command_copy(bad);
  Command *command = command_copy(good);
  g_ptr_array_unref(command->program);
  command->program = g_ptr_array_copy(bad->program, NULL, NULL);
  return command;
}

// NULL, with no error, if no test tells the two commands apart.
static GBytes *test_of(Runner *runner, const Reproducer *reproducer, const char *path,
                       GError **error) {
  // A failure in the object writer does not show in assembly.
  for (int as_typed = 0; as_typed <= 1 && !*error; as_typed++) {
    g_auto(Commands) commands = commands_copy(&reproducer->commands);
    for (size_t i = 0; i < commands_count(&commands); i++) {
      Command *command = commands_at(&commands, i);
      target_flags_name_triple(runner, command, reproducer->text);
      if (!as_typed)
        command_remove(command, "filetype");
      command_set(command, "o", as_typed ? "/dev/null" : "-");
    }
    g_autoptr(Command) bad = as_lit_runs(commands.command, commands.reference);
    GBytes *test = write_and_try(&(Pair){runner, reproducer, path, commands.reference, bad}, error);
    if (test)
      return test;
  }
  return NULL;
}

// A fixed llc may just delete an instruction that is dead, and then there would be nothing to
// check. NULL if no such instruction is left, or if the failure needs it dead.
static GBytes *with_live_values(Criterion *criterion, const Reproducer *reproducer) {
  if (reproducer->language != &MIR_LANGUAGE || criterion_goal(criterion) != GOAL_FAILURE)
    return NULL;
  g_autoptr(GBytes) text = inspect_keep_values_alive(reproducer->text);
  Setup setup = criterion_setup(criterion, &reproducer->commands, &MIR_LANGUAGE);
  g_autoptr(Oracle) oracle = oracle_new(criterion, &setup, NULL);
  g_autoptr(Trial) trial = text ? oracle_start_confirming(oracle, text, NULL, START_COLD) : NULL;
  return trial && trial_await(trial, NULL) == VERDICT_INTERESTING ? g_steal_pointer(&text) : NULL;
}

GBytes *report_passing_test(const Reproduction *reproduction, const char *path, GError **error) {
  Reproducer reproducer = *reproducer_for(reproduction, path);
  g_autoptr(GBytes) alive = with_live_values(reproduction->criterion, &reproducer);
  reproducer.text = alive ? alive : reproducer.text;
  g_autoptr(GError) cause = NULL;
  GBytes *test = test_of(criterion_runner(reproduction->criterion), &reproducer, path, &cause);
  if (test)
    return test;
  if (cause)
    g_propagate_error(error, g_steal_pointer(&cause));
  else
    fail(error, ERROR_NOT_INTERESTING,
         "%s is not written: no test of the second command's output fails under the first", path);
  return NULL;
}
