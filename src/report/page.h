// Pieces of a page in Markdown. Markup in the text that they are given is escaped.
#pragma once

#include "llc/runner.h"

void page_add_text(GString *page, const char *text);
void page_add_code(GString *page, const char *language, const char *code);
// As page_add_code(), without the user's folders.
void page_add_private(GString *page, const char *language, const char *text);

// What `diff -u` says of two texts. The caller frees it.
char *unified_diff(Runner *runner, const char *const labels[2], const char *const texts[2],
                   GError **error);
