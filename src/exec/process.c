#include "exec/process.h"

#include "base/error.h"
#include "base/files.h"
#include "exec/guard/protocol.h"
#include "exec/linux/companions.h"
#include "exec/linux/descriptors.h"
#include "exec/linux/machine.h"
#include "exec/linux/supervisor.h"
#include "exec/program.h"
#include "exec/shim/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 2, READS_PER_TURN = 32 };

struct Process {
  Scratch *folder;
  bool is_confined;
  pid_t supervisor;
  int socket;
  int pipes[STREAMS];
  Meter meter;
  int exec_error;
  Run *run;
};

// llc looks for its symboliser beside the name it was called by, and Debian's llc-22 is a link.
static GStrv offer_symboliser(GStrv environment, const char *program) {
  g_autofree char *real = realpath(program, NULL);
  g_autofree char *folder = g_path_get_dirname(real ? real : program);
  g_autofree char *symboliser = g_build_filename(folder, "llvm-symbolizer", NULL);
  if (access(symboliser, X_OK) != 0)
    return environment;
  return g_environ_setenv(environment, "LLVM_SYMBOLIZER_PATH", symboliser, false);
}

// Puts `item` first in a variable that is a list with colons.
static GStrv prepend(GStrv environment, const char *name, const char *item) {
  g_autofree char *list = g_strjoin(":", item, g_environ_getenv(environment, name), NULL);
  return g_environ_setenv(environment, name, list, true);
}

static GStrv limit_sanitizers(GStrv environment, size_t bytes) {
  g_autofree char *limit = g_strdup_printf("hard_rss_limit_mb=%zu", MAX(bytes >> 20, 1));
  environment = prepend(environment, "ASAN_OPTIONS", limit);
  environment = prepend(environment, "MSAN_OPTIONS", limit);
  return prepend(environment, "TSAN_OPTIONS", limit);
}

static GStrv environment_for(const JobSpec *spec, Launch launch, const char *folder,
                             GError **error) {
  g_autofree char *guard = NULL;
  g_autofree char *shim = NULL;
  if ((spec->guarded && !(guard = companion_path(COMPANION_GUARD, error))) ||
      (launch.warm_socket && !(shim = companion_path(COMPANION_SHIM, error))))
    return NULL;
  GStrv environment = launch.environment ? g_strdupv(launch.environment) : g_get_environ();
  environment = g_environ_setenv(environment, "TMPDIR", folder, true);
  if (spec->debugging != DEBUGGING_OFF)
    environment = offer_symboliser(environment, spec->path);
  else
    environment = g_environ_setenv(environment, "LLVM_DISABLE_SYMBOLIZATION", "1", true);
  if (spec->sanitized && spec->memory_limit > 0)
    environment = limit_sanitizers(environment, spec->memory_limit);
  if (guard) {
    environment = prepend(environment, "LD_PRELOAD", guard);
    environment = prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    environment = g_environ_setenv(environment, GUARD_VARIABLE, folder, true);
  }
  if (spec->guards_all)
    environment = g_environ_setenv(environment, GUARD_ALL_VARIABLE, "1", true);
  if (shim) {
    environment = prepend(environment, "LD_PRELOAD", shim);
    environment = g_environ_setenv(environment, WARM_FOLDER_VARIABLE, folder, true);
    // Bound lazily, each run would look up the same symbols again.
    environment = g_environ_setenv(environment, "LD_BIND_NOW", "1", true);
    // A block that malloc() mapped as llc started cannot be put back after a run has freed it.
    environment = g_environ_setenv(environment, "MALLOC_MMAP_THRESHOLD_", "16777216", true);
  }
  return environment;
}

// The guard cannot be loaded into a static program. That may be the first word, or the tool after a
// launcher such as `timeout 10`.
static bool escapes_guard(const JobSpec *spec) {
  if (program_is_static(spec->path))
    return true;
  if (program_is_script(spec->path))
    return false;
  for (const char *const *word = spec->argv; *word; word++) {
    g_autofree char *tool = is_tool_name(basename(*word)) ? g_find_program_in_path(*word) : NULL;
    if (tool)
      return program_is_static(tool);
  }
  return false;
}

static bool open_pipe(int *reader, int *writer) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return false;
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  *reader = ends[0];
  *writer = ends[1];
  return true;
}

static bool start_supervisor(Process *process, SupervisorTask task, int warm_socket,
                             GError **error) {
  int given[SUPERVISOR_DESCRIPTORS] = {open("/dev/null", O_RDONLY | O_CLOEXEC), -1, -1,
                                       warm_socket ? warm_socket : -1, -1};
  bool started = given[STDIN_FILENO] >= 0 && open_pipe(&process->pipes[0], &given[STDOUT_FILENO]) &&
                 open_pipe(&process->pipes[1], &given[STDERR_FILENO]) &&
                 open_sockets(&process->socket, &given[SUPERVISOR_SOCKET]) &&
                 (process->supervisor = supervisor_start(&task, given)) > 0;
  if (!started)
    fail(error, ERROR_SYSTEM, "cannot start %s: %s", task.spec->path, g_strerror(errno));
  for (size_t i = 0; i < SUPERVISOR_DESCRIPTORS; i++)
    if (i != WARM_SERVER_DESCRIPTOR)
      clear_descriptor(&given[i]);
  return started;
}

