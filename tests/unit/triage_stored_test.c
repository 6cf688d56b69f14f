// The files in tests/data/triage-v1 are as the first release wrote them, and must never change.
#include "base/error.h"
#include "base/files.h"
#include "triage/attempt.h"
#include "triage/known.h"
#include "triage/result.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static GBytes *sample(const char *name) {
  g_autofree char *path = g_build_filename(SOURCE_ROOT, "tests/data/triage-v1", name, NULL);
  GBytes *text = file_read(path, MAX_INPUT_BYTES, NULL);
  assert_non_null(text);
  return text;
}

// NOLINTNEXTLINE(misc-no-recursion): the samples are a few levels deep
static bool holds_all_of(json_t *written, json_t *read) {
  const char *key;
  json_t *value;
  bool same = json_is_object(read) || json_is_array(read) || json_equal(written, read);
  json_object_foreach(read, key, value) same &= holds_all_of(json_object_get(written, key), value);
  for (size_t i = 0; i < json_array_size(read); i++)
    same &= holds_all_of(json_array_get(written, i), json_array_get(read, i));
  return same;
}

// A later version may add fields.
static void expect_same_json(json_t *written, GBytes *text) {
  g_autoptr(json_t) owned = written;
  g_autoptr(json_t) read = stored_parse("sample", text, NULL);
  json_object_del(read, "version");
  assert_true(holds_all_of(owned, read));
}

static void reads_and_writes_a_result(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = sample("result.json");
  g_auto(Result) result = {0};
  assert_true(result_parse("sample", text, &result, NULL));
  assert_int_equal(result.status, RESULT_FAILING);
  assert_non_null(strstr(result.failure->message, "G_READCYCLECOUNTER"));
  const Digest id = digest_of_text(result.failure->signature);
  assert_string_equal(result.failure->id.text, id.text);
  expect_same_json(result_store(&result, "cycles1"), text);
}

static void reads_and_writes_a_reduction(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = sample("reduction.json");
  g_autoptr(Attempt) attempt = attempt_parse("sample", text, NULL);
  assert_non_null(attempt);
  assert_true(attempt->after.bytes < attempt->before.bytes);
  assert_true(attempt->history->len > 1 && attempt->finds->len > 0);
  expect_same_json(attempt_store(attempt), text);
}

static void reads_a_summary(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = sample("summary.json");
  g_autoptr(Known) known = known_parse("sample", text, NULL);
  assert_int_equal(known->bugs->len, 3);
  assert_string_equal(bug_failure(known->bugs->pdata[0])->target, "x86");
}

// Each pair is an id, and the output of an aborted llc to which release 1.0 gave that id.
static void gives_the_ids_of_the_first_release(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = sample("ids.json");
  g_autoptr(json_t) pairs = json_loads(g_bytes_get_data(text, NULL), 0, NULL);
  assert_true(json_array_size(pairs) > 0);
  for (size_t i = 0; i < json_array_size(pairs); i++) {
    const char *id, *output;
    assert_int_equal(json_unpack(json_array_get(pairs, i), "[ss]", &id, &output), 0);
    Run *run = run_new();
    run_set_status(run, SIGABRT);
    g_string_assign(run->err, output);
    g_autoptr(Response) response = response_new(run, 0);
    const Failure *failure = failure_new(response, NULL);
    if (!g_str_equal(failure->coarse_id.text, id))
      fail_msg("another id for: %s", output);
  }
}

static void refuses_every_cut_off_reduction(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = sample("reduction.json");
  for (size_t size = 0; size < g_bytes_get_size(text) - 1; size++) {
    g_autoptr(GBytes) part = g_bytes_new_from_bytes(text, 0, size);
    g_autoptr(GError) error = NULL;
    assert_null(attempt_parse("part", part, &error));
    assert_true(stored_can_be_redone(error, NULL));
  }
}

static void expect_refusal(const char *json, ErrorCode code, const char *words) {
  g_autoptr(GBytes) text = g_bytes_new_static(json, strlen(json));
  g_autoptr(GError) error = NULL;
  assert_null(known_parse("old.json", text, &error));
  assert_int_equal(error->code, code);
  assert_non_null(strstr(error->message, words));
}

static void names_what_is_wrong(G_GNUC_UNUSED void **state) {
  expect_refusal("{\n\"version\": 1,,", ERROR_INPUT, "old.json:2:");
  expect_refusal("[]", ERROR_INPUT, "no \"version\"");
  expect_refusal("{\"version\": 3}", ERROR_USAGE, "has version 3");
  expect_refusal("{\"version\": 1}", ERROR_INPUT, "not a summary");
  expect_refusal("{\"version\": 1, \"buckets\": [{\"id\": \"../../../../../x\", \"signature\": "
                 "\"\", \"pass\": null, \"message\": \"\"}]}",
                 ERROR_INPUT, "hexadecimal");
}

static void keeps_names_apart(G_GNUC_UNUSED void **state) {
  g_autofree char *plain = stored_name("a b/caf%E9 \u00e9");
  g_autofree char *encoded = stored_name("a b/caf\xe9 %");
  assert_string_equal(plain, "a b/caf%E9 \u00e9");
  assert_string_equal(encoded, "./a%20b/caf%E9%20%25");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_and_writes_a_result),
      cmocka_unit_test(reads_and_writes_a_reduction),
      cmocka_unit_test(reads_a_summary),
      cmocka_unit_test(gives_the_ids_of_the_first_release),
      cmocka_unit_test(refuses_every_cut_off_reduction),
      cmocka_unit_test(names_what_is_wrong),
      cmocka_unit_test(keeps_names_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
