// Keeps the output files up to date.
#pragma once

#include "stages/work.h"

// Both take a Work, as ReduceConfig.save does. While the IR is reduced, an output that is to be MIR
// holds the IR as a MIR document.
bool save_ir(GBytes *text, void *work, GError **error);
bool save_mir(GBytes *text, void *work, GError **error);

// Writes the reproducers as they now are.
bool save_reproduction(const Work *work, GError **error);

// "reduced.ll" or, if that is `input` or a file that we did not write, a name like it that is
// neither. `input` may be NULL. The caller frees the name.
char *free_ir_output(const char *input);
