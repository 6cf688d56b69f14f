// Moves the choice of target from the IR module to the commands, and then drops what is not needed.
#pragma once

#include "stages/work.h"

// Has `command` name its triple first: the module's in `text`, or else llc's default.
void target_flags_name_triple(Runner *runner, Command *command, GBytes *text);

// Adds -mtriple, -mcpu and -mattr as the module has them, so that the module can go.
void target_flags_lift(Work *work, Commands *commands, Sample sample);

// Whether the failure says that the target cannot do something. Any lesser target would say so too,
// fixed or not, so that a run without the CPU or a feature proves nothing.
bool target_must_stay(const Work *work, const Commands *commands);
