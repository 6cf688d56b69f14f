// The lit test to commit: it passes under the good command, and fails under the bad one.
#include "base/error.h"
#include "report/lit_file.h"
#include "report/miscompile.h"
#include "report/polish.h"

typedef struct {
  Runner *runner;
  const Reproducer *reproducer;
  const char *path;
  Command *good;
  Command *bad;
  const char *remark; // may be NULL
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
  GBytes *text = pair->reproducer->text;
  g_autoptr(Response) right = run_on(pair, pair->good, text, error);
  g_autoptr(Response) wrong =
      right && run_succeeded(right->run) ? run_on(pair, pair->bad, text, error) : NULL;
  if (!wrong)
    return NULL;
  g_autoptr(GArray) checks = checks_for_code(
      right->run->out->str, run_succeeded(wrong->run) ? wrong->run->out->str : NULL);
  g_autofree char *run = run_line(pair);
  g_autoptr(GBytes) test =
      lit_file_print(&(LitFile){pair->reproducer, NULL, run, "|", &checks, 1, pair->remark});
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

// A failure in the object writer does not show in assembly, and so needs the output as typed.
typedef enum { OUTPUT_PRINTED, OUTPUT_AS_TYPED, OUTPUTS } Output;

// NULL, with no error, if no such test tells the two commands apart.
static GBytes *test_of(Criterion *criterion, const Reproducer *reproducer, const char *path,
                       const char *remark, Output output, GError **error) {
  bool of_pass = criterion_test(criterion)->of_pass;
  g_auto(Commands) commands = commands_copy(&reproducer->commands);
  for (size_t i = 0; i < commands_count(&commands); i++) {
    Command *command = commands_at(&commands, i);
    if (output == OUTPUT_PRINTED)
      command_print_text(command);
    if (of_pass && command->kind == COMMAND_LLC)
      command_set(command, "verify-machineinstrs", NULL);
    command_set(command, "o", output == OUTPUT_PRINTED ? "-" : "/dev/null");
  }
  Command *good = of_pass ? commands.command : commands.reference;
  g_autoptr(Command) bad = as_lit_runs(of_pass ? commands.reference : commands.command, good);
  return write_and_try(&(Pair){criterion_runner(criterion), reproducer, path, good, bad, remark},
                       error);
}

GBytes *report_passing_test(const Reproduction *reproduction, const char *path, GError **error) {
  Criterion *criterion = reproduction->criterion;
  bool was_run = criterion_goal(criterion) == GOAL_WRONG_RESULT;
  if (!reproduction->result->commands.reference) {
    fail(error, ERROR_USAGE,
         "%s is not written, because the result was found without the command after --vs. Run "
         "again on the result with the printed command, and give the same command of the fixed "
         "LLVM after --vs",
         path);
    return NULL;
  }
  g_autofree char *remark = miscompile_remark(reproduction);
  g_auto(Reproducer) reproducer =
      was_run ? miscompile_for_test(reproduction)
              : polish_commands(criterion, reproducer_for(reproduction, path));
  g_autoptr(GPtrArray) texts = polish_texts(criterion, &reproducer);
  g_autoptr(GError) cause = NULL;
  for (Output output = OUTPUT_PRINTED; output < OUTPUTS; output++)
    for (size_t i = 0; i < texts->len && !cause; i++) {
      reproducer_set_text(&reproducer, texts->pdata[i], reproducer.after);
      GBytes *test = test_of(criterion, &reproducer, path, remark, output, &cause);
      if (test)
        return test;
    }
  if (cause)
    g_propagate_error(error, g_steal_pointer(&cause));
  else
    fail(error, ERROR_NOT_INTERESTING, "%s is not written: no test of %s", path,
         criterion_test(criterion)->of_pass ? "the pass's output fails without the pass"
                                            : "the second command's output fails under the first");
  return NULL;
}
