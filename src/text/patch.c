#include "text/patch.h"

static void start(Patch *patch) {
  if (patch->dropped)
    return;
  patch->dropped = g_new0(bool, patch->phrase->count + 1);
  patch->replaced = g_new0(const Phrase *, patch->phrase->count + 1);
}

void patch_drop(Patch *patch, Span span) {
  start(patch);
  span_mark((Span){span.start, MIN(span.end, patch->phrase->count)}, patch->dropped);
}

void patch_replace(Patch *patch, Span span, const Phrase *replacement) {
  if (span.start >= MIN(span.end, patch->phrase->count))
    return;
  patch_drop(patch, (Span){span.start + (replacement->count > 0), span.end});
  patch->replaced[span.start] = replacement;
}

void patch_replace_word(Patch *patch, size_t index, const Phrase *replacement) {
  patch_replace(patch, (Span){index, index + 1}, replacement);
}

const Phrase *patch_finish(Arena *arena, Patch *patch) {
  if (!patch->dropped)
    return patch->phrase;
  const Phrase *result = phrase_rewrite(arena, patch->phrase, patch->dropped, patch->replaced);
  g_clear_pointer(&patch->dropped, g_free);
  g_clear_pointer(&patch->replaced, g_free);
  return result;
}
