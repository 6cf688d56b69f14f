// Inside a criterion. Each kind of thing that can be kept is a *goal*, with a file of its own and a
// row in the table in criterion.c.
#pragma once

#include "oracle/criterion.h"
#include "oracle/pattern.h"

// The checks fail with ERROR_NOT_INTERESTING and the reason. `error` may be NULL.
typedef struct {
  Goal goal;
  // Whether this is what the user asks for, given the command's run on the input.
  bool (*applies)(const Criterion *criterion, const Setup *setup, const Run *run);
  // Whether that run shows something to keep.
  bool (*check_input)(const Criterion *criterion, const Setup *setup, const Response *response,
                      GError **error);
  // Whether a candidate's run shows the same as the input's.
  bool (*accepts)(const Criterion *criterion, const Response *response);
  // Whether the reference, which has succeeded, does otherwise. NULL: its success is enough.
  bool (*check_contrast)(const Criterion *criterion, const Run *run, const Run *reference,
                         GError **error);

  // The rest may be NULL.
  // Takes from the input's run what the other rules need, and says what is kept.
  void (*learn)(Criterion *criterion);
  // The same from the reference's run, once that has shown the contrast.
  void (*learn_contrast)(Criterion *criterion, const Run *reference);
  // See criterion_has_margin() and criterion_cost().
  bool (*has_margin)(const Criterion *criterion, const Response *response, Margin margin);
  double (*cost)(const Criterion *criterion, const Run *run);
} GoalRules;

extern const GoalRules SCRIPT_RULES, COUNT_RULES, MATCH_RULES, DIFFERENCE_RULES, FAILURE_RULES,
    SLOWNESS_RULES, MEMORY_RULES;

struct Criterion {
  Runner *runner;
  Test test;
  GStrv match;       // the test's
  GPtrArray *wanted; // of Pattern
  GPtrArray *unwanted;
  Pattern *counted;
  // Learnt from the input.
  const GoalRules *rules;
  Response *original;
  double reference_seconds;
  char *failure;
  char *suspect;
  const char *costly_pass;
  double least_share;           // of the time, for that pass
  bool function_may_be_renamed; // the test's; no other function of the input has the neutral name
  struct Programs *programs;    // with GOAL_WRONG_RESULT
  GHashTable *other_failures;   // their lines
};

// From match.c, for the goals that patterns can sharpen.
bool match_check_input(const Criterion *criterion, const Setup *setup, const Response *response,
                       GError **error);
// The run ends as the input's did, is no less valid, and fits the patterns.
bool match_accepts(const Criterion *criterion, const Response *response);

// Whether llc found the debug info broken in this run, and not in the input's.
bool broke_debug_info(const Criterion *criterion, const Response *response);
