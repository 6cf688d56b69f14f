// What a reduction is to do, and which passes it may use.
#pragma once

#include "oracle/oracle.h"
#include "reduce/statistics.h"
#include "text/language.h"

// Everything is borrowed. Zero is each field's default.
typedef struct {
  const char *const *passes; // only these; NULL: all. llvm-reduce's names are known too
  const char *const *skipped_passes;
  size_t max_rounds;  // 0: until nothing changes
  size_t granularity; // how many times each pass halves its items before its first try
  bool keep_names;
  bool strict;           // pinned blocks are an ERROR_INPUT, before any test runs
  bool abort_on_invalid; // an invalid candidate is an ERROR_INPUT
} SearchOptions;

// Fails with ERROR_USAGE if a name is that of no pass in `languages`, which end in NULL.
bool search_check_names(const SearchOptions *options, const Language *const *languages,
                        GError **error);
bool search_selects(const SearchOptions *options, const Pass *pass);

typedef struct {
  const char *name; // of the input, for messages
  GBytes *input;
  const void *model; // of the input; NULL: it is parsed
  const Language *language;
  Criterion *criterion;
  Commands commands;
  VerifierConfig verifier;
  SearchOptions search;
  Statistics *statistics; // is added to
  // Told of each new best result. May be NULL.
  bool (*improved)(GBytes *text, Size size, void *data, GError **error);
  void *data;
} ReduceConfig;
