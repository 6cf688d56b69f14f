#include "llc/runner.h"

#include "base/error.h"
#include "base/rule.h"
#include "exec/linux/machine.h"
#include "exec/pool.h"
#include "exec/program.h"
#include "llc/cache.h"
#include "llc/job.h"

// A failure that shows in one run of four is then missed once in a hundred times.
enum { INSISTENT_TRIES = 16 };
enum { PATIENCE = 10 * G_USEC_PER_SEC };

struct Runner {
  Context context;
  Notes notes;      // the caller's
  GHashTable *said; // each stage of a reduction would repeat its warnings
  Pool *pool;
  Cache *cache;
  GHashTable *programs; // by name
  GQueue pending;       // of Task, oldest first
  GError *error;        // met where it could not be returned; runner_wait() returns it
  gint64 started;
  gint64 limit;    // 0: none
  gint64 deadline; // at which waiting fails; never before the limit
  Progress progress;
  bool has_run_warm;
  bool is_flaky;
};

struct Task {
  Runner *runner;
  Request request; // less the command; owns the text
  Program *program;
  JobSpec spec; // owns its words and names
  TestCallback callback;
  void *callback_data;
  XXH128_hash_t key;
  size_t attempts;
  gint64 started;
  Job *job;
  Response *response;
};

static void program_free(void *pointer) {
  g_free(((Program *)pointer)->path);
  g_free(pointer);
}

static void say_once(NoteLevel level, const char *text, void *data) {
  Runner *runner = data;
  if (level == NOTE_DETAIL || g_hash_table_add(runner->said, g_strdup(text)))
    note(&runner->notes, level, "%s", text);
}

Runner *runner_new(const Context *context) {
  Runner *runner = g_new0(Runner, 1);
  runner->context = *context;
  runner->notes = context->notes;
  runner->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  runner->context.notes = (Notes){context->notes.receive ? say_once : NULL, runner};
  runner->context.jobs = machine_jobs(context->jobs);
  if (runner->context.jobs < context->jobs)
    note(&context->notes, NOTE_INFO, "there are file descriptors for only %zu jobs",
         runner->context.jobs);
  runner->pool = pool_new(runner->context.jobs, context->stop, context->notes, is_llvm_name);
  runner->cache = cache_new();
  runner->programs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, program_free);
  runner->started = g_get_monotonic_time();
  if (context->time_limit > 0)
    runner->deadline = runner->limit =
        runner->started + (gint64)(MIN(context->time_limit, G_MAXINT32) * G_USEC_PER_SEC);
  runner->progress.phase = "starting";
  return runner;
}

void runner_free(Runner *runner) {
  if (!runner)
    return;
  pool_free(runner->pool);
  cache_free(runner->cache);
  g_hash_table_unref(runner->said);
  g_hash_table_unref(runner->programs);
  g_clear_error(&runner->error);
  g_free(runner);
}

const Context *runner_context(const Runner *runner) {
  return &runner->context;
}

size_t runner_runs(const Runner *runner) {
  return runner->progress.runs;
}

double runner_seconds(const Runner *runner) {
  return (double)(g_get_monotonic_time() - runner->started) / G_USEC_PER_SEC;
}

size_t runner_pending(const Runner *runner) {
  return runner->pending.length;
}

gint64 runner_deadline(const Runner *runner) {
  return runner->deadline;
}

bool runner_is_flaky(const Runner *runner) {
  return runner->is_flaky;
}

bool runner_is_late(const Runner *runner) {
  return runner->limit && g_get_monotonic_time() >= runner->limit;
}

void runner_allow(Runner *runner, double seconds) {
  gint64 least = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
  if (runner->limit)
    runner->deadline = MAX(runner->limit, least);
}

static void tell_progress(Runner *runner) {
  runner->progress.seconds = runner_seconds(runner);
  if (runner->context.progress)
    runner->context.progress(&runner->progress, runner->context.progress_data);
}

void runner_enter(Runner *runner, const char *phase) {
  runner->progress = (Progress){.phase = phase, .runs = runner->progress.runs};
  tell_progress(runner);
}

void runner_show(Runner *runner, const char *pass, Size size) {
  runner->progress.pass = pass;
  runner->progress.size = size;
  tell_progress(runner);
}

