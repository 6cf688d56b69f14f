#include "reduce/hunches.h"

enum { MOST_HUNCHES = 64, BITS = 64, HASH_FACTOR = 33 };

static bool is_in_word(char c) {
  return g_ascii_isalnum(c) || c == '_' || c == '-' || c == '.' || c == '%' || c == '$';
}

Words words_of(GBytes *text) {
  size_t size = 0;
  const char *at = g_bytes_get_data(text, &size);
  Words words = {0};
  for (size_t i = 0; i < size; i++) {
    size_t start = i;
    guint32 hash = 0;
    for (; i < size && is_in_word(at[i]); i++)
      hash = hash * HASH_FACTOR + (guchar)at[i];
    bool is_block = i - start > 3 && at[start + 2] == '.'; // "bb.7"
    if (g_ascii_isalpha(at[start]) && !is_block)
      words.bits[hash / BITS % WORD_SET_SIZE] |= (guint64)1 << (hash % BITS);
  }
  return words;
}

static bool has_any(const Words *words, const Words *wanted) {
  for (size_t i = 0; i < WORD_SET_SIZE; i++)
    if (words->bits[i] & wanted->bits[i])
      return true;
  return false;
}

// Leaves out the hunches that `best` proves wrong, and the oldest.
Hunches *hunches_after_acceptance(const Hunches *hunches, const Words *best) {
  Hunches *kept = g_ptr_array_new_with_free_func(g_rc_box_release);
  size_t count = hunches ? hunches->len : 0;
  for (size_t i = count > MOST_HUNCHES ? count - MOST_HUNCHES : 0; i < count; i++)
    if (has_any(best, hunches->pdata[i]))
      g_ptr_array_add(kept, g_rc_box_acquire(hunches->pdata[i]));
  return kept;
}

Hunches *hunches_after_rejection(const Hunches *hunches, const Words *best, const Words *rejected) {
  Hunches *more = hunches_after_acceptance(hunches, best);
  Words lost;
  for (size_t i = 0; i < WORD_SET_SIZE; i++)
    lost.bits[i] = best->bits[i] & ~rejected->bits[i];
  // A candidate that an older hunch explains teaches nothing new.
  if (has_any(best, &lost) && !hunches_reject(more, rejected))
    g_ptr_array_add(more, g_rc_box_dup(sizeof lost, &lost));
  return more;
}

bool hunches_reject(const Hunches *hunches, const Words *candidate) {
  for (size_t i = 0; hunches && i < hunches->len; i++)
    if (!has_any(candidate, hunches->pdata[i]))
      return true;
  return false;
}
