// Our own regular expressions, each compiled on first use.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Declare one as `static Rule name = {.source = "..."}`.
typedef struct {
  const char *source;
  bool raw; // takes bytes as they are, where another rule first mends what is not UTF-8
  GRegex *compiled;
} Rule;

// Unless the rule is raw, this one is for valid UTF-8 only. The others take any text.
const GRegex *rule_regex(Rule *rule);
bool rule_matches(Rule *rule, const char *text);
// The first group of the first match, which the caller frees; NULL without a match.
char *rule_capture(Rule *rule, const char *text);
// `text` with every match replaced. The caller frees it. Only a raw rule is fit for whole
// files: with another, each match takes time by the length of the rest.
char *rule_replace(Rule *rule, const char *text, const char *replacement);
