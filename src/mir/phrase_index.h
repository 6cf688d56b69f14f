// A map from the phrases of one arena to positions in an array. It goes by their serial numbers, so
// looking up a function's labels or registers in the order of the text reads memory in order. With
// a hash table, each lookup in a large function is a cache miss.
#pragma once

#include "base/slab.h"
#include "mir/phrase.h"

#define NOT_INDEXED SIZE_MAX

enum { PHRASE_INDEX_PAGE = 256 };

// Starts as {0}.
typedef struct {
  uint32_t **pages; // each NULL, or 1 + the positions of so many serial numbers
  size_t page_count;
} PhraseIndex;

// NOT_INDEXED if it is not there, and for NULL.
static inline size_t phrase_index_get(const PhraseIndex *index, const Phrase *phrase) {
  if (!phrase || phrase->serial / PHRASE_INDEX_PAGE >= index->page_count)
    return NOT_INDEXED;
  slab_fetch_ahead(phrase);
  const uint32_t *page = index->pages[phrase->serial / PHRASE_INDEX_PAGE];
  return page ? (size_t)page[phrase->serial % PHRASE_INDEX_PAGE] - 1 : NOT_INDEXED;
}

// NOT_INDEXED takes the phrase out.
void phrase_index_set(PhraseIndex *index, const Phrase *phrase, size_t position);
PhraseIndex phrase_index_copy(const PhraseIndex *index);
void phrase_index_clear(PhraseIndex *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PhraseIndex, phrase_index_clear)
