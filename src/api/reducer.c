#include "api/reducer.h"

#include "base/error.h"
#include "base/version.h"

const char *mir_reduce_version(void) {
  return VERSION;
}

MirReduce *mir_reduce_new(void) {
  Stop *stop = stop_new(NULL);
  if (!stop)
    return NULL;
  MirReduce *reducer = g_new0(MirReduce, 1);
  reducer->config.test.stop = stop;
  reducer->copies = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  return reducer;
}

static void forget_run(MirReduce *reducer) {
  g_clear_pointer(&reducer->reproducer, reproducer_free);
  g_clear_pointer(&reducer->result, g_free);
  g_clear_error(&reducer->error);
}

void mir_reduce_free(MirReduce *reducer) {
  if (!reducer)
    return;
  forget_run(reducer);
  g_bytes_unref(reducer->config.input);
  stop_free(reducer->config.test.stop);
  g_ptr_array_unref(reducer->copies);
  g_free(reducer);
}

static const char *const *copy_list(MirReduce *reducer, const char *const *list) {
  GStrv copy = g_strdupv((GStrv)list);
  g_ptr_array_add(reducer->copies, (void *)copy);
  return (const char *const *)copy;
}

static const char *copy_text(MirReduce *reducer, const char *text) {
  return copy_list(reducer, (const char *const[]){text, NULL})[0];
}

void mir_reduce_set_input(MirReduce *reducer, const char *name, const char *text, size_t size) {
  reducer->config.name = copy_text(reducer, name ? name : "<input>");
  g_bytes_unref(reducer->config.input);
  reducer->config.input = g_string_free_to_bytes(g_string_new_len(text, (gssize)size));
}

static OracleConfig *clear_test(MirReduce *reducer) {
  OracleConfig *test = &reducer->config.test;
  test->command = NULL;
  test->script = NULL;
  test->callback = NULL;
  return test;
}

void mir_reduce_set_command(MirReduce *reducer, const char *const *command) {
  clear_test(reducer)->command = command && *command ? copy_list(reducer, command) : NULL;
}

void mir_reduce_set_script(MirReduce *reducer, const char *script, const char *const *arguments) {
  OracleConfig *test = clear_test(reducer);
  test->script = copy_text(reducer, script);
  test->script_arguments = copy_list(reducer, arguments);
}

void mir_reduce_set_callback(MirReduce *reducer, MirReduceTest test, void *data) {
  clear_test(reducer)->callback = test;
  reducer->config.test.callback_data = data;
}

void mir_reduce_set_patterns(MirReduce *reducer, const char *const *match,
                             const char *const *no_match) {
  reducer->config.test.match = copy_list(reducer, match);
  reducer->config.test.no_match = copy_list(reducer, no_match);
}

void mir_reduce_set_verifier(MirReduce *reducer, const char *llc, const char *const *arguments) {
  reducer->config.test.llc = copy_text(reducer, llc);
  reducer->config.test.llc_arguments = copy_list(reducer, arguments);
}

void mir_reduce_set_output(MirReduce *reducer, const char *path) {
  reducer->config.output = copy_text(reducer, path);
}

void mir_reduce_set_jobs(MirReduce *reducer, size_t jobs) {
  reducer->config.test.jobs = jobs;
}

void mir_reduce_set_time_limits(MirReduce *reducer, double per_test, double overall) {
  reducer->config.test.timeout = per_test;
  reducer->config.time_limit = overall;
}

static void pass_note_on(NoteLevel level, const char *text, void *data) {
  const MirReduce *reducer = data;
  if (reducer->log && level != NOTE_DETAIL)
    reducer->log(text, level == NOTE_WARNING, reducer->log_data);
}

void mir_reduce_set_log(MirReduce *reducer, MirReduceLog log, void *data) {
  reducer->log = log;
  reducer->log_data = data;
  reducer->config.test.notes = (Notes){pass_note_on, reducer};
}

static bool check_settings(const ReduceConfig *config, GError **error) {
  const OracleConfig *test = &config->test;
  if (!config->input)
    return fail(error, ERROR_USAGE, "no input was set");
  if (input_kind(config->input) == INPUT_CRASH_SCRIPT)
    return true;
  if (!test->command && !test->script && !test->callback)
    return fail(error, ERROR_USAGE, "no test was set");
  if (!test->command && ((test->match && *test->match) || (test->no_match && *test->no_match)))
    return fail(error, ERROR_USAGE, "patterns need a command, whose output they are matched with");
  return true;
}

MirReduceStatus mir_reduce_run(MirReduce *reducer) {
  forget_run(reducer);
  if (check_settings(&reducer->config, &reducer->error))
    reducer->reproducer = pipeline_reduce(&reducer->config, reducer->narrow, &reducer->error);
  if (reducer->reproducer) {
    size_t size = 0;
    const char *text = g_bytes_get_data(reducer->reproducer->reduction->text, &size);
    reducer->result = g_string_free(g_string_new_len(text, (gssize)size), false);
  }
  if (g_error_matches(reducer->error, REDUCE_ERROR, ERROR_NOT_INTERESTING))
    return MIR_REDUCE_NOT_INTERESTING;
  if (g_error_matches(reducer->error, REDUCE_ERROR, ERROR_STOPPED))
    return MIR_REDUCE_STOPPED;
  return reducer->error ? MIR_REDUCE_FAILED : MIR_REDUCE_DONE;
}

void mir_reduce_stop(MirReduce *reducer) {
  stop_request(reducer->config.test.stop);
}

const char *mir_reduce_result(const MirReduce *reducer, size_t *size) {
  if (size)
    *size = reducer->result ? g_bytes_get_size(reducer->reproducer->reduction->text) : 0;
  return reducer->result;
}

const char *const *mir_reduce_result_command(const MirReduce *reducer) {
  return reducer->reproducer ? (const char *const *)reducer->reproducer->command : NULL;
}

const char *mir_reduce_error(const MirReduce *reducer) {
  return reducer->error ? reducer->error->message : NULL;
}
