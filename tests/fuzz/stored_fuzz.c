// Each file that triage resumes from is refused with a message, or else can be stored again.
#include "fuzz.h"

#include "triage/attempt.h"
#include "triage/known.h"
#include "triage/result.h"

static void read_result(GBytes *text) {
  g_autoptr(GError) error = NULL;
  g_auto(Result) result = {0};
  const bool parsed = result_parse("result", text, &result, &error);
  g_assert_true(parsed == !error);
  if (parsed) {
    g_autoptr(json_t) stored = result_store(&result, "input.mir");
    g_assert_nonnull(stored);
  }
}

static void read_attempt(GBytes *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Attempt) attempt = attempt_parse("attempt", text, &error);
  g_assert_true(!attempt != !error);
  if (attempt) {
    g_autoptr(json_t) stored = attempt_store(attempt);
    g_assert_nonnull(stored);
  }
}

static void read_summary(GBytes *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Known) known = known_parse("summary", text, &error);
  g_assert_true(!known != !error);
  for (size_t i = 0; known && i < known->bugs->len; i++) {
    g_autoptr(json_t) stored = bug_store(known->bugs->pdata[i]);
    g_assert_nonnull(stored);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) text = g_bytes_new(data, size);
  read_result(text);
  read_attempt(text);
  read_summary(text);
  return 0;
}
