#include "triage/failure.h"

#include "base/error.h"
#include "base/rule.h"
#include "triage/coarse_id.h"
#include "triage/target.h"

#include <string.h>

// The signature less its pass, which is shown apart.
static char *describe(const Signature *signature) {
  GString *text = g_string_new(signature->message);
  if (!signature->message && signature->outcome == OUTCOME_SIGNAL)
    g_string_append(text, strsignal(signature->code));
  else if (!signature->message)
    g_string_printf(text, "exit status %d", signature->code);
  signature_append_place(signature, text);
  return g_string_free(text, false);
}

// Whether a pass does little but follow the target's own rules.
static bool follows_target(const char *pass) {
  static Rule rule = {.source = "(?i)IRTranslator|Legalizer|RegBankSelect|Instruction ?Select"
                                "|Finalize ISel|pseudo instruction|Prologue/Epilogue"};
  return rule_matches(&rule, pass);
}

// An error message says what one target cannot do. A crash can be the same bug on every target.
static bool is_targets_own(const Signature *signature) {
  return signature->kind == FAILURE_FATAL_ERROR || signature->kind == FAILURE_DIAGNOSTIC ||
         signature->while_reading || (signature->pass && follows_target(signature->pass));
}

const Failure *failure_intern(Failure failure) {
  static GHashTable *all;
  if (!all)
    all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  failure.signature = g_intern_string(failure.signature);
  failure.pass = g_intern_string(failure.pass);
  failure.message = g_intern_string(failure.message);
  g_autofree char *key = g_strdup_printf(
      "%s %s %p %p %p %p", failure.id.text, failure.coarse_id.text, (void *)failure.signature,
      (void *)failure.pass, (void *)failure.message, (void *)failure.target);
  if (!g_hash_table_contains(all, key))
    g_hash_table_insert(all, g_strdup(key), g_memdup2(&failure, sizeof failure));
  return g_hash_table_lookup(all, key);
}

const Failure *failure_new(const Response *response, const char *target) {
  const Signature *signature = response->signature;
  target = is_targets_own(signature) ? target : NULL;
  g_autofree char *line = signature_line(signature);
  g_autofree char *whole = g_strjoin(" for ", line, target, NULL);
  g_autofree char *message = describe(signature);
  const char *pass = signature->while_reading ? WHILE_READING : signature->pass;
  return failure_intern(
      (Failure){digest_of_text(whole), coarse_id(response), whole, pass, message, target});
}

const Failure *failure_of_wrong_code(const char *pass, const char *operations, const char *target) {
  target = !pass || follows_target(pass) ? target : NULL;
  g_autofree char *message = g_strdup_printf(WRONG_CODE ": %s", operations);
  g_autofree char *line =
      pass ? g_strdup_printf(WRONG_CODE " from '%s': %s", pass, operations) : g_strdup(message);
  g_autofree char *whole = g_strjoin(" for ", line, target, NULL);
  const Digest id = digest_of_text(whole);
  return failure_intern((Failure){id, id, whole, pass, message, target});
}

json_t *failure_store(const Failure *failure) {
  if (!failure)
    return NULL;
  return json_pack("{ss ss* so so so ss?}", "id", failure->id.text, "coarse_id",
                   failure_is_coarse(failure) ? NULL : failure->coarse_id.text, "signature",
                   json_of_text(failure->signature), "pass", json_of_text(failure->pass), "message",
                   json_of_text(failure->message), "target", failure->target);
}

const Failure *failure_parse(const char *name, json_t *object, GError **error) {
  Failure failure = {.pass = stored_text(object, "pass"),
                     .target = target_of_triple(stored_text(object, "target"))};
  const char *id, *coarse = NULL;
  if (!stored_unpack(name, object, error, "{ss s?s ss ss}", "id", &id, "coarse_id", &coarse,
                     "signature", &failure.signature, "message", &failure.message))
    return NULL;
  if (digest_parse(id, &failure.id) && (!coarse || digest_parse(coarse, &failure.coarse_id)))
    return failure_intern(failure);
  fail(error, ERROR_INPUT, "%s: an \"id\" is not %d hexadecimal digits", name, DIGEST_LENGTH);
  return NULL;
}
