// What was blamed, in words. Each result is the caller's to free.
#pragma once

#include "stages/blame/blame.h"

// Two lines: the function, and the pass.
char *blame_answer(const Blame *blame);

// What the pass changed, as a unified diff that leaves out the renumbering of blocks. Empty if
// there is no MIR from before and after. Fails as runner_wait() does.
char *blame_diff(Runner *runner, const Blame *blame, GError **error);

// A report in Markdown.
char *blame_report(const Blame *blame, const char *diff);
