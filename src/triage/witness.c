#include "triage/witness.h"

#include "base/error.h"
#include "base/rule.h"

Witness *witness_new(const Failure *failure, const char *const *command, GBytes *text,
                     const char *suffix) {
  Witness *witness = g_new(Witness, 1);
  *witness = (Witness){failure, g_strdupv((GStrv)command), text ? g_bytes_ref(text) : NULL,
                       g_intern_string(suffix)};
  return witness;
}

void witness_free(Witness *witness) {
  g_strfreev(witness->command);
  g_bytes_unref(witness->text);
  g_free(witness);
}

GPtrArray *witnesses_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)witness_free);
}

json_t *witness_store(const Witness *witness) {
  json_t *object = failure_store(witness->failure);
  json_object_set_new(object, "command", json_of_words(as_words(witness->command)));
  json_object_set_new(object, "suffix", json_string(witness->suffix));
  size_t size;
  const char *data = g_bytes_get_data(witness->text, &size);
  if (g_utf8_validate_len(data, size, NULL)) {
    json_object_set_new(object, "text", json_stringn(size ? data : "", size));
  } else {
    g_autofree char *encoded = g_base64_encode((const guchar *)data, size);
    json_object_set_new(object, "base64", json_string(encoded));
  }
  return object;
}

Witness *witness_parse(const char *name, json_t *object, GError **error) {
  static Rule plain_suffix = {.source = "^" WITNESS_SUFFIX};
  const char *suffix, *plain = NULL, *encoded = NULL;
  const Failure *failure = failure_parse(name, object, error);
  if (!failure || !stored_unpack(name, object, error, "{ss s?s s?s}", "suffix", &suffix, "text",
                                 &plain, "base64", &encoded))
    return NULL;
  g_auto(GStrv) command = stored_parse_words(json_object_get(object, "command"));
  if (!command || !(plain || encoded) || !rule_matches(&plain_suffix, suffix)) {
    fail(error, ERROR_INPUT, "%s: the witness %s needs a \"command\", a \"text\" and a \"suffix\"",
         name, failure->id.text);
    return NULL;
  }
  size_t size = plain ? strlen(plain) : 0;
  void *data = plain ? (void *)g_strdup(plain) : g_base64_decode(encoded, &size);
  g_autoptr(GBytes) text = g_bytes_new_take(data, size);
  return witness_new(failure, as_words(command), text, suffix);
}
