// A file with the command that fails on it. A summary holds one whole for each bug, so that a later
// night can run it with nothing else.
#pragma once

#include "triage/failure.h"

typedef struct {
  const Failure *failure; // the one that it showed
  GStrv command;
  GBytes *text;       // NULL for a find that was read back
  const char *suffix; // of its file: ".ll"; interned
} Witness;

#define WITNESS_SUFFIX "\\.[\\w+]{1,8}\\z"

// A larger file is left out of the summary, which must stay small enough to read back.
enum { MAX_WITNESS_BYTES = 16 << 20 };

// Copies its arguments.
Witness *witness_new(const Failure *failure, const char *const *command, GBytes *text,
                     const char *suffix);
void witness_free(Witness *witness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Witness, witness_free)
// An empty list that owns its witnesses.
GPtrArray *witnesses_new(void);

json_t *witness_store(const Witness *witness);
// Fails as stored_parse() does.
Witness *witness_parse(const char *name, json_t *object, GError **error);
