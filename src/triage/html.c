#include "triage/html.h"

void html_add(GString *page, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(markup, -1);
  g_string_append(page, valid);
}
