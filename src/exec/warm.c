#include "exec/warm.h"

#include "base/error.h"
#include "exec/descriptors.h"
#include "exec/meter.h"
#include "exec/shim_path.h"
#include "shim/protocol.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

// An llc that has not opened its input by then is doing something else.
enum { START_SECONDS = 30 };

G_STATIC_ASSERT((int)WARM_DESCRIPTORS <= (int)MOST_DESCRIPTORS_SENT);

struct Server {
  Process *process;
  int socket;
  size_t memory_limit;
};

struct Worker {
  Server *server;
  int descriptors[WARM_DESCRIPTORS];
  WarmControl *control;
  Meter meter;
  bool has_served;
  const Run *preamble; // what llc wrote before it stopped, and so would write in each cold run
  Run *run;
};

static bool fail_system(GError **error) {
  return fail(error, ERROR_SYSTEM, "%s", g_strerror(errno));
}

Server *server_start(const Launch *launch, const char *input, GError **error) {
  int shim = shim_open();
  int ends[2];
  if (shim < 0) {
    fail(error, ERROR_SYSTEM, "mir-reduce-shim.so was not found");
    return NULL;
  }
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    fail_system(error);
    close(shim);
    return NULL;
  }
  g_autofree char *preload = g_strjoin(":", WARM_PRELOAD, g_getenv("LD_PRELOAD"), NULL);
  Launch warm = *launch;
  // Bound lazily, each run would look up the same symbols again.
  warm.variables =
      (const char *[]){"LD_PRELOAD", preload, "LD_BIND_NOW", "1", WARM_INPUT_VARIABLE, input, NULL};
  warm.descriptors = (int[]){ends[1], shim};
  warm.descriptor_count = 2;
  Server *server = g_new(Server, 1);
  *server = (Server){process_start(&warm, error), ends[0], launch->options.memory_limit};
  close(ends[1]);
  close(shim);
  if (!server->process)
    g_clear_pointer(&server, server_free);
  return server;
}

void server_free(Server *server) {
  process_free(server->process);
  close(server->socket);
  g_free(server);
}

static bool connect_worker(Worker *worker) {
  int *descriptors = worker->descriptors;
  for (size_t i = WARM_INPUT; i < WARM_DESCRIPTORS; i++)
    if ((descriptors[i] = memfd_create("mir-reduce", MFD_CLOEXEC)) < 0)
      return false;
  if (ftruncate(descriptors[WARM_CONTROL], sizeof(WarmControl)) != 0)
    return false;
  void *control = mmap(NULL, sizeof(WarmControl), PROT_READ | PROT_WRITE, MAP_SHARED,
                       descriptors[WARM_CONTROL], 0);
  if (control == MAP_FAILED)
    return false;
  worker->control = control;
  worker->control->memory_limit = worker->server->memory_limit;
  worker->control->output_limit = RUN_OUTPUT_LIMIT;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return false;
  descriptors[WARM_SOCKET] = ends[1];
  // If this fails, the worker's socket is left without a peer, which worker_advance() sees.
  send_descriptors(worker->server->socket, descriptors, WARM_DESCRIPTORS);
  close(ends[1]);
  descriptors[WARM_SOCKET] = ends[0];
  clear_descriptor(&descriptors[WARM_CONTROL]);
  return true;
}

Worker *worker_new(Server *server, GError **error) {
  Worker *worker = g_new0(Worker, 1);
  worker->server = server;
  for (size_t i = 0; i < WARM_DESCRIPTORS; i++)
    worker->descriptors[i] = -1;
  if (connect_worker(worker))
    return worker;
  fail_system(error);
  worker_free(worker);
  return NULL;
}

void worker_free(Worker *worker) {
  if (worker->control) {
    worker_cancel(worker);
    munmap(worker->control, sizeof(WarmControl));
  }
  for (size_t i = 0; i < WARM_DESCRIPTORS; i++)
    clear_descriptor(&worker->descriptors[i]);
  run_free(worker->run);
  g_free(worker);
}

