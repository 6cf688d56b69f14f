#include "oracle/suspect.h"

#include "llc/code.h"
#include "oracle/pattern.h"

static int compare_sizes(const void *a, const void *b) {
  size_t first = ((const CodePart *)a)->size;
  size_t second = ((const CodePart *)b)->size;
  return (first > second) - (first < second);
}

static PatternResult search_for_all(const GPtrArray *patterns, const CodePart *part) {
  g_autoptr(GString) text = g_string_new_len(part->text, (gssize)part->size);
  PatternResult result = PATTERN_FOUND;
  for (guint i = 0; i < patterns->len && result == PATTERN_FOUND; i++)
    result = pattern_search(patterns->pdata[i], text);
  return result;
}

char *function_showing(const GPtrArray *patterns, const char *output) {
  g_autoptr(GArray) parts = code_parts(output);
  g_array_sort(parts, compare_sizes);
  PatternResult result = PATTERN_ABSENT;
  for (guint i = 0; i < parts->len && result == PATTERN_ABSENT; i++) {
    const CodePart *part = &g_array_index(parts, CodePart, i);
    if ((result = search_for_all(patterns, part)) == PATTERN_FOUND)
      return g_strndup(part->name, part->name_size);
  }
  return NULL;
}
