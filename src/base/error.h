// The one GError domain of the library.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define REDUCE_ERROR (reduce_error_quark())

typedef enum {
  ERROR_USAGE,           // the options make no sense, or the test cannot be run
  ERROR_INPUT,           // the input cannot be read, or is past a limit
  ERROR_NOT_INTERESTING, // the test does not accept the input
  ERROR_UNDEFINED,       // a program misbehaves by its own fault
  ERROR_CANNOT_BUILD,    // a program does not compile or link
  ERROR_CANNOT_RUN,      // the interpreter cannot run a program
  ERROR_UNCONFIRMED,     // there is a result, but its last cold run did not show the failure
  ERROR_SYSTEM,          // a file, process or memory could not be had
  ERROR_STOPPED,         // stop_request() was called
  ERROR_OUT_OF_TIME,     // the time limit was reached
} ErrorCode;

GQuark reduce_error_quark(void);

// Sets `error` and returns false, so that a caller can `return fail(...)`.
bool fail(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

// False for NULL.
static inline bool error_is(const GError *error, ErrorCode code) {
  return error && g_error_matches(error, REDUCE_ERROR, (int)code);
}
