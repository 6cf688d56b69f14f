// The results that a search has accepted, kept in case it must go back to one.
#pragma once

#include "text/size.h"

#include <glib.h>

typedef struct {
  GBytes *text;
  Size size;
} Accepted;

// An array of Accepted, oldest first.
GArray *results_new(void);

// When they take too much memory, some of the older ones are forgotten. The first never is.
void results_add(GArray *results, GBytes *text, Size size);

static inline const Accepted *results_last(const GArray *results) {
  return &g_array_index(results, Accepted, results->len - 1);
}
