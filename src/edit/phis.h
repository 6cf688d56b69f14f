#pragma once

#include "edit/change.h"

// Gives each PHI one input for each predecessor. A new predecessor takes the value of one that has
// gone, which repair_virtual_registers() makes undef if it does not reach there.
void repair_phis(const Change *change);
