#include "exec/shim/memo.h"

#include "exec/shim/snapshot.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

enum { ENTRIES = 8191, PROBES = 16, LONGEST_TEXT = 104 };

// A run can be killed at any moment, so an entry counts only once it is FILLED.
typedef enum { EMPTY, CLAIMED, FILLED } EntryState;

typedef struct {
  _Atomic EntryState state;
  const void *subject;
  size_t size;
  char text[LONGEST_TEXT];
  char answer[LARGEST_ANSWER];
} Entry;

static Entry *entries;

void memo_prepare(void) {
  entries = lasting_memory(ENTRIES * sizeof *entries);
}

static bool answers(const Entry *entry, Question question) {
  return entry->state == FILLED && entry->subject == question.subject &&
         entry->size == question.size && memcmp(entry->text, question.text, question.size) == 0;
}

// The one that answers the question, or else a vacant one, or else NULL.
static Entry *find_entry(Question question) {
  size_t hash = (uintptr_t)question.subject;
  for (size_t i = 0; i < question.size; i++)
    hash = hash * 31 + (unsigned char)question.text[i];
  for (size_t i = 0; entries && question.size <= LONGEST_TEXT && i < PROBES; i++) {
    Entry *entry = &entries[(hash + i * i) % ENTRIES];
    if (entry->state == EMPTY || answers(entry, question))
      return entry;
  }
  return NULL;
}

bool memo_recall(Question question, void *answer, size_t size) {
  const Entry *entry = find_entry(question);
  bool is_known = entry && answers(entry, question);
  if (is_known)
    memcpy(answer, entry->answer, size);
  return is_known;
}

void memo_store(Question question, const void *answer, size_t size) {
  Entry *entry = find_entry(question);
  if (!entry || !atomic_compare_exchange_strong(&entry->state, &(EntryState){EMPTY}, CLAIMED))
    return;
  entry->subject = question.subject;
  entry->size = question.size;
  memcpy(entry->text, question.text, question.size);
  memcpy(entry->answer, answer, size);
  entry->state = FILLED;
}
