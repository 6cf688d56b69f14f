#include "oracle/signature.h"

#include "oracle/message.h"
#include "oracle/rule.h"
#include "oracle/trace.h"

#include <string.h>

enum { LINE_LIMIT = 2000, KINDS = FAILURE_OTHER + 1 };

#define VERIFIER_PASS "Verify generated machine code"

// What one reading of stderr finds.
typedef struct {
  char *first[KINDS]; // the first line of each kind; but the last, of FAILURE_OTHER
  char *before_assertion;
  char *banner;  // the last "After ..." or "Before ..." ahead of the verifier's first message
  char *running; // the innermost "Running pass" line
  bool crashed;  // the crash handler has begun to print
  Trace *trace;
} Findings;

static void findings_clear(Findings *findings) {
  for (size_t i = 0; i < KINDS; i++)
    g_free(findings->first[i]);
  g_free(findings->before_assertion);
  g_free(findings->banner);
  g_free(findings->running);
  trace_free(findings->trace);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

static void replace(char **slot, const char *text) {
  g_free(*slot);
  *slot = g_strdup(text);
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
  if (g_str_has_prefix(line, "LLVM ERROR: ") || strstr(line, "error in backend: "))
    return FAILURE_FATAL_ERROR;
  if (strstr(line, "error: ") && rule_matches(&diagnostic, line))
    return FAILURE_DIAGNOSTIC;
  return FAILURE_OTHER;
}

static void read_line(Findings *findings, const char *line) {
  findings->crashed |= g_str_has_prefix(line, "PLEASE ") || g_str_has_prefix(line, "Stack dump");
  if (findings->crashed && trace_add_line(findings->trace, line))
    return;
  if (findings->crashed && g_ascii_isdigit(line[0])) {
    if (strstr(line, ".\tRunning pass "))
      replace(&findings->running, line);
    return;
  }
  if (!findings->first[FAILURE_VERIFIER] &&
      (g_str_has_prefix(line, "# After ") || g_str_has_prefix(line, "# Before ")))
    replace(&findings->banner, line + 2);

  FailureKind kind = kind_of(line);
  if (kind == FAILURE_ASSERTION && !findings->first[kind])
    replace(&findings->before_assertion, findings->first[FAILURE_OTHER]);
  if (kind == FAILURE_OTHER ? !findings->crashed : !findings->first[kind])
    replace(&findings->first[kind], line);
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

static void read_output(Findings *findings, const GString *text) {
  const char *end = text->str + text->len;
  for (const char *start = text->str; start < end;) {
    const char *newline = memchr(start, '\n', (size_t)(end - start));
    size_t length = (size_t)((newline ? newline : end) - start);
    g_autofree char *line = clean_line(start, length);
    if (*line)
      read_line(findings, line);
    start += length + 1;
  }
}

static bool is_heap_corruption(const char *line) {
  static Rule rule = {.source = "^(?:double free|corrupted |(?:free|malloc|realloc|munmap_chunk|"
                                "malloc_consolidate|mremap_chunk)\\(\\): )"};
  return rule_matches(&rule, line);
}

// The message that ended the run. What came before a bare signal did not.
static FailureKind choose_kind(const Findings *findings, Outcome outcome) {
  static Rule abort_message = {.source =
                                   "^(?: *what\\(\\):|terminate called|pure virtual|\\*\\*\\* "
                                   "(?:stack smashing|buffer overflow))"};
  for (FailureKind kind = FAILURE_ASSERTION; kind <= FAILURE_FATAL_ERROR; kind++)
    if (findings->first[kind])
      return kind;
  const char *last = findings->first[FAILURE_OTHER];
  if (outcome == OUTCOME_SIGNAL || findings->crashed)
    return last && (is_heap_corruption(last) || rule_matches(&abort_message, last))
               ? FAILURE_OTHER
               : FAILURE_SILENT;
  if (findings->first[FAILURE_DIAGNOSTIC])
    return FAILURE_DIAGNOSTIC;
  return last ? FAILURE_OTHER : FAILURE_SILENT;
}

static void set_pass(Signature *signature, const Findings *findings) {
  static Rule pass = {.source = "Running pass (?|'(.*?)' on |\"(.*?)\" on )"};
  static Rule function = {.source = " on (?:machine )?function (?|'@\"(.*)\"'|'@(.*)'|\"(.*)\")"};
  static Rule mention = {.source = "in function(?|: (.*)\\)$| '(.*?)'| (\\S+))"};
  if (findings->running) {
    signature->pass = rule_capture(&pass, findings->running);
    signature->function = rule_capture(&function, findings->running);
  } else if (signature->raw_message) {
    signature->function = rule_capture(&mention, signature->raw_message);
  }
  const char *banner = findings->banner;
  if (signature->kind == FAILURE_VERIFIER && banner && g_str_has_prefix(banner, "After ") &&
      (!signature->pass || g_str_equal(signature->pass, VERIFIER_PASS)))
    replace(&signature->pass, banner + strlen("After "));
}

// Where in LLVM's source an assertion stands, without the builder's folders.
static char *source_place(const char *line) {
  static Rule rule = {.source = "([-\\w]+\\.(?:cpp|cc|h|inc|def):\\d+)"};
  return rule_capture(&rule, line);
}

static char *describe_assertion(const Findings *findings, GStrvBuilder *parts) {
  const char *line = findings->first[FAILURE_ASSERTION];
  g_autofree char *place = source_place(line);
  g_autofree char *text = NULL;
  if (g_str_has_prefix(line, "UNREACHABLE")) {
    g_autoptr(GStrvBuilder) unused = g_strv_builder_new();
    const char *reason = findings->before_assertion;
    g_autofree char *normal = message_normalise(reason ? reason : "", unused);
    text = g_strconcat("UNREACHABLE executed", *normal ? ": " : "", normal, NULL);
    g_strv_builder_add(parts, "UNREACHABLE executed");
  } else {
    text = message_normalise(line, parts);
  }
  return place ? g_strdup_printf("%s (%s)", text, place) : g_steal_pointer(&text);
}

static char *describe_verifier_error(const Signature *signature, const Findings *findings,
                                     GStrvBuilder *parts) {
  g_autofree char *line = g_strdup(strstr(signature->raw_message, "Bad machine code: "));
  if (g_str_has_suffix(line, " ***"))
    line[strlen(line) - strlen(" ***")] = '\0';
  g_autofree char *text = message_normalise(line, parts);
  // A pass that verifies as it goes says how far it had come.
  const char *banner = findings->banner;
  if (banner && !(signature->pass && g_str_has_suffix(banner, signature->pass)))
    return g_strdup_printf("%s (%s)", text, banner);
  return g_steal_pointer(&text);
}

static char *describe(const Signature *signature, const Findings *findings, GStrvBuilder *parts) {
  if (signature->kind == FAILURE_SILENT)
    return NULL;
  if (signature->kind == FAILURE_ASSERTION)
    return describe_assertion(findings, parts);
  if (signature->kind == FAILURE_VERIFIER)
    return describe_verifier_error(signature, findings, parts);
  // Which of malloc's checks trips depends on what else is on the heap.
  if (is_heap_corruption(signature->raw_message))
    return g_strdup("heap corruption");
  return message_normalise(signature->raw_message, parts);
}

static bool failed_while_reading(const Signature *signature, const Findings *findings) {
  // A pass's diagnostic can be located in such a file too, by debug info.
  static Rule parse_error = {.source = "^error: (?:YAML|.*\\.mir)(?::\\d+)*: (?!in function )"
                                       "|: error: .*\\.(?:mir|ll|bc)(?::\\d+)*: "
                                       "|input module (?:is broken|cannot be verified)"};
  if (findings->running)
    return false;
  if (signature->kind == FAILURE_VERIFIER)
    return !findings->banner;
  return trace_mentions(findings->trace, "MIRParser") ||
         (signature->raw_message && rule_matches(&parse_error, signature->raw_message));
}

static bool refused_flags(const Run *run, const Signature *signature) {
  static Rule rule = {
      .source =
          "(?m)^\\S.*(?:: Unknown command line argument|: for the -\\S+ option"
          "|: Too many positional| is not registered\\.|unable to get target"
          "|: invalid target '|: invalid optimization level|run-pass (?:is for|cannot be used))"};
  g_autofree char *start = g_strndup(run->err->str, LINE_LIMIT);
  return !signature->pass && signature->kind != FAILURE_VERIFIER && rule_matches(&rule, start);
}

// An assertion in a header, such as that of cast<>, is shared by all its callers.
static bool needs_frames(const Signature *signature) {
  return signature->kind == FAILURE_SILENT ||
         (signature->kind == FAILURE_ASSERTION && strstr(signature->raw_message, ".h:"));
}

static Outcome outcome_of(const Run *run) {
  if (run->ending == ENDING_EXIT)
    return run->code == 0 ? OUTCOME_SUCCESS : OUTCOME_ERROR;
  return run->ending == ENDING_SIGNAL ? OUTCOME_SIGNAL : OUTCOME_HANG;
}

Signature *signature_new(const Run *run) {
  Signature *signature = g_new0(Signature, 1);
  signature->outcome = outcome_of(run);
  signature->code = run->code;
  g_auto(Findings) findings = {.trace = trace_new()};
  bool failed = signature->outcome == OUTCOME_ERROR || signature->outcome == OUTCOME_SIGNAL;
  if (failed)
    read_output(&findings, run->err->len > 0 ? run->err : run->out);

  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  signature->kind = choose_kind(&findings, signature->outcome);
  signature->raw_message = g_strdup(findings.first[signature->kind]);
  set_pass(signature, &findings);
  signature->message = describe(signature, &findings, parts);
  signature->stable_parts = g_strv_builder_end(parts);
  signature->frames = needs_frames(signature) ? trace_top(findings.trace) : g_new0(char *, 1);
  signature->while_reading = failed_while_reading(signature, &findings);
  signature->bad_flags = failed && !signature->while_reading && refused_flags(run, signature);
  return signature;
}

void signature_free(Signature *signature) {
  if (!signature)
    return;
  g_free(signature->message);
  g_free(signature->pass);
  g_strfreev(signature->frames);
  g_free(signature->function);
  g_free(signature->raw_message);
  g_strfreev(signature->stable_parts);
  g_free(signature);
}

bool signature_equal(const Signature *a, const Signature *b) {
  g_autofree char *first = signature_line(a);
  g_autofree char *second = signature_line(b);
  return g_str_equal(first, second);
}

char *signature_line(const Signature *signature) {
  if (signature->outcome == OUTCOME_SUCCESS || signature->outcome == OUTCOME_HANG)
    return g_strdup(signature->outcome == OUTCOME_HANG ? "hang" : "success");
  GString *line = g_string_new(NULL);
  const char *name = signature->outcome == OUTCOME_SIGNAL ? sigabbrev_np(signature->code) : NULL;
  if (name)
    g_string_printf(line, "SIG%s", name);
  else
    g_string_printf(line, "%s %d", signature->outcome == OUTCOME_SIGNAL ? "signal" : "exit",
                    signature->code);
  if (signature->while_reading)
    g_string_append(line, " while reading");
  if (signature->pass)
    g_string_append_printf(line, " %s '%s'", signature->kind == FAILURE_VERIFIER ? "from" : "in",
                           signature->pass);
  if (signature->message)
    g_string_append_printf(line, ": %s", signature->message);
  for (size_t i = 0; signature->frames[i]; i++)
    g_string_append_printf(line, "%s%s", i == 0 ? " at " : " < ", signature->frames[i]);
  return g_string_free(line, false);
}
