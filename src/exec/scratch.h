// A private folder under $TMPDIR that goes, with all in it, when freed.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Scratch Scratch;

Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

// Removes the folders of processes that were killed. The first scratch_new() does that too.
void scratch_sweep(void);
void scratch_empty(const Scratch *scratch);

// The absolute path of `name` in the folder. The caller frees it.
char *scratch_path(const Scratch *scratch, const char *name);
// The path of this folder, and of each other scratch folder that one of `words` names a file in.
GStrv scratch_folders_in(const Scratch *scratch, const char *const *words);
// Writes the file `name` and returns its path, which the caller frees; NULL on failure.
char *scratch_write(const Scratch *scratch, const char *name, GBytes *content, GError **error);
