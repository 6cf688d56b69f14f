#include "base/error.h"
#include "base/files.h"
#include "base/owned.h"
#include "cli/blame_folder.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/signals.h"
#include "exec/linux/machine.h"
#include "mir/inspect.h"
#include "report/miscompile.h"
#include "report/report.h"
#include "stages/front/input_kind.h"

#include <unistd.h>

// One run of the command line.
typedef struct {
  const Invocation *invocation;
  PipelineConfig config;
  Claim *claims[2]; // on the names of the default outputs
  GString *written;
  int status; // of the last file that could not be written
  Blame *unreduced;
} Session;

static void session_clear(Session *session) {
  g_bytes_unref(session->config.input);
  claim_free(session->claims[0]);
  claim_free(session->claims[1]);
  blame_free(session->unreduced);
  g_string_free(session->written, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

static bool check_outputs(const Session *session, GError **error) {
  const Invocation *invocation = session->invocation;
  const char *input = invocation->typed.input;
  const char *paths[] = {session->config.output, session->config.ir_output, invocation->statistics,
                         invocation->lit_test,   invocation->passing_test,  invocation->report};
  const char *scripts[] = {session->config.script, session->config.check,
                           session->config.test.runner};
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    if (!paths[i])
      continue;
    if (input && file_is_same(paths[i], input) && !(i == 0 && invocation->in_place))
      return fail(error, ERROR_USAGE, "the output %s is the input; name another file%s", paths[i],
                  i == 0 ? " with -o, or use --in-place" : "");
    for (size_t j = 0; j < G_N_ELEMENTS(scripts); j++)
      if (scripts[j] && file_is_same(paths[i], scripts[j]))
        return fail(error, ERROR_USAGE, "the output %s is the test script; name another file",
                    paths[i]);
    for (size_t j = 0; j < i; j++)
      if (paths[j] && file_is_same(paths[i], paths[j]))
        return fail(error, ERROR_USAGE, "two outputs would be written to %s", paths[i]);
    if (!file_check_writable(paths[i], error))
      return false;
  }
  return true;
}

static bool load_input(Session *session, GError **error) {
  PipelineConfig *config = &session->config;
  const char *path = session->invocation->typed.input;
  config->name = path ? file_label(path) : "the input";
  if (path && !(config->input = file_read(path, machine_input_limit(), error)))
    return false;
  if (!config->command && !config->script && input_kind(config->input) != INPUT_CRASH_SCRIPT)
    return fail(error, ERROR_USAGE,
                "nothing says what to keep: give the failing command after --, or --test=SCRIPT");
  if (session->invocation->in_place && !pipeline_starts_from_mir(config) &&
      !(is_ir_name(path) && input_kind(config->input) == INPUT_IR))
    return fail(error, ERROR_USAGE, "--in-place would replace %s with MIR; use -o", path);
  return true;
}

static bool wants_mir_test(const char *path) {
  return path && !is_ir_name(path);
}

static void choose_outputs(Session *session) {
  const Invocation *invocation = session->invocation;
  PipelineConfig *config = &session->config;
  const char *named[] = {invocation->typed.input, invocation->statistics, invocation->lit_test,
                         invocation->passing_test, invocation->report};
  config->in_place = invocation->in_place;
  config->output = config->in_place ? invocation->typed.input : invocation->output;
  config->marks_output = config->in_place ? owned_is_marked(config->input) : !config->output;
  if (!config->output) {
    session->claims[0] = owned_claim((config->test.runs ? &IR_LANGUAGE : &MIR_LANGUAGE)->suffix,
                                     named, G_N_ELEMENTS(named));
    config->output = session->claims[0]->path;
  }
  if (session->claims[0] && !config->test.runs && !pipeline_starts_from_mir(config)) {
    session->claims[1] = owned_claim(IR_LANGUAGE.suffix, named, G_N_ELEMENTS(named));
    config->ir_output = session->claims[1]->path;
  }
  config->ir_result = config->test.runs || is_ir_name(config->output);
  config->also_mir =
      wants_mir_test(invocation->lit_test) || wants_mir_test(invocation->passing_test);
}

// The output's disk may be full, and another may not be.
static void rescue(const Reproducer *result) {
  g_autofree char *path = NULL;
  g_autofree char *name = g_strconcat("reduced-XXXXXX", result->file->suffix, NULL);
  int descriptor = g_file_open_tmp(name, &path, NULL);
  if (descriptor < 0)
    return;
  close(descriptor);
  if (file_replace(path, result->text, NULL))
    console_note(NOTE_WARNING, "the best result so far is in %s", path);
  else
    unlink(path);
}

// Writes a file that is made from the result, and takes over its `content`. If that could not be
// made, it is NULL and `*error` says why. A failure is said at once, and costs no other file.
static void deliver(Session *session, const char *path, GBytes *content, GError **error) {
  if (!content || !file_replace(path, content, error))
    session->status = console_fail(*error);
  else if (path != session->invocation->statistics)
    g_string_append_printf(session->written, ", %s", path);
  g_bytes_unref(content);
  g_clear_error(error);
}

static ReportNames names_of(const Session *session, const Reproduction *reproduction) {
  const char *ir_output = session->config.ir_output;
  ReportNames names = {"reduced.mir", ir_output ? ir_output : "reduced.ll",
                       as_words(session->invocation->typed.whole)};
  // With --in-place the result has the input's name, which is the user's own.
  if (!file_is_stream(reproduction->path) && !session->invocation->in_place)
    *(reproduction->result == &reproduction->ir ? &names.ir : &names.mir) = reproduction->path;
  return names;
}

static void write_up(Session *session, const Reproduction *reproduction) {
  const char *lit_test = session->invocation->lit_test;
  const char *passing_test = session->invocation->passing_test;
  const char *report = session->invocation->report;
  ReportNames names = names_of(session, reproduction);
  Runner *runner = criterion_runner(reproduction->criterion);
  g_autoptr(GError) error = NULL;
  if (reproduction->has_users_names) {
    fail(&error, ERROR_UNCONFIRMED,
         "no report or test is written, because the result still has your own names in it; run "
         "again on the result, or give --keep-names");
    session->status = console_fail(error);
    return;
  }
  runner_enter(runner, "writing it up");
  runner_allow(runner, REPORT_SECONDS);
  if (lit_test)
    deliver(session, lit_test, report_lit_test(reproduction, lit_test, &error), &error);
  if (report && !signals_caught())
    deliver(session, report, report_markdown(reproduction, &names, &error), &error);
  if (passing_test && !signals_caught())
    deliver(session, passing_test, report_passing_test(reproduction, passing_test, &error), &error);
}

static void print_sizes(const Reproduction *reproduction) {
  const Reproducer *ir = &reproduction->ir;
  bool both = ir->text && reproduction_has_machine_code(reproduction);
  const Size sizes[] = {reproduction_before(reproduction),
                        ir->text ? ir->after : reproduction->mir.after, reproduction->mir.after};
  const char *headings[] = {"before", both ? "IR" : "after", "MIR"};
  const char *labels[] = {"", "functions", "blocks", "instructions", "bytes"};
  for (size_t row = 0; row < G_N_ELEMENTS(labels); row++) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < (both ? 3 : 2); i++) {
      const size_t figures[] = {0, sizes[i].functions, sizes[i].blocks, sizes[i].instructions,
                                sizes[i].bytes};
      if (row == 0)
        g_string_append_printf(line, " %9s", headings[i]);
      else
        g_string_append_printf(line, " %9zu", figures[row]);
    }
    console_print("%-14s%s", labels[row], line->str);
  }
}

