#include "oracle/explain.h"

#include "base/error.h"
#include "base/files.h"
#include "exec/command.h"
#include "oracle/rule.h"

#include <string.h>

enum { TAIL_LINES = 15 };

static const char *input_name(const OracleConfig *config) {
  return config->input_name ? config->input_name : "INPUT";
}

// The user knows the input by its own name, not by that of our copy.
static char *with_input_name(const OracleConfig *config, const char *text) {
  static Rule copy = {.source = "/[^\\s'\"]*/mir-reduce-\\w{6}/input\\.mir"};
  return g_regex_replace_literal(rule_regex(&copy), text, -1, 0, input_name(config), 0, NULL);
}

GStrv test_words(const OracleConfig *config) {
  if (config->command)
    return g_strdupv((GStrv)config->command);
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  // As with llvm-reduce, --test=test.sh means the file in this folder.
  bool here = !strchr(config->script, '/') && g_file_test(config->script, G_FILE_TEST_IS_REGULAR);
  g_autofree char *script = g_strconcat(here ? "./" : "", config->script, NULL);
  g_strv_builder_add(words, script);
  if (config->script_arguments)
    g_strv_builder_addv(words, (const char **)config->script_arguments);
  return g_strv_builder_end(words);
}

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

static const char *likely_cause(const OracleConfig *config, const Run *run) {
  const char *fault = config->script ? script_fault(config->script) : NULL;
  if (fault)
    return fault;
  if (run->ending == ENDING_TIMEOUT)
    return "it ran past --timeout";
  if (strstr(run->err->str, "unknown key '"))
    return "this llc does not know a field of the input, which seems to come from a newer llc";
  if (config->memory_limit > 0 && strstr(run->err->str, "memory"))
    return "--memory-limit may be too low";
  if (config->command && run_succeeded(run) && config->match && *config->match &&
      run->out->len + run->err->len == 0)
    return "it printed nothing; llc writes its result to stdout only with -o -";
  return NULL;
}

static char *command_line(const OracleConfig *config) {
  g_auto(GStrv) words = test_words(config);
  g_auto(GStrv) argv = command_with_input((const char *const *)words, input_name(config));
  return command_to_line((const char *const *)argv);
}

void explain_refusal(const OracleConfig *config, const Run *run, GError **error) {
  if (!error)
    return;
  g_autoptr(GError) reason = g_steal_pointer(error);
  bool boring = reason->code == ERROR_NOT_INTERESTING;
  g_autoptr(GString) text = g_string_new(boring ? "the input is not interesting: " : "");
  g_autofree char *command = command_line(config);
  g_autofree char *ending = run_describe_ending(run);
  g_string_append_printf(text, "%s\n  command: %s\n  ended:   %s", reason->message, command,
                         ending);
  const char *cause = boring ? likely_cause(config, run) : NULL;
  if (cause)
    g_string_append_printf(text, "\n  cause:   %s", cause);

  g_autofree char *raw_tail = run_output_tail(run, TAIL_LINES);
  g_autofree char *tail = with_input_name(config, raw_tail);
  g_auto(GStrv) lines = g_strsplit(tail, "\n", 0);
  g_string_append(text, *lines ? "\n  the end of its output:" : "\n  it printed nothing");
  for (size_t i = 0; lines[i]; i++)
    g_string_append_printf(text, "\n    %s", lines[i]);
  fail(error, (ErrorCode)reason->code, "%s", text->str);
}

char *explain_invalid_input(const OracleConfig *config, const char *llc, const Run *run) {
  g_autoptr(Signature) signature = signature_new(run);
  g_autofree char *line = signature->raw_message ? with_input_name(config, signature->raw_message)
                                                 : signature_line(signature);
  const char *hint = "";
  if (signature->kind == FAILURE_DIAGNOSTIC && signature->while_reading)
    hint = "\n  It may come from a newer llc, or need a target flag such as -mtriple.";
  return g_strdup_printf("%s does not accept the input as valid MIR, so candidates are not "
                         "verified:\n  %s%s",
                         llc, line, hint);
}
