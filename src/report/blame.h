// What was blamed, in words. Each result is the caller's to free.
#pragma once

#include "stages/blame/blame.h"

// Three lines: the function, the pass, and what has been shown about that.
char *blame_answer(const Blame *blame);
// The last two of them.
char *blame_pass_lines(const Blame *blame);

// The name of the file with `guilty.code`, beside the report.
const char *blame_code_name(const Blame *blame);
// A report in Markdown.
char *blame_report(const Blame *blame, const char *diff);

// Appends the earlier passes that hide the bug, and the diff, where there are any.
void page_add_pass(GString *page, const Blame *blame, const char *diff);
