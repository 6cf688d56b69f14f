// A run is a process of its own, with its own pid, descriptors, limits and fate, but it borrows
// the worker's memory as a child of vfork() does. A fork() would start each run with empty page
// tables, and faulting libLLVM in again costs more than most runs compute.
#include "exec/shim/worker.h"

#include "exec/client/protocol.h"
#include "exec/linux/descriptors.h"
#include "exec/linux/tree.h"
#include "exec/shim/memo.h"
#include "exec/shim/names.h"
#include "exec/shim/protocol.h"
#include "exec/shim/snapshot.h"
#include "exec/shim/symbols.h"

#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

// Lies in lasting memory.
typedef struct {
  alignas(64) char stack[128 << 10];
  alignas(64) char launch_stack[32 << 10];
  ucontext_t stopped_llc;
  ucontext_t loop;
  int descriptors[WARM_DESCRIPTORS];
  WarmControl *control;
  size_t line_size;
  char line[4096];

  bool is_call;
  Call call;
  int call_descriptors[CALL_CHANNEL];
  char *environment[CALL_MOST_VARIABLES];
} Worker;

static Worker *worker;

bool is_call(void) {
  return worker->is_call;
}

// llc was started with a response file, but a crash is to show the words of this run.
static void flush_line(int descriptor) {
  static const char label[] = "0.\tProgram arguments: ";
  size_t size = worker->line_size;
  worker->line_size = 0;
  bool is_command = size >= strlen(label) && memcmp(worker->line, label, strlen(label)) == 0;
  if (size > 0)
    syscall(SYS_write, descriptor, worker->line, is_command ? strlen(label) : size);
  if (is_command)
    syscall(SYS_write, descriptor, worker->control->command, strlen(worker->control->command));
}

void flush_error(void) {
  flush_line(STDERR_FILENO);
}

ssize_t write_error(const void *text, size_t size) {
  if (size > sizeof worker->line - worker->line_size)
    flush_error();
  if (size > sizeof worker->line)
    return syscall(SYS_write, STDERR_FILENO, text, size);
  memcpy(worker->line + worker->line_size, text, size);
  worker->line_size += size;
  if (memchr(text, '\n', size))
    flush_error();
  return (ssize_t)size;
}

static _Noreturn void give_up(const char *reason) {
  syscall(SYS_write, STDERR_FILENO, reason, strlen(reason));
  _exit(1);
}

static void set_limit(__rlimit_resource_t resource, size_t size) {
  if (size > 0)
    setrlimit(resource, &(struct rlimit){size, size});
}

// Makes the run what a child of the script would be.
static void adopt_call(void) {
  Call *call = &worker->call;
  for (int i = CALL_IN; i <= CALL_ERR; i++)
    dup2(worker->call_descriptors[i], i);
  if (fchdir(worker->call_descriptors[CALL_FOLDER]) != 0)
    give_up("llc cannot enter the script's folder");
  umask(call->umask);
  for (int i = 0; i < RLIM_NLIMITS; i++)
    setrlimit((__rlimit_resource_t)i, &call->limits[i]);
  char *text = call->text;
  for (size_t i = 0; i < 1 + call->word_count; i++)
    text += strlen(text) + 1;
  for (size_t i = 0; i < call->variable_count; i++, text += strlen(text) + 1)
    worker->environment[i] = text;
  worker->environment[call->variable_count] = NULL;
  environ = worker->environment;
}

static int launch_run(void *unused) {
  (void)unused;
  WarmControl *control = worker->control;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  atomic_store(&control->pid, getpid());
  if (atomic_load(&control->cancelled))
    return 1;
  if (worker->is_call) {
    adopt_call();
  } else {
    set_limit(RLIMIT_DATA, control->memory_limit);
    set_limit(RLIMIT_FSIZE, control->output_limit);
  }
  if (control->remember_names)
    names_remember();
  return setcontext(&worker->stopped_llc);
}

static double seconds(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static WarmReport run_once(void) {
  pid_t pid = clone(launch_run, worker->launch_stack + sizeof worker->launch_stack,
                    CLONE_VM | CLONE_VFORK | SIGCHLD, NULL);
  atomic_store(&worker->control->pid, 0);
  WarmReport report = {0};
  struct rusage usage;
  if (pid < 0 || syscall(SYS_wait4, pid, &report.status, 0, &usage) != pid)
    give_up("it cannot start a process");
  report.cpu_seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
  return report;
}

static bool await_request(void) {
  Message request = {&worker->call, sizeof worker->call, worker->call_descriptors, CALL_CHANNEL};
  bool came = receive_message(worker->descriptors[WARM_SOCKET], &request, MSG_CMSG_CLOEXEC);
  worker->is_call = request.descriptor_count > 0;
  return came;
}

static void close_streams(void) {
  flush_line(worker->is_call ? worker->call_descriptors[CALL_ERR] : STDERR_FILENO);
  for (int i = 0; worker->is_call && i < CALL_CHANNEL; i++)
    syscall(SYS_close, worker->call_descriptors[i]);
}

static void work(void) {
  // A run may overwrite even our own variables, until the restore.
  Worker *self = worker;
  int socket = self->descriptors[WARM_SOCKET];
  Snapshot *snapshot = snapshot_take();
  if (!snapshot)
    give_up("its memory is too large to save, as with a sanitizer");
  // Before Linux 5.16, a process that may dump core kills all that share its memory.
  prctl(PR_SET_DUMPABLE, 0);
  while (await_request()) {
    WarmReport report = run_once();
    worker = self;
    close_streams();
    syscall(SYS_sendto, socket, &report, sizeof report, MSG_NOSIGNAL, NULL, 0);
    bool restored = snapshot_restore(snapshot);
    end_descendants();
    if (!restored)
      break;
  }
  _exit(0);
}

static void become_worker(const int *descriptors) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  close(WARM_SERVER_DESCRIPTOR);
  dup2(descriptors[WARM_OUT], STDOUT_FILENO);
  dup2(descriptors[WARM_ERR], STDERR_FILENO);
  worker = lasting_memory(sizeof *worker);
  void *control = mmap(NULL, sizeof(WarmControl), PROT_READ | PROT_WRITE, MAP_SHARED,
                       descriptors[WARM_CONTROL], 0);
  if (!worker || control == MAP_FAILED)
    give_up("it is out of memory");
  worker->control = control;
  memcpy(worker->descriptors, descriptors, sizeof worker->descriptors);

  getcontext(&worker->loop);
  worker->loop.uc_stack = (stack_t){.ss_sp = worker->stack, .ss_size = sizeof worker->stack};
  makecontext(&worker->loop, work, 0);
  swapcontext(&worker->stopped_llc, &worker->loop);
}

const int *serve(void) {
  memo_prepare();
  names_prepare();
  symbols_remember();
  int descriptors[WARM_DESCRIPTORS];
  Message message = {&(char){0}, 1, descriptors, WARM_DESCRIPTORS};
  while (receive_message(WARM_SERVER_DESCRIPTOR, &message, MSG_CMSG_CLOEXEC) &&
         message.descriptor_count == WARM_DESCRIPTORS) {
    if (fork() == 0) {
      become_worker(descriptors);
      return worker->descriptors;
    }
    for (size_t i = 0; i < WARM_DESCRIPTORS; i++)
      close(descriptors[i]);
    while (waitpid(-1, NULL, WNOHANG) > 0)
      continue;
  }
  _exit(0);
}
