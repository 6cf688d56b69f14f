#include "oracle/programs.h"

#include "base/error.h"
#include "ir/run/batch.h"
#include "llc/execute.h"

// What a step of the interpreter may take natively, with room for an emulator.
#define SECONDS_PER_STEP 5e-8
// A member of a batch gets this much CPU time at least, and more for each byte of its text, since
// an emulator must first translate that.
enum { LEAST_MILLISECONDS = 24, BYTES_PER_MILLISECOND = 1000, STEPS_PER_MILLISECOND = 5000 };
enum { SHOWN_LINES = 10 };

Programs *programs_new(Runner *runner, const char *script, GBytes *input,
                       const char *const *link_words) {
  Programs *programs = g_new(Programs, 1);
  *programs = (Programs){runner,
                         script,
                         g_bytes_ref(input),
                         words_join(link_words, NULL),
                         batch_blank(input),
                         .verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return programs;
}

void programs_free(Programs *programs) {
  if (!programs)
    return;
  g_bytes_unref(programs->input);
  g_strfreev(programs->link_words);
  g_free(programs->obstacle);
  g_bytes_unref(programs->blank);
  g_hash_table_unref(programs->verdicts);
  g_free(programs);
}

// `command`, made to print an object file or, if it is an opt, IR.
static Command *compiler_of(const Command *command) {
  Command *compiler = command_copy(command);
  if (command->kind == COMMAND_OPT) {
    command_remove(compiler, "disable-output");
    command_set(compiler, "S", NULL);
  } else {
    command_set(compiler, "filetype", "obj");
  }
  command_set(compiler, "o", "-");
  return compiler;
}

static Request request_for(const Programs *programs, const Command *compiler, GBytes *text,
                           Start start) {
  return (Request){.command = compiler,
                   .text = text,
                   .suffix = ".ll",
                   .purpose = start == START_WARM ? PURPOSE_TEST : PURPOSE_PROBE,
                   .start = start,
                   .expected = programs->compile_seconds + 0.1};
}

static GPtrArray *objects_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
}

double programs_seconds(const Programs *programs, uint64_t steps) {
  return steps && programs->launch_seconds > 0
             ? programs->launch_seconds + (double)steps * SECONDS_PER_STEP
             : 0;
}

// One program by itself. Unless `*built`, the response is that of the tool that failed.
static Response *build_and_run(Programs *programs, const Command *llc, GBytes *text, Start start,
                               uint64_t steps, bool *built, GError **error) {
  *built = false;
  Response *failure = NULL;
  GBytes *object =
      compile_object(programs->runner, request_for(programs, llc, text, start), &failure, error);
  if (!object)
    return failure;
  g_autoptr(GPtrArray) objects = objects_new();
  g_ptr_array_add(objects, object);
  // A call needs none of the input's libraries and objects, and those may need what it lacks. But
  // an edited whole program may need them as the input does.
  Execution alone = {.script = programs->script};
  Execution whole = {programs->script, as_words(programs->link_words)};
  bool is_input = g_bytes_equal(text, programs->input);
  double seconds = programs_seconds(programs, steps);
  g_autoptr(Response) response =
      execute(programs->runner, is_input ? &whole : &alone, objects, seconds, built, error);
  if (response && !*built && !is_input && *whole.link_words)
    return execute(programs->runner, &whole, objects, seconds, built, error);
  return g_steal_pointer(&response);
}

Response *programs_run_input(Programs *programs, const Command *llc, uint64_t steps,
                             GError **error) {
  bool built = false;
  g_autoptr(Response) response =
      build_and_run(programs, llc, programs->input, START_COLD, steps, &built, error);
  if (!response || built)
    return g_steal_pointer(&response);
  g_autofree char *tail = run_output_tail(response->run, SHOWN_LINES);
  fail(error, ERROR_CANNOT_BUILD,
       "the program does not link; give --runner, or --check if this is only a part of it\n%s",
       tail);
  return NULL;
}

// Finds how long a program takes to start, and whether the target's library can run a batch.
static bool learn_to_launch(Programs *programs, const Command *llc, GError **error) {
  g_autoptr(GBytes) driver = batch_driver(programs->blank, 0, LEAST_MILLISECONDS);
  GBytes *const tries[] = {driver, programs->blank};
  g_autoptr(Response) response = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
    bool built = false;
    response_unref(response);
    response = build_and_run(programs, llc, tries[i], START_WARM, 0, &built, error);
    if (!response)
      return false;
    if (built && run_succeeded(response->run) &&
        g_str_equal(response->run->out->str, tries[i] == driver ? "\n" : "")) {
      programs->launch_seconds = run_seconds(response->run);
      programs->can_batch = tries[i] == driver && !runner_context(programs->runner)->no_warm;
      return true;
    }
  }
  g_autofree char *ending = run_describe_ending(response->run);
  g_autofree char *tail = run_output_tail(response->run, SHOWN_LINES);
  return fail(error, ERROR_USAGE,
              "a program that does nothing should print nothing and exit with 0, but building and "
              "running it%s gives %s\n%s",
              programs->script ? " with --runner" : "", ending, tail);
}

