#include "exec/linux/machine.h"

#include "base/limits.h"

#include <glib.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { DESCRIPTORS_PER_JOB = 28, OTHER_DESCRIPTORS = 32 };

static size_t soft_limit(__rlimit_resource_t resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

static size_t control_group_limit(void) {
  g_autofree char *groups = NULL;
  g_autofree char *text = NULL;
  if (!g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL) ||
      !g_str_has_prefix(groups, "0::"))
    return SIZE_MAX;
  g_autofree char *path =
      g_build_filename("/sys/fs/cgroup", g_strchomp(groups + strlen("0::")), "memory.max", NULL);
  bool limited = g_file_get_contents(path, &text, NULL, NULL) && g_ascii_isdigit(*text);
  return limited ? g_ascii_strtoull(text, NULL, 10) : SIZE_MAX;
}

size_t machine_memory(void) {
  const size_t limits[] = {soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA), control_group_limit()};
  size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
    memory = MIN(memory, limits[i]);
  return memory;
}

size_t machine_input_limit(void) {
  size_t fitting = machine_memory() / MEMORY_PER_INPUT_BYTE;
  return MIN(fitting, MAX_INPUT_BYTES);
}

static size_t open_descriptors(void) {
  g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
  size_t count = 0;
  while (folder && g_dir_read_name(folder))
    count++;
  return count;
}

static size_t allowed_cores(void) {
  cpu_set_t cores[64]; // the kernel refuses a set that is smaller than its own
  return sched_getaffinity(0, sizeof cores, cores) == 0 ? (size_t)CPU_COUNT_S(sizeof cores, cores)
                                                        : 1;
}

// The usual soft limit of 1,024 is too few on a machine with hundreds of cores, so it is raised.
size_t machine_jobs(size_t wanted) {
  size_t jobs = wanted ? wanted : allowed_cores();
  size_t reserved = open_descriptors() + OTHER_DESCRIPTORS;
  size_t needed = jobs * DESCRIPTORS_PER_JOB + reserved;
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
    return jobs;
  limit.rlim_cur = MIN(needed, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur > reserved + DESCRIPTORS_PER_JOB
             ? (limit.rlim_cur - reserved) / DESCRIPTORS_PER_JOB
             : 1;
}
