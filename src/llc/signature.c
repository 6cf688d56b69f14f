#include "llc/signature.h"

#include "base/rule.h"
#include "llc/findings.h"
#include "llc/message.h"
#include "text/lexer.h"

#include <string.h>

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

// The verifier runs as a pass of its own, so its banner names the pass that is to blame. The new
// pass manager names a pass with its parameters, or for a loop pass a whole pipeline. Both change
// as the command is narrowed, so they are left out.
static char *find_pass(FailureKind kind, const Findings *findings) {
  // For the last pass of "globalopt,gvn", opt names only the adaptor: "function(gvn)".
  static Rule running = {.source = "Running pass (?|'(.*?)' on |\"([^(<]*)(?:<[^(]*>)?\" on "
                                   "|\"function\\(([^(<,]*)(?:<[^(,]*>)?\\)\" on )"};
  static Rule broken_after = {.source = "after pass \"(.*)\""};
  if (kind == FAILURE_VERIFIER && findings->broken_after)
    return rule_capture(&broken_after, findings->broken_after);
  g_autofree char *pass = findings->running ? rule_capture(&running, findings->running) : NULL;
  const char *banner = findings->banner;
  if (kind == FAILURE_VERIFIER && banner && g_str_has_prefix(banner, "After ") &&
      (!pass || g_str_equal(pass, "Verify generated machine code")))
    return g_strdup(banner + strlen("After "));
  return pass ? g_steal_pointer(&pass) : trace_pass(findings->trace);
}

static char *find_function(const char *raw_message, const Findings *findings) {
  static Rule running = {.source = " on (?:machine )?function (?|'@(.*)'|(\".*\"))"};
  static Rule mention = {.source = "in function(?|: (.*)\\)$| '(.*?)'| (\\S+))"};
  if (!findings->running)
    return raw_message ? rule_capture(&mention, raw_message) : NULL;
  g_autofree char *spelled = rule_capture(&running, findings->running);
  return spelled ? decode_name((Text){spelled, spelled + strlen(spelled)}) : NULL;
}

static char *describe_assertion(const Findings *findings, GStrvBuilder *parts) {
  static Rule source_line = {.source = "([-\\w]+\\.(?:cpp|cc|h|inc|def):\\d+)"};
  const char *line = findings->first[FAILURE_ASSERTION];
  g_autofree char *place = rule_capture(&source_line, line);
  g_autofree char *text = NULL;
  if (g_str_has_prefix(line, "UNREACHABLE")) {
    const char *reason = findings->before_assertion;
    g_autofree char *normal = message_normalise(reason ? reason : "", parts);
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
                                       "|^[^:]*(?:: [^:]*)?\\.(?:ll|bc)(?::\\d+)*: error: "
                                       "|^error: invalid LLVM IR input"
                                       "|input module (?:is broken|cannot be verified)"};
  if (findings->running)
    return false;
  if (signature->kind == FAILURE_VERIFIER)
    return !findings->banner && !findings->broken_after;
  return trace_mentions(findings->trace, "MIRParser") ||
         (signature->raw_message && rule_matches(&parse_error, signature->raw_message));
}

static bool refused_flags(const Run *run, const Signature *signature) {
  static Rule rule = {
      .source =
          "(?m)^Cannot specify (?:multiple )?-O#"
          "|^\\S.*(?:: Unknown command line argument|: for the -\\S+ option|: Too many positional"
          "|: invalid optimization level|: Invalid regular expression '"
          // the target
          "|unable to get target|: invalid target '|: unrecognized architecture '"
          // the passes
          "| is not registered\\.|run-pass (?:is for|cannot be used)|`opt -passname` syntax"
          "|: unknown (?:\\w+ )?(?:pass|pipeline)\\b|: unknown alias analysis"
          "|: invalid .*pass parameter|: invalid (?:use of|pipeline) '"
          // a plugin
          "|: Could not load library '|: Plugin entry point not found|: Wrong API version)"};
  g_autofree char *start = g_strndup(run->err->str, LINE_LIMIT);
  return !signature->pass && !signature->while_reading && signature->kind != FAILURE_VERIFIER &&
         rule_matches(&rule, start);
}

// An assertion in a header, such as that of cast<>, is shared by all its callers.
static bool needs_frames(const Signature *signature) {
  return signature->kind == FAILURE_SILENT ||
         (signature->kind == FAILURE_ASSERTION && strstr(signature->raw_message, ".h:"));
}

