// What one pass changed.
#pragma once

#include "stages/blame/blame.h"

// The names of the files with the code on each side of the pass, `before` and then `after`.
const char *const *pass_diff_names(const Blame *blame);

// A unified diff that leaves out the renumbering of blocks, which the caller frees. Empty if there
// is no code from before and after. Fails as runner_wait() does.
char *pass_diff(Runner *runner, const Blame *blame, GError **error);
