// Before LLVM's MIR parser looks up its first opcode, it fills a hash table with all that the
// target has: tens of thousands of names, which for a small input is most of the run. The answers
// depend only on the target, so the workers remember them from run to run.
#pragma once

// Call in the server. Does nothing on other hosts than x86-64, or if llc hides the function.
void names_prepare(void);

// Call in a run, which then allocates less than a cold one.
void names_remember(void);
