#include "cli/console.h"

#include "base/error.h"
#include "cli/signals.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum { LIVE_INTERVAL = G_USEC_PER_SEC / 20, PLAIN_INTERVAL = G_USEC_PER_SEC, DEFAULT_WIDTH = 80 };

static struct {
  NoteLevel lowest;
  bool is_terminal;
  bool shows_live_line;
  gint64 last_progress;
} console = {.lowest = NOTE_INFO};

static void print_line(const char *prefix, const char *text) {
  (void)fprintf(stderr, "%s%s%s\n", console.shows_live_line ? CLEAR_LINE : "", prefix, text);
  console.shows_live_line = false;
}

G_GNUC_PRINTF(2, 0)
static void print_formatted(const char *prefix, const char *format, va_list arguments) {
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  print_line(prefix, text);
}

static void receive_note(NoteLevel level, const char *text, G_GNUC_UNUSED void *data) {
  console_note(level, "%s", text);
}

Notes console_open(bool quiet, bool verbose) {
  console.lowest = verbose ? NOTE_DETAIL : NOTE_INFO;
  if (quiet)
    console.lowest = NOTE_WARNING;
  console.is_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  console.last_progress = g_get_monotonic_time();
  return (Notes){.receive = receive_note};
}

void console_note(NoteLevel level, const char *format, ...) {
  if (level < console.lowest)
    return;
  va_list arguments;
  va_start(arguments, format);
  print_formatted(level == NOTE_WARNING ? "mir-reduce: warning: " : "mir-reduce: ", format,
                  arguments);
  va_end(arguments);
}

void console_print(const char *format, ...) {
  if (console.lowest > NOTE_INFO)
    return;
  va_list arguments;
  va_start(arguments, format);
  print_formatted("", format, arguments);
  va_end(arguments);
}

// A line that wrapped could not be cleared.
static void show_live_line(const char *text) {
  struct winsize window = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  int width = window.ws_col ? window.ws_col : DEFAULT_WIDTH;
  (void)fprintf(stderr, CLEAR_LINE "%.*s", width - 1, text);
  console.shows_live_line = true;
}

void console_progress(const char *format, ...) {
  gint64 now = g_get_monotonic_time();
  gint64 interval = console.is_terminal ? LIVE_INTERVAL : PLAIN_INTERVAL;
  if (console.lowest > NOTE_INFO || now - console.last_progress < interval)
    return;
  console.last_progress = now;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (console.is_terminal)
    show_live_line(text);
  else
    print_line("", text);
}

void console_show(const Progress *progress, G_GNUC_UNUSED void *unused) {
  if (progress->pass)
    console_progress("%5.1f s  %zu tests  %s: %zu blocks  %zu instructions  %s", progress->seconds,
                     progress->runs, progress->phase, progress->size.blocks,
                     progress->size.instructions, progress->pass);
  else
    console_progress("%5.1f s  %zu tests  %s", progress->seconds, progress->runs, progress->phase);
}

int console_usage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_formatted("mir-reduce: error: ", format, arguments);
  va_end(arguments);
  print_line("", "Try --help.");
  return STATUS_FAILED;
}

int console_fail(const GError *error) {
  int signal = signals_caught();
  if (signal) {
    console_note(NOTE_INFO, "stopped: %s", g_strsignal(signal));
    return STATUS_SIGNALLED + signal;
  }
  // Editors jump to a diagnostic only if its line starts with the position.
  bool positioned = g_regex_match_simple("^.+:\\d+: error: ", error->message, G_REGEX_RAW, 0) &&
                    g_error_matches(error, REDUCE_ERROR, ERROR_INPUT);
  print_line(positioned ? "" : "mir-reduce: error: ", error->message);
  bool has_nothing = error_is(error, ERROR_NOT_INTERESTING) || error_is(error, ERROR_UNDEFINED) ||
                     error_is(error, ERROR_CANNOT_BUILD) || error_is(error, ERROR_CANNOT_RUN);
  return has_nothing ? STATUS_NOT_INTERESTING : STATUS_FAILED;
}
