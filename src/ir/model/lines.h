// Reading the text of one entity. The parser has checked its brackets and strings, so neither can
// fail.
#pragma once

#include "ir/model/instruction.h"

// On one line, without comments.
const Phrase *ir_read_phrase(Arena *arena, Text text);
// `text` is what stands between the braces of a definition. Gives an array of IrInstruction.
GPtrArray *ir_read_lines(Arena *arena, Slab *memory, Text text);
