#include "oracle/explain.h"

#include "base/error.h"
#include "base/files.h"
#include "base/rule.h"
#include "llc/command.h"

#include <string.h>

enum { TAIL_LINES = 15 };

static const char *script_fault(const char *script) {
  static Rule shell = {.source = "^#!.*\\b(?:ba|da|z|k)?sh\\b"};
  static Rule argument = {.source =
                              "\\$\\{?[1-9@*!#]|\\bfor \\w+;? do\\b|(?m)^\\s*(?:\\.|source) "};
  g_autoptr(GBytes) content = file_read(script, SCRIPT_LIMIT, NULL);
  const char *text = content ? g_bytes_get_data(content, NULL) : NULL;
  if (!text || !rule_matches(&shell, text))
    return NULL;
  if (strstr(text, "\r\n"))
    return "the script has CRLF line ends; convert them to LF";
  if (!rule_matches(&argument, text))
    return "the script ignores its argument; the file to test is \"$1\"";
  return NULL;
}

static const char *likely_cause(const Refusal *refusal) {
  const Run *run = refusal->run;
  const Command *command = refusal->command;
  const char *fault =
      command->kind == COMMAND_SCRIPT ? script_fault(command->program->pdata[0]) : NULL;
  if (fault)
    return fault;
  if (run->ending == ENDING_TIMEOUT)
    return "it ran past --timeout";
  if (strstr(run->err->str, "unknown key '"))
    return "this llc does not know a field of the input, which seems to come from a newer llc";
  if (refusal->context->memory_limit > 0 && strstr(run->err->str, "memory"))
    return "--memory-limit may be too low";
  if (run_succeeded(run) && refusal->test->match && *refusal->test->match &&
      run->out->len + run->err->len == 0)
    return "it printed nothing; llc writes its result to stdout only with -o -";
  return NULL;
}

void explain_refusal(const Refusal *refusal, GError **error) {
  const Run *run = refusal->run;
  if (!error)
    return;
  g_autoptr(GError) reason = g_steal_pointer(error);
  bool boring = reason->code == ERROR_NOT_INTERESTING;
  g_autoptr(GString) text = g_string_new(boring ? "the input is not interesting: " : "");
  if (refusal->command->kind == COMMAND_CALLBACK) {
    fail(error, (ErrorCode)reason->code, "%s%s", text->str, reason->message);
    return;
  }
  g_autofree char *command = command_line(refusal->command, refusal->name);
  g_autofree char *ending = run_describe_ending(run);
  g_string_append_printf(text, "%s\n  command: %s\n  ended:   %s", reason->message, command,
                         ending);
  const char *cause = boring ? likely_cause(refusal) : NULL;
  if (cause)
    g_string_append_printf(text, "\n  cause:   %s", cause);

  g_autofree char *raw_tail = run_output_tail(run, TAIL_LINES);
  g_autofree char *tail = with_input_name(raw_tail, refusal->name);
  g_auto(GStrv) lines = g_strsplit(tail, "\n", 0);
  g_string_append(text, *lines ? "\n  the end of its output:" : "\n  it printed nothing");
  for (size_t i = 0; lines[i]; i++)
    g_string_append_printf(text, "\n    %s", lines[i]);
  fail(error, (ErrorCode)reason->code, "%s", text->str);
}

char *explain_invalid_input(const char *llc, const char *name, const Signature *signature) {
  g_autofree char *line = signature->raw_message ? with_input_name(signature->raw_message, name)
                                                 : signature_line(signature);
  const char *hint = "";
  if (signature->kind == FAILURE_DIAGNOSTIC && signature->while_reading)
    hint = "\n  It may come from a newer llc, or need a target flag such as -mtriple.";
  return g_strdup_printf("%s does not accept the input as valid, so candidates are not "
                         "verified:\n  %s%s",
                         llc, line, hint);
}
