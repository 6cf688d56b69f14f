#pragma once

#include "mir/edit/change.h"

// Gives each PHI one input for each predecessor. A new predecessor takes the value of one that has
// gone. If that value is not defined there, repair_virtual_registers() makes it undef.
void repair_phis(const Change *change);
