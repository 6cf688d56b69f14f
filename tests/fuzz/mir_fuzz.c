// Any text is refused with a message, or else prints as a text that prints as itself.
#include "fuzz.h"

#include "mir/inspect.h"

static void analyse(GBytes *text) {
  g_autoptr(GError) problems = NULL;
  const bool sound = inspect_check("input", text, &problems);
  g_assert_true(sound == !problems);
  g_bytes_unref(inspect_regions("input", text, REGIONS_AS_TREE, NULL));
  g_bytes_unref(inspect_name_symbols("input", text, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) once = inspect_clone("input", input, &error);
  g_assert_true(!once != !error);
  if (!once)
    return 0;
  analyse(input);

  g_autoptr(GBytes) twice = inspect_clone("printed", once, &error);
  g_assert_no_error(error);
  g_assert_true(g_bytes_equal(once, twice));
  return 0;
}
