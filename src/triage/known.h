// An earlier summary.
#pragma once

#include "triage/bug.h"
#include "triage/result.h"

// How an input ended then.
typedef struct {
  ResultStatus status;
  const Bug *bug; // with RESULT_FAILING
  Digest digest;  // of its bytes; empty in version 1
} Earlier;

typedef struct {
  GPtrArray *bugs;    // of Bug, the open ones first
  GHashTable *inputs; // from a stored name to its Earlier
} Known;

// A summary of version 1 holds no witnesses, so they are read from the files beside `path`, where
// those still exist. Fails as stored_parse() does.
Known *known_parse(const char *path, GBytes *summary, GError **error);
Known *known_read(const char *path, GError **error);
void known_free(Known *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Known, known_free)
