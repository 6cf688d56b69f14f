// The goal of --run: a program, as the command compiles it, does not do what the interpreter says.
//
// The command is an llc, whose code is linked and run, or an opt, whose IR is interpreted in turn.
// One run of the command says nothing here, so the oracle hands whole texts to this file.
#pragma once

#include "ir/run/run.h"
#include "oracle/oracle.h"

typedef struct Programs Programs;
void programs_free(Programs *programs);

// Takes the place of criterion_learn(), and may be called again for another command. Makes sure
// that the command takes `program`, and that programs for its target can be linked and run.
// `link_words` are what `program` itself needs; they may be NULL.
bool wrong_result_learn(Criterion *criterion, const Command *command, GBytes *program,
                        const char *const *link_words, GError **error);
// The run of that program, which took the interpreter so many steps (0: unknown). Fails with
// ERROR_CANNOT_BUILD if it does not link.
Response *wrong_result_run_input(Criterion *criterion, const Command *llc, uint64_t steps,
                                 GError **error);

// What a program of so many steps should take to link and run; 0 if that is not known.
double wrong_result_seconds(const Criterion *criterion, uint64_t steps);

// If the command is an opt and the interpreter cannot run what it makes of the program: why. Else
// NULL.
const char *wrong_result_obstacle(const Criterion *criterion);

// Sets whether a program counts as wrong if an opt has only made it undefined, which need not show
// when it is run. At first it does if that has happened to the input. Gives what held before.
bool wrong_result_count_undefined(Criterion *criterion, bool counts);

// With these, a run of the interpreter ends at a stop and at the time limit, as the runner's do.
// It is then IR_PAST_LIMIT, and runner_may_go_on() fails.
static inline IrRunOptions run_options(const Runner *runner) {
  return (IrRunOptions){.stop = runner_context(runner)->stop, .deadline = runner_deadline(runner)};
}

// Whether the interpreter came to the program's end.
static inline bool is_complete(const IrRun *run) {
  return run->ending == IR_EXITED || run->ending == IR_ABORTED;
}
// Whether a native run did what a complete one of the interpreter did.
bool behaves_as(const Run *native, const IrRun *expected);

// With START_WARM, many texts share one link. The verdicts are kept for wrong_result_recall().
bool wrong_result_judge(Criterion *criterion, const Commands *commands, const GPtrArray *texts,
                        Start start, GError **error);
// VERDICT_PENDING if the text has not been judged so.
Verdict wrong_result_recall(const Criterion *criterion, const Commands *commands, GBytes *text,
                            Start start);
