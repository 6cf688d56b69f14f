#include "base/error.h"
#include "base/files.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/request.h"
#include "cli/signals.h"
#include "reduce/inspect.h"
#include "report/report.h"
#include "report/statistics.h"

#include <unistd.h>

static bool check_outputs(const Request *request, GError **error) {
  const char *paths[] = {request->output, request->statistics, request->lit_test, request->report};
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    if (!paths[i])
      continue;
    if (file_is_same(paths[i], request->input) && !(i == 0 && request->in_place))
      return fail(error, ERROR_USAGE, "the output %s is the input; name another file%s", paths[i],
                  i == 0 ? " with -o, or use --in-place" : "");
    for (size_t j = 0; j < i; j++)
      if (paths[j] && file_is_same(paths[i], paths[j]))
        return fail(error, ERROR_USAGE, "two outputs would be written to %s", paths[i]);
    if (!file_check_writable(paths[i], error))
      return false;
  }
  return true;
}

static bool load_input(const Request *request, MirReduce *reducer, GError **error) {
  g_autoptr(GBytes) input = file_read(request->input, MAX_INPUT_BYTES, error);
  if (!input)
    return false;
  size_t size = 0;
  const char *text = g_bytes_get_data(input, &size);
  mir_reduce_set_input(reducer, file_label(request->input), text, size);

  const OracleConfig *test = &reducer->config.test;
  if (!test->command && !test->script && input_kind(input) != INPUT_CRASH_SCRIPT)
    return fail(error, ERROR_USAGE,
                "nothing says what to keep: give the failing command after --, or --test=SCRIPT");
  if (request->in_place && !pipeline_starts_from_mir(&reducer->config))
    return fail(error, ERROR_USAGE, "--in-place would replace %s with MIR; use -o", request->input);
  return true;
}

static void show_progress(const Progress *progress, G_GNUC_UNUSED void *data) {
  console_progress("%5.1f s  %zu tests  %zu blocks  %zu instructions  %zu bytes  %s",
                   progress->seconds, progress->runs, progress->size.blocks,
                   progress->size.instructions, progress->size.bytes, progress->pass);
}

static void stop(void *reducer) {
  mir_reduce_stop(reducer);
}

// The output's disk may be full, and another may not be.
static void rescue(GBytes *text) {
  g_autofree char *path = NULL;
  int descriptor = g_file_open_tmp("reduced-XXXXXX.mir", &path, NULL);
  if (descriptor < 0)
    return;
  close(descriptor);
  if (file_replace(path, text, NULL))
    console_note(NOTE_WARNING, "the best result so far is in %s", path);
  else
    unlink(path);
}

// The driver keeps a file up to date. What is left is a stream, and a write that may have failed.
static bool save_result(const Request *request, const MirReduce *reducer, GError **error) {
  GBytes *text = reducer->reproducer->reduction->text;
  if (reducer->config.output && !g_error_matches(reducer->error, REDUCE_ERROR, ERROR_SYSTEM))
    return true;
  if (file_replace(request->output, text, error))
    return true;
  if (!signals_caught())
    rescue(text);
  return false;
}

static bool write_statistics(const Request *request, const MirReduce *reducer, GError **error) {
  if (!request->statistics)
    return true;
  g_autofree char *json =
      report_statistics(reducer->reproducer->reduction, mir_reduce_result_command(reducer));
  return file_replace_text(request->statistics, json, error);
}

static const char *result_name(const Request *request) {
  return file_is_stream(request->output) ? "reduced.mir" : request->output;
}

static bool write_reports(const Request *request, const MirReduce *reducer, GError **error) {
  if (reducer->error || (!request->lit_test && !request->report))
    return true;
  g_autoptr(Bug) bug = bug_observe(mir_reduce_result_command(reducer),
                                   reducer->reproducer->reduction, &reducer->config.test, error);
  if (!bug)
    return false;
  g_autofree char *lit_test = request->lit_test ? report_lit_test(bug, request->lit_test) : NULL;
  g_autofree char *report = report_markdown(bug, result_name(request));
  return (!request->lit_test || file_replace_text(request->lit_test, lit_test, error)) &&
         (!request->report || file_replace_text(request->report, report, error));
}

static void print_summary(const Request *request, const MirReduce *reducer) {
  const Reduction *reduction = reducer->reproducer->reduction;
  const Size *before = &reduction->before;
  const Size *after = &reduction->after;
  if (reduction->out_of_time)
    console_note(NOTE_INFO, "reached the time limit; run again on the result to go on");
  console_print("%-14s %9s %9s", "", "before", "after");
  console_print("%-14s %9zu %9zu", "functions", before->functions, after->functions);
  console_print("%-14s %9zu %9zu", "blocks", before->blocks, after->blocks);
  console_print("%-14s %9zu %9zu", "instructions", before->instructions, after->instructions);
  console_print("%-14s %9zu %9zu", "bytes", before->bytes, after->bytes);

  g_autoptr(GString) written = g_string_new(request->output);
  const char *reports[] = {request->lit_test, request->report};
  for (size_t i = 0; i < G_N_ELEMENTS(reports); i++)
    if (reports[i] && !reducer->error)
      g_string_append_printf(written, ", %s", reports[i]);
  console_print("Wrote %s after %zu tests in %.1f s.", written->str, reduction->runs,
                reduction->seconds);

  const char *const *command = mir_reduce_result_command(reducer);
  g_autofree char *line = command ? report_mir_command(command, result_name(request)) : NULL;
  if (line)
    console_print("Reproduce with: %s", line);
}

static int run(const Request *request, MirReduce *reducer) {
  if (!file_is_stream(request->output))
    mir_reduce_set_output(reducer, request->output);
  reducer->config.progress = show_progress;
  MirReduceStatus status = mir_reduce_run(reducer);
  if (!mir_reduce_result(reducer, NULL))
    return console_fail(reducer->error);

  g_autoptr(GError) error = NULL;
  if (!save_result(request, reducer, &error) || !write_statistics(request, reducer, &error) ||
      !write_reports(request, reducer, &error))
    return console_fail(error);
  print_summary(request, reducer);
  if (status != MIR_REDUCE_DONE)
    return console_fail(reducer->error);
  return signals_caught() ? STATUS_SIGNALLED + signals_caught() : STATUS_DONE;
}

int reduce_command(int argc, char **argv) {
  g_autoptr(MirReduce) reducer = mir_reduce_new();
  if (!reducer)
    return console_usage("too many open files");
  Request request = {0};
  G_GNUC_UNUSED g_autoptr(Arguments) arguments = request_parse(&request, reducer, argc, argv);
  g_autoptr(GError) error = NULL;
  if (request.list_passes) {
    g_autofree char *passes = inspect_passes();
    return file_replace_text("-", passes, &error) ? STATUS_DONE : console_fail(error);
  }

  reducer->config.test.notes = console_open(request.quiet, request.verbose);
  if (!load_input(&request, reducer, &error) || !check_outputs(&request, &error))
    return console_fail(error);
  // Only now, so that Ctrl-C still ends a wait for standard input.
  signals_call(stop, reducer);
  int status = run(&request, reducer);
  signals_detach();
  return status;
}
