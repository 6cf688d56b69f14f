// The log of a call. Each event is four 64-bit numbers in the target's byte order: its kind, an
// index, an address and a size. So many bytes follow, which were then at that address.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  EVENT_START = 1, // the index is that of the function; the address is the size of a pointer
  EVENT_ARGUMENT,  // of any function of the part, as it is entered
  EVENT_SYMBOL,    // the global of that index has this address
  EVENT_POINTER,   // an argument, a result or a loaded value was a pointer to this address
  EVENT_READ,
  EVENT_WRITE,
  EVENT_RESULT, // of the site of that index
  EVENT_END,
} EventKind;

// A longer log is cut off, and then has no end.
enum { LOG_LIMIT = 64 << 20 };

typedef struct {
  EventKind kind;
  uint64_t index;
  uint64_t address;
  uint64_t size;
  const uint8_t *bytes;
} Event;

// One call, from its start to its end. Borrows the log.
typedef struct {
  bool big_endian;
  size_t pointer_size;
  GArray *events;
} Recording;

// An array of Recording: those that are complete.
GArray *log_read(GBytes *log);
// The number in these bytes, of which there are at most eight.
uint64_t log_number(const Recording *recording, const uint8_t *bytes, size_t size);
