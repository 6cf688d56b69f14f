#include "report/json.h"

enum { SIGNIFICANT_DIGITS = 6 };

json_t *json_of_text(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return valid ? json_string(valid) : json_null();
}

json_t *json_of_words(const char *const *words) {
  if (!words)
    return json_null();
  json_t *array = json_array();
  for (; *words; words++)
    json_array_append_new(array, json_of_text(*words));
  return array;
}

json_t *json_of_size(Size size) {
  return json_pack("{sI sI sI sI}", "functions", (json_int_t)size.functions, "blocks",
                   (json_int_t)size.blocks, "instructions", (json_int_t)size.instructions, "bytes",
                   (json_int_t)size.bytes);
}

static int append(const char *data, size_t size, void *text) {
  g_string_append_len(text, data, (gssize)size);
  return 0;
}

GBytes *json_print(const json_t *value) {
  GString *text = g_string_new(NULL);
  json_dump_callback(value, append, text, JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
  return g_string_free_to_bytes(g_string_append_c(text, '\n'));
}
