// What `blame`, --run and --check share.
#pragma once

#include "stages/blame/blame.h"

// A checker that asks the script of --check, or else runs the program with what its link needs.
Checker checker_for(const Work *work);
// Moves the checker's error, if it has one, to the work. Gives whether the work has none.
bool take_error(Work *work, Checker *checker);

// The first step of stage_learn_program(): from the user's input to a text and commands.
bool begin_program(Work *work, Reproducer *program);
// The second step for --run. Fails with ERROR_CANNOT_RUN if the interpreter cannot tell.
void learn_program(Work *work, Reproducer *program);
// `text` with the triple and the data layout that `llc` compiles for. The caller frees it.
GBytes *with_target_of(Work *work, const Command *llc, GBytes *text);

// The second step for --check, and for a program that the interpreter cannot run. It records one
// call that goes wrong, and makes `program` that call. Where that cannot be done, it fails with
// ERROR_CANNOT_RUN, and gives blame's answer to the config's `unreduced`.
void learn_from_recording(Work *work, Reproducer *program);

// Clears the work's error if it is learn_program()'s ERROR_CANNOT_RUN, and tells the user of it.
// Gives whether it was.
bool go_on_without_interpreter(Work *work);

// For when no wrong code was found in `program`, which may not be quite what the user's compiler
// builds. Gives whether the error has been cleared, and `program` is now another one to try.
// Otherwise adds to the error what has not been examined.
bool take_second_look(Work *work, Reproducer *program);

// The whole of `mir-reduce blame`. Of the config, the input, the commands, the choice of llc, and
// --check or --run count.
Blame *blame(Runner *runner, const PipelineConfig *config, GError **error);
