// Whatever a command writes, its signature is one line of UTF-8, and the same each time.
#include "fuzz.h"

#include "llc/signature.h"

static void check(const Run *run) {
  g_autoptr(Signature) first = signature_new(run);
  g_autoptr(Signature) second = signature_new(run);
  g_assert_true(signature_equal(first, second));

  g_autofree char *line = signature_line(first);
  g_assert_true(g_utf8_validate(line, -1, NULL));
  g_assert_null(strchr(line, '\n'));
  for (char **part = first->stable_parts; *part; part++)
    g_assert_nonnull(strstr(first->raw_message, *part));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
  g_autoptr(GString) empty = g_string_new(NULL);
  check(&(Run){.ending = ENDING_SIGNAL, .code = SIGABRT, .out = empty, .err = text});
  check(&(Run){.ending = ENDING_EXIT, .code = 1, .out = text, .err = empty});
  return 0;
}
