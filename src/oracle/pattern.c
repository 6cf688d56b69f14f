#include "oracle/pattern.h"

#include "base/error.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <time.h>

enum {
  STEP_LIMIT = 20 * 1000 * 1000, // for each starting position
  STACK_LIMIT = 64 << 20,
  SEARCH_SECONDS = 2, // of CPU time, for all starting positions together
  CHECK_INTERVAL = 10 * 1000,
};

struct Pattern {
  char *source;
  const Stop *stop;
  pcre2_code *code;
  pcre2_match_data *match;
  pcre2_match_context *context;
  pcre2_jit_stack *stack;
  time_t started;
  gint64 next_check;
};

static time_t cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec;
}

static int at_each_start(pcre2_callout_block *block, void *data) {
  (void)block;
  Pattern *pattern = data;
  gint64 now = g_get_monotonic_time();
  if (now < pattern->next_check)
    return 0;
  pattern->next_check = now + CHECK_INTERVAL;
  bool over = stop_requested(pattern->stop) || cpu_seconds() - pattern->started > SEARCH_SECONDS;
  return over ? PCRE2_ERROR_CALLOUT : 0;
}

static pcre2_code *compile(const char *source, GError **error) {
  int number = 0;
  size_t offset = 0;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE,
                                   &number, &offset, NULL);
  if (!code) {
    PCRE2_UCHAR message[200];
    pcre2_get_error_message(number, message, sizeof message);
    fail(error, ERROR_USAGE, "bad pattern '%s' at character %zu: %s", source, offset + 1, message);
  }
  return code;
}

Pattern *pattern_new(const char *source, const Stop *stop, GError **error) {
  pcre2_code *code = compile(source, error);
  if (!code)
    return NULL;
  // PCRE2 counts its limit afresh at each starting position, so a callout there watches the total.
  // Settings such as (*UTF) must stay first, and such a pattern goes without.
  g_autofree char *watched_source = g_strconcat("(?C)", source, NULL);
  pcre2_code *watched = compile(watched_source, NULL);
  if (watched) {
    pcre2_code_free(code);
    code = watched;
  }
  pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
  Pattern *pattern = g_new(Pattern, 1);
  *pattern = (Pattern){.source = g_strdup(source),
                       .stop = stop,
                       .code = code,
                       .match = pcre2_match_data_create(1, NULL),
                       .context = pcre2_match_context_create(NULL),
                       .stack = pcre2_jit_stack_create(32 << 10, STACK_LIMIT, NULL)};
  pcre2_set_match_limit(pattern->context, STEP_LIMIT);
  pcre2_set_heap_limit(pattern->context, STACK_LIMIT >> 10);
  pcre2_set_callout(pattern->context, at_each_start, pattern);
  pcre2_jit_stack_assign(pattern->context, NULL, pattern->stack);
  return pattern;
}

void pattern_free(Pattern *pattern) {
  if (!pattern)
    return;
  pcre2_jit_stack_free(pattern->stack);
  pcre2_match_context_free(pattern->context);
  pcre2_match_data_free(pattern->match);
  pcre2_code_free(pattern->code);
  g_free(pattern->source);
  g_free(pattern);
}

const char *pattern_source(const Pattern *pattern) {
  return pattern->source;
}

static void start_clock(Pattern *pattern) {
  pattern->started = cpu_seconds();
  pattern->next_check = g_get_monotonic_time() + CHECK_INTERVAL;
}

static int match_from(Pattern *pattern, const GString *text, size_t offset, uint32_t options) {
  return pcre2_match(pattern->code, (PCRE2_SPTR)text->str, text->len, offset, options,
                     pattern->match, pattern->context);
}

PatternResult pattern_search(Pattern *pattern, const GString *text) {
  start_clock(pattern);
  int result = match_from(pattern, text, 0, 0);
  if (result == PCRE2_ERROR_NOMATCH)
    return PATTERN_ABSENT;
  return result >= 0 ? PATTERN_FOUND : PATTERN_GAVE_UP;
}

size_t pattern_count(Pattern *pattern, const GString *text) {
  size_t count = 0;
  start_clock(pattern);
  for (size_t offset = 0; match_from(pattern, text, offset, PCRE2_NOTEMPTY) >= 0; count++)
    offset = pcre2_get_ovector_pointer(pattern->match)[1];
  return count;
}
