// Our values as JSON.
#pragma once

#include "text/size.h"

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// JSON's null for NULL. Bytes that are not UTF-8 become U+FFFD.
json_t *json_of_text(const char *text);
json_t *json_of_words(const char *const *words);
json_t *json_of_size(Size size);

// The content of a file.
GBytes *json_print(const json_t *value);
