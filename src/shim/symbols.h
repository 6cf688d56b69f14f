// glibc names an address by searching every symbol of its library, which for a stack trace through
// libLLVM takes longer than the run that crashed. So a worker remembers the answers.
#pragma once

#define EXPORT __attribute__((visibility("default")))

// Call in a worker, before its snapshot.
void symbols_remember(void);
