#include "oracle/llc_flags.h"

#include <string.h>

typedef struct {
  const char *name; // a final "*" stands for any ending
  bool takes_value; // which may be the next word
  bool chooses_passes;
} Flag;

// The first row that fits counts.
static const Flag not_for_reading[] = {
    {"run-pass", true, true},
    {"start-before", true, true},
    {"start-after", true, true},
    {"stop-before", true, true},
    {"stop-after", true, true},
    {"passes", true, true},
    {"p", true, true},
    {"enable-new-pm", false, false},
    {"o", true, false},
    {"x", true, false},
    {"filetype", true, false},
    {"split-dwarf-output", true, false},
    {"compile-twice", false, false},
    {"time-compilations", true, false},
    {"time-passes", false, false},
    {"time-trace", false, false},
    {"stats", false, false},
    {"debug", false, false},
    {"debug-only", true, false},
    {"debug-pass", true, false},
    {"debugify-and-strip-all-safe", false, false},
    {"debugify-check-and-strip-all-safe", false, false},
    {"pass-remarks-with-hotness", false, false},
    {"pass-remarks*", true, false},
    {"print-after", true, false},
    {"print-before", true, false},
    {"print-after-all", false, false},
    {"print-before-all", false, false},
    {"print-changed", false, false},
    {"print-pipeline-passes", false, false},
    {"filter-print-funcs", true, false},
    {"simplify-mir", false, false},
    {"verify-*", false, false},
};

static const Flag *find_flag(const char *word) {
  if (word[0] != '-')
    return NULL;
  const char *start = word + (word[1] == '-' ? 2 : 1);
  g_autofree char *name = g_strndup(start, strcspn(start, "="));
  for (size_t i = 0; i < G_N_ELEMENTS(not_for_reading); i++)
    if (g_pattern_match_simple(not_for_reading[i].name, name))
      return &not_for_reading[i];
  return NULL;
}

bool llc_chooses_passes(const char *const *command) {
  for (; *command; command++) {
    const Flag *flag = find_flag(*command);
    if (flag && flag->chooses_passes && strlen(*command) > 2) // to other programs, -p is not this
      return true;
  }
  return false;
}

GStrv llc_target_flags(const char *const *command) {
  g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
  for (const char *const *word = command + 1; *word; word++) {
    const Flag *flag = find_flag(*word);
    if (flag && flag->takes_value && !strchr(*word, '=') && word[1])
      word++;
    else if (!flag && !strstr(*word, "@@"))
      g_strv_builder_add(flags, *word);
  }
  return g_strv_builder_end(flags);
}
