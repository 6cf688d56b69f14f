// The guard cannot be loaded into a static program, so the kernel is asked to refuse its writes.
// See landlock(7).
#pragma once

// From now on this process can write only in `folders`, and to /dev/null. Does nothing on a kernel
// without Landlock. Safe after fork().
void confine_writes(const char *const *folders);
