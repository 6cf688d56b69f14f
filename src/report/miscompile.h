// The write-up of --run and --check. Each result is the caller's to free.
#pragma once

#include "report/report.h"

// The call, the right value, the wrong one and the pass, as far as they are known: lines of text.
char *miscompile_summary(const Reproduction *reproduction);

// The reproducer for a lit test: without `main`, where that is innocent. Its commands print code.
Reproducer miscompile_for_test(const Reproduction *reproduction);
// The lit test that pins the wrong code.
GBytes *miscompile_lit_test(const Reproduction *reproduction, GError **error);
// The comment of the test that passes once the bug is fixed.
char *miscompile_remark(const Reproduction *reproduction);

// Appends a report's title, and its sections on the bug. `path` is that of the result's file.
bool miscompile_add(GString *page, const Reproduction *reproduction, const char *path,
                    GError **error);
