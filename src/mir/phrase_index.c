#include "mir/phrase_index.h"

void phrase_index_set(PhraseIndex *index, const Phrase *phrase, size_t position) {
  size_t page = phrase->serial / PHRASE_INDEX_PAGE;
  if (page >= index->page_count) {
    size_t count = MAX(page + 1, 2 * index->page_count);
    index->pages = g_renew(uint32_t *, index->pages, count);
    while (index->page_count < count)
      index->pages[index->page_count++] = NULL;
  }
  if (!index->pages[page])
    index->pages[page] = g_new0(uint32_t, PHRASE_INDEX_PAGE);
  index->pages[page][phrase->serial % PHRASE_INDEX_PAGE] = (uint32_t)(position + 1);
}

PhraseIndex phrase_index_copy(const PhraseIndex *index) {
  PhraseIndex copy = {g_new(uint32_t *, index->page_count), index->page_count};
  for (size_t i = 0; i < index->page_count; i++)
    copy.pages[i] = g_memdup2(index->pages[i], PHRASE_INDEX_PAGE * sizeof(uint32_t));
  return copy;
}

void phrase_index_clear(PhraseIndex *index) {
  for (size_t i = 0; i < index->page_count; i++)
    g_free(index->pages[i]);
  g_free(index->pages);
  *index = (PhraseIndex){0};
}
