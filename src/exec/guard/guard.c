// Preloaded into a compiler or a linker, so that no flag can make it change the user's files.
//
// A file that the program writes outside a scratch folder is diverted: it goes to a stand-in in the
// run's own folder, which is named by a hash of its path. The program finds it there when it looks
// for that path again. Nothing here allocates, so the program's heap is as in any other run.
#undef _FORTIFY_SOURCE   // which makes open() an inline function
#undef _FILE_OFFSET_BITS // which makes it open64()
#undef _TIME_BITS

#include "exec/guard/protocol.h"

#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))
#define ALIAS(name) __attribute__((visibility("default"), alias(#name)))
#define PRELOAD "LD_PRELOAD="
// These need room for a path until the end of the caller's block.
#define TO_WRITE(at, path) to_write(at, path, (char[PATH_MAX]){0})
#define TO_READ(at, path) to_read(at, path, (char[PATH_MAX]){0})

// Not NULL in a program that is written in C++, as LLVM's are.
extern void __cxa_pure_virtual(void) __attribute__((weak));

static const char *folder;
static bool is_tool;
static const char *own_output;

// A script that wraps llc and the utilities that it runs write what their author meant them to.
// That includes llc's -o, which the script may go on to read. The reducer's own -o is a scratch
// file.
__attribute__((constructor)) static void start(int argc, char **argv) {
  folder = getenv(GUARD_VARIABLE);
  is_tool = getenv(GUARD_ALL_VARIABLE) || __cxa_pure_virtual ||
            is_tool_name(program_invocation_short_name);
  for (int i = 1; i < argc && strstr(program_invocation_short_name, "llc"); i++)
    if (strcmp(argv[i], "-o") == 0)
      own_output = argv[i + 1];
}

// A warm llc's environment becomes that of a script while it runs for one.
static bool is_guarding(void) {
  return is_tool && folder && getenv(GUARD_VARIABLE);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
  for (; *text; text++)
    hash = (hash ^ (unsigned char)*text) * 0x100000001b3; // FNV-1a
  return hash;
}

// Both take `path` as openat() does, and return either that or its stand-in, in `room`.
static const char *to_write(int at, const char *path, char room[PATH_MAX]) {
  if (!is_guarding() || (own_output && strcmp(path, own_output) == 0))
    return path;
  char link[32] = "/proc/self/cwd";
  if (at != AT_FDCWD)
    snprintf(link, sizeof link, "/proc/self/fd/%d", at);
  if (path[0] != '/')
    (void)!readlink(link, room, PATH_MAX - 1);
  if (strstr(room, "/" SCRATCH_PREFIX) || strstr(path, "/" SCRATCH_PREFIX))
    return path;
  uint64_t hash = hash_text(hash_text(hash_text(0, room), *room ? "/" : ""), path);
  snprintf(room, PATH_MAX, "%s/diverted-%016jx", folder, (uintmax_t)hash);
  return room;
}

