// Why another llc may compile a reproducer and still have its bug.
#pragma once

#include "llc/runner.h"

// Words for what the run went on without, since its llc does not know it: a CPU, a feature, an
// intrinsic or the debug info. NULL if there is no such thing. An intrinsic shows only in assembly
// on stdout. The caller frees the words.
char *ignored_by(const Run *run);

// A check that only some builds of LLVM make of themselves: assertions, or a sanitizer.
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
