// Any number of changes to one phrase, made at once. All spans count the words of the original.
#pragma once

#include "text/phrase.h"

// Starts as {.phrase = PHRASE}, and must end in patch_finish().
typedef struct {
  const Phrase *phrase;
  bool *dropped;
  const Phrase **replaced;
} Patch;

// The commas that then separate nothing go too. A drop wins over a replacement inside it.
void patch_drop(Patch *patch, Span span);
void patch_replace(Patch *patch, Span span, const Phrase *replacement);
void patch_replace_word(Patch *patch, size_t index, const Phrase *replacement);
// The phrase itself if nothing was changed.
const Phrase *patch_finish(Arena *arena, Patch *patch);
