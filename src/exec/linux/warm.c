#include "exec/linux/warm.h"

#include "base/error.h"
#include "exec/meter.h"
#include "exec/process.h"
#include "exec/shim/protocol.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

// An llc that has not stopped by then is doing something else.
enum { START_SECONDS = 30 };

G_STATIC_ASSERT((int)WARM_DESCRIPTORS <= (int)MOST_DESCRIPTORS_SENT);

struct Server {
  Process *process;
  int socket;
  char *path;
  bool shared;
  GStrv argv;      // as the first spec had it
  Scratch *folder; // the folder of every job
  GQueue idle;     // of Worker
  size_t workers;  // idle or not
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

static bool launch_server(Server *server, const char *const *argv, GError **error) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return fail_system(error);
  g_autofree char *folder = scratch_path(server->folder, NULL);
  g_auto(GStrv) words = words_in_folder(argv, folder);
  server->socket = ends[0];
  server->process = process_start(&(Launch){.path = server->path,
                                            .argv = (const char *const *)words,
                                            .warm_socket = ends[1],
                                            .options = {.guarded = true},
                                            .folder = server->folder},
                                  error);
  close(ends[1]);
  return server->process != NULL;
}

// llc looks for its response file before it opens it, so an empty one must exist.
Server *server_start(const JobSpec *spec, GError **error) {
  Server *server = g_new(Server, 1);
  bool shared = spec->warmth == WARM_SHARED;
  *server = (Server){.socket = -1,
                     .path = g_strdup(spec->path),
                     .shared = shared,
                     .argv = g_strdupv((GStrv)spec->argv),
                     .folder = scratch_new(error)};
  const char *argv[] = {spec->argv[0], "@" JOB_FOLDER "/" WARM_FLAGS_NAME, NULL};
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  g_autofree char *flags =
      server->folder ? scratch_write(server->folder, WARM_FLAGS_NAME, nothing, error) : NULL;
  if (!flags || !launch_server(server, shared ? argv : spec->argv, error))
    g_clear_pointer(&server, server_free);
  return server;
}

bool server_is_for(const Server *server, const JobSpec *spec) {
  if (server->shared != (spec->warmth == WARM_SHARED) || !g_str_equal(server->path, spec->path))
    return false;
  return server->shared ? g_str_equal(server->argv[0], spec->argv[0])
                        : g_strv_equal((const char *const *)server->argv, spec->argv);
}

const char *server_path(const Server *server) {
  return server->path;
}

bool server_is_idle(const Server *server) {
  return server->idle.length == server->workers;
}

void server_kill(Server *server) {
  process_cancel(server->process);
}

void server_free(Server *server) {
  g_queue_clear_full(&server->idle, (GDestroyNotify)worker_free);
  process_free(server->process);
  clear_descriptor(&server->socket);
  scratch_free(server->folder);
  g_strfreev(server->argv);
  g_free(server->path);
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
  worker->control->output_limit = RUN_OUTPUT_LIMIT;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return false;
  descriptors[WARM_SOCKET] = ends[1];
  // If this fails, the worker's socket is left without a peer, which worker_advance() sees.
  send_message(worker->server->socket, (Message){&(char){0}, 1, descriptors, WARM_DESCRIPTORS});
  close(ends[1]);
  descriptors[WARM_SOCKET] = ends[0];
  clear_descriptor(&descriptors[WARM_CONTROL]);
  return true;
}

static Worker *worker_new(Server *server, GError **error) {
  Worker *worker = g_new0(Worker, 1);
  worker->server = server;
  server->workers++;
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
  worker->server->workers--;
  run_free(worker->run);
  g_free(worker);
}

static bool fill(int descriptor, const char *data, size_t size) {
  return ftruncate(descriptor, (off_t)size) == 0 &&
         (size == 0 || pwrite(descriptor, data, size, 0) == (ssize_t)size);
}