bool worker_begin(Worker *worker, GBytes *input, bool remember_names, GError **error) {
  const int *descriptors = worker->descriptors;
  size_t size = 0;
  const char *data = g_bytes_get_data(input, &size);
  if (ftruncate(descriptors[WARM_INPUT], (off_t)size) != 0 ||
      (size > 0 && pwrite(descriptors[WARM_INPUT], data, size, 0) != (ssize_t)size))
    return fail_system(error);
  lseek(descriptors[WARM_OUT], 0, SEEK_SET);
  lseek(descriptors[WARM_ERR], 0, SEEK_SET);
  worker->control->remember_names = remember_names;
  atomic_store(&worker->control->cancelled, false);
  worker->meter = meter_start(METER_WHOLE_TREE);
  send(descriptors[WARM_SOCKET], "", 1, MSG_NOSIGNAL);
  return true;
}

void worker_cancel(Worker *worker) {
  atomic_store(&worker->control->cancelled, true);
  pid_t pid = atomic_load(&worker->control->pid);
  if (pid > 0)
    kill(pid, SIGKILL);
}

void worker_watch(const Worker *worker, Events *events) {
  events_add(events, worker->descriptors[WARM_SOCKET]);
  events_wake_by(events, worker->meter.due);
}

// False if the run met the limit on its output, which a cold run does not have.
static bool append_output(GString *text, int descriptor) {
  off_t size = lseek(descriptor, 0, SEEK_CUR);
  if (size <= 0 || size >= RUN_OUTPUT_LIMIT)
    return size == 0;
  size_t start = text->len;
  g_string_set_size(text, start + (size_t)size);
  return pread(descriptor, text->str + start, (size_t)size, 0) == size;
}

static WorkerState finish(Worker *worker, double timeout) {
  WarmReport report;
  if (recv(worker->descriptors[WARM_SOCKET], &report, sizeof report, MSG_DONTWAIT) != sizeof report)
    return worker->has_served ? WORKER_LOST : WORKER_REFUSED;
  if (!worker->has_served)
    worker->preamble = process_peek(worker->server->process);
  worker->has_served = true;
  run_free(worker->run);
  Run *run = worker->run = run_new();
  g_string_assign(run->out, worker->preamble->out->str);
  g_string_assign(run->err, worker->preamble->err->str);
  run_set_status(run, report.status);
  if (!append_output(run->out, worker->descriptors[WARM_OUT]) ||
      !append_output(run->err, worker->descriptors[WARM_ERR]) ||
      (run->ending == ENDING_SIGNAL && run->code == SIGXFSZ))
    return WORKER_LOST;
  run->cpu_seconds = report.cpu_seconds;
  meter_finish(&worker->meter, timeout, run);
  return WORKER_DONE;
}

WorkerState worker_advance(Worker *worker, const Events *events, double timeout) {
  if (events_ready(events, worker->descriptors[WARM_SOCKET]))
    return finish(worker, timeout);
  pid_t pid = atomic_load(&worker->control->pid);
  if (meter_expires(&worker->meter, pid, timeout))
    worker_cancel(worker);
  if (pid == 0 && !worker->has_served && worker->meter.watched > START_SECONDS)
    return WORKER_REFUSED;
  return WORKER_RUNNING;
}

Run *worker_take_run(Worker *worker) {
  return g_steal_pointer(&worker->run);
}

char *worker_refusal(Worker *worker) {
  g_autoptr(GString) reason = g_string_new(NULL);
  append_output(reason, worker->descriptors[WARM_ERR]);
  if (reason->len > 0)
    return g_utf8_make_valid(reason->str, -1);
  g_autofree char *tail = run_output_tail(process_peek(worker->server->process), 1);
  return g_strconcat(
      "it did not stop at its input, as a static binary or a sanitizer build does not",
      *tail ? "; it said: " : "", tail, NULL);
}
