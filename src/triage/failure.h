// What is stored of a failure's signature.
#pragma once

#include "llc/response.h"
#include "triage/digest.h"
#include "triage/stored.h"

// Counted, since all the inputs of a bucket share one.
typedef struct {
  Digest id;        // of `signature`
  Digest coarse_id; // the id that release 1.0 gave it; empty if that release stored it
  char *signature;  // signature_line()
  char *pass;       // NULL if llc named none
  char *message;
} Failure;

Failure *failure_new(const Response *response);
Failure *failure_ref(Failure *failure);
void failure_unref(Failure *failure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Failure, failure_unref)

// A failure's fields stand among those of whatever has it.
void failure_store(const Failure *failure, json_t *object);
Failure *failure_parse(const char *name, json_t *object, GError **error);

// Whether it was stored by a release whose signatures told fewer bugs apart.
static inline bool failure_is_coarse(const Failure *failure) {
  return !*failure->coarse_id.text;
}
// Whether they are one failure, as far as the coarser of the two can tell.
bool failure_matches(const Failure *one, const Failure *other);
