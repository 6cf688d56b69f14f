#include "exec/meter.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  FIRST_INTERVAL = 50 * 1000, // microseconds; most runs end before their first sample
  // For a process that is stuck in the kernel, or starved.
  BACKSTOP_FACTOR = 20,
  BACKSTOP_SECONDS = 30,
};

typedef struct {
  double cpu_seconds;
  bool busy;
} Sample;

static char *read_task_file(pid_t pid, const char *name) {
  g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
  char *text = NULL;
  return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

static void add_process(Sample *sample, pid_t pid) {
  enum { STATE = 0, FIRST_TIME = 11, TIMES = 4 }; // counted from after the name; see proc(5)
  g_autofree char *stat = read_task_file(pid, "stat");
  const char *name_end = stat ? strrchr(stat, ')') : NULL;
  g_auto(GStrv) fields = g_strsplit(name_end ? name_end + 2 : "", " ", 0);
  if (g_strv_length(fields) < FIRST_TIME + TIMES) {
    sample->busy = true; // it has just ended, so its parent is about to wake
    return;
  }
  sample->busy |= fields[STATE][0] == 'R' || fields[STATE][0] == 'D';
  for (size_t i = FIRST_TIME; i < FIRST_TIME + TIMES; i++)
    sample->cpu_seconds += g_ascii_strtod(fields[i], NULL) / (double)sysconf(_SC_CLK_TCK);
}

static Sample sample_tree(const Meter *meter, pid_t root) {
  Sample sample = {0};
  g_autoptr(GArray) tree = g_array_new(false, false, sizeof(pid_t));
  g_array_append_val(tree, root);
  g_array_append_vals(tree, meter->helpers.running, (guint)meter->helpers.count);
  for (size_t i = 0; i < tree->len; i++) {
    pid_t pid = g_array_index(tree, pid_t, i);
    add_process(&sample, pid);
    if (i == 0 && meter->scope == METER_BELOW_ROOT)
      sample.cpu_seconds = 0;
    g_autofree char *name = g_strdup_printf("task/%d/children", pid);
    g_autofree char *children = read_task_file(pid, name);
    for (char *next = children; next && (pid = (pid_t)strtol(next, &next, 10)) > 0;)
      g_array_append_val(tree, pid);
  }
  sample.cpu_seconds += meter->helpers.finished_seconds;
  return sample;
}

Meter meter_start(MeterScope scope) {
  gint64 now = g_get_monotonic_time();
  return (Meter){.scope = scope, .due = now + FIRST_INTERVAL, .interval = FIRST_INTERVAL};
}

bool meter_expires(Meter *meter, pid_t root, double timeout) {
  gint64 now = g_get_monotonic_time();
  if (now < meter->due)
    return false;
  Sample sample = root > 0 ? sample_tree(meter, root) : (Sample){.busy = true};
  double interval = (double)meter->interval / G_USEC_PER_SEC;
  meter->watched += interval;
  if (!sample.busy)
    meter->idle += interval;
  meter->interval = MAX(FIRST_INTERVAL, (gint64)(meter->watched * G_USEC_PER_SEC / 20));
  meter->due = now + meter->interval;
  if (meter->expired || timeout <= 0)
    return false;
  meter->expired = sample.cpu_seconds + meter->idle > timeout ||
                   meter->watched > BACKSTOP_FACTOR * timeout + BACKSTOP_SECONDS;
  return meter->expired;
}

void meter_finish(const Meter *meter, double timeout, Run *run) {
  run->cpu_seconds += meter->helpers.finished_seconds;
  run->idle_seconds = meter->idle;
  // Ending between two samples does not save a run that was over its time.
  if (meter->expired || (timeout > 0 && run->cpu_seconds > timeout)) {
    run->ending = ENDING_TIMEOUT;
    run->code = 0;
  }
}
