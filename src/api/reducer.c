#include "mirreduce.h"

#include "base/error.h"
#include "base/version.h"
#include "report/report.h"
#include "stages/front/front.h"

struct MirReduce {
  Context context;       // owns `stop`
  PipelineConfig config; // owns `input`
  GPtrArray *copies;     // of GStrv: what the setters have lent to `config`
  MirReduceLog log;
  void *log_data;

  // Of the last run.
  GString *result;
  GString *result_ir;
  GStrv result_command;
  GError *error;
};

const char *mir_reduce_version(void) {
  return VERSION;
}

MirReduce *mir_reduce_new(void) {
  Stop *stop = stop_new(NULL);
  if (!stop)
    return NULL;
  MirReduce *reducer = g_new0(MirReduce, 1);
  reducer->context.stop = stop;
  reducer->copies = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  return reducer;
}

static void free_text(GString *text) {
  g_string_free(text, true);
}

static void forget_run(MirReduce *reducer) {
  g_clear_pointer(&reducer->result, free_text);
  g_clear_pointer(&reducer->result_ir, free_text);
  g_clear_pointer(&reducer->result_command, g_strfreev);
  g_clear_error(&reducer->error);
}

void mir_reduce_free(MirReduce *reducer) {
  if (!reducer)
    return;
  forget_run(reducer);
  g_bytes_unref(reducer->config.input);
  stop_free(reducer->context.stop);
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

static PipelineConfig *clear_test(MirReduce *reducer) {
  PipelineConfig *test = &reducer->config;
  test->command = NULL;
  test->script = NULL;
  test->callback = NULL;
  return test;
}

void mir_reduce_set_command(MirReduce *reducer, const char *const *command) {
  clear_test(reducer)->command = command && *command ? copy_list(reducer, command) : NULL;
}

void mir_reduce_set_script(MirReduce *reducer, const char *script, const char *const *arguments) {
  PipelineConfig *test = clear_test(reducer);
  test->script = copy_text(reducer, script);
  test->script_arguments = copy_list(reducer, arguments);
}

void mir_reduce_set_callback(MirReduce *reducer, MirReduceTest test, void *data) {
  clear_test(reducer)->callback = test;
  reducer->config.callback_data = data;
}

void mir_reduce_set_patterns(MirReduce *reducer, const char *const *match,
                             const char *const *no_match) {
  reducer->config.test.match = copy_list(reducer, match);
  reducer->config.test.no_match = copy_list(reducer, no_match);
}

void mir_reduce_set_verifier(MirReduce *reducer, const char *llc, const char *const *arguments) {
  reducer->config.verifier.llc = copy_text(reducer, llc);
  reducer->config.verifier.llc_arguments = copy_list(reducer, arguments);
}

void mir_reduce_set_output(MirReduce *reducer, const char *path) {
  reducer->config.output = copy_text(reducer, path);
}

void mir_reduce_set_jobs(MirReduce *reducer, size_t jobs) {
  reducer->context.jobs = jobs;
}

void mir_reduce_set_time_limits(MirReduce *reducer, double per_test, double overall) {
  reducer->context.timeout = per_test;
  reducer->context.time_limit = overall;
}

static void pass_note_on(NoteLevel level, const char *text, void *data) {
  const MirReduce *reducer = data;
  if (reducer->log && level != NOTE_DETAIL)
    reducer->log(text, level == NOTE_WARNING, reducer->log_data);
}

void mir_reduce_set_log(MirReduce *reducer, MirReduceLog log, void *data) {
  reducer->log = log;
  reducer->log_data = data;
  reducer->context.notes = (Notes){pass_note_on, reducer};
}

void mir_reduce_set_reference(MirReduce *reducer, const char *const *command) {
  reducer->config.reference = command && *command ? copy_list(reducer, command) : NULL;
}

static bool check_settings(const PipelineConfig *config, GError **error) {
  if (!config->input)
    return fail(error, ERROR_USAGE, "no input was set");
  if (input_kind(config->input) == INPUT_CRASH_SCRIPT)
    return true;
  if (!config->command && !config->script && !config->callback)
    return fail(error, ERROR_USAGE, "no test was set");
  if (!config->command && test_has_patterns(&config->test))
    return fail(error, ERROR_USAGE, "patterns need a command, whose output they are matched with");
  if (!config->command && config->reference)
    return fail(error, ERROR_USAGE, "a reference needs a command to be compared with");
  return true;
}

static GString *copy_bytes(GBytes *text) {
  return text ? g_string_new_len(g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text))
              : NULL;
}

static void run(MirReduce *reducer) {
  PipelineConfig config = reducer->config;
  config.ir_result = config.output ? is_ir_name(config.output) : config.script || config.callback;
  g_autoptr(Runner) runner = runner_new(&reducer->context);
  g_autoptr(Reproduction) reproduction = pipeline_reduce(runner, &config, &reducer->error);
  if (!reproduction)
    return;
  const Command *command = reproduction->result->commands.command;
  reducer->result = copy_bytes(reproduction->result->text);
  reducer->result_ir = copy_bytes(reproduction->ir.text);
  reducer->result_command = command->kind == COMMAND_SCRIPT ? NULL : command_words(command);
}

MirReduceStatus mir_reduce_run(MirReduce *reducer) {
  forget_run(reducer);
  if (check_settings(&reducer->config, &reducer->error))
    run(reducer);
  if (error_is(reducer->error, ERROR_NOT_INTERESTING))
    return MIR_REDUCE_NOT_INTERESTING;
  if (error_is(reducer->error, ERROR_STOPPED))
    return MIR_REDUCE_STOPPED;
  return reducer->error ? MIR_REDUCE_FAILED : MIR_REDUCE_DONE;
}

void mir_reduce_stop(MirReduce *reducer) {
  stop_request(reducer->context.stop);
}

static const char *text_of(const GString *text, size_t *size) {
  if (size)
    *size = text ? text->len : 0;
  return text ? text->str : NULL;
}

const char *mir_reduce_result(const MirReduce *reducer, size_t *size) {
  return text_of(reducer->result, size);
}

const char *mir_reduce_result_ir(const MirReduce *reducer, size_t *size) {
  return text_of(reducer->result_ir, size);
}

const char *const *mir_reduce_result_command(const MirReduce *reducer) {
  return as_words(reducer->result_command);
}

const char *mir_reduce_error(const MirReduce *reducer) {
  return reducer->error ? reducer->error->message : NULL;
}
