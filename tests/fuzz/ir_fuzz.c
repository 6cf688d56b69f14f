// Any IR module is refused with a message, or else prints as a text that prints as itself.
#include "fuzz.h"

#include "mir/ir.h"

static GBytes *reprint(Arena *arena, GBytes *text, GError **error) {
  g_auto(Source) source = {0};
  if (!source_init(&source, "input", text, error))
    return NULL;
  const Text whole = source_text(&source);
  g_autoptr(GPtrArray) entities = ir_parse(arena, &source, whole, error);
  if (!entities)
    return NULL;
  GString *printed = g_string_new(NULL);
  ir_print(printed, entities);
  return g_string_free_to_bytes(printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena *arena = arena_new();
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) once = reprint(arena, input, &error);
  g_assert_true(!once != !error);
  if (once && g_bytes_get_size(once) > 0) {
    g_autoptr(GBytes) twice = reprint(arena, once, &error);
    g_assert_no_error(error);
    g_assert_true(g_bytes_equal(once, twice));
  }
  arena_unref(arena);
  return 0;
}
