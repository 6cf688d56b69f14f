// Finding one call that goes wrong in a program that does.
#pragma once

#include "stages/work.h"

// Makes `program` the innermost such call that it can find, as a program of its own in
// CALL_LANGUAGE. False, and nothing changes, if there is none. The interpreter need not get to the
// end of the program: the calls that had returned by then are tried.
bool close_wrong_call(Work *work, Reproducer *program, bool offers_drafts);
