// What is asked of the runner.
#pragma once

#include "llc/command.h"
#include "llc/response.h"

typedef enum {
  PURPOSE_TEST,  // of a candidate; one that takes far longer than expected is cut short
  PURPOSE_PROBE, // a question about the failure, whose answer steers all that follows
  PURPOSE_CHECK, // no run of the user's test: it is not counted, and has no memory limit
} Purpose;

typedef enum {
  START_WARM,  // if it can be; the response of an earlier such run will do
  START_COLD,  // as the user would run it; the response of an earlier cold run will do
  START_FRESH, // the same, and no earlier response will do
} Start;

// Zero is each field's default. Nothing need outlast runner_start() but `data`.
typedef struct {
  const Command *command;
  GBytes *text;       // NULL: the command gets no input
  const char *suffix; // of the file that it gets: ".mir"
  const char *name;   // of that file, which implies a cold run; NULL: "input" and the suffix
  Purpose purpose;
  Start start;
  double expected;    // the seconds that a like run took; 0: unknown, so there is no limit to fit
  double limit;       // seconds, in place of those that would be fitted to `expected`; 0: none
  bool plain_heap;    // a warm run must allocate as a cold one does, since the bug may notice
  bool wants_product; // for runner_output(): the file that -o names becomes the product, cold
  bool compiles;      // the words run a compiler or a linker, so guard the user's files as from llc
  bool symbolised;    // stack traces name their functions; implies a cold run
  // The rule for flaky tests: while `accepts` says no, the command is run again, as often as
  // --repeat allows. A request that `insists` gets many tries in any case. `accepts` may be NULL.
  bool insists;
  bool (*accepts)(const Response *response, void *data);
  void *data;
} Request;