static bool learn_optimised(Programs *programs, const Run *opt, GError **error) {
  g_autoptr(GBytes) text = g_bytes_new(opt->out->str, opt->out->len);
  g_autoptr(IrRun) run =
      opt->truncated ? NULL : ir_run_text("", text, run_options(programs->runner), NULL);
  programs->counts_undefined = run && run->ending == IR_UNDEFINED;
  if (!run || run->ending == IR_UNSUPPORTED)
    programs->obstacle = g_strdup(run ? run->message : "its text is too long, or is no IR");
  return runner_may_go_on(programs->runner, error);
}

Response *programs_learn(Programs *programs, const Command *command, GError **error) {
  g_autoptr(Command) compiler = compiler_of(command);
  Request request = {
      .command = compiler, .text = programs->input, .suffix = ".ll", .start = START_COLD};
  g_autoptr(Response) response = runner_run(programs->runner, &request, error);
  if (!response)
    return NULL;
  if (!run_succeeded(response->run)) {
    g_autofree char *ending = run_describe_ending(response->run);
    g_autofree char *tail = run_output_tail(response->run, SHOWN_LINES);
    fail(
        error, ERROR_CANNOT_BUILD,
        "%s fails (%s), so there is no program to run; to reduce that failure, leave out --run\n%s",
        command_program(command), ending, tail);
    return NULL;
  }
  programs->compile_seconds = run_seconds(response->run);
  bool learnt = command->kind == COMMAND_OPT ? learn_optimised(programs, response->run, error)
                                             : learn_to_launch(programs, command, error);
  return learnt ? g_steal_pointer(&response) : NULL;
}

bool behaves_as(const Run *native, const IrRun *expected) {
  // What was printed before an abort may still have been in a buffer.
  if (expected->ending == IR_ABORTED)
    return native->ending == ENDING_SIGNAL || (native->ending == ENDING_EXIT && native->code > 128);
  return native->ending == ENDING_EXIT && native->code == expected->status &&
         g_string_equal(native->out, expected->output);
}

static bool is_same(const IrRun *first, const IrRun *second) {
  return first->ending == second->ending && first->status == second->status &&
         g_string_equal(first->output, second->output);
}

// A difference is no fault if the program leaves its behaviour open.
static Conduct conduct_of_differing(const Programs *programs, const Program *program) {
  IrRunOptions options = run_options(programs->runner);
  options.mirrored = true;
  g_autoptr(IrRun) mirrored = ir_run_text("", program->text, options, NULL);
  return is_same(program->expected, mirrored) ? CONDUCT_WRONG : CONDUCT_UNKNOWN;
}

static bool try_alone(Programs *programs, const Command *llc, Program *program, Start start,
                      GError **error) {
  bool built = false;
  g_autoptr(Response) response =
      build_and_run(programs, llc, program->text, start, program->expected->steps, &built, error);
  if (built)
    program->conduct = behaves_as(response->run, program->expected)
                           ? CONDUCT_RIGHT
                           : conduct_of_differing(programs, program);
  return response != NULL;
}

// What the compiler prints for each of `texts`, in order: GBytes, or NULL where it fails.
static GPtrArray *compile_all(Programs *programs, const Command *command, const GPtrArray *texts,
                              Start start, GError **error) {
  g_autoptr(Command) compiler = compiler_of(command);
  g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func((GDestroyNotify)task_free);
  for (size_t i = 0; i < texts->len; i++) {
    Request request = request_for(programs, compiler, texts->pdata[i], start);
    g_ptr_array_add(tasks, runner_start(programs->runner, &request));
  }
  g_autoptr(GPtrArray) outputs = objects_new();
  for (size_t i = 0; i < tasks->len; i++) {
    const Response *response = task_await(tasks->pdata[i], error);
    if (!response)
      return NULL;
    const Run *run = response->run;
    bool is_whole = run_succeeded(run) && !run->truncated;
    g_ptr_array_add(outputs, is_whole ? g_bytes_new(run->out->str, run->out->len) : NULL);
  }
  return g_steal_pointer(&outputs);
}

