#include "exec/linux/warm.h"

#include "exec/meter.h"
#include "exec/shim/protocol.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

// An llc that has not stopped by then is doing something else.
enum { START_SECONDS = 30 };

G_STATIC_ASSERT((int)WARM_DESCRIPTORS <= (int)MOST_DESCRIPTORS_SENT);

struct Worker {
  int descriptors[WARM_DESCRIPTORS];
  WarmControl *control;
  Meter meter;
  bool has_served;
};

static bool connect_worker(Worker *worker, int server) {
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
  int ours = -1;
  if (!open_sockets(&ours, &descriptors[WARM_SOCKET]))
    return false;
  // If this fails, the worker's socket is left without a peer, which worker_advance() sees.
  send_message(server, (Message){&(char){0}, 1, descriptors, WARM_DESCRIPTORS});
  close(descriptors[WARM_SOCKET]);
  descriptors[WARM_SOCKET] = ours;
  clear_descriptor(&descriptors[WARM_CONTROL]);
  return true;
}

Worker *worker_new(int server) {
  Worker *worker = g_new0(Worker, 1);
  for (size_t i = 0; i < WARM_DESCRIPTORS; i++)
    worker->descriptors[i] = -1;
  if (!connect_worker(worker, server))
    g_clear_pointer(&worker, worker_free);
  return worker;
}

void worker_free(Worker *worker) {
  if (worker->control)
    munmap(worker->control, sizeof(WarmControl));
  for (size_t i = 0; i < WARM_DESCRIPTORS; i++)
    clear_descriptor(&worker->descriptors[i]);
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

bool worker_begin(Worker *worker, const JobSpec *spec, const char *folder, const Message *call) {
  int *descriptors = worker->descriptors;
  g_auto(GStrv) words = words_in_folder(spec->argv, folder);
  g_autoptr(GString) flags = quote_flags(words + 1);
  if (!fill(descriptors[WARM_FLAGS], flags->str, flags->len) ||
      (spec->input && !fill(descriptors[WARM_INPUT], g_bytes_get_data(spec->input, NULL),
                            g_bytes_get_size(spec->input))))
    return false;
  lseek(descriptors[WARM_OUT], 0, SEEK_SET);
  lseek(descriptors[WARM_ERR], 0, SEEK_SET);
  show_command(worker->control, words);
  worker->control->remember_names = spec->remember_names;
  worker->control->memory_limit = spec->memory_limit;
  atomic_store(&worker->control->cancelled, false);
  worker->meter = meter_start(spec->timeout);
  // If this fails, the worker sees its socket shut and ends, which worker_advance() sees.
  if (!send_message(descriptors[WARM_SOCKET],
                    call ? *call : (Message){&(char){0}, 1, descriptors, 0}))
    shutdown(descriptors[WARM_SOCKET], SHUT_RDWR);
  return true;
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
}

// False if the run met the limit on its output, which a cold run does not have.
static bool read_output(GString *text, int descriptor) {
  off_t size = lseek(descriptor, 0, SEEK_CUR);
  if (size <= 0 || size >= RUN_OUTPUT_LIMIT)
    return size == 0;
  g_string_set_size(text, (size_t)size);
  return pread(descriptor, text->str, (size_t)size, 0) == size;
}

static WorkerState finish(Worker *worker, Run **done) {
  WarmReport report;
  if (recv(worker->descriptors[WARM_SOCKET], &report, sizeof report, MSG_DONTWAIT) != sizeof report)
    return worker->has_served ? WORKER_LOST : WORKER_REFUSED;
  worker->has_served = true;
  g_autoptr(Run) run = run_new();
  run->warm = true;
  run_set_status(run, report.status);
  if (!read_output(run->out, worker->descriptors[WARM_OUT]) ||
      !read_output(run->err, worker->descriptors[WARM_ERR]) ||
      (run->ending == ENDING_SIGNAL && run->code == SIGXFSZ))
    return WORKER_LOST;
  run->cpu_seconds = report.cpu_seconds;
  meter_finish(&worker->meter, run);
  *done = g_steal_pointer(&run);
  return WORKER_DONE;
}

WorkerState worker_advance(Worker *worker, const Events *events, Run **run) {
  if (events_ready(events, worker->descriptors[WARM_SOCKET]))
    return finish(worker, run);
  pid_t pid = worker_run_pid(worker);
  if (meter_expires(&worker->meter, pid, &(Helpers){0}))
    worker_cancel(worker);
  if (pid == 0 && !worker->has_served && worker->meter.watched > START_SECONDS)
    return WORKER_REFUSED;
  return WORKER_RUNNING;
}

char *worker_refusal(const Worker *worker) {
  g_autoptr(GString) reason = g_string_new(NULL);
  read_output(reason, worker->descriptors[WARM_ERR]);
  return g_utf8_make_valid(reason->str, -1);
}