static Program *find_program(Runner *runner, const Command *command, GError **error) {
  const char *name = command->program->pdata[0];
  Program *program = g_hash_table_lookup(runner->programs, name);
  char *path = program ? NULL : program_find(name, error);
  if (!path)
    return program;
  program = g_new(Program, 1);
  *program = (Program){
      .path = path, .is_script = program_is_script(path), .is_tool = program_is_tool(path)};
  g_hash_table_insert(runner->programs, (void *)name, program);
  if (command_is_llvm(command) && (program->is_script || !is_llvm_name(path)))
    note(&runner->context.notes, NOTE_DETAIL, "running %s cold: %s", path,
         program->is_script ? "it is a wrapper script"
                            : "its name is not that of an llc or an opt");
  return program;
}

bool runner_can_run(Runner *runner, const Command *command, GError **error) {
  return command->kind == COMMAND_CALLBACK || find_program(runner, command, error);
}

void runner_set_timeout(Runner *runner, double seconds) {
  runner->context.timeout = seconds;
}

bool runner_go_cold(Runner *runner) {
  bool changes = runner->has_run_warm && !runner->context.no_warm;
  runner->context.no_warm = true;
  return changes;
}

static bool accepts(const Request *request, const Response *response) {
  return !request->accepts || request->accepts(response, request->data);
}

static bool will_do(const Task *task, const Response *known) {
  const Request *request = &task->request;
  if (!known || request->start == START_FRESH || (request->insists && !accepts(request, known)))
    return false;
  double timeout = task->spec.timeout;
  return known->run->ending != ENDING_TIMEOUT || (timeout > 0 && timeout <= known->timeout);
}

// A search often makes the same candidate twice in a row, before the first has its response.
static Task *find_pending_twin(const Task *task) {
  for (GList *link = task->runner->pending.head; link; link = link->next) {
    Task *other = link->data;
    if (XXH128_isEqual(other->key, task->key) && task->request.start == START_WARM &&
        other->request.start == START_WARM && other->request.accepts == task->request.accepts &&
        other->spec.timeout == task->spec.timeout)
      return other;
  }
  return NULL;
}

static void attempt(Task *task) {
  Runner *runner = task->runner;
  task->attempts++;
  task->started = g_get_monotonic_time();
  if (!task->program)
    return;
  runner->progress.runs += task->request.purpose != PURPOSE_CHECK;
  task->spec.sanitized = task->program->sanitized;
  task->job = pool_start(runner->pool, &task->spec);
}

Task *runner_start(Runner *runner, const Request *request) {
  const Command *command = request->command;
  Task *task = g_rc_box_new(Task);
  *task = (Task){.runner = runner,
                 .request = *request,
                 .callback = command->callback,
                 .callback_data = command->callback_data};
  task->request.command = NULL;
  task->request.name = g_intern_string(request->name);
  task->request.text = request->text ? g_bytes_ref(request->text) : NULL;
  if (!task->callback)
    task->program = find_program(runner, command, runner->error ? NULL : &runner->error);
  task->spec = spec_for(&runner->context, request, task->program);
  task->key = cache_key(&task->spec);
  const Response *known = cache_find(runner->cache, task->key);
  if (will_do(task, known)) {
    task->response = response_ref(known);
    return task;
  }
  Task *twin = find_pending_twin(task);
  if (twin) {
    task_free(task);
    return g_rc_box_acquire(twin);
  }
  if (request->purpose == PURPOSE_PROBE) {
    g_autofree char *line = command_line(command, task->spec.input_name);
    note(&runner->context.notes, NOTE_DETAIL, "running %s", line);
  }
  g_queue_push_tail(&runner->pending, task);
  attempt(task);
  return task;
}

static void task_clear(void *pointer) {
  Task *task = pointer;
  if (!task->response)
    g_queue_remove(&task->runner->pending, task);
  job_free(task->job);
  response_unref(task->response);
  g_bytes_unref(task->request.text);
  spec_clear(&task->spec);
}

void task_free(Task *task) {
  if (task)
    g_rc_box_release_full(task, task_clear);
}

const Response *task_response(const Task *task) {
  return task->response;
}

bool task_was_cached(const Task *task) {
  return task->attempts == 0;
}