// The optimiser may take away steps, and add a few. One that makes a program endless is wrong.
static Conduct conduct_of_optimised(const Programs *programs, const Program *program, GBytes *ir) {
  IrRunOptions options = run_options(programs->runner);
  options.step_limit = 100 * program->expected->steps + 100000;
  g_autoptr(IrRun) run = ir ? ir_run_text("", ir, options, NULL) : NULL;
  if (!run || run->ending == IR_UNSUPPORTED ||
      (run->ending == IR_UNDEFINED && !programs->counts_undefined) ||
      (run->ending == IR_PAST_LIMIT && run->steps <= options.step_limit))
    return CONDUCT_UNKNOWN;
  return is_same(run, program->expected) ? CONDUCT_RIGHT : conduct_of_differing(programs, program);
}

static bool try_optimiser(Programs *programs, const Command *opt, const GPtrArray *list,
                          Start start, GError **error) {
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  for (size_t i = 0; i < list->len; i++)
    g_ptr_array_add(texts, ((const Program *)list->pdata[i])->text);
  g_autoptr(GPtrArray) outputs = compile_all(programs, opt, texts, start, error);
  for (size_t i = 0; outputs && i < list->len; i++) {
    Program *program = list->pdata[i];
    program->conduct = conduct_of_optimised(programs, program, outputs->pdata[i]);
  }
  return outputs != NULL;
}

// A power of two, so that few drivers are ever compiled.
static unsigned time_for(const GPtrArray *members) {
  uint64_t longest = 0;
  for (size_t i = 0; i < members->len; i++) {
    const Program *program = members->pdata[i];
    longest = MAX(longest, program->expected->steps / STEPS_PER_MILLISECOND +
                               g_bytes_get_size(program->text) / BYTES_PER_MILLISECOND);
  }
  return 1U << g_bit_storage(LEAST_MILLISECONDS + longest);
}

// Sets `*answered` if the driver has told of every member. One that llc fails on stays unknown.
static bool run_batch(Programs *programs, const Command *llc, const GPtrArray *members,
                      bool *answered, GError **error) {
  g_autoptr(GPtrArray) texts = objects_new();
  for (size_t i = 0; i < members->len; i++)
    g_ptr_array_add(texts, batch_member(((const Program *)members->pdata[i])->text, i));
  g_ptr_array_add(texts, batch_driver(programs->blank, members->len, time_for(members)));
  g_autoptr(GPtrArray) outputs = compile_all(programs, llc, texts, START_WARM, error);
  if (!outputs || !outputs->pdata[members->len])
    return outputs != NULL;
  g_autoptr(GPtrArray) objects = g_ptr_array_new();
  for (size_t i = 0; i < outputs->len; i++)
    if (outputs->pdata[i])
      g_ptr_array_add(objects, outputs->pdata[i]);
  double expected = programs->launch_seconds + members->len * (time_for(members) / 1000.0);
  g_autoptr(Response) response = execute(programs->runner, &(Execution){.script = programs->script},
                                         objects, expected, answered, error);
  if (!response)
    return false;
  const char *letters = response->run->out->str;
  *answered &= response->run->out->len == members->len + 1 &&
               strspn(letters, (char[]){BATCH_SUCCEEDED, BATCH_FAILED, 0}) == members->len;
  for (size_t i = 0; *answered && i < members->len; i++)
    if (outputs->pdata[i])
      ((Program *)members->pdata[i])->conduct =
          letters[i] == BATCH_SUCCEEDED ? CONDUCT_RIGHT : CONDUCT_WRONG;
  programs->has_batched = true;
  return true;
}

// One member can spoil a batch, as when it does not link. Each is then tried alone.
static bool try_together(Programs *programs, const Command *llc, const GPtrArray *members,
                         GError **error) {
  bool answered = false;
  if (!run_batch(programs, llc, members, &answered, error))
    return false;
  for (size_t i = 0; !answered && i < members->len; i++)
    if (!try_alone(programs, llc, members->pdata[i], START_WARM, error))
      return false;
  return true;
}

static bool checks_itself(const IrRun *expected) {
  return expected->ending == IR_EXITED && expected->status == 0 && expected->output->len == 0;
}

bool programs_try(Programs *programs, const Command *command, const GPtrArray *list, Start start,
                  GError **error) {
  g_autoptr(GPtrArray) together = g_ptr_array_new();
  for (size_t i = 0; i < list->len; i++) {
    Program *program = list->pdata[i];
    program->conduct = CONDUCT_UNKNOWN;
    if (!program->expected || !is_complete(program->expected))
      continue;
    if (command->kind == COMMAND_OPT ||
        (start == START_WARM && programs->can_batch && checks_itself(program->expected)))
      g_ptr_array_add(together, program);
    else if (!try_alone(programs, command, program, start, error))
      return false;
  }
  if (together->len == 0)
    return true;
  return command->kind == COMMAND_OPT ? try_optimiser(programs, command, together, start, error)
                                      : try_together(programs, command, together, error);
}
