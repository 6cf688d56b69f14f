// The circumstances of a reduction: whom it tells, when it stops, and what its runs may use.
#pragma once

#include "base/notes.h"
#include "base/stop.h"
#include "text/size.h"

typedef struct {
  const char *phase; // "reducing the IR"
  const char *pass;  // the reduction pass at work; NULL outside the search, as `size` is then zero
  Size size;         // of the best result so far
  size_t runs;
  double seconds;
} Progress;

// Zero is each field's default.
typedef struct {
  Notes notes;
  Stop *stop;
  void (*progress)(const Progress *progress, void *data); // called many times a second
  void *progress_data;

  size_t jobs;         // 0: one per core
  double timeout;      // seconds for one test; 0: fitted to the best result's run time
  double time_limit;   // seconds for everything; 0: none
  size_t memory_limit; // bytes for each process of a test; 0: none
  size_t repeat;       // runs that a flaky test gets to accept a candidate; 0: one
  bool no_warm;
  bool keep_debug_environment; // leave symbolisation and core dumps on in tests
} Context;
