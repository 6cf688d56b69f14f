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

Failure *failure_new(const Response *response, const char *target) {
  const Signature *signature = response->signature;
  Failure *failure = g_rc_box_new0(Failure);
  g_autofree char *line = signature_line(signature);
  failure->target = is_targets_own(signature) ? target : NULL;
  failure->signature = g_strjoin(" for ", line, failure->target, NULL);
  failure->id = digest_of_text(failure->signature);
  failure->coarse_id = coarse_id(response);
  failure->pass = g_strdup(signature->while_reading ? WHILE_READING : signature->pass);
  failure->message = describe(signature);
  return failure;
}

Failure *failure_of_wrong_code(const char *pass, const char *operations, const char *target) {
  Failure *failure = g_rc_box_new0(Failure);
  g_autofree char *line = pass ? g_strdup_printf(WRONG_CODE " from '%s': %s", pass, operations)
                               : g_strdup_printf(WRONG_CODE ": %s", operations);
  failure->target = !pass || follows_target(pass) ? target : NULL;
  failure->signature = g_strjoin(" for ", line, failure->target, NULL);
  failure->id = failure->coarse_id = digest_of_text(failure->signature);
  failure->pass = g_strdup(pass);
  failure->message = g_strdup_printf(WRONG_CODE ": %s", operations);
  return failure;
}

Failure *failure_ref(Failure *failure) {
  return g_rc_box_acquire(failure);
}

static void clear_failure(void *data) {
  Failure *failure = data;
  g_free(failure->signature);
  g_free(failure->pass);
  g_free(failure->message);
}

void failure_unref(Failure *failure) {
  g_rc_box_release_full(failure, clear_failure);
}

void failure_store(const Failure *failure, json_t *object) {
  json_object_set_new(object, "id", json_string(failure->id.text));
  if (!failure_is_coarse(failure))
    json_object_set_new(object, "coarse_id", json_string(failure->coarse_id.text));
  json_object_set_new(object, "signature", json_of_text(failure->signature));
  json_object_set_new(object, "pass", json_of_text(failure->pass));
  json_object_set_new(object, "message", json_of_text(failure->message));
  json_object_set_new(object, "target", json_of_text(failure->target));
}

json_t *failure_json(const Failure *failure) {
  json_t *object = json_object();
  failure_store(failure, object);
  return object;
}

Failure *failure_parse(const char *name, json_t *object, GError **error) {
  const char *id, *signature, *message, *coarse = NULL;
  json_t *pass;
  if (!stored_unpack(name, object, error, "{ss s?s ss so ss}", "id", &id, "coarse_id", &coarse,
                     "signature", &signature, "pass", &pass, "message", &message))
    return NULL;
  g_autoptr(Failure) failure = g_rc_box_new0(Failure);
  if (!digest_parse(id, &failure->id) || (coarse && !digest_parse(coarse, &failure->coarse_id))) {
    fail(error, ERROR_INPUT, "%s: an \"id\" is not %d hexadecimal digits", name, DIGEST_LENGTH);
    return NULL;
  }
  failure->signature = g_strdup(signature);
  failure->pass = g_strdup(json_string_value(pass));
  failure->message = g_strdup(message);
  failure->target = target_of_triple(stored_text(object, "target"));
  return g_steal_pointer(&failure);
}
