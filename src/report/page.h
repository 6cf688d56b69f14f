// Pieces of a page in Markdown. Markup in the text that they are given is escaped.
#pragma once

#include "llc/runner.h"
#include "stages/reproducer.h"

void page_add_text(GString *page, const char *text);
void page_add_code(GString *page, const char *language, const char *code);
// As page_add_code(), without the user's folders.
void page_add_private(GString *page, const char *language, const char *text);
// Both add a block of code: the reproducer's text, or `command` on the file `name`.
void page_add_file(GString *page, const Reproducer *reproducer);
void page_add_command(GString *page, const Command *command, const char *name);

// What `diff -u` says of two texts. The caller frees it.
char *unified_diff(Runner *runner, const char *const labels[2], const char *const texts[2],
                   GError **error);
