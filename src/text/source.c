#include "text/source.h"

#include "base/error.h"
#include "base/limits.h"

#include <string.h>

enum { QUOTED_BYTES = 160 };

Text first_line(Text rest) {
  const char *newline = memchr(rest.start, '\n', text_length(rest));
  return (Text){rest.start, newline ? newline : rest.end};
}

bool next_line(Text *rest, Text *line) {
  if (rest->start >= rest->end)
    return false;
  *line = first_line(*rest);
  rest->start = line->end < rest->end ? line->end + 1 : rest->end;
  return true;
}

Text text_skip_blanks(Text text) {
  while (text.start < text.end && (*text.start == ' ' || *text.start == '\t'))
    text.start++;
  return text;
}

bool text_starts_with(Text text, const char *prefix) {
  size_t length = strlen(prefix);
  return text_length(text) >= length && memcmp(text.start, prefix, length) == 0;
}

bool text_in(Text text, const char *list) {
  size_t length = text_length(text);
  for (const char *at = list; length > 0 && (at = strchr(at, *text.start)); at++)
    if ((at == list || at[-1] == ' ') && strncmp(at, text.start, length) == 0 &&
        (at[length] == ' ' || !at[length]))
      return true;
  return false;
}

bool text_starts_with_any(Text text, const char *list) {
  for (const char *at = list; text_length(text) > 0 && (at = strchr(at, *text.start)); at++) {
    size_t length = strcspn(at, " ");
    if ((at == list || at[-1] == ' ') && length <= text_length(text) &&
        memcmp(at, text.start, length) == 0)
      return true;
  }
  return false;
}

bool source_fail(const Source *source, const char *at, GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  Text rest = source_text(source);
  Text line = {rest.start, rest.start};
  size_t number = 0;
  do
    number++;
  while (next_line(&rest, &line) && line.end < at && rest.start < rest.end);
  at = MIN(at, line.end);

  size_t column = (size_t)(at - line.start);
  const char *from = column > QUOTED_BYTES ? at - QUOTED_BYTES / 2 : line.start;
  g_autofree char *quoted = g_utf8_make_valid(from, MIN(line.end - from, 2L * QUOTED_BYTES));
  g_autoptr(GString) indent = g_string_new(NULL);
  for (const char *c = from; c < at; c++)
    if (((unsigned char)*c & 0xc0U) != 0x80)
      g_string_append_c(indent, *c == '\t' ? '\t' : ' ');
  return fail(error, ERROR_INPUT, "%s:%zu:%zu: error: %s\n%s\n%s^", source->name, number,
              column + 1, cause, quoted, indent->str);
}

bool source_init(Source *source, const char *name, GBytes *bytes, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  *source = (Source){name, g_string_new(NULL)};
  if (size > MAX_INPUT_BYTES)
    return fail(error, ERROR_INPUT, "%s: error: larger than the limit of %d MiB", name,
                MAX_INPUT_BYTES >> 20);
  if (size == 0)
    return true;

  Text rest = {data, data + size};
  if (text_starts_with(rest, "\xff\xfe") || text_starts_with(rest, "\xfe\xff"))
    return fail(error, ERROR_INPUT, "%s:1:1: error: the file is UTF-16; save it as UTF-8", name);
  if (text_starts_with(rest, "\xef\xbb\xbf"))
    rest.start += 3;
  for (Text line; next_line(&rest, &line);) {
    while (line.end > line.start && line.end[-1] == '\r')
      line.end--;
    size_t offset = source->text->len;
    g_string_append_len(source->text, line.start, (gssize)text_length(line));
    g_string_append_c(source->text, '\n');
    char *copy = source->text->str + offset;
    const char *zero = memchr(copy, '\0', text_length(line));
    if (zero)
      return source_fail(source, zero, error, "a NUL byte: this is not a text file");
    // To llc, a carriage return alone ends a line too.
    while ((copy = strchr(copy, '\r')))
      *copy = '\n';
  }
  return true;
}

void source_clear(Source *source) {
  if (source->text)
    g_string_free(source->text, true);
  source->text = NULL;
}

GBytes *plain_text(GBytes *text) {
  Source source;
  source_init(&source, "", text, NULL);
  return g_string_free_to_bytes(source.text);
}
