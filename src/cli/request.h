// What the words of a reduction's command line ask for.
#pragma once

#include "api/reducer.h"
#include "cli/options.h"

typedef struct {
  const char *input;
  const char *output;
  const char *statistics; // these three may be NULL
  const char *lit_test;
  const char *report;
  bool in_place;
  bool quiet;
  bool verbose;
  bool list_passes; // and do nothing else: no other field is set
} Request;

// Fills `request` and gives `reducer` its test and settings, all of which borrow from the result.
// Exits after --help, after --version and on a usage error.
Arguments *request_parse(Request *request, MirReduce *reducer, int argc, char **argv);
