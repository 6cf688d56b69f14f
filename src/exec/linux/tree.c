#include "exec/linux/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FILE_SIZE = 4096 };

// `text` is empty if the file has gone.
__attribute__((format(printf, 2, 3))) static void read_file(char text[FILE_SIZE],
                                                            const char *path_format, ...) {
  va_list arguments;
  va_start(arguments, path_format);
  vsnprintf(text, FILE_SIZE, path_format, arguments);
  va_end(arguments);
  int file = open(text, O_RDONLY | O_CLOEXEC);
  ssize_t size = read(file, text, FILE_SIZE - 1);
  text[size > 0 ? size : 0] = '\0';
  close(file);
}

// The fields of a "stat" file from the state on; see proc(5). Empty if `stat` is.
static char *after_name(char *stat) {
  char *name_end = strrchr(stat, ')');
  return name_end ? name_end + strlen(") ") : stat;
}

bool is_suspended(pid_t pid) {
  char text[FILE_SIZE];
  read_file(text, "/proc/%d/stat", pid);
  return *after_name(text) == 'T';
}

static void add_time(Tree *tree, pid_t pid) {
  enum { OTHER_NUMBERS = 10, TIMES = 4 }; // after the state
  char text[FILE_SIZE];
  read_file(text, "/proc/%d/stat", pid);
  // One that is not there is about to start, or has just ended and will wake its parent.
  tree->is_busy |= !*text;
  char *next = after_name(text) + 1;
  for (int i = 0; *text && i < OTHER_NUMBERS + TIMES; i++) {
    long long number = strtoll(next, &next, 10);
    if (i >= OTHER_NUMBERS)
      tree->cpu_seconds += (double)number / (double)sysconf(_SC_CLK_TCK);
  }
}

static void add_pid(Tree *tree, pid_t pid) {
  if (tree->count < LARGEST_TREE)
    tree->pids[tree->count++] = pid;
}

// Each thread has a state and children of its own.
static void add_thread(Tree *tree, pid_t pid, const char *thread) {
  char text[FILE_SIZE];
  read_file(text, "/proc/%d/task/%s/stat", pid, thread);
  tree->is_busy |= *after_name(text) == 'R' || *after_name(text) == 'D';
  read_file(text, "/proc/%d/task/%s/children", pid, thread);
  pid_t child = 0;
  // A number with no space after it has been cut short.
  for (char *next = text; (child = (pid_t)strtol(next, &next, 10)) > 0 && *next == ' ';)
    add_pid(tree, child);
}

static void add_threads(Tree *tree, pid_t pid) {
  alignas(struct dirent64) char entries[FILE_SIZE];
  snprintf(entries, sizeof entries, "/proc/%d/task", pid);
  int folder = open(entries, O_RDONLY | O_CLOEXEC);
  for (ssize_t size = 0; (size = getdents64(folder, entries, sizeof entries)) > 0;)
    for (ssize_t at = 0; at < size;) {
      const struct dirent64 *entry = (const void *)(entries + at);
      if (entry->d_name[0] != '.')
        add_thread(tree, pid, entry->d_name);
      at += entry->d_reclen;
    }
  close(folder);
}

void tree_add(Tree *tree, pid_t root) {
  size_t next = tree->count;
  for (add_pid(tree, root); next < tree->count; next++) {
    add_time(tree, tree->pids[next]);
    add_threads(tree, tree->pids[next]);
  }
}

bool signal_descendants(int signal) {
  Tree tree = {0};
  tree_add(&tree, getpid());
  bool found = false;
  for (size_t i = 1; i < tree.count; i++)
    found |= kill(tree.pids[i], signal) == 0;
  return found;
}

// Each death hands that process's children to us, so none is missed.
void end_descendants(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0 && signal_descendants(SIGKILL))
    wait(NULL);
}
