#include "llc/findings.h"

#include "base/rule.h"

enum { MOST_COMPLAINTS = 200 };

void findings_clear(Findings *findings) {
  g_ptr_array_unref(findings->complaints);
  g_array_unref(findings->trace);
  g_array_unref(findings->sanitizer_trace);
  g_string_chunk_free(findings->lines);
}

static FailureKind kind_of(const char *line) {
  static Rule assertion = {.source = "(?:^|: )Assertion (?:[`'].*failed|failed)"};
  static Rule diagnostic = {.source = "^(?:\\S[^\"]*: )?(?:fatal )?error: "};
  if (g_str_has_prefix(line, "UNREACHABLE executed") ||
      (g_str_has_prefix(line, "SUMMARY: ") && strstr(line, "Sanitizer: ")) ||
      (strstr(line, "Assertion ") && rule_matches(&assertion, line)))
    return FAILURE_ASSERTION;
  if (strstr(line, "*** Bad machine code: "))
    return FAILURE_VERIFIER;
  if (g_str_has_prefix(line, "LLVM ERROR: ") || g_str_has_prefix(line, "rustc-LLVM ERROR: ") ||
      strstr(line, "error in backend: "))
    return FAILURE_FATAL_ERROR;
  if (strstr(line, "error: ") && rule_matches(&diagnostic, line))
    return FAILURE_DIAGNOSTIC;
  return FAILURE_OTHER;
}

// Unlike a warning, or a line of IR or MIR that llc was asked to print.
static bool is_sentence(const char *line) {
  return g_ascii_isalpha(line[0]) && strchr(line, ' ') && !strpbrk(line, ":;={}@%");
}

// Only the verifier's first complaint is described, since the others often follow from it.
static void read_verifier_line(Findings *findings, const char *line, FailureKind kind) {
  findings->verifier_lines += kind == FAILURE_VERIFIER;
  if (findings->verifier_lines == 0 &&
      (g_str_has_prefix(line, "# After ") || g_str_has_prefix(line, "# Before ")))
    findings->banner = line + 2;
  if (findings->verifier_lines == 0 && g_str_has_prefix(line, "# Broken machine function found"))
    findings->broken_after = line;
  if (findings->verifier_lines == 1 && g_str_has_prefix(line, "- instruction: "))
    findings->instruction = line + strlen("- instruction: ");
  if (findings->verifier_lines == 1 && g_str_has_prefix(line, "- operand "))
    findings->operand = line;
}

static void read_details(Findings *findings, const char *line, FailureKind kind) {
  GPtrArray *complaints = findings->complaints;
  if ((kind == FAILURE_VERIFIER || kind == FAILURE_DIAGNOSTIC) &&
      complaints->len < MOST_COMPLAINTS &&
      !g_ptr_array_find_with_equal_func(complaints, line, g_str_equal, NULL))
    g_ptr_array_add(complaints, (void *)line);
  if (!findings->first_sentence && !findings->first[FAILURE_FATAL_ERROR] && is_sentence(line))
    findings->first_sentence = line;
  if (findings->sanitizer_trace_ended)
    return;
  if (!g_str_has_prefix(line, "    #") || !trace_add_line(findings->sanitizer_trace, line))
    findings->sanitizer_trace_ended = findings->sanitizer_trace->len > 0;
}

static void read_line(Findings *findings, const char *line) {
  findings->crashed |= g_str_has_prefix(line, "PLEASE ") || g_str_has_prefix(line, "Stack dump");
  if (findings->crashed && trace_add_line(findings->trace, line))
    return;
  if (findings->crashed && g_ascii_isdigit(line[0])) {
    if (strstr(line, ".\tRunning pass "))
      findings->running = line;
    return;
  }
  FailureKind kind = kind_of(line);
  read_verifier_line(findings, line, kind);
  read_details(findings, line, kind);
  if (kind == FAILURE_ASSERTION && !findings->first[kind])
    findings->before_assertion = findings->first[FAILURE_OTHER];
  if (kind == FAILURE_OTHER ? !findings->crashed : !findings->first[kind])
    findings->first[kind] = line;
}

// With the colours that -color adds taken out.
static char *clean_line(const char *start, size_t length) {
  static Rule colour = {.source = "\033\\[[0-9;]*m"};
  char *line = g_strchomp(g_utf8_make_valid(start, (gssize)MIN(length, LINE_LIMIT)));
  if (!strchr(line, '\033'))
    return line;
  g_autofree char *coloured = line;
  return g_regex_replace_literal(rule_regex(&colour), coloured, -1, 0, "", 0, NULL);
}

Findings findings_read(const Run *run) {
  Findings findings = {.failed = run->ending == ENDING_SIGNAL ||
                                 (run->ending == ENDING_EXIT && run->code != 0),
                       .trace = trace_new(),
                       .sanitizer_trace = trace_new(),
                       .complaints = g_ptr_array_new(),
                       .lines = g_string_chunk_new(LINE_LIMIT)};
  const GString *text = run->err->len > 0 ? run->err : run->out;
  const char *end = text->str + text->len;
  for (const char *start = text->str; findings.failed && start < end;) {
    const char *newline = memchr(start, '\n', (size_t)(end - start));
    size_t length = (size_t)((newline ? newline : end) - start);
    g_autofree char *line = clean_line(start, length);
    if (*line)
      read_line(&findings, g_string_chunk_insert(findings.lines, line));
    start += length + 1;
  }
  return findings;
}
