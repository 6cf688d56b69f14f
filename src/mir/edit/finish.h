// A reduced function often runs off its end and computes values that nothing reads. These edits
// make it read like a test that a person wrote. Each returns whether it changed anything.
#pragma once

#include "mir/model/function.h"

// Ends each block that leads nowhere with a return, if the function's target has one.
bool add_returns(Function *function);
// Has a return, or else a neutral instruction, read each result that nothing else reads.
bool read_dead_values(Function *function);
