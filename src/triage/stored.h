// What the JSON files of a triage have in common. docs/triage.md describes each of them.
#pragma once

#include "report/json.h"

#include <stdbool.h>

// Of every file. Adding a field leaves it as it is. In version 1, no id depended on the target.
enum { STORED_VERSION = 2 };

// The object in `text`. Fails with ERROR_INPUT if that is damaged, and with ERROR_USAGE if it is
// from a later release. `name` is for messages.
json_t *stored_parse(const char *name, GBytes *text, GError **error);

// Work whose file is damaged is done again, but the files of a later release are not ours to
// replace. `problem` is why a file could not be parsed, or NULL.
bool stored_can_be_redone(const GError *problem, GError **error);

// json_unpack() that fails with ERROR_INPUT.
bool stored_unpack(const char *name, json_t *value, GError **error, const char *format, ...);

static inline json_int_t stored_version(const json_t *object) {
  return json_integer_value(json_object_get(object, "version"));
}
// NULL unless the field is a string.
static inline const char *stored_text(const json_t *object, const char *field) {
  return json_string_value(json_object_get(object, field));
}

// An object that has only its version.
json_t *stored_new(void);

// These replace the file atomically, and make the folders that lead to it.
bool stored_write(const char *path, const json_t *object, GError **error);
bool stored_write_bytes(const char *path, GBytes *content, GError **error);

// NULL unless `array` holds strings alone, and at least one.
GStrv stored_parse_words(const json_t *array);

// An input's name as UTF-8, without loss: as it is if it can be, else "./" and then the name
// percent-encoded. No name begins with "./" by itself.
char *stored_name(const char *name);
json_t *stored_name_json(const char *name);
