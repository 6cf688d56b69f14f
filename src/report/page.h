// Pieces of a page in Markdown. What is given as text stays text.
#pragma once

#include "llc/runner.h"

void page_add_text(GString *page, const char *text);
void page_add_code(GString *page, const char *language, const char *code);
// A shell line, or what a program printed, without the folders of the user's machine.
void page_add_private(GString *page, const char *language, const char *text);

// `text` with no path in it but relative ones and the system's. The caller frees it.
char *without_folders(const char *text);

// What `diff -u` says of two texts. The caller frees it.
char *unified_diff(Runner *runner, const char *const labels[2], const char *const texts[2],
                   GError **error);
