// Stands in for llc or opt in a script, and has the reducer run it warm. See docs/warm-llc.md.
#include "exec/client/protocol.h"
#include "exec/linux/descriptors.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static Call call;
static size_t text_size;
static int channel = -1;
static volatile sig_atomic_t last_signal;

static bool add_texts(char *const *texts, size_t *count) {
  for (*count = 0; texts[*count]; ++*count) {
    size_t size = strlen(texts[*count]) + 1;
    if (size > sizeof call.text - text_size)
      return false;
    memcpy(call.text + text_size, texts[*count], size);
    text_size += size;
  }
  return true;
}

// False if that does not fit.
static bool describe_self(char *program, char *const *argv) {
  call.session = getsid(0);
  call.umask = umask(0);
  umask(call.umask);
  for (int i = 0; i < RLIM_NLIMITS; i++)
    getrlimit((__rlimit_resource_t)i, &call.limits[i]);
  return add_texts((char *[]){program, NULL}, &(size_t){0}) && add_texts(argv, &call.word_count) &&
         add_texts(environ, &call.variable_count) && call.variable_count < CALL_MOST_VARIABLES;
}

// A socket's path must be short, so it goes through a descriptor of the folder.
static int connect_above(const char *link) {
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%.*s", (int)(basename(link) - link), link);
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/../" CALL_SOCKET_NAME,
           open(folder, O_PATH | O_CLOEXEC));
  int reducer = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  return connect(reducer, (struct sockaddr *)&address, sizeof address) == 0 ? reducer : -1;
}

static void forward(int number) {
  last_signal = number;
  send(channel, &(char){(char)number}, 1, MSG_NOSIGNAL);
}

static void forward_signals(void) {
  static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGABRT, SIGUSR1,
                                SIGSEGV, SIGUSR2, SIGALRM, SIGTERM};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    if (signal(numbers[i], forward) == SIG_IGN)
      signal(numbers[i], SIG_IGN);
}

static bool send_call(const char *link) {
  int folder = open(".", O_PATH | O_CLOEXEC);
  int theirs = -1;
  // A low number means that the script has closed a standard stream.
  if (folder <= STDERR_FILENO || !open_sockets(&channel, &theirs))
    return false;
  // Once the call is sent, llc may be running before this process gets a core again.
  forward_signals();
  int descriptors[CALL_DESCRIPTORS] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, folder, theirs};
  bool sent = send_message(connect_above(link), (Message){&call, offsetof(Call, text) + text_size,
                                                          descriptors, CALL_DESCRIPTORS});
  close(theirs);
  return sent;
}

static _Noreturn void die_of(int number) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  prctl(PR_SET_DUMPABLE, 0);
  signal(number, SIG_DFL);
  raise(number);
  _exit(128 + number);
}

int main(int argc, char **argv) {
  const char *link = (const char *)getauxval(AT_EXECFN);
  char real_link[PATH_MAX];
  static char program[PATH_MAX];
  snprintf(real_link, sizeof real_link, "%s" CALL_REAL_SUFFIX, link);
  if (argc == 0 || readlink(real_link, program, sizeof program - 1) < 0) {
    fprintf(stderr, "%s: this stands in for llc in a test of mir-reduce; try --no-warm\n", link);
    return 127;
  }
  // llc starts its messages with this word.
  if (strchr(argv[0], '/'))
    argv[0] = program;

  if (describe_self(program, argv) && send_call(link)) {
    int status = 0;
    if (recv(channel, &status, sizeof status, 0) == sizeof status) {
      if (WIFSIGNALED(status))
        die_of(WTERMSIG(status));
      return WEXITSTATUS(status);
    }
  }
  if (last_signal)
    die_of(last_signal);
  execv(program, argv);
  perror(program);
  return 126;
}
