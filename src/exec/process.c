#include "exec/process.h"

#include "base/error.h"
#include "exec/guard/protocol.h"
#include "exec/linux/companions.h"
#include "exec/linux/descriptors.h"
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
  char *path;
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

static GStrv environment_for(const Launch *launch, GError **error) {
  g_autofree char *guard = NULL;
  g_autofree char *shim = NULL;
  if ((launch->options.guarded && !(guard = companion_path(COMPANION_GUARD, error))) ||
      (launch->warm_socket && !(shim = companion_path(COMPANION_SHIM, error))))
    return NULL;
  g_autofree char *folder = scratch_path(launch->folder, NULL);
  GStrv environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, true);
  if (launch->options.debugging != DEBUGGING_OFF)
    environment = offer_symboliser(environment, launch->path);
  else
    environment = g_environ_setenv(environment, "LLVM_DISABLE_SYMBOLIZATION", "1", true);
  if (launch->options.sanitized && launch->options.memory_limit > 0)
    environment = limit_sanitizers(environment, launch->options.memory_limit);
  if (launch->stand_ins)
    environment = stand_ins_offer(launch->stand_ins, environment);
  if (guard) {
    environment = prepend(environment, "LD_PRELOAD", guard);
    environment = prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    environment = g_environ_setenv(environment, GUARD_VARIABLE, folder, true);
  }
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

static bool open_pipe(int *reader, int *writer) {
  int ends[2];
  clear_descriptor(reader);
  if (pipe2(ends, O_CLOEXEC) != 0)
    return false;
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  *reader = ends[0];
  *writer = ends[1];
  return true;
}

// On failure, errno is set.
static bool begin_run(Process *process, int warm_socket) {
  run_free(process->run);
  process->run = run_new();
  process->meter = meter_start(METER_BELOW_ROOT);
  int descriptors[] = {open("/dev/null", O_RDONLY | O_CLOEXEC), -1, -1, warm_socket};
  bool sent = descriptors[STDIN_FILENO] >= 0 &&
              open_pipe(&process->pipes[0], &descriptors[STDOUT_FILENO]) &&
              open_pipe(&process->pipes[1], &descriptors[STDERR_FILENO]) &&
              send_message(process->socket,
                           (Message){&(char){0}, 1, descriptors, 1 + STREAMS + (warm_socket != 0)});
  int number = errno;
  for (size_t i = 0; i <= STREAMS; i++)
    clear_descriptor(&descriptors[i]);
  errno = number;
  return sent;
}

// On failure, errno is set.
static bool start_supervisor(Process *process, const Launch *launch, GStrv environment) {
  process->is_confined = launch->options.guarded && program_is_static(launch->path);
  g_auto(GStrv) writable =
      process->is_confined ? scratch_folders_in(launch->folder, launch->argv) : NULL;
  SupervisorTask task = {
      .path = launch->path,
      .argv = launch->argv,
      .environment = (const char *const *)environment,
      .options = &launch->options,
      .writable = (const char *const *)writable,
      .folders = {launch->folder, launch->stand_ins ? stand_ins_folder(launch->stand_ins) : NULL}};
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return false;
  process->socket = ends[0];
  process->supervisor = supervisor_start(&task, ends[1]);
  close(ends[1]);
  return process->supervisor > 0;
}

Process *process_start(const Launch *launch, GError **error) {
  g_auto(GStrv) environment = environment_for(launch, error);
  if (!environment)
    return NULL;
  g_autoptr(Process) process = g_new(Process, 1);
  *process = (Process){.path = g_strdup(launch->path), .socket = -1, .pipes = {-1, -1}};
  if (start_supervisor(process, launch, environment) && begin_run(process, launch->warm_socket))
    return g_steal_pointer(&process);
  fail(error, ERROR_SYSTEM, "cannot start %s: %s", launch->path, g_strerror(errno));
  return NULL;
}

bool process_restart(Process *process) {
  return begin_run(process, 0);
}

pid_t process_session(const Process *process) {
  return process->supervisor;
}

Helpers *process_helpers(Process *process) {
  return &process->meter.helpers;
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
  run_free(process->run);
  g_free(process->path);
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
  events_wake_by(events, process->meter.due);
}

static void finish(Process *process, double timeout) {
  // There is no report if somebody killed the supervisor, and the command with it.
  SupervisorReport report = {.status = SIGKILL};
  recv(process->socket, &report, sizeof report, MSG_DONTWAIT);
  Run *run = process->run;
  process_peek(process);
  cut_middle(run, run->out, 0);
  cut_middle(run, run->err, 0);
  process->exec_error = report.exec_error;
  run_set_status(run, report.status);
  run->cpu_seconds = report.cpu_seconds;
  run->peak_bytes = report.peak_bytes;
  meter_finish(&process->meter, timeout, run);
}

bool process_advance(Process *process, const Events *events, double timeout) {
  if (events_ready(events, process->socket)) {
    finish(process, timeout);
    return true;
  }
  for (size_t i = 0; i < STREAMS; i++)
    if (events_ready(events, process->pipes[i]))
      read_stream(process, i);
  if (meter_expires(&process->meter, process->supervisor, timeout))
    process_cancel(process);
  return false;
}

Run *process_take_run(Process *process, GError **error) {
  const Run *run = process->run;
  if (process->exec_error != 0)
    program_fail(process->path, process->exec_error, error);
  else if (process->is_confined && !run_succeeded(run) &&
           strstr(run->err->str, "Permission denied"))
    fail(
        error, ERROR_USAGE,
        "%s tried to write a file outside its scratch folder. It is a static program, whose writes "
        "cannot be diverted, so leave out the flag that makes it write, such as -MD",
        process->path);
  else
    return g_steal_pointer(&process->run);
  return NULL;
}
