#include "llc/job.h"

// A fitted timeout, in seconds, is a floor plus a multiple of the expected time. A script does more
// than we can know of, so its floor is higher. A probe that ends too soon sends the search astray.
#define LLC_FLOOR 0.3
enum { SCRIPT_FLOOR = 2, PROBE_FLOOR = 10, CHECK_FLOOR = 60, TIMEOUT_FACTOR = 10 };

bool is_llvm_name(const char *program) {
  return is_llc_name(program) || is_opt_name(program);
}

static double timeout_for(const Context *context, const Request *request) {
  double chosen = context->timeout;
  double fitted = TIMEOUT_FACTOR * request->expected;
  if (request->purpose == PURPOSE_CHECK)
    return CHECK_FLOOR + MAX(chosen, fitted);
  if (chosen > 0 || request->expected == 0)
    return chosen;
  if (request->limit > 0)
    return request->limit;
  if (request->purpose == PURPOSE_PROBE)
    return PROBE_FLOOR + fitted;
  const Command *command = request->command;
  return (command_is_llvm(command) && command->program->len == 1 ? LLC_FLOOR : SCRIPT_FLOOR) +
         fitted;
}

// A script of the user's writes what it is meant to, and may read that back.
static bool is_guarded(const Request *request, const Program *program) {
  const Command *command = request->command;
  return request->compiles || command_is_llvm(command) ||
         (command->kind == COMMAND_PROGRAM && program->is_tool);
}

static Warmth warmth_for(const Context *context, const Request *request, const Program *program) {
  if (context->no_warm || context->keep_debug_environment || request->start != START_WARM ||
      !request->text || request->name || request->wants_product || request->symbolised)
    return WARM_NEVER;
  if (!is_guarded(request, program))
    return request->purpose == PURPOSE_CHECK ? WARM_NEVER : WARM_CALLS;
  bool can_stop =
      command_is_llvm(request->command) && !program->is_script && is_llvm_name(program->path);
  return can_stop ? WARM_ITSELF : WARM_NEVER;
}

JobSpec spec_for(const Context *context, const Request *request, const Program *program) {
  const char *output = command_value(request->command, "o");
  char *input_name = !request->text  ? NULL
                     : request->name ? g_strdup(request->name)
                                     : g_strconcat("input", request->suffix, NULL);
  g_autofree char *input = input_name ? g_build_filename(JOB_FOLDER, input_name, NULL) : NULL;
  bool is_check = request->purpose == PURPOSE_CHECK;
  JobSpec spec = {.path = program ? program->path : NULL,
                  .argv = as_words(command_argv(request->command, input, JOB_FOLDER)),
                  .input = request->text,
                  .input_name = input_name,
                  .product = request->wants_product && output ? command_output_name(output) : NULL,
                  .timeout = timeout_for(context, request),
                  .memory_limit = is_check ? 0 : context->memory_limit,
                  .guarded = program && is_guarded(request, program),
                  .guards_all = request->compiles,
                  .debugging = request->symbolised ? DEBUGGING_TRACES : DEBUGGING_OFF,
                  .warmth = program ? warmth_for(context, request, program) : WARM_NEVER,
                  .remember_names = !request->plain_heap};
  if (context->keep_debug_environment && request->purpose == PURPOSE_TEST)
    spec.debugging = DEBUGGING_ALL;
  if (program && context->timeout == 0 && request->limit == 0)
    spec.start_seconds = TIMEOUT_FACTOR * program->start_seconds;
  return spec;
}

void spec_clear(JobSpec *spec) {
  g_strfreev((GStrv)spec->argv);
  g_free((char *)spec->input_name);
  g_free((char *)spec->product);
}
