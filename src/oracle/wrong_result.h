// The goal of --run: a program, as the command compiles it, does not do what the interpreter says.
//
// The command is an llc, whose code is linked and run, or an opt, whose IR is interpreted in turn.
// One run of the command says nothing here, so the oracle hands whole texts to this file.
#pragma once

#include "oracle/oracle.h"
#include "oracle/programs.h"

// Takes the place of criterion_learn(), and may be called again for another command. Makes sure
// that the command takes `program`, and that programs for its target can be linked and run.
// `link_words` are what `program` itself needs; they may be NULL.
bool wrong_result_learn(Criterion *criterion, const Command *command, GBytes *program,
                        const char *const *link_words, GError **error);
// What it has learnt.
Programs *wrong_result_programs(const Criterion *criterion);

// Sets whether a program counts as wrong if an opt has only made it undefined, which need not show
// when it is run. At first it does if that has happened to the input. Gives what held before.
bool wrong_result_count_undefined(Criterion *criterion, bool counts);

// With START_WARM, many texts share one link. The verdicts are kept for wrong_result_recall().
bool wrong_result_judge(Criterion *criterion, const Commands *commands, const GPtrArray *texts,
                        Start start, GError **error);
// VERDICT_PENDING if the text has not been judged so.
Verdict wrong_result_recall(const Criterion *criterion, const Commands *commands, GBytes *text,
                            Start start);
