// The embedded LLVM IR module: a list of top-level entities, each a phrase, with the bodies of
// definitions as lists of lines. Entities are immutable and owned by the arena.
#pragma once

#include "text/phrase.h"

typedef enum {
  ENTITY_OTHER,
  ENTITY_SETTING, // source_filename, target triple, target datalayout
  ENTITY_TYPE,
  ENTITY_COMDAT,
  ENTITY_GLOBAL,
  ENTITY_DECLARATION,
  ENTITY_DEFINITION,
  ENTITY_ATTRIBUTES,
  ENTITY_NAMED_METADATA,
  ENTITY_METADATA,
} EntityKind;

typedef struct {
  EntityKind kind;
  const Phrase *name; // the atom by which others refer to it, or NULL
  const Phrase *text; // all but a definition's body
  size_t line_count;
  const Phrase *const *lines; // labels, instructions and debug records
} Entity;

// `lines` holds phrases; it is NULL unless `text` begins a definition.
const Entity *entity_new(Arena *arena, const Phrase *text, const GPtrArray *lines);
const Entity *entity_with_text(Arena *arena, const Entity *entity, const Phrase *text);
const Entity *entity_rename(Arena *arena, const Entity *entity, GHashTable *renaming);

bool ir_line_is_label(const Phrase *line);

// An array of Entity.
GPtrArray *ir_parse(Arena *arena, const Source *source, Text text, GError **error);
void ir_print(GString *out, const GPtrArray *entities);
