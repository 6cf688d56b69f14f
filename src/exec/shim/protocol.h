// What the reducer and the shim inside llc say to each other.
//
// The reducer starts llc once, as the server. Each message to the server carries the descriptors
// of a new worker. Each message to a worker starts one run, which it answers with a WarmReport.
// That message is a byte, or a script's Call (see client/protocol.h).
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// Names the folder of the runs; the number is this protocol's version. llc stops when it opens the
// first of these two files there, and each run then reads its own.
#define WARM_FOLDER_VARIABLE "MIR_REDUCE_WARM_3"
#define WARM_FLAGS_NAME "flags" // a response file
#define WARM_INPUT_NAME "input" // with any suffix

enum { WARM_SERVER_DESCRIPTOR = 3 };

typedef enum {
  WARM_SOCKET,
  WARM_INPUT, // this and the rest are files in memory
  WARM_FLAGS,
  WARM_OUT, // a run's output ends at the file's offset
  WARM_ERR,
  WARM_CONTROL,
  WARM_DESCRIPTORS,
} WarmDescriptor;

// Mapped by both sides. A run sets `pid` and then reads `cancelled`, and the reducer does the
// reverse, so a cancellation is never lost.
typedef struct {
  atomic_int pid; // 0 between runs
  atomic_bool cancelled;
  bool remember_names;
  size_t memory_limit;
  size_t output_limit;
  char command[1 << 16]; // the line that a crash is to show as the program's arguments
} WarmControl;

typedef struct {
  int status; // as from wait()
  double cpu_seconds;
} WarmReport;
