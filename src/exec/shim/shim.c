// Preloaded into llc: stops it where it opens its response file, after it has loaded libLLVM.
// See docs/warm-llc.md.
#undef _FORTIFY_SOURCE   // which makes open() an inline function
#undef _FILE_OFFSET_BITS // which makes it open64()
#undef _TIME_BITS

#include "exec/shim/protocol.h"
#include "exec/shim/symbols.h"
#include "exec/shim/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static char folder[PATH_MAX]; // with a final slash
static size_t folder_length;
static const int *files; // by WarmDescriptor; NULL outside a run
static int exit_status;

// Programs that llc starts must not be warmed in their turn.
__attribute__((constructor)) static void start(void) {
  const char *path = getenv(WARM_FOLDER_VARIABLE);
  const char *preload = getenv("LD_PRELOAD");
  if (!path || !preload)
    return;
  snprintf(folder, sizeof folder, "%s/", path);
  folder_length = strlen(folder);
  unsetenv(WARM_FOLDER_VARIABLE);
  const char *others = strchr(preload, ':'); // the shim comes first
  setenv("LD_PRELOAD", others ? others + 1 : "", 1);
  fcntl(WARM_SERVER_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
}

static void record_status(int status, void *unused) {
  (void)unused;
  exit_status = status;
}

// Runs after all that main() registered with atexit(), so LLVM's streams are flushed, and before
// libLLVM's own destructors, which only free memory.
__attribute__((destructor)) static void finish(void) {
  if (!files)
    return;
  fflush(NULL);
  _exit(exit_status);
}

static int open_own(WarmDescriptor file) {
  if (!files) {
    on_exit(record_status, NULL);
    files = serve();
  }
  lseek(files[file], 0, SEEK_SET);
  return fcntl(files[file], F_DUPFD_CLOEXEC, 0);
}

static int open_file(const char *path, int flags, va_list arguments) {
  bool has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
  mode_t mode = has_mode ? va_arg(arguments, mode_t) : 0;
  // A run's streams are files. Opened again, they would be written from the start.
  bool is_out = strcmp(path, "/dev/stdout") == 0;
  if (files && !is_call() && (is_out || strcmp(path, "/dev/stderr") == 0))
    return fcntl(is_out ? STDOUT_FILENO : STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  if (folder_length == 0 || strncmp(path, folder, folder_length) != 0)
    return openat(AT_FDCWD, path, flags, mode);
  const char *name = path + folder_length;
  // What llc writes beside its input is thrown away, and all workers share that folder.
  if ((flags & O_ACCMODE) != O_RDONLY)
    return openat(AT_FDCWD, files ? "/dev/null" : path, flags & ~O_EXCL, mode);
  if (strcmp(name, WARM_FLAGS_NAME) == 0)
    return open_own(WARM_FLAGS);
  if (strncmp(name, WARM_INPUT_NAME, strlen(WARM_INPUT_NAME)) == 0)
    return open_own(WARM_INPUT);
  return openat(AT_FDCWD, path, flags, mode);
}

EXPORT int open(const char *file, int oflag, ...) {
  va_list arguments;
  va_start(arguments, oflag);
  int descriptor = open_file(file, oflag, arguments);
  va_end(arguments);
  return descriptor;
}

EXPORT int open64(const char *file, int oflag, ...) __attribute__((alias("open")));

// A run's stdout is a file, but a cold run's is a pipe, to which llc writes objects differently.
EXPORT off_t lseek(int fd, off_t offset, int whence) {
  if (!files || is_call() || fd != STDOUT_FILENO)
    return syscall(SYS_lseek, fd, offset, whence);
  errno = ESPIPE;
  return -1;
}

#ifdef __LP64__
EXPORT off64_t lseek64(int fd, off64_t offset, int whence) __attribute__((alias("lseek")));
#endif

EXPORT ssize_t write(int fd, const void *buf, size_t n) {
  if (files && fd == STDERR_FILENO)
    return write_error(buf, n);
  if (files)
    flush_error();
  return syscall(SYS_write, fd, buf, n);
}
