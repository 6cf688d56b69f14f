#include "ir/replay/log.h"

enum { FIELD_SIZE = 8, HEADER_SIZE = 4 * FIELD_SIZE };

uint64_t log_number(const Recording *recording, const uint8_t *bytes, size_t size) {
  uint64_t number = 0;
  for (size_t i = 0; i < size; i++)
    number = number << 8 | bytes[recording->big_endian ? i : size - 1 - i];
  return number;
}

static void recording_clear(void *recording) {
  g_array_unref(((Recording *)recording)->events);
}

GArray *log_read(GBytes *log) {
  GArray *recordings = g_array_new(false, false, sizeof(Recording));
  g_array_set_clear_func(recordings, recording_clear);
  size_t left = 0;
  const uint8_t *at = g_bytes_get_data(log, &left);
  // The first number is EVENT_START, which is small.
  Recording next = {.big_endian = left > 0 && *at == 0};
  g_autoptr(GArray) events = g_array_new(false, false, sizeof(Event));
  while (left >= HEADER_SIZE) {
    uint64_t fields[HEADER_SIZE / FIELD_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
      fields[i] = log_number(&next, at + i * FIELD_SIZE, FIELD_SIZE);
    if (fields[0] < EVENT_START || fields[0] > EVENT_END || fields[3] > left - HEADER_SIZE)
      break;
    Event event = {(EventKind)fields[0], fields[1], fields[2], fields[3], at + HEADER_SIZE};
    at += HEADER_SIZE + event.size;
    left -= HEADER_SIZE + event.size;
    if (event.kind == EVENT_START) {
      g_array_set_size(events, 0);
      next.pointer_size = event.address == 4 || event.address == 8 ? event.address : 0;
    }
    g_array_append_val(events, event);
    if (event.kind == EVENT_END && next.pointer_size > 0) {
      next.events = g_array_copy(events);
      g_array_append_val(recordings, next);
    }
  }
  return recordings;
}
