// The FileCheck lines of a lit test.
#pragma once

#include "report/bug.h"

// Comment lines that accept the bug's output; empty if it has none to go by.
char *checks_for_bug(const Bug *bug, const char *prefix);
