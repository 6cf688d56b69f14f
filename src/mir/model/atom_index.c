#include "mir/model/atom_index.h"

void atom_index_set(AtomIndex *index, const Phrase *atom, size_t position) {
  g_assert(index->page_count == 0 || index->kind == atom->kind);
  index->kind = atom->kind;
  size_t page = atom->serial / ATOM_INDEX_PAGE;
  if (page >= index->page_count) {
    size_t count = MAX(page + 1, 2 * index->page_count);
    index->pages = g_renew(uint32_t *, index->pages, count);
    while (index->page_count < count)
      index->pages[index->page_count++] = NULL;
  }
  if (!index->pages[page])
    index->pages[page] = g_new0(uint32_t, ATOM_INDEX_PAGE);
  index->pages[page][atom->serial % ATOM_INDEX_PAGE] = (uint32_t)(position + 1);
}

AtomIndex atom_index_copy(const AtomIndex *index) {
  AtomIndex copy = {g_new(uint32_t *, index->page_count), index->page_count, index->kind};
  for (size_t i = 0; i < index->page_count; i++)
    copy.pages[i] = g_memdup2(index->pages[i], ATOM_INDEX_PAGE * sizeof(uint32_t));
  return copy;
}

void atom_index_clear(AtomIndex *index) {
  for (size_t i = 0; i < index->page_count; i++)
    g_free(index->pages[i]);
  g_free(index->pages);
  *index = (AtomIndex){0};
}
