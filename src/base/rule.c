#include "base/rule.h"

const GRegex *rule_regex(Rule *rule) {
  if (g_once_init_enter(&rule->compiled))
    g_once_init_leave(&rule->compiled,
                      g_regex_new(rule->source, rule->raw ? G_REGEX_RAW : 0, 0, NULL));
  return rule->compiled;
}

static char *subject_of(const Rule *rule, const char *text) {
  return rule->raw ? g_strdup(text) : g_utf8_make_valid(text, -1);
}

bool rule_matches(Rule *rule, const char *text) {
  g_autofree char *subject = subject_of(rule, text);
  return g_regex_match(rule_regex(rule), subject, 0, NULL);
}

char *rule_capture(Rule *rule, const char *text) {
  g_autofree char *subject = subject_of(rule, text);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(rule_regex(rule), subject, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *rule_replace(Rule *rule, const char *text, const char *replacement) {
  g_autofree char *subject = subject_of(rule, text);
  return g_regex_replace(rule_regex(rule), subject, -1, 0, replacement, 0, NULL);
}
