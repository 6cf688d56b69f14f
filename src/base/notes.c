#include "base/notes.h"

void note(const Notes *notes, NoteLevel level, const char *format, ...) {
  if (!notes->receive)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  notes->receive(level, text, notes->data);
}
