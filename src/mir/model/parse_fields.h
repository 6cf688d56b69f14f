#pragma once

#include "mir/model/node.h"

// One YAML document, whose first line has the number `line`. `skipped` is a run of whole lines in
// it that is not read: the body, which has a parser of its own.
typedef struct {
  Text text;
  Text skipped;
  uint32_t line;
} Document;

// The document's top-level mapping.
const Node *parse_fields(Arena *arena, const Source *source, Document document, GError **error);
