// Guesses, from earlier verdicts, that a candidate will be rejected.
//
// A rejected candidate has lost some words of the best text: opcodes, keys, attributes. The failure
// probably needs one of them, so another candidate that lacks them all will probably be rejected
// too. The search acts on this only to split a group without testing it. Each item is still tested
// alone, so a wrong hunch costs runs and not size.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { WORD_SET_SIZE = 128 };

// The words of a text, without the names of values and blocks, as one bit for each hash. Words that
// share a bit only make for fewer hunches, or worse ones.
typedef struct {
  guint64 bits[WORD_SET_SIZE];
} Words;

Words words_of(GBytes *text);

// Immutable, so that a search can go back to an earlier step. NULL is the empty list.
typedef GPtrArray Hunches;

// These two give a new list.
Hunches *hunches_after_rejection(const Hunches *hunches, const Words *best, const Words *rejected);
Hunches *hunches_after_acceptance(const Hunches *hunches, const Words *best);

bool hunches_reject(const Hunches *hunches, const Words *candidate);
