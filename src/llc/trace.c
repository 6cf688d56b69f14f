#include "llc/trace.h"

#include "base/rule.h"

#define HAVE_DECL_BASENAME 1 // or libiberty declares its own
#include <libiberty/demangle.h>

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
  bool is_template;
  unsigned page_offset;
  bool in_system; // libc picks its functions by the CPU, and differs between machines
} Frame;

static void frame_clear(void *frame) {
  g_free(((Frame *)frame)->name);
}

Trace *trace_new(void) {
  Trace *trace = g_array_new(false, false, sizeof(Frame));
  g_array_set_clear_func(trace, frame_clear);
  return trace;
}

// The leading identifiers of a mangled name, which are all that a person needs. Bucket ids hold
// them, so this form must not change.
static char *demangle(const char *symbol) {
  static Rule rest = {.source = "(?:<|\\[abi:|::~|::operator\\b).*|\\b(\\w+)\\K::\\1(?!\\w).*"};
  char *whole = cplus_demangle_v3(symbol, DMGL_NO_OPTS);
  bool is_ours = whole && !g_str_has_prefix(whole, "std::") &&
                 !g_str_has_prefix(whole, "operator") && !g_str_has_prefix(symbol, "_ZT") &&
                 !g_str_has_prefix(symbol, "_ZZ");
  char *name = is_ours ? rule_replace(&rest, whole, "") : g_utf8_make_valid(symbol, -1);
  free(whole);
  return name;
}

static char *function_name(const char *symbol) {
  static Rule plain = {.source = "^((?:\\(anonymous namespace\\)|[^(])+?)(?:\\(| \\+ \\d| /|$)"};
  symbol += g_str_has_prefix(symbol, "in ") ? strlen("in ") : 0; // as a sanitizer writes it
  if (g_str_has_prefix(symbol, "_Z"))
    return demangle(symbol);
  return rule_capture(&plain, symbol);
}

static bool is_template(const char *symbol) {
  char *whole = g_str_has_prefix(symbol, "_Z") ? cplus_demangle_v3(symbol, DMGL_NO_OPTS) : NULL;
  const char *name = whole ? whole : symbol;
  bool found = name[strcspn(name, "<(")] == '<';
  free(whole);
  return found;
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
  if (trace->len < FRAME_LIMIT) {
    Frame frame = {.name = symbol ? function_name(symbol) : NULL,
                   .is_template = symbol && is_template(symbol),
                   .page_offset = (unsigned)(g_ascii_strtoull(address, NULL, 16) & PAGE_MASK),
                   .in_system = rule_matches(&system, line)};
    g_array_append_val(trace, frame);
  }
  return true;
}

static const Frame *frame_at(const Trace *trace, size_t index) {
  return &g_array_index(trace, Frame, index);
}

bool trace_mentions(const Trace *trace, const char *part) {
  for (size_t i = 0; i < trace->len; i++)
    if (frame_at(trace, i)->name && strstr(frame_at(trace, i)->name, part))
      return true;
  return false;
}

// The signal handler's frames end at libc's trampoline.
static size_t first_after_handler(const Trace *trace) {
  for (size_t i = 0; i < MIN(trace->len, HANDLER_FRAMES); i++)
    if (frame_at(trace, i)->in_system)
      return i + 1;
  return 0;
}

static bool is_pass_manager(const Frame *frame) {
  static Rule rule = {.source = "PassManager|PassAdaptor|MachineFunctionPass::|^main$"};
  return frame->name && rule_matches(&rule, frame->name);
}

char *trace_pass(const Trace *trace) {
  static Rule run = {.source = "^llvm::(\\w+Pass)::run$"};
  for (size_t i = 0; i < trace->len; i++) {
    const Frame *frame = frame_at(trace, i);
    char *pass = frame->name ? rule_capture(&run, frame->name) : NULL;
    if (pass || is_pass_manager(frame))
      return pass;
  }
  return NULL;
}

static void add_frame(GStrvBuilder *list, const Frame *frame) {
  g_autofree char *place = g_strdup_printf("unnamed+%03x", frame->page_offset);
  g_strv_builder_add(list, frame->name ? frame->name : place);
}

// The deeper a caller, the likelier it is to change as the input shrinks. So two real ones must do.
// A template or the accessor itself is shared by many bugs, and an unnamed frame may be.
static GStrv callers_from(const Trace *trace, size_t first, const char *accessor) {
  enum { UNNAMED = 1, NAMED = 2, ENOUGH = 2 * NAMED, MOST_FRAMES = 12 };
  g_autoptr(GStrvBuilder) callers = g_strv_builder_new();
  g_autofree char *ending = g_strconcat("::", accessor, NULL);
  size_t weight = 0;
  for (size_t i = first; i < MIN(trace->len, first + MOST_FRAMES) && weight < ENOUGH; i++) {
    const Frame *frame = frame_at(trace, i);
    if (is_pass_manager(frame))
      break;
    if (frame->in_system || frame->is_template ||
        (frame->name && accessor && g_str_has_suffix(frame->name, ending)))
      continue;
    add_frame(callers, frame);
    weight += frame->name ? NAMED : UNNAMED;
  }
  return g_strv_builder_end(callers);
}

GStrv trace_callers(const Trace *trace, const char *accessor) {
  size_t first = first_after_handler(trace);
  while (first < trace->len && frame_at(trace, first)->in_system)
    first++;
  return callers_from(trace, first, accessor);
}

// The report's last line names the innermost frame already.
GStrv trace_of_sanitizer(const Trace *trace) {
  return callers_from(trace, 1, NULL);
}

GStrv trace_top(const Trace *trace) {
  g_autoptr(GStrvBuilder) top = g_strv_builder_new();
  // Where a runaway recursion meets the end of the stack is chance.
  if (trace->len >= OVERFLOW_FRAMES) {
    g_strv_builder_add(top, "stack overflow");
    return g_strv_builder_end(top);
  }
  bool innermost = true;
  size_t named = 0;
  for (size_t i = first_after_handler(trace); i < trace->len && named < NAMED_FRAMES; i++) {
    const Frame *frame = frame_at(trace, i);
    if (frame->in_system)
      continue;
    if (is_pass_manager(frame) && !innermost)
      break;
    // Most of a pass is unnamed, and nothing else would tell two crashes in it apart.
    if (frame->name || innermost)
      add_frame(top, frame);
    named += frame->name != NULL;
    innermost = false;
  }
  return g_strv_builder_end(top);
}

char *trace_trim(const char *output) {
  g_autoptr(GArray) trace = trace_new();
  g_auto(GStrv) lines = g_strsplit(output, "\n", 0);
  g_autofree bool *is_frame = g_new0(bool, g_strv_length(lines) + 1);
  bool crashed = false;
  for (size_t i = 0; lines[i]; i++) {
    crashed |= g_str_has_prefix(lines[i], "Stack dump");
    is_frame[i] = crashed && trace->len < FRAME_LIMIT && trace_add_line(trace, lines[i]);
  }
  size_t first = first_after_handler(trace);
  size_t end = first + 1;
  while (end < trace->len && !is_pass_manager(frame_at(trace, end)))
    end++;
  GString *text = g_string_new(NULL);
  for (size_t i = 0, frame = 0; lines[i]; frame += is_frame[i++])
    if (!is_frame[i] || (frame >= first && frame < end && !frame_at(trace, frame)->in_system))
      g_string_append_printf(text, "%s%s", lines[i], lines[i + 1] ? "\n" : "");
  return g_string_free(text, false);
}