static bool write_input(const Process *process, const JobSpec *spec, GError **error) {
  g_autofree char *path =
      spec->input ? scratch_write(process->folder, spec->input_name, spec->input, error) : NULL;
  return path || !spec->input;
}

Process *process_start(const JobSpec *spec, Launch launch, GError **error) {
  g_autoptr(Process) process = g_new(Process, 1);
  *process =
      (Process){.folder = scratch_new(error),
                .is_confined = spec->guarded && escapes_guard(spec),
                .socket = -1,
                .pipes = {-1, -1},
                .meter = meter_start(spec->timeout > 0 ? spec->timeout + spec->start_seconds : 0),
                .run = run_new()};
  if (!process->folder || !write_input(process, spec, error))
    return NULL;
  g_autofree char *folder = process_folder(process);
  g_auto(GStrv) argv = words_in_folder(spec->argv, folder);
  g_auto(GStrv) environment = environment_for(spec, launch, folder, error);
  g_auto(GStrv) writable =
      process->is_confined ? scratch_folders_in(process->folder, spec->argv) : NULL;
  SupervisorTask task = {spec, argv, environment, writable, process->folder};
  bool started = environment && start_supervisor(process, task, launch.warm_socket, error);
  return started ? g_steal_pointer(&process) : NULL;
}

char *process_folder(const Process *process) {
  return scratch_path(process->folder, NULL);
}

pid_t process_session(const Process *process) {
  return process->supervisor;
}

void process_cancel(Process *process) {
  send(process->socket, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void process_free(Process *process) {
  if (!process)
    return;
  shutdown(process->socket, SHUT_WR);
  while (process->supervisor > 0 && waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR)
    continue;
  clear_descriptor(&process->socket);
  for (size_t i = 0; i < STREAMS; i++)
    clear_descriptor(&process->pipes[i]);
  scratch_free(process->folder);
  run_free(process->run);
  g_free(process);
}

static void cut_middle(Run *run, GString *text, size_t slack) {
  if (text->len <= RUN_OUTPUT_LIMIT + slack)
    return;
  g_string_erase(text, RUN_OUTPUT_LIMIT / 2, (gssize)(text->len - RUN_OUTPUT_LIMIT));
  run->truncated = true;
}

// Reads a bounded amount, so that a flood cannot keep the caller from its other duties.
static void read_stream(Process *process, size_t stream) {
  GString *text = stream == 0 ? process->run->out : process->run->err;
  for (size_t i = 0; i < READS_PER_TURN && process->pipes[stream] >= 0; i++) {
    char buffer[1 << 16];
    ssize_t size = read(process->pipes[stream], buffer, sizeof buffer);
    if (size < 0)
      return;
    if (size == 0)
      clear_descriptor(&process->pipes[stream]);
    g_string_append_len(text, buffer, size);
    cut_middle(process->run, text, RUN_OUTPUT_LIMIT / 2);
  }
}

const Run *process_peek(Process *process) {
  for (size_t i = 0; i < STREAMS; i++)
    read_stream(process, i);
  return process->run;
}

void process_watch(const Process *process, Events *events) {
  events_add(events, process->socket);
  for (size_t i = 0; i < STREAMS; i++)
    events_add(events, process->pipes[i]);
}

static void finish(Process *process, const Helpers *helpers) {
  // There is no report if somebody killed the supervisor, and the command with it.
  SupervisorReport report = {.status = SIGKILL};
  recv(process->socket, &report, sizeof report, MSG_DONTWAIT);
  Run *run = process->run;
  process_peek(process);
  cut_middle(run, run->out, 0);
  cut_middle(run, run->err, 0);
  process->exec_error = report.exec_error;
  run_set_status(run, report.status);
  run->cpu_seconds = report.cpu_seconds + helpers->finished_seconds;
  run->peak_bytes = report.peak_bytes;
  meter_finish(&process->meter, run);
}

bool process_advance(Process *process, const Events *events, const Helpers *helpers) {
  if (events_ready(events, process->socket)) {
    finish(process, helpers);
    return true;
  }
  for (size_t i = 0; i < STREAMS; i++)
    if (events_ready(events, process->pipes[i]))
      read_stream(process, i);
  if (meter_expires(&process->meter, process->supervisor, helpers))
    process_cancel(process);
  return false;
}

Run *process_take_run(Process *process, const JobSpec *spec, GError **error) {
  Run *run = process->run;
  if (process->exec_error != 0) {
    program_fail(spec->path, process->exec_error, error);
    return NULL;
  }
  if (process->is_confined && !run_succeeded(run) && strstr(run->err->str, "Permission denied")) {
    fail(error, ERROR_USAGE,
         "%s tried to write a file outside its scratch folder. The writes of a static program "
         "cannot be diverted, so leave out the flag that makes it write, such as -MD",
         spec->path);
    return NULL;
  }
  if (spec->product) {
    g_autofree char *path = scratch_path(process->folder, spec->product);
    run->product = file_read(path, machine_input_limit(), NULL);
  }
  return g_steal_pointer(&process->run);
}
