#include "llc/signature.h"

#include "base/rule.h"
#include "llc/findings.h"
#include "llc/message.h"
#include "text/lexer.h"

#include <string.h>

#define VERIFIER_PASS "Verify generated machine code"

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

static void set_text(char **slot, char *text) {
  g_free(*slot);
  *slot = text;
}

static void set_pass(Signature *signature, const Findings *findings) {
  static Rule pass = {.source = "Running pass (?|'(.*?)' on |\"(.*?)\" on )"};
  static Rule function = {.source = " on (?:machine )?function (?|'@(.*)'|(\".*\"))"};
  static Rule mention = {.source = "in function(?|: (.*)\\)$| '(.*?)'| (\\S+))"};
  if (findings->running) {
    signature->pass = rule_capture(&pass, findings->running);
    g_autofree char *spelled = rule_capture(&function, findings->running);
    signature->function = spelled ? decode_name((Text){spelled, spelled + strlen(spelled)}) : NULL;
  } else if (signature->raw_message) {
    signature->function = rule_capture(&mention, signature->raw_message);
  }
  const char *banner = findings->banner;
  if (signature->kind == FAILURE_VERIFIER && banner && g_str_has_prefix(banner, "After ") &&
      (!signature->pass || g_str_equal(signature->pass, VERIFIER_PASS)))
    set_text(&signature->pass, g_strdup(banner + strlen("After ")));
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
    const char *reason = findings->before_assertion;
    g_autofree char *normal = message_for_coarse_id(reason ? reason : "", parts);
    text = g_strconcat("UNREACHABLE executed", *normal ? ": " : "", normal, NULL);
    g_strv_builder_add(parts, "UNREACHABLE executed");
  } else {
    text = message_for_coarse_id(line, parts);
  }
  return place ? g_strdup_printf("%s (%s)", text, place) : g_steal_pointer(&text);
}

static char *describe_verifier_error(const Signature *signature, const Findings *findings,
                                     GStrvBuilder *parts) {
  g_autofree char *line = g_strdup(strstr(signature->raw_message, "Bad machine code: "));
  if (g_str_has_suffix(line, " ***"))
    line[strlen(line) - strlen(" ***")] = '\0';
  g_autofree char *text = message_for_coarse_id(line, parts);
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
  return message_for_coarse_id(signature->raw_message, parts);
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

static char *normalise(const char *line) {
  g_autoptr(GStrvBuilder) unused = g_strv_builder_new();
  return message_normalise(line, unused);
}

static void renormalise(Signature *signature) {
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  set_text(&signature->message, message_normalise(signature->raw_message, parts));
  g_strfreev(signature->stable_parts);
  signature->stable_parts = g_strv_builder_end(parts);
}

// Adds what tells apart the bugs that share a message, and drops what only tells inputs apart.
static void sharpen(Signature *signature, const Findings *findings) {
  static Rule broken_after = {.source = "after pass \"(.*)\""};
  static Rule machine_opcode = {.source = "<(MCInst #?\\d+)"};
  static Rule broken_ir = {.source = "Broken (?:function|module) found"};
  if (signature->kind == FAILURE_FATAL_ERROR || signature->kind == FAILURE_DIAGNOSTIC)
    renormalise(signature);
  // The new pass manager names a whole pipeline, which changes as the command is narrowed.
  if (signature->pass && strchr(signature->pass, '(') && findings->running &&
      strstr(findings->running, "Running pass \""))
    g_clear_pointer(&signature->pass, g_free);
  if (signature->kind == FAILURE_VERIFIER && findings->broken_after) {
    set_text(&signature->pass, rule_capture(&broken_after, findings->broken_after));
    signature->while_reading = false;
  }
  if (signature->kind == FAILURE_VERIFIER)
    signature->detail = describe_offender(findings);
  else if (signature->kind == FAILURE_ASSERTION &&
           (needs_frames(signature) || strstr(signature->raw_message, "Sanitizer: ")))
    signature->detail = describe_callers(signature, findings);
  else if (signature->kind == FAILURE_SILENT && findings->first[FAILURE_DIAGNOSTIC] &&
           g_str_has_prefix(findings->first[FAILURE_DIAGNOSTIC], "error: "))
    // A crash after a pass's error is mostly the result of that error. The assembler's errors,
    // which start with a place, leave the code as it was.
    signature->detail = normalise(findings->first[FAILURE_DIAGNOSTIC]);
  else if (signature->kind == FAILURE_FATAL_ERROR && findings->first_sentence &&
           rule_matches(&broken_ir, signature->raw_message))
    signature->detail = normalise(findings->first_sentence);
  else if (signature->raw_message)
    signature->detail = rule_capture(&machine_opcode, signature->raw_message);
}

static GStrv list_complaints(const Findings *findings) {
  g_autoptr(GStrvBuilder) kinds = g_strv_builder_new();
  for (size_t i = 0; i < findings->complaints->len; i++) {
    g_autofree char *kind = normalise(findings->complaints->pdata[i]);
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
  bool failed = signature->outcome == OUTCOME_ERROR || signature->outcome == OUTCOME_SIGNAL;
  const GString *output = run->err->len > 0 ? run->err : run->out;
  g_auto(Findings) findings = findings_read(failed ? output : NULL);

  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  signature->kind = choose_kind(&findings, signature->outcome);
  signature->raw_message = g_strdup(findings.first[signature->kind]);
  set_pass(signature, &findings);
  signature->message = describe(signature, &findings, parts);
  signature->stable_parts = g_strv_builder_end(parts);
  signature->frames = needs_frames(signature) ? trace_top(findings.trace) : g_new0(char *, 1);
  signature->while_reading = failed_while_reading(signature, &findings);
  signature->bad_flags = failed && !signature->while_reading && refused_flags(run, signature);
  signature->coarse_line = signature_line(signature);
  sharpen(signature, &findings);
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
  g_free(signature->coarse_line);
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
  if (signature->detail)
    g_string_append_printf(line, " [%s]", signature->detail);
  return g_string_free(line, false);
}
