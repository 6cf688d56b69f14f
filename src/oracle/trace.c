#include "oracle/trace.h"

#include "oracle/rule.h"

#include <stdlib.h>
#include <string.h>

enum {
  NAMED_FRAMES = 3,
  HANDLER_FRAMES = 8,    // LLVM's signal handler takes fewer than this
  OVERFLOW_FRAMES = 200, // LLVM prints 256 at most
  FRAME_LIMIT = 1024,
  PAGE_MASK = 0xfff, // the part of an address that ASLR leaves alone
};

typedef struct {
  char *name; // without arguments; NULL if the function is not exported
  unsigned page_offset;
  bool in_system; // libc picks its functions by the CPU, and differs between machines
} Frame;

struct Trace {
  GArray *frames;
};

static void frame_clear(void *frame) {
  g_free(((Frame *)frame)->name);
}

Trace *trace_new(void) {
  Trace *trace = g_new(Trace, 1);
  trace->frames = g_array_new(false, false, sizeof(Frame));
  g_array_set_clear_func(trace->frames, frame_clear);
  return trace;
}

void trace_free(Trace *trace) {
  g_array_unref(trace->frames);
  g_free(trace);
}

// The leading identifiers of a mangled name, which are all that a person needs.
static char *demangle(const char *symbol) {
  g_autoptr(GString) name = g_string_new(NULL);
  bool nested = symbol[2] == 'N';
  char *next = (char *)symbol + 2 + strspn(symbol + 2, "NKL");
  while (g_ascii_isdigit(*next) && (nested || name->len == 0)) {
    size_t length = strtoul(next, &next, 10);
    length = strnlen(next, length);
    g_string_append_printf(name, "%s%.*s", name->len > 0 ? "::" : "", (int)length, next);
    next += length;
  }
  return g_utf8_make_valid(name->len > 0 ? name->str : symbol, -1);
}

static char *function_name(const char *symbol) {
  static Rule plain = {.source = "^((?:\\(anonymous namespace\\)|[^(])+?)(?:\\(| \\+ \\d| /|$)"};
  if (g_str_has_prefix(symbol, "_Z"))
    return demangle(symbol);
  return rule_capture(&plain, symbol);
}

bool trace_add_line(Trace *trace, const char *line) {
  static Rule form = {.source =
                          "(?J)^(?: *#\\d+|\\d+ +\\S+) +0x(?<address>[0-9a-f]+) ?(?<symbol>.*)"
                          "|^(?:[^(]*\\((?<symbol>[^+)]*)[^)]*\\)|\\S*)"
                          "\\[0x(?<address>[0-9a-f]+)\\]$"};
  static Rule system = {.source = "\\b(?:libc|libpthread|libstdc\\+\\+|libgcc_s|linux-vdso)[-.]"
                                  "|\\b__restore_rt\\b|/(?:sysdeps|nptl|stdlib|assert|malloc)/"};
  g_autoptr(GMatchInfo) match = NULL;
  if (!strstr(line, "0x") || !g_regex_match(rule_regex(&form), line, 0, &match))
    return false;
  g_autofree char *address = g_match_info_fetch_named(match, "address");
  g_autofree char *symbol = g_match_info_fetch_named(match, "symbol");
  if (trace->frames->len < FRAME_LIMIT) {
    Frame frame = {.name = symbol ? function_name(symbol) : NULL,
                   .page_offset = (unsigned)(g_ascii_strtoull(address, NULL, 16) & PAGE_MASK),
                   .in_system = rule_matches(&system, line)};
    g_array_append_val(trace->frames, frame);
  }
  return true;
}

static const Frame *frame_at(const Trace *trace, size_t index) {
  return &g_array_index(trace->frames, Frame, index);
}

bool trace_mentions(const Trace *trace, const char *part) {
  for (size_t i = 0; i < trace->frames->len; i++)
    if (frame_at(trace, i)->name && strstr(frame_at(trace, i)->name, part))
      return true;
  return false;
}

// The signal handler's frames end at libc's trampoline.
static size_t first_after_handler(const Trace *trace) {
  for (size_t i = 0; i < MIN(trace->frames->len, HANDLER_FRAMES); i++)
    if (frame_at(trace, i)->in_system)
      return i + 1;
  return 0;
}

static bool is_pass_manager(const char *name) {
  return strstr(name, "PassManager") || strstr(name, "MachineFunctionPass::") ||
         g_str_equal(name, "main");
}

GStrv trace_top(const Trace *trace) {
  g_autoptr(GStrvBuilder) top = g_strv_builder_new();
  // Where a runaway recursion meets the end of the stack is chance.
  if (trace->frames->len >= OVERFLOW_FRAMES) {
    g_strv_builder_add(top, "stack overflow");
    return g_strv_builder_end(top);
  }
  bool innermost = true;
  size_t named = 0;
  for (size_t i = first_after_handler(trace); i < trace->frames->len && named < NAMED_FRAMES; i++) {
    const Frame *frame = frame_at(trace, i);
    if (frame->in_system)
      continue;
    if (frame->name && is_pass_manager(frame->name) && !innermost)
      break;
    if (frame->name) {
      g_strv_builder_add(top, frame->name);
      named++;
    } else if (innermost) {
      // Most of a pass is unnamed, and nothing else would tell two crashes in it apart.
      g_autofree char *place = g_strdup_printf("unnamed+%03x", frame->page_offset);
      g_strv_builder_add(top, place);
    }
    innermost = false;
  }
  return g_strv_builder_end(top);
}
