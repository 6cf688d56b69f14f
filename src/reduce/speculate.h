// Runs a sequential search on many cores, with the very result that one core would give.
//
// The search is a chain of steps, in which each step follows from the one before and its verdict.
// To keep the workers busy, the chain is extended on a guess of each pending verdict. A wrong guess
// cancels the steps after it. Steps are committed in order.
#pragma once

#include "oracle/oracle.h"

// The start of the caller's own type of step.
typedef struct {
  GBytes *text;
  bool likely; // guess that it will be accepted
  Margin margin;
} Step;

typedef struct {
  // The step after `step` (NULL at the start); NULL when the search is over. It must depend on
  // nothing but its first two arguments.
  Step *(*follow)(const Step *step, bool accepted, void *data);
  bool (*commit)(const Step *step, const Trial *trial, void *data, GError **error);
  void (*free)(Step *step);
  void *data;
  gint64 deadline; // by g_get_monotonic_time(); 0: none
} Search;

// True at the search's end or its deadline.
bool speculate(const Search *search, Oracle *oracle, GError **error);
