#include "llc/flags.h"

#include "base/words.h"

// The first row that fits counts. Each lists names, in which "*" stands for anything. The patterns
// follow LLVM's habits, so that they also fit the flags of later releases and of forks.
static const struct {
  FlagRoles roles;
  const char *const *names;
} FLAGS[] = {
    {FLAG_VALUE | FLAG_SELECTS,
     WORDS("run-pass", "start-before", "start-after", "stop-before", "stop-after", "passes", "p")},
    {FLAG_VALUE | FLAG_WRITES, WORDS("o")},
    {FLAG_VALUE | FLAG_LOADS, WORDS("load", "load-pass-plugin", "exec-on-ir-change",
                                    "print-changed-diff-path", "print-changed-dot-path")},
    {FLAG_VALUE | FLAG_TARGET, WORDS("mtriple", "march", "mcpu", "mattr", "target-abi")},
    {FLAG_VALUE | FLAG_PRINTS,
     WORDS("debug-only", "debug-pass", "print-after", "print-before", "filter-print-funcs",
           "pass-remarks", "pass-remarks-missed", "pass-remarks-analysis")},
    {FLAG_SWITCH | FLAG_PRINTS, WORDS("debug", "stats", "time-passes", "print-*-all",
                                      "print-changed", "print-pipeline-passes")},
    {FLAG_SWITCH | FLAG_LATE, WORDS("enable-new-pm", "compile-twice", "debugify-*-safe",
                                    "pass-remarks-with-hotness", "simplify-mir", "verify-*")},
    {FLAG_VALUE | FLAG_LATE, WORDS("x", "filetype", "time-compilations", "pass-remarks-*")},
    {FLAG_SWITCH, WORDS("O?", "global-isel", "fast-isel", "function-sections", "data-sections", "S",
                        "disable-output", "disable-verify")},
};

FlagRoles flag_roles(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++)
    for (const char *const *pattern = FLAGS[i].names; *pattern; pattern++)
      if (g_pattern_match_simple(*pattern, name))
        return FLAGS[i].roles;
  return 0;
}
