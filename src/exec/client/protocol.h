// What the client, which stands in for llc in a script, says to the reducer.
//
// The client sends one datagram, a Call with its descriptors. After that, each byte that it sends
// on the channel is a signal for its run. The answer is the run's status, as from wait(). If the
// channel is closed without one, the client runs the real program itself.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

// The client is run through a link. The reducer's socket is in the folder above that. Beside the
// link lies a second one, with this suffix, to the real program.
#define CALL_SOCKET_NAME ".socket"
#define CALL_REAL_SUFFIX ".real"

typedef enum {
  CALL_IN,
  CALL_OUT,
  CALL_ERR,
  CALL_FOLDER,
  CALL_CHANNEL,
  CALL_DESCRIPTORS,
} CallDescriptor;

enum { CALL_TEXT_SIZE = 128 << 10, CALL_MOST_VARIABLES = 4096 };

// Only as much of `text` is sent as is used.
typedef struct {
  pid_t session; // tells whose test this is
  mode_t umask;
  struct rlimit limits[RLIM_NLIMITS];
  size_t word_count;
  size_t variable_count;
  char text[CALL_TEXT_SIZE]; // the real program's path, the words, the variables; each ends in NUL
} Call;
