// What is stored of a failure's signature.
#pragma once

#include "base/words.h"
#include "llc/response.h"
#include "triage/digest.h"
#include "triage/stored.h"

// The pass of a failure that came before any pass.
#define WHILE_READING "(reading the file)"

// How the signature and the message of a miscompile begin.
#define WRONG_CODE "wrong code"

// Interned, as its strings are: all the inputs of a bucket share one, and nobody frees it.
typedef struct {
  Digest id;             // of `signature`
  Digest coarse_id;      // the id that release 1.0 gave it; empty if that release stored it
  const char *signature; // signature_line(), and the target if there is one
  const char *pass;      // NULL if llc named none
  const char *message;
  const char *target; // NULL if the code that fails serves all targets alike
} Failure;

// The strings of `failure` need not last.
const Failure *failure_intern(Failure failure);
// `target` is the one that was compiled for, or NULL.
const Failure *failure_new(const Response *response, const char *target);
// `pass` may be NULL too.
const Failure *failure_of_wrong_code(const char *pass, const char *operations, const char *target);

// A failure's fields stand among those of whatever has it. NULL for NULL.
json_t *failure_store(const Failure *failure);
const Failure *failure_parse(const char *name, json_t *object, GError **error);

static inline bool failure_is_wrong_code(const Failure *failure) {
  return g_str_has_prefix(failure->signature, WRONG_CODE);
}

// Whether it was stored by a release whose signatures told fewer bugs apart.
static inline bool failure_is_coarse(const Failure *failure) {
  return !*failure->coarse_id.text;
}
