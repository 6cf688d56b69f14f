// What is stored of a failure's signature.
#pragma once

#include "exec/pool.h"
#include "oracle/signature.h"
#include "triage/digest.h"
#include "triage/stored.h"

// Counted, since all the inputs of a bucket share one.
typedef struct {
  Digest id;       // of `signature`
  char *signature; // signature_line()
  char *pass;      // NULL if llc named none
  char *message;
} Failure;

Failure *failure_new(const Signature *signature);
Failure *failure_ref(Failure *failure);
void failure_unref(Failure *failure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Failure, failure_unref)

// A failure's fields stand among those of whatever has it.
void failure_store(const Failure *failure, json_t *object);
Failure *failure_parse(const char *name, json_t *object, GError **error);

// Runs the pool's command on `content`, cold, and waits for it.
Signature *signature_of_input(Pool *pool, GBytes *content, const char *suffix, GError **error);
