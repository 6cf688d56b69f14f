// Runs a tool for the sake of what it writes.
#pragma once

#include "llc/runner.h"

// What the request's command writes to its -o, which is set here. A NUL that is not counted follows
// the data. NULL if the command fails, and then `*failure`, unless it is NULL, gets the response.
// `error` is set only as runner_wait() sets it.
GBytes *runner_output(Runner *runner, Request request, Response **failure, GError **error);
