// The last checks of a result, and the way back when it fails one.
#pragma once

#include "reduce/driver.h"

// Searches until the best result shows the failure cold, and so does its control.
bool search_until_confirmed(Driver *driver, GError **error);
