// The checks that only the result of a search gets, and the second search when it fails one.
#pragma once

#include "reduce/driver.h"

// Searches until the best result is valid and its control shows the failure too. Fails with
// ERROR_OUT_OF_TIME if the deadline has ended that early.
bool search_and_review(Driver *driver, GError **error);

// The MakeControl of a Driver.
GBytes *make_control(GBytes *text, void *driver);
