// Our own regular expressions, each compiled on first use.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Declare one as `static Rule name = {.source = "..."}`.
typedef struct {
  const char *source;
  GRegex *compiled;
} Rule;

// For valid UTF-8 only; the others take any text.
const GRegex *rule_regex(Rule *rule);
bool rule_matches(Rule *rule, const char *text);
// The first group of the first match, which the caller frees; NULL without a match.
char *rule_capture(Rule *rule, const char *text);
// `text` with every match replaced. The caller frees it. Not for whole files: each match takes time
// by the length of the rest.
char *rule_replace(Rule *rule, const char *text, const char *replacement);
