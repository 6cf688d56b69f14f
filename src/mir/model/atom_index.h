// A map from atoms of one kind, in one arena, to positions in an array. It goes by their serial
// numbers, so looking up a function's labels or registers in the order of the text reads memory in
// order. With a hash table, each lookup in a large function is a cache miss.
#pragma once

#include "base/slab.h"
#include "text/phrase.h"

#define NOT_INDEXED SIZE_MAX

enum { ATOM_INDEX_PAGE = 128 };

// Starts as {0}.
typedef struct {
  uint32_t **pages; // each NULL, or 1 + the positions of so many serial numbers
  size_t page_count;
  TokenKind kind;
} AtomIndex;

// NOT_INDEXED if it is not there, and for NULL.
static inline size_t atom_index_get(const AtomIndex *index, const Phrase *atom) {
  if (!atom || atom->kind != index->kind || atom->serial / ATOM_INDEX_PAGE >= index->page_count)
    return NOT_INDEXED;
  slab_fetch_ahead(atom);
  const uint32_t *page = index->pages[atom->serial / ATOM_INDEX_PAGE];
  return page ? (size_t)page[atom->serial % ATOM_INDEX_PAGE] - 1 : NOT_INDEXED;
}

// NOT_INDEXED takes the atom out.
void atom_index_set(AtomIndex *index, const Phrase *atom, size_t position);
AtomIndex atom_index_copy(const AtomIndex *index);
void atom_index_clear(AtomIndex *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AtomIndex, atom_index_clear)
