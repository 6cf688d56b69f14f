// What this process may use of the machine.
#pragma once

#include <stddef.h>

// Bytes: the least of the physical memory, the control group's limit and `ulimit`'s.
size_t machine_memory(void);
// The largest file that is worth reading, given that memory.
size_t machine_input_limit(void);

// `wanted` (0: one per core that we may run on), or fewer if there are too few file descriptors for
// that many jobs.
size_t machine_jobs(size_t wanted);
