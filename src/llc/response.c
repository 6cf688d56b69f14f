#include "llc/response.h"

#include "exec/guard/protocol.h"

Response *response_new(Run *run, double timeout) {
  Response *response = g_rc_box_new(Response);
  *response = (Response){run, signature_new(run), timeout};
  return response;
}

Response *response_ref(const Response *response) {
  return g_rc_box_acquire((Response *)response);
}

static void clear(void *pointer) {
  Response *response = pointer;
  run_free(response->run);
  signature_free(response->signature);
}

void response_unref(const Response *response) {
  if (response)
    g_rc_box_release_full((Response *)response, clear);
}

// Replaces what `pattern` matches right after the path of a run's folder. `\K` in it keeps that
// path.
static char *replace_copy(const char *output, const char *pattern, const char *replacement) {
  g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
  g_autofree char *escaped = g_regex_escape_string(parent, -1);
  g_autofree char *whole = g_strconcat(escaped, "/?" SCRATCH_PREFIX "\\w{6}/", pattern, NULL);
  g_autoptr(GRegex) copy = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(copy, output, -1, 0, replacement, 0, NULL);
}

char *with_input_name(const char *output, const char *name) {
  return replace_copy(output, "input\\.\\w+", name);
}

void restore_input_name(GString *output, const char *name, const char *suffix) {
  g_autofree char *escaped = g_regex_escape_string(name, -1);
  g_autofree char *pattern = g_strconcat("\\K", escaped, NULL);
  g_autofree char *usual = g_strconcat("input", suffix, NULL);
  g_autofree char *restored = replace_copy(output->str, pattern, usual);
  g_string_assign(output, restored);
}
