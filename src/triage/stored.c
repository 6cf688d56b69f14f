#include "triage/stored.h"

#include "base/error.h"
#include "base/files.h"

#include <errno.h>

json_t *stored_parse(const char *name, GBytes *text, GError **error) {
  size_t size;
  const char *data = g_bytes_get_data(text, &size);
  json_error_t problem;
  g_autoptr(json_t) object = json_loadb(data ? data : "", size, 0, &problem);
  if (!object) {
    fail(error, ERROR_INPUT, "%s:%d: %s", name, problem.line, problem.text);
    return NULL;
  }
  const json_int_t version = stored_version(object);
  if (version < 1) {
    fail(error, ERROR_INPUT, "%s: has no \"version\", so triage did not write it", name);
    return NULL;
  }
  if (version > STORED_VERSION) {
    fail(error, ERROR_USAGE,
         "%s: has version %" JSON_INTEGER_FORMAT ", and this mir-reduce reads up to version %d",
         name, version, STORED_VERSION);
    return NULL;
  }
  return g_steal_pointer(&object);
}

bool stored_can_be_redone(const GError *problem, GError **error) {
  return !problem || problem->code == ERROR_INPUT ||
         fail(error, ERROR_USAGE, "%s", problem->message);
}

bool stored_unpack(const char *name, json_t *value, GError **error, const char *format, ...) {
  json_error_t problem;
  va_list arguments;
  va_start(arguments, format);
  const int status = json_vunpack_ex(value, &problem, 0, format, arguments);
  va_end(arguments);
  return status == 0 || fail(error, ERROR_INPUT, "%s: %s", name, problem.text);
}

json_t *stored_new(void) {
  return json_pack("{si}", "version", STORED_VERSION);
}

bool stored_write_bytes(const char *path, GBytes *content, GError **error) {
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return fail(error, ERROR_SYSTEM, "cannot make %s: %s", folder, g_strerror(errno));
  return file_replace(path, content, error);
}

bool stored_write(const char *path, const json_t *object, GError **error) {
  g_autoptr(GBytes) content = json_print(object);
  return stored_write_bytes(path, content, error);
}

GStrv stored_parse_words(const json_t *array) {
  const size_t count = json_array_size(array);
  g_auto(GStrv) words = g_new0(char *, count + 1);
  for (size_t i = 0; i < count; i++) {
    words[i] = g_strdup(json_string_value(json_array_get(array, i)));
    if (!words[i])
      return NULL;
  }
  return count ? g_steal_pointer(&words) : NULL;
}

char *stored_name(const char *name) {
  if (g_utf8_validate(name, -1, NULL))
    return g_strdup(name);
  g_autofree char *encoded = g_uri_escape_string(name, "/:,", false);
  return g_strconcat("./", encoded, NULL);
}

json_t *stored_name_json(const char *name) {
  g_autofree char *text = stored_name(name);
  return json_string(text);
}
