#include "exec/run.h"

#include <sys/wait.h>

enum { TAIL_LIMIT = 4000 };

Run *run_new(void) {
  Run *run = g_new(Run, 1);
  *run = (Run){.out = g_string_new(NULL), .err = g_string_new(NULL)};
  return run;
}

void run_free(Run *run) {
  if (!run)
    return;
  g_string_free(run->out, true);
  g_string_free(run->err, true);
  g_bytes_unref(run->product);
  g_free(run);
}

void run_set_status(Run *run, int status) {
  run->ending = WIFSIGNALED(status) ? ENDING_SIGNAL : ENDING_EXIT;
  run->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

double run_seconds(const Run *run) {
  return run->cpu_seconds + run->idle_seconds;
}

bool run_succeeded(const Run *run) {
  return run->ending == ENDING_EXIT && run->code == 0;
}

char *run_describe_ending(const Run *run) {
  if (run->ending == ENDING_TIMEOUT)
    return g_strdup("timeout");
  if (run->ending == ENDING_SIGNAL)
    return g_strdup_printf("signal %d (%s)", run->code, g_strsignal(run->code));
  return g_strdup_printf("exit status %d", run->code);
}

char *run_output_tail(const Run *run, size_t lines) {
  const GString *text = run->err->len > 0 ? run->err : run->out;
  size_t end = text->len;
  while (end > 0 && g_ascii_isspace(text->str[end - 1]))
    end--;
  size_t start = end;
  for (size_t seen = 0; start > 0 && end - start < TAIL_LIMIT; start--)
    if (text->str[start - 1] == '\n' && ++seen >= lines)
      break;
  return g_utf8_make_valid(text->str + start, (gssize)(end - start));
}
