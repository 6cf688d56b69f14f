// An input file, and errors that point into it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  const char *start;
  const char *end;
} Text;

// `text` has no byte-order mark and no carriage return, and ends in a newline.
typedef struct {
  const char *name;
  GString *text;
} Source;

// Fails on input that is no text or is past a limit. Clear `source` either way.
bool source_init(Source *source, const char *name, GBytes *bytes, GError **error);
void source_clear(Source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

// The text, which has been read, without a byte-order mark and with plain line ends, as every
// candidate has them. llc trips over some other forms, such as a last "..." with no newline.
GBytes *plain_text(GBytes *text);

// Sets an ERROR_INPUT with the place of `at`, its line and a caret. Returns false.
bool source_fail(const Source *source, const char *at, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// The line that starts at `rest.start`, without its newline.
Text first_line(Text rest);
// Takes the first line off `rest`; false when there is none.
bool next_line(Text *rest, Text *line);
Text text_skip_blanks(Text text);
bool text_starts_with(Text text, const char *prefix);
// `list` is words with a space between them. Whether the text is one of them, or starts with one.
bool text_in(Text text, const char *list);
bool text_starts_with_any(Text text, const char *list);

static inline size_t text_length(Text text) {
  return (size_t)(text.end - text.start);
}

static inline Text source_text(const Source *source) {
  return (Text){source->text->str, source->text->str + source->text->len};
}
