#include "llc/pass_pipeline.h"

#include "base/rule.h"

#include <string.h>

// To opt, commas and round brackets are separators everywhere, so no parameter holds one.
static Rule PASS = {.source = "[^,()]++(?!\\()"};

// An array of Span: the bytes of each match.
static GArray *find_all(Rule *rule, const char *text) {
  GArray *spans = g_array_new(false, false, sizeof(Span));
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match(rule_regex(rule), text, 0, &match);
  for (int start = 0, end = 0; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_array_append_vals(spans, &(Span){(size_t)start, (size_t)end}, 1);
  }
  return spans;
}

static void erase(GString *text, Span bytes) {
  g_string_erase(text, (gssize)bytes.start, (gssize)(bytes.end - bytes.start));
}

GStrv pipeline_passes(const char *pipeline) {
  g_autoptr(GArray) spans = find_all(&PASS, pipeline);
  GStrv passes = g_new0(char *, spans->len + 1);
  for (size_t i = 0; i < spans->len; i++) {
    Span bytes = g_array_index(spans, Span, i);
    passes[i] = g_strndup(pipeline + bytes.start, bytes.end - bytes.start);
  }
  return passes;
}

size_t pipeline_length(const char *pipeline) {
  g_autoptr(GArray) spans = find_all(&PASS, pipeline);
  return spans->len;
}

bool pipeline_has_alias(const char *pipeline) {
  static Rule alias = {.source = "(?:default|lto|pre-link)<"};
  return rule_matches(&alias, pipeline);
}

char *pipeline_pass_name(const char *pass) {
  return g_strndup(pass, strcspn(pass, "<"));
}

// Takes out empty adaptors, and the commas that separate nothing.
static char *without_gaps(const char *pipeline) {
  static Rule gap = {.source = "[^,()]+\\(\\)|(?<![^,(]),|,(?![^)])"};
  char *text = g_strdup(pipeline);
  while (rule_matches(&gap, text)) {
    g_autofree char *old = text;
    text = rule_replace(&gap, old, "");
  }
  return text;
}

char *pipeline_without(const char *pipeline, Span passes) {
  g_autoptr(GArray) spans = find_all(&PASS, pipeline);
  g_autoptr(GString) text = g_string_new(pipeline);
  for (size_t i = MIN(passes.end, spans->len); i-- > passes.start;)
    erase(text, g_array_index(spans, Span, i));
  return without_gaps(text->str);
}

char *pipeline_only(const char *pipeline, Span passes) {
  g_autofree char *start = pipeline_without(pipeline, (Span){passes.end, SIZE_MAX});
  return pipeline_without(start, (Span){0, passes.start});
}

// Erases the bracket that closes the one before `inside`.
static void erase_closing_bracket(GString *text, size_t inside) {
  for (size_t depth = 1; inside < text->len; inside++) {
    depth += (size_t)(text->str[inside] == '(') - (size_t)(text->str[inside] == ')');
    if (depth == 0) {
      erase(text, (Span){inside, inside + 1});
      return;
    }
  }
}

char *pipeline_plainer(const char *pipeline, size_t index) {
  static Rule things[] = {{.source = "[^,()]+\\("},
                          {.source = "<[^,()]*>"},
                          {.source = "(?<=[<;])[^<>;]+;"},
                          {.source = ";[^<>;]+(?=>)"}};
  for (size_t i = 0; i < G_N_ELEMENTS(things); i++) {
    g_autoptr(GArray) spans = find_all(&things[i], pipeline);
    if (index >= spans->len) {
      index -= spans->len;
      continue;
    }
    Span bytes = g_array_index(spans, Span, index);
    GString *text = g_string_new(pipeline);
    if (pipeline[bytes.end - 1] == '(')
      erase_closing_bracket(text, bytes.end);
    erase(text, bytes);
    return g_string_free(text, false);
  }
  return NULL;
}

// Whether the letters of each word of `name` are in `label`, in their order.
static bool abbreviates(const char *name, const char *label) {
  for (const char *at = label; *name; name++) {
    if (*name == '-')
      at = label;
    else if ((at = strchr(at, *name)))
      at++;
    else
      return false;
  }
  return true;
}

const char *pipeline_name_for(const char *label, const char *const *names) {
  size_t length = strlen(label) - (g_str_has_suffix(label, "Pass") ? strlen("Pass") : 0);
  g_autofree char *letters = g_ascii_strdown(label, (gssize)length);
  const char *longest = NULL;
  for (; *names; names++) {
    if (g_str_equal(*names, label))
      return *names;
    if (abbreviates(*names, letters) && (!longest || strlen(*names) > strlen(longest)))
      longest = *names;
  }
  return longest;
}
