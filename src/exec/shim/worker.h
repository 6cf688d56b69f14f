// Turns a stopped llc into a server whose workers run it again and again from that point.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Returns once in each run, with its descriptors by WarmDescriptor, and never in the server.
const int *serve(void);

// In a run: whether it has a script's streams in place of those descriptors.
bool is_call(void);

// In a run: writes to stderr by whole lines, where llc would make a system call for each word.
ssize_t write_error(const void *text, size_t size);
void flush_error(void);
