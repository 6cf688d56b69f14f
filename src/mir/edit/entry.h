// The entry block has two parts: what must stay in it, and the rest, which is like any other block.
// The difference matters most after setjmp lowering, where the entry only initialises and then
// dispatches, and any block of the function may be the first that does real work.
#pragma once

#include "mir/model/function.h"

// Deletes the rest of the entry block, with all its edges, and goes on to `first` (NULL: nowhere).
// What stays is arguments, copies of live-ins, frame set-up, and the definitions that the blocks
// flagged in `users` still read.
void skip_entry(Function *function, const Phrase *first, const bool *users);