static void print_command(const char *label, const Reproducer *reproducer, const Command *command,
                          const char *path) {
  g_autofree char *line =
      command->kind == COMMAND_SCRIPT ? NULL : command_line_for(reproducer, command, path);
  if (line)
    console_print("%s %s", label, line);
}

static void print_miscompile(const Reproduction *reproduction, const char *name) {
  g_autofree char *summary = miscompile_summary(reproduction);
  g_autoptr(Command) printer = command_copy(reproduction->result->commands.command);
  command_print_text(printer);
  if (*summary)
    console_print("%s", summary);
  print_command("See the wrong code with:", reproduction->result, printer, name);
}

static void print_summary(const Session *session, const Reproduction *reproduction) {
  const Reproducer *result = reproduction->result;
  const Reproducer *ir = &reproduction->ir;
  const char *ir_output = ir->text ? session->config.ir_output : NULL;
  // What went to a stream has no name, so its command reads standard input.
  const char *name = file_is_stream(reproduction->path) ? "-" : reproduction->path;
  if (reproduction->out_of_time)
    console_note(NOTE_INFO, "reached the time limit; run again on the result to go on");
  if (reproduction->why_no_mir)
    console_note(NOTE_INFO, "the result is IR: %s", reproduction->why_no_mir);
  if (reproduction->first_difference)
    console_note(NOTE_INFO, "the code first differs after %s", reproduction->first_difference);
  print_sizes(reproduction);
  console_print("Wrote %s after %zu tests in %.1f s.", session->written->str, reproduction->runs,
                reproduction->seconds);
  if (session->config.test.runs) {
    print_miscompile(reproduction, name);
    return;
  }
  print_command("Reproduce with:", result, result->commands.command, name);
  if (session->config.reference)
    print_command("Compare with:  ", result, result->commands.reference, name);
  if (ir_output && ir_output != name)
    print_command("From IR:       ", ir, ir->commands.command, ir_output);
  if (ir->text && reproduction_has_machine_code(reproduction))
    console_print("%s", WHICH_TO_USE);
}

