// A program that breaks a promise, such as `memory(none)` on a function that writes, is undefined.
// The interpreter does not check every kind. So wrong code must show without those kinds.
#pragma once

#include "stages/work.h"

// Takes them from the program's text.
void drop_unchecked_promises(Reproducer *program);
// The same for a program that misbehaves. If it then behaves, this fails with ERROR_UNDEFINED, and
// names a promise that it needs.
void require_no_unchecked_promise(Work *work, Reproducer *program);
