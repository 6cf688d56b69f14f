// Cuts the input down to the function that fails, or to a few that include it. The search would
// find that too, but by deleting: llc would compile most of the file again and again.
#pragma once

#include "reduce/driver.h"

// Whether a part fails by itself. That part then takes the place of the driver's input.
bool isolate_failure(Driver *driver, GError **error);