// As a response file.
static GString *quote_flags(char *const *words) {
  GString *text = g_string_new(NULL);
  for (; *words; words++) {
    g_string_append_c(text, '"');
    for (const char *c = *words; *c; c++)
      g_string_append_c(*c == '"' || *c == '\\' ? g_string_append_c(text, '\\') : text, *c);
    g_string_append(text, "\"\n");
  }
  return text;
}

// As llc prints it when it crashes.
static void show_command(WarmControl *control, char *const *words) {
  g_autoptr(GString) line = g_string_new(NULL);
  for (; *words; words++) {
    g_autofree char *escaped = g_strescape(*words, NULL);
    const char *quote = strchr(*words, ' ') ? "\"" : "";
    g_string_append_printf(line, "%s%s%s%c", quote, escaped, quote, words[1] ? ' ' : '\n');
  }
  g_strlcpy(control->command, line->str, sizeof control->command);
}

static bool prepare_run(Worker *worker, const JobSpec *spec) {
  const int *descriptors = worker->descriptors;
  g_autofree char *folder = scratch_path(worker->server->folder, NULL);
  g_auto(GStrv) words = words_in_folder(spec->argv, folder);
  g_autoptr(GString) flags = quote_flags(words + 1);
  show_command(worker->control, words);
  lseek(descriptors[WARM_OUT], 0, SEEK_SET);
  lseek(descriptors[WARM_ERR], 0, SEEK_SET);
  worker->control->remember_names = spec->remember_names;
  worker->control->memory_limit = spec->options.memory_limit;
  atomic_store(&worker->control->cancelled, false);
  return fill(descriptors[WARM_FLAGS], flags->str, flags->len) &&
         (!spec->input || fill(descriptors[WARM_INPUT], g_bytes_get_data(spec->input, NULL),
                               g_bytes_get_size(spec->input)));
}

Worker *worker_begin(Server *server, const JobSpec *spec, const Message *call, GError **error) {
  Worker *worker = g_queue_pop_head(&server->idle);
  if (!worker && !(worker = worker_new(server, error)))
    return NULL;
  if (!prepare_run(worker, spec)) {
    fail_system(error);
    worker_free(worker);
    return NULL;
  }
  worker->meter = meter_start(METER_WHOLE_TREE);
  // If this fails, the worker sees its socket shut and ends, which worker_advance() sees.
  int socket = worker->descriptors[WARM_SOCKET];
  if (!send_message(socket, call ? *call : (Message){&(char){0}, 1, &socket, 0}))
    shutdown(socket, SHUT_RDWR);
  return worker;
}

const Server *worker_server(const Worker *worker) {
  return worker->server;
}

pid_t worker_run_pid(const Worker *worker) {
  return atomic_load(&worker->control->pid);
}

bool worker_signal(const Worker *worker, int signal) {
  pid_t pid = worker_run_pid(worker);
  return pid > 0 && kill(pid, signal) == 0;
}

void worker_cancel(Worker *worker) {
  atomic_store(&worker->control->cancelled, true);
  worker_signal(worker, SIGKILL);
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
  run->warm = true;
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
  pid_t pid = worker_run_pid(worker);
  if (meter_expires(&worker->meter, pid, timeout))
    worker_cancel(worker);
  if (pid == 0 && !worker->has_served && worker->meter.watched > START_SECONDS)
    return WORKER_REFUSED;
  return WORKER_RUNNING;
}

Run *worker_finish(Worker *worker) {
  g_queue_push_tail(&worker->server->idle, worker);
  return g_steal_pointer(&worker->run);
}

char *worker_refusal(Worker *worker) {
  g_autoptr(GString) reason = g_string_new(NULL);
  append_output(reason, worker->descriptors[WARM_ERR]);
  if (reason->len > 0)
    return g_utf8_make_valid(reason->str, -1);
  g_autofree char *tail = run_output_tail(process_peek(worker->server->process), 1);
  return g_strconcat("it did not stop, as a static binary or a sanitizer build does not",
                     *tail ? "; it said: " : "", tail, NULL);
}
