// Files under names that the user has not chosen, such as reduced.mir. Each ends in a comment with
// a hash of the rest, so a later run can tell its own file from one that the user wrote or edited.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `text` with that last line, in place of any that it has. `comment` starts one: "#".
GBytes *owned_mark(GBytes *text, const char *comment);
bool owned_is_marked(GBytes *text);
// Whether `path` has no file, or a marked one that is not among the `count` paths to `avoid`. Those
// may be NULL.
bool owned_may_replace(const char *path, const char *const *avoid, size_t count);

// A name in the working folder, which no other process takes until this is freed.
typedef struct {
  char *path;
  int lock;
} Claim;

// Claims a name such as "reduced.ll" or, with `number` 2, "reduced-2.ll". NULL if another process
// has it.
Claim *claim_new(const char *stem, unsigned number, const char *suffix);
// Claims "reduced" and `suffix`, or else the first of "reduced-2", "reduced-3"... that no
// other process has and that owned_may_replace().
Claim *owned_claim(const char *suffix, const char *const *avoid, size_t count);
void claim_free(Claim *claim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Claim, claim_free)