static bool exists(int at, const char *path) {
  struct stat status;
  return fstatat(at, path, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

static const char *to_read(int at, const char *path, char room[PATH_MAX]) {
  const char *stand_in = to_write(at, path, room);
  return stand_in != path && exists(at, stand_in) ? stand_in : path;
}

// Such as /dev/null or /dev/stdout.
static bool is_stream(int at, const char *path) {
  struct stat status;
  return strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
         (fstatat(at, path, &status, 0) == 0 && !S_ISREG(status.st_mode));
}

static int open_at(int at, const char *path, int flags, va_list arguments) {
  bool has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
  bool writes = flags & (O_ACCMODE | O_CREAT | O_TRUNC) && is_guarding() && !is_stream(at, path);
  return (int)syscall(SYS_openat, at, writes ? TO_WRITE(at, path) : TO_READ(at, path),
                      flags | O_LARGEFILE, has_mode ? va_arg(arguments, mode_t) : 0);
}

EXPORT int open(const char *file, int oflag, ...) {
  va_list arguments;
  va_start(arguments, oflag);
  int descriptor = open_at(AT_FDCWD, file, oflag, arguments);
  va_end(arguments);
  return descriptor;
}

EXPORT int openat(int fd, const char *file, int oflag, ...) {
  va_list arguments;
  va_start(arguments, oflag);
  int descriptor = open_at(fd, file, oflag, arguments);
  va_end(arguments);
  return descriptor;
}

// Appending this way is how a plugin keeps its log, and it replaces nothing.
EXPORT FILE *fopen(const char *filename, const char *modes) {
  FILE *(*real)(const char *, const char *) = NULL;
  *(void **)&real = dlsym(RTLD_NEXT, "fopen64");
  bool writes = modes[0] == 'w' && !is_stream(AT_FDCWD, filename);
  return real(writes ? TO_WRITE(AT_FDCWD, filename) : TO_READ(AT_FDCWD, filename), modes);
}

FILE *fopen64(const char *filename, const char *modes) ALIAS(fopen);
int open64(const char *file, int oflag, ...) ALIAS(open);
int openat64(int fd, const char *file, int oflag, ...) ALIAS(openat);

EXPORT int unlinkat(int fd, const char *name, int flag) {
  bool removed = syscall(SYS_unlinkat, fd, TO_WRITE(fd, name), flag) == 0;
  // The program is told that a user's file has gone.
  return removed || (is_guarding() && errno == ENOENT && exists(fd, name)) ? 0 : -1;
}

EXPORT int unlink(const char *name) {
  return unlinkat(AT_FDCWD, name, 0);
}

EXPORT int rmdir(const char *path) {
  return unlinkat(AT_FDCWD, path, AT_REMOVEDIR);
}

EXPORT int remove(const char *filename) {
  int result = unlink(filename);
  return result != 0 && errno == EISDIR ? rmdir(filename) : result;
}

EXPORT int rename(const char *old, const char *new) {
  return renameat(AT_FDCWD, TO_WRITE(AT_FDCWD, old), AT_FDCWD, TO_WRITE(AT_FDCWD, new));
}

EXPORT int mkdir(const char *path, mode_t mode) {
  return mkdirat(AT_FDCWD, exists(AT_FDCWD, path) ? path : TO_WRITE(AT_FDCWD, path), mode);
}

EXPORT int symlink(const char *from, const char *to) {
  return symlinkat(TO_READ(AT_FDCWD, from), AT_FDCWD, TO_WRITE(AT_FDCWD, to));
}

EXPORT int access(const char *name, int type) {
  return faccessat(AT_FDCWD, TO_READ(AT_FDCWD, name), type, 0);
}

EXPORT int stat(const char *file, struct stat *buf) {
  return fstatat(AT_FDCWD, TO_READ(AT_FDCWD, file), buf, 0);
}

EXPORT int lstat(const char *file, struct stat *buf) {
  return fstatat(AT_FDCWD, TO_READ(AT_FDCWD, file), buf, AT_SYMLINK_NOFOLLOW);
}

static bool sets(const char *variable, const char *start) {
  return strncmp(variable, start, strlen(start)) == 0;
}

typedef int (*Exec)(const char *file, char *const *argv, char *const *environment);

// A launcher may clear the environment, as `env -i` does, or preload a library of its own. The
// guard is handed on all the same.
static int exec_guarded(Exec exec, const char *file, char *const *argv, char *const *given) {
  Dl_info self;
  if (!folder || !dladdr((void *)&folder, &self))
    return exec(file, argv, given);
  size_t count = 0;
  while (given && given[count])
    count++;
  char preload[2 * PATH_MAX];
  char variable[sizeof GUARD_VARIABLE + PATH_MAX];
  char **environment = alloca((count + 3) * sizeof *environment);
  char **next = environment;
  *next++ = preload;
  *next++ = variable;
  const char *libraries = "";
  for (size_t i = 0; i < count; i++)
    if (sets(given[i], PRELOAD))
      libraries = given[i] + strlen(PRELOAD);
    else if (!sets(given[i], GUARD_VARIABLE "="))
      *next++ = given[i];
  *next = NULL;
  // The loader takes a library that is named twice only once.
  snprintf(preload, sizeof preload, PRELOAD "%s:%s", self.dli_fname, libraries);
  snprintf(variable, sizeof variable, GUARD_VARIABLE "=%s", folder);
  return exec(file, argv, environment);
}

static int real_execve(const char *path, char *const *argv, char *const *environment) {
  return (int)syscall(SYS_execve, path, argv, environment);
}

EXPORT int execve(const char *path, char *const argv[], char *const envp[]) {
  return exec_guarded(real_execve, path, argv, envp);
}

EXPORT int execv(const char *path, char *const argv[]) {
  return exec_guarded(real_execve, path, argv, environ);
}

EXPORT int execvp(const char *file, char *const argv[]) {
  return exec_guarded(execvpe, file, argv, environ);
}