// Registers and values are renamed as the input shrinks, so only their kind counts.
static char *describe_offender(const Findings *findings) {
  static Rule opcode = {.source = "^(?:\\d+[Berd]\\s+)?\\s*(?:[^=\"]*? = )?(?:[-a-z]+ )*(\\w+)"};
  static Rule sigil = {.source = "^- operand \\d+:\\s+(?:[-a-z]+ )*(%[a-z-]+\\.|[$%@&]|-?\\d)"};
  g_autofree char *name =
      findings->instruction ? rule_capture(&opcode, findings->instruction) : NULL;
  g_autofree char *start = findings->operand ? rule_capture(&sigil, findings->operand) : NULL;
  if (!name || !findings->operand)
    return g_steal_pointer(&name);
  const char *kind = "an operand";
  if (start && (*start == '$' || g_str_equal(start, "%")))
    kind = *start == '$' ? "a physical register" : "a virtual register";
  else if (start && (*start == '-' || g_ascii_isdigit(*start)))
    kind = "an immediate";
  return g_strconcat(name, ", ", kind, NULL);
}

static char *describe_callers(const Signature *signature, const Findings *findings) {
  static Rule asserter = {.source = ": [^:]*?(?:\\w+::)*(\\w+)\\(.*: Assertion "};
  bool is_sanitizer = strstr(signature->raw_message, "Sanitizer: ");
  g_autofree char *accessor = rule_capture(&asserter, signature->raw_message);
  g_auto(GStrv) callers = is_sanitizer ? trace_of_sanitizer(findings->sanitizer_trace)
                                       : trace_callers(findings->trace, accessor);
  bool any_new = false;
  for (char **caller = callers; *caller; caller++)
    any_new |= !g_strv_contains((const char *const *)signature->frames, *caller);
  return any_new ? g_strjoinv(" < ", callers) : NULL;
}

// What tells apart the bugs that share a message.
static char *find_detail(const Signature *signature, const Findings *findings) {
  static Rule machine_opcode = {.source = "<(MCInst #?\\d+)"};
  static Rule broken_ir = {.source = "Broken (?:function|module) found"};
  const char *diagnostic = findings->first[FAILURE_DIAGNOSTIC];
  // A crash after a pass's error is mostly the result of that error. The assembler's errors,
  // which start with a place, leave the code as it was.
  if (signature->kind == FAILURE_SILENT)
    return diagnostic && g_str_has_prefix(diagnostic, "error: ")
               ? message_normalise(diagnostic, NULL)
               : NULL;
  if (signature->kind == FAILURE_VERIFIER)
    return describe_offender(findings);
  if (signature->kind == FAILURE_ASSERTION &&
      (needs_frames(signature) || strstr(signature->raw_message, "Sanitizer: ")))
    return describe_callers(signature, findings);
  if (signature->kind == FAILURE_FATAL_ERROR && findings->first_sentence &&
      rule_matches(&broken_ir, signature->raw_message))
    return message_normalise(findings->first_sentence, NULL);
  return rule_capture(&machine_opcode, signature->raw_message);
}

static GStrv list_complaints(const Findings *findings) {
  g_autoptr(GStrvBuilder) kinds = g_strv_builder_new();
  for (size_t i = 0; i < findings->complaints->len; i++) {
    g_autofree char *kind = message_normalise(findings->complaints->pdata[i], NULL);
    g_strv_builder_add(kinds, kind);
  }
  return g_strv_builder_end(kinds);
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
  g_auto(Findings) findings = findings_read(run);
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  signature->kind = choose_kind(&findings, signature->outcome);
  signature->raw_message = g_strdup(findings.first[signature->kind]);
  signature->pass = find_pass(signature->kind, &findings);
  signature->function = find_function(signature->raw_message, &findings);
  signature->message = describe(signature, &findings, parts);
  signature->stable_parts = g_strv_builder_end(parts);
  signature->frames = needs_frames(signature) ? trace_top(findings.trace) : g_new0(char *, 1);
  signature->while_reading = failed_while_reading(signature, &findings);
  signature->bad_flags = findings.failed && refused_flags(run, signature);
  signature->detail = find_detail(signature, &findings);
  signature->complaints = list_complaints(&findings);
  return signature;
}

void signature_free(Signature *signature) {
  if (!signature)
    return;
  g_free(signature->message);
  g_free(signature->pass);
  g_strfreev(signature->frames);
  g_free(signature->function);
  g_free(signature->detail);
  g_strfreev(signature->complaints);
  g_free(signature->raw_message);
  g_strfreev(signature->stable_parts);
  g_free(signature);
}

bool signature_equal(const Signature *a, const Signature *b) {
  g_autofree char *first = signature_line(a);
  g_autofree char *second = signature_line(b);
  return g_str_equal(first, second);
}

void signature_append_place(const Signature *signature, GString *line) {
  for (size_t i = 0; signature->frames[i]; i++)
    g_string_append_printf(line, "%s%s", i == 0 ? " at " : " < ", signature->frames[i]);
  if (signature->detail)
    g_string_append_printf(line, " [%s]", signature->detail);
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
  signature_append_place(signature, line);
  return g_string_free(line, false);
}
