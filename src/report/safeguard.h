// Some failures show only in a build of LLVM that checks itself, with assertions or a sanitizer.
// If any other build compiles the same input, that does not say that the bug is gone.
#pragma once

#include "llc/runner.h"

typedef struct {
  const char *name;        // for people: "assertions"
  const char *lit_feature; // for a REQUIRES line
  const char *in_failure;  // a pattern for the messages that only such a build gives
  const char *in_version;  // and for what it says of itself
} Safeguard;

// The one that gave this message of a signature; NULL if any build can give it, and for NULL.
const Safeguard *safeguard_behind(const char *message);

// Whether the command's program says that it was built with it. False if it cannot be run.
bool safeguard_is_in(Runner *runner, const Safeguard *safeguard, const Command *command);
