// The driver: reduces one text, in one language and under one command, to a fixed point.
#pragma once

#include "oracle/oracle.h"
#include "passes/language.h"
#include "reduce/statistics.h"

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
bool search_selects(const SearchOptions *options, const Language *language, const Pass *pass);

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

typedef struct {
  GBytes *text;    // the best result
  GBytes *control; // its control (see passes/language.h), if it has one that shows the failure
  Size before;
  Size after;
} Reduction;

// Returns NULL, with `error` set, if the reduction could not start, or should not have: a derived
// input may prove only at the end to be ERROR_NOT_INTERESTING. If it ended early (stopped, out of
// time, or the result could not be saved), returns the best so far *and* sets `error`.
Reduction *reduce(const ReduceConfig *config, GError **error);
void reduction_free(Reduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reduction, reduction_free)