// A sanitizer reserves its shadow memory first of all, and no limit on data leaves room for that.
static bool sanitizer_could_not_start(const Task *task, const Run *run) {
  static Rule rule = {.source = "Sanitizer failed to allocate|ReserveShadowMemoryRange failed"
                                "|Sanitizer: (?:failed to allocate|unable to mmap)"};
  return task->spec.memory_limit > 0 && !task->spec.sanitized &&
         strstr(run->err->str, "Sanitizer") && rule_matches(&rule, run->err->str);
}

// Gives the task its response, or has it run again. Takes over `run`.
static void conclude(Task *task, Run *run) {
  Runner *runner = task->runner;
  const Request *request = &task->request;
  Program *program = task->program;
  g_clear_pointer(&task->job, job_free);
  runner->has_run_warm |= run->warm;
  if (request->name)
    restore_input_name(run->err, request->name, request->suffix);
  g_autoptr(Response) response = response_new(run, task->spec.timeout);
  if (program && sanitizer_could_not_start(task, run)) {
    program->sanitized = true;
    task->attempts--;
    attempt(task);
    return;
  }
  if (program && !run->warm &&
      (program->start_seconds == 0 || run_seconds(run) < program->start_seconds))
    program->start_seconds = run_seconds(run);
  size_t repeat = runner->context.repeat;
  size_t tries = MAX(repeat, request->insists ? INSISTENT_TRIES : 1);
  bool accepted = tries == 1 || accepts(request, response);
  if (!accepted && task->attempts < tries) {
    attempt(task);
    return;
  }
  if (accepted && task->attempts > 1) {
    runner->is_flaky = true;
    note(&runner->context.notes, repeat > 1 ? NOTE_INFO : NOTE_WARNING,
         "the test is flaky: it accepted a file that it had just rejected, so the result may need "
         "several runs to show the failure");
  }
  cache_add(runner->cache, task->key, response);
  task->response = g_steal_pointer(&response);
  g_queue_remove(&runner->pending, task);
}

// A callback runs only when someone waits, since until then its task may yet be cancelled.
static bool call_back(Runner *runner) {
  for (const GList *link = runner->pending.head; link; link = link->next) {
    Task *task = link->data;
    if (!task->callback)
      continue;
    size_t size = 0;
    const char *data = g_bytes_get_data(task->request.text, &size);
    g_autoptr(GString) terminated = g_string_new_len(data, (gssize)size);
    Run *run = run_new();
    runner->progress.runs++;
    run->code = !task->callback(terminated->str, size, task->callback_data);
    conclude(task, run);
    return true;
  }
  return false;
}

static void collect(Runner *runner) {
  for (GList *link = runner->pending.head, *next = NULL; link; link = next) {
    Task *task = link->data;
    next = link->next;
    Run *run = task->job ? job_take_run(task->job) : NULL;
    if (run) {
      conclude(task, run);
    } else if (task->spec.timeout == 0 && g_get_monotonic_time() - task->started > PATIENCE) {
      note(&runner->context.notes, NOTE_INFO,
           "the test is still running on the input; if it hangs, set --timeout");
    }
  }
}

bool runner_may_go_on(const Runner *runner, GError **error) {
  if (runner->error)
    return fail(error, (ErrorCode)runner->error->code, "%s", runner->error->message);
  if (stop_requested(runner->context.stop))
    return fail(error, ERROR_STOPPED, "stopped");
  return !runner->deadline || g_get_monotonic_time() < runner->deadline ||
         fail(error, ERROR_OUT_OF_TIME, "reached the time limit while %s", runner->progress.phase);
}

bool runner_wait(Runner *runner, GError **error) {
  for (guint pending = runner->pending.length; runner_may_go_on(runner, error);) {
    if (pending == 0 || runner->pending.length < pending)
      return true;
    if (call_back(runner))
      continue;
    if (!pool_wait(runner->pool, error))
      return false;
    collect(runner);
    tell_progress(runner);
  }
  return false;
}

const Response *task_await(Task *task, GError **error) {
  while (!task->response)
    if (!runner_wait(task->runner, error))
      return NULL;
  return task->response;
}

Response *runner_run(Runner *runner, const Request *request, GError **error) {
  g_autoptr(Task) task = runner_start(runner, request);
  return task_await(task, error) ? response_ref(task->response) : NULL;
}