// No reduced program is written, nor anything that is made from one. That is a failure if the user
// has named such a file.
static int deliver_unreduced(const Session *session, Runner *runner, const Blame *blame,
                             const GError *why) {
  const Invocation *invocation = session->invocation;
  console_note(NOTE_WARNING, "the program is not reduced, and blame's answer is the result: %s",
               why->message);
  g_autoptr(GError) error = NULL;
  g_autoptr(Claim) folder = blame_folder_claim(invocation->typed.input);
  if (!blame_deliver(runner, blame, folder->path, &error))
    return console_fail(error);
  const char *named[] = {invocation->in_place ? invocation->typed.input : invocation->output,
                         invocation->lit_test, invocation->passing_test, invocation->report,
                         invocation->statistics};
  for (size_t i = 0; !error && i < G_N_ELEMENTS(named); i++)
    if (named[i])
      fail(&error, ERROR_USAGE, "%s is not written, because there is no reduced program", named[i]);
  return error ? console_fail(error) : STATUS_DONE;
}

static int run(Session *session, const Context *context) {
  const char *statistics = session->invocation->statistics;
  g_autoptr(Runner) runner = runner_new(context);
  g_autoptr(GError) ending = NULL;
  g_autoptr(Reproduction) reproduction = pipeline_reduce(runner, &session->config, &ending);
  if (session->unreduced)
    return deliver_unreduced(session, runner, session->unreduced, ending);
  if (!reproduction)
    return console_fail(ending);
  if (!reproduction->path) {
    if (!signals_caught())
      rescue(reproduction->result);
    return console_fail(ending);
  }
  const char *ir_output = session->config.ir_output;
  if (reproduction->ir.text && ir_output && ir_output != reproduction->path)
    g_string_append_printf(session->written, "%s, ", ir_output);
  g_string_append(session->written, reproduction->path);
  g_autoptr(GError) error = NULL;
  if (statistics)
    deliver(session, statistics, report_statistics(reproduction), &error);
  if (!ending)
    write_up(session, reproduction);
  print_summary(session, reproduction);
  if (ending)
    return console_fail(ending);
  return signals_caught() ? STATUS_SIGNALLED + signals_caught() : session->status;
}

int reduce_command(int argc, char **argv) {
  g_auto(Invocation) invocation = {0};
  g_autoptr(GError) error = NULL;
  invocation_parse(&invocation, argc, argv);
  if (invocation.list_passes) {
    g_autofree char *passes = inspect_passes();
    return file_replace_text("-", passes, &error) ? STATUS_DONE : console_fail(error);
  }
  Context context = invocation.context;
  context.notes = console_open(invocation.quiet, invocation.verbose);
  context.progress = console_show;
  g_auto(Session) session = {
      .invocation = &invocation, .config = invocation.config, .written = g_string_new(NULL)};
  if (!load_input(&session, &error))
    return console_fail(error);
  session.config.unreduced = &session.unreduced;
  choose_outputs(&session);
  g_autoptr(Stop) stop = context.stop = check_outputs(&session, &error) ? stop_new(&error) : NULL;
  if (!stop)
    return console_fail(error);
  // Only now, so that Ctrl-C still ends a wait for standard input.
  signals_stop(stop);
  int status = run(&session, &context);
  signals_detach();
  return status;
}
