// How the library tells its caller something without printing it.
#pragma once

#include <glib.h>

typedef enum {
  NOTE_DETAIL,  // shown with --verbose
  NOTE_INFO,    // hidden by --quiet
  NOTE_WARNING, // always shown
} NoteLevel;

// A zeroed Notes discards everything.
typedef struct {
  void (*receive)(NoteLevel level, const char *text, void *data);
  void *data;
} Notes;

// The text has no program name before it and no newline after it.
void note(const Notes *notes, NoteLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);
