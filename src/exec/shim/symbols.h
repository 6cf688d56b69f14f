// glibc names an address by searching every symbol of its library, which for a stack trace through
// libLLVM takes longer than the run that crashed. So the workers remember the answers.
#pragma once

#define EXPORT __attribute__((visibility("default")))

// Call in the server.
void symbols_remember(void);
