// A program that breaks a promise, such as `memory(none)` on a function that writes, is undefined.
// The interpreter does not check every kind. So wrong code must show without those kinds.
#pragma once

#include "stages/work.h"

// Takes them from the program's text.
void drop_unchecked_promises(Reproducer *program);

// The same for a program that misbehaves with exact math. If it then behaves, `doubt` is set to an
// ERROR_UNDEFINED that names a promise which it needs. `optimiser` made the text of the user's
// source, or is NULL. The promises that it works out by itself may stay.
void doubt_unchecked_promises(Work *work, Reproducer *program, const Half *optimiser,
                              GError **doubt);
