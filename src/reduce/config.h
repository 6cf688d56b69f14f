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

// Fails with ERROR_USAGE if a name is that of no pass in any language.
bool search_check_names(const SearchOptions *options, GError **error);
bool search_selects(const SearchOptions *options, const Pass *pass);

typedef struct {
  const char *name; // of the input, for messages
  GBytes *input;
  bool is_derived; // we made the input, and perhaps only a warm llc has tested it
  const Language *language;
  Criterion *criterion; // learns from `input`, if it has not learnt yet
  Commands commands;
  VerifierConfig verifier;
  SearchOptions search;
  Statistics *statistics; // is added to
  // Gets the input once it proves interesting, and then each new best result. May be NULL.
  bool (*save)(GBytes *text, void *data, GError **error);
  void *save_data;
} ReduceConfig;
