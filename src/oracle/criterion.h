// Learns from the input's runs what is to be kept, and then says of any runs whether they show it.
// One criterion serves a whole reduction, through every language and command.
#pragma once

#include "llc/runner.h"
#include "oracle/test.h"

typedef struct Criterion Criterion;

typedef enum {
  GOAL_SUCCESS,      // of a script or a callback
  GOAL_FAILURE,      // with the input's signature
  GOAL_PATTERNS,     // with the input's outcome
  GOAL_DIFFERENCE,   // between the instructions of the command and the reference
  GOAL_COUNT,        // more matches from the command than from the reference
  GOAL_WRONG_RESULT, // of a program; see oracle/wrong_result.h
  GOAL_SLOWNESS,     // one pass takes most of the time
  GOAL_MEMORY,       // one pass runs out of memory
} Goal;

// Copies `test` and its `match`, and borrows the rest. Fails with ERROR_USAGE for a bad pattern.
Criterion *criterion_new(Runner *runner, const Test *test, GError **error);
void criterion_free(Criterion *criterion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Criterion, criterion_free)

// Borrows `commands`.
Setup criterion_setup(const Criterion *criterion, const Commands *commands,
                      const Language *language);

// Runs `input` cold. If there is nothing to keep, says why in `error`, and calls the input `name`
// there. All that follows needs a criterion that has learnt.
bool criterion_learn(Criterion *criterion, const Setup *setup, const char *name, GBytes *input,
                     GError **error);

Runner *criterion_runner(const Criterion *criterion);
const Test *criterion_test(const Criterion *criterion);
Goal criterion_goal(const Criterion *criterion);
// The command's run on the input.
const Response *criterion_original(const Criterion *criterion);
// The failure in one line; NULL unless a failure or a slow pass is what is kept.
const char *criterion_failure(const Criterion *criterion);
// The pass that is slow or runs out of memory; NULL for other goals, or if llc does not say.
const char *criterion_costly_pass(const Criterion *criterion);
// The function in which the input's run seems to show what is kept: the one that llc blames, or the
// shortest whose own output fits the patterns. NULL if there is none.
const char *criterion_suspect(const Criterion *criterion);

// For runs that the criterion is to judge. They ask for a warm probe that is expected to take as
// long as the input did. The second's text is from setup_reference_text().
Request criterion_request(Criterion *criterion, const Setup *setup, GBytes *text);
Request criterion_reference_request(Criterion *criterion, const Setup *setup, GBytes *text);

// With GOAL_COUNT: the function and its two counts, in words. The caller frees them.
char *criterion_describe_counts(const Criterion *criterion, const Run *run, const Run *reference);

// How clearly a run must show what is kept. That matters only where runs vary, as times do: a
// search ends at a text that barely has its margin, and the next run of that text may well fall
// short.
typedef enum {
  MARGIN_WIDE,   // for a step that removes instructions
  MARGIN_NARROW, // for any other change, of the text or the command
  MARGIN_NONE,   // for what has been accepted before
} Margin;

typedef enum {
  READING_UNKNOWN,
  READING_PASSED, // if the command is an llc, which verifies all that it reads
  READING_FAILED,
} Reading;

// Whether the command's run shows what is kept, as far as one run can.
bool criterion_accepts(const Criterion *criterion, const Response *response);
// Whether a run that is accepted also has that margin.
bool criterion_has_margin(const Criterion *criterion, const Response *response, Margin margin);
// The seconds of the slow pass in any run, or the bytes of a run that did not run out of memory.
// 0 for other goals.
double criterion_cost(const Criterion *criterion, const Run *run);
// Whether the reference's run then shows the contrast.
bool criterion_contrasts(const Criterion *criterion, const Response *response,
                         const Response *reference);
Reading criterion_reading(const Criterion *criterion, const Response *response);
// Whether a control's run does not show what is kept. One that llc cannot read says nothing.
bool criterion_lacks(const Criterion *criterion, const Response *response);
// Passes `candidate` on to the test's `other_failure`, if its run shows one.
void criterion_notice(Criterion *criterion, const Command *command, GBytes *candidate,
                      const Response *response);

// Whether the run has failed by --memory-limit.
bool ran_out_of_memory(const Criterion *criterion, const Run *run);
// Whether llc found the debug info broken, in which case it throws it away and goes on.
bool run_dropped_debug_info(const Run *run);
