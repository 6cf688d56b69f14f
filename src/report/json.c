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

GBytes *json_print(const json_t *value) {
  g_autofree char *text =
      json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
  return g_string_free_to_bytes(g_string_append_c(g_string_new(text), '\n'));
}
