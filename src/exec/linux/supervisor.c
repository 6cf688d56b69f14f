// All but supervisor_start() runs after fork() in a program that may have threads, so it calls only
// async-signal-safe functions, and malloc(), which glibc makes safe there.
#include "exec/linux/supervisor.h"

#include "exec/linux/confine.h"
#include "exec/linux/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCH_MILLISECONDS = 100 };

// Gives each its index as its number, and closes all others.
static void arrange_descriptors(const int *given) {
  int copies[SUPERVISOR_DESCRIPTORS];
  for (int i = 0; i < SUPERVISOR_DESCRIPTORS; i++)
    copies[i] = fcntl(given[i], F_DUPFD, SUPERVISOR_DESCRIPTORS);
  for (int i = 0; i < SUPERVISOR_DESCRIPTORS; i++)
    if (dup2(copies[i], i) < 0)
      close(i);
  closefrom(SUPERVISOR_DESCRIPTORS);
  fcntl(SUPERVISOR_SOCKET, F_SETFD, FD_CLOEXEC);
}

static void limit_to(__rlimit_resource_t resource, size_t size) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = MIN(size, limit.rlim_max);
  setrlimit(resource, &limit);
}

static void exec_command(const SupervisorTask *task) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (task->spec->memory_limit > 0 && !task->spec->sanitized)
    limit_to(RLIMIT_DATA, task->spec->memory_limit);
  // Unlike 0, a limit of 1 also stops a dump into a pipe, such as a distribution's crash reporter.
  if (task->spec->debugging != DEBUGGING_ALL)
    limit_to(RLIMIT_CORE, 1);
  if (task->writable)
    confine_writes((const char *const *)task->writable);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  execve(task->spec->path, task->argv, task->environment);
}

// NOLINTBEGIN(clang-analyzer-*vfork,clang-analyzer-unix.Vfork): the supervisor has one thread and
// no signal handlers
static pid_t start_command(const SupervisorTask *task, volatile int *exec_error) {
  pid_t pid = vfork();
  if (pid == 0) {
    exec_command(task);
    *exec_error = errno;
    _exit(127);
  }
  if (pid < 0)
    *exec_error = errno;
  return pid;
}
// NOLINTEND(clang-analyzer-*vfork,clang-analyzer-unix.Vfork)

// The command is in a session of its own, where Ctrl-Z does not reach it. So it is suspended for as
// long as the reducer is.
static void follow_reducer(bool *suspended) {
  bool wanted = is_suspended(getppid());
  if (wanted || *suspended)
    signal_descendants(wanted ? SIGSTOP : SIGCONT);
  *suspended = wanted;
}

// Leaves the command unreaped, so that its group's number is still its own.
static void await_end(pid_t command) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  struct pollfd events[] = {{.fd = SUPERVISOR_SOCKET, .events = POLLIN},
                            {.fd = signalfd(-1, &signals, 0), .events = POLLIN}};
  bool suspended = false;
  while (poll(events, 2, WATCH_MILLISECONDS) >= 0 && !events[0].revents) {
    struct signalfd_siginfo signal;
    siginfo_t ended = {0};
    if (!events[1].revents)
      follow_reducer(&suspended);
    else if (read(events[1].fd, &signal, sizeof signal) < 0 ||
             waitid(P_PID, (id_t)command, &ended, WEXITED | WNOHANG | WNOWAIT) < 0 || ended.si_pid)
      return;
  }
}

static SupervisorReport run_command(const SupervisorTask *task) {
  SupervisorReport report = {0};
  pid_t command = start_command(task, &report.exec_error);
  for (int i = 0; i < SUPERVISOR_SOCKET; i++)
    close(i);
  if (command < 0)
    return report;
  await_end(command);
  kill(-command, SIGKILL);
  kill(command, SIGKILL);
  struct rusage usage = {0};
  wait4(command, &report.status, 0, &usage);
  report.cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
  report.peak_bytes = (size_t)usage.ru_maxrss << 10;
  end_descendants();
  return report;
}

// The reducer's other folders stay locked until it has wholly ended.
static void clean_up(const SupervisorTask *task, pid_t reducer) {
  enum { TRIES = 100, PAUSE_MILLISECONDS = 10 };
  scratch_free(task->folder);
  for (int i = 0; i < TRIES && getppid() == reducer; i++)
    poll(NULL, 0, PAUSE_MILLISECONDS);
  scratch_sweep();
}

static _Noreturn void supervise(const SupervisorTask *task, const int *descriptors) {
  pid_t reducer = getppid();
  setsid();
  // Under a name of its own, a supervisor survives a "killall mir-reduce" to clean up after it.
  prctl(PR_SET_NAME, "test-supervisor");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (int number = 1; number < NSIG; number++)
    signal(number, SIG_DFL);
  arrange_descriptors(descriptors);
  SupervisorReport report = run_command(task);
  send(SUPERVISOR_SOCKET, &report, sizeof report, MSG_NOSIGNAL);
  while (recv(SUPERVISOR_SOCKET, &(char){0}, 1, 0) > 0)
    continue;
  bool reducer_is_gone = send(SUPERVISOR_SOCKET, "", 1, MSG_NOSIGNAL) < 0;
  if (reducer_is_gone)
    clean_up(task, reducer);
  _exit(0);
}

pid_t supervisor_start(const SupervisorTask *task, const int descriptors[SUPERVISOR_DESCRIPTORS]) {
  sigset_t all;
  sigset_t saved;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &saved);
  pid_t pid = fork();
  if (pid == 0)
    supervise(task, descriptors);
  int number = errno;
  pthread_sigmask(SIG_SETMASK, &saved, NULL);
  errno = number;
  return pid;
}
