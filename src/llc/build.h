// Which build of LLVM a command runs. These fail as runner_wait() does.
#pragma once

#include "llc/runner.h"

// What `llc --version` says of the build, less the host's CPU and the list of targets.
char *llc_version(Runner *runner, const Command *command, GError **error);

// The files that hold its code: the program, and LLVM's shared libraries. The system's libraries
// are left out, because they differ among the machines of a cluster.
GStrv llc_files(Runner *runner, const Command *command, GError **error);
