#include "triage/refusal.h"

#include "base/rule.h"
#include "report/doubt.h"
#include "triage/likeness.h"

// Of invalid IR, llc's own message says only that it is broken. The verifier has said why before.
static char *why_unreadable(const Response *response) {
  static Rule broken = {.source = "input module|Broken module found"};
  static Rule complaint = {.source = "(?m)^(?!.*(?:warning: |is not a recognized ))(\\S.*)"};
  const char *message = response->signature->message;
  g_autofree char *verifier =
      rule_matches(&broken, message) ? rule_capture(&complaint, response->run->err->str) : NULL;
  if (verifier && !rule_matches(&broken, verifier))
    return g_strconcat("the verifier rejects it: ", verifier, NULL);
  return g_strconcat("llc cannot read it: ", message, NULL);
}

// The reader itself verifies a module that has debug info, and aborts if it is broken.
static bool is_rejected_by_reader(const Response *response) {
  static Rule reader = {.source = "(?s)Broken module found.*(?:parseIR|LLParser)"};
  const Signature *signature = response->signature;
  return (signature->while_reading && signature->outcome == OUTCOME_ERROR) ||
         (signature->kind == FAILURE_FATAL_ERROR && rule_matches(&reader, response->run->err->str));
}

bool find_refusal(Runner *runner, const Request *request, const Response *response,
                  const Witness *witness, char **reason, GError **error) {
  const Signature *signature = response->signature;
  if (!signature->message || signature->pass)
    return true;
  // MIR that was valid may not be for a later llc, which says nothing of its bug.
  const bool is_outdated =
      witness && signature->while_reading && g_strcmp0(witness->failure->pass, WHILE_READING) != 0;
  if (!is_outdated && (signature->kind == FAILURE_VERIFIER || signature->kind == FAILURE_ASSERTION))
    return true;
  if (is_outdated || is_rejected_by_reader(response)) {
    *reason = why_unreadable(response);
    return true;
  }
  // If it is the flags that llc refuses, it refuses an empty file in the same words.
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  Request empty = *request;
  empty.text = nothing;
  g_autoptr(Response) on_empty = signature->bad_flags ? NULL : runner_run(runner, &empty, error);
  const char *said = response->run->err->str;
  if (signature->bad_flags || (on_empty && signature_equal(signature, on_empty->signature)))
    *reason = g_strdup_printf("llc refuses the command: %.*s", (int)strcspn(said, "\n"), said);
  return signature->bad_flags || on_empty;
}

char *why_witness_is_moot(Runner *runner, const Witness *witness, const Command *command,
                          const Response *response) {
  const bool compiles = response->signature->outcome == OUTCOME_SUCCESS;
  if (!compiles && failure_has_same_reason(witness->failure, failure_new(response, NULL)))
    return NULL;
  g_autofree char *ignored = ignored_by(response->run);
  if (ignored)
    return g_strdup_printf("llc does not know %s", ignored);
  // A build that fails another assertion plainly has them.
  const Safeguard *needed = safeguard_behind(witness->failure->message);
  if (!needed || needed == safeguard_behind(response->signature->message) ||
      safeguard_is_in(runner, needed, command))
    return NULL;
  return g_strdup_printf("it needs %s, and %s was built without", needed->name,
                         command_program(command));
}
