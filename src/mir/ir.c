#include "mir/ir.h"

static EntityKind classify(const Phrase *text) {
  const Phrase *first = text->words[0].atom;
  switch (first->kind) {
  case TOKEN_WORD:
    break;
  case TOKEN_DOLLAR:
    return ENTITY_COMDAT;
  case TOKEN_GLOBAL:
    return ENTITY_GLOBAL;
  case TOKEN_METADATA:
    return ENTITY_METADATA;
  case TOKEN_METADATA_NAME:
    return ENTITY_NAMED_METADATA;
  default:
    return *first->text == '%' ? ENTITY_TYPE : ENTITY_OTHER;
  }
  if (phrase_is(first, "define"))
    return ENTITY_DEFINITION;
  if (phrase_is(first, "declare"))
    return ENTITY_DECLARATION;
  if (phrase_is(first, "attributes"))
    return ENTITY_ATTRIBUTES;
  return phrase_in(first, "source_filename target") ? ENTITY_SETTING : ENTITY_OTHER;
}

static const Phrase *find_name(EntityKind kind, const Phrase *text) {
  size_t index = 0;
  if (kind == ENTITY_DEFINITION || kind == ENTITY_DECLARATION)
    index = phrase_find(text, KIND(TOKEN_GLOBAL));
  else if (kind == ENTITY_ATTRIBUTES)
    index = 1;
  bool named = kind != ENTITY_OTHER && kind != ENTITY_SETTING && index < text->count;
  return named ? text->words[index].atom : NULL;
}

// Completes `entity`, of which only the text and the lines are set.
static const Entity *store(Arena *arena, Entity entity) {
  entity.kind = entity.text->count ? classify(entity.text) : ENTITY_OTHER;
  entity.name = find_name(entity.kind, entity.text);
  if (entity.kind != ENTITY_DEFINITION)
    entity.line_count = 0;
  return arena_copy(arena, &entity, sizeof entity);
}

const Entity *entity_with_text(Arena *arena, const Entity *entity, const Phrase *text) {
  Entity changed = *entity;
  changed.text = text;
  return text == entity->text ? entity : store(arena, changed);
}

const Entity *entity_new(Arena *arena, const Phrase *text, const GPtrArray *lines) {
  Entity entity = {.text = text};
  if (lines && lines->len) {
    size_t size = lines->len * sizeof(void *);
    entity.line_count = lines->len;
    entity.lines = arena_copy(arena, lines->pdata, size);
  }
  return store(arena, entity);
}

const Entity *entity_rename(Arena *arena, const Entity *entity, GHashTable *renaming) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  bool same = true;
  for (size_t i = 0; i < entity->line_count; i++) {
    const Phrase *line = phrase_rename(arena, entity->lines[i], renaming);
    same &= line == entity->lines[i];
    g_ptr_array_add(lines, (void *)line);
  }
  const Phrase *text = phrase_rename(arena, entity->text, renaming);
  return same ? entity_with_text(arena, entity, text) : entity_new(arena, text, lines);
}

bool ir_line_is_label(const Phrase *line) {
  return line->count == 2 && word_is(line, 1, ":");
}

// The module's tokens without newlines; `first_on_line` tells where those were.
typedef struct {
  Arena *arena;
  const Token *tokens;
  const bool *first_on_line;
  size_t count;
} Stream;

static bool is_any(Token token, const char *const *words) {
  for (; *words; words++)
    if (token_is(token, *words))
      return true;
  return false;
}

static bool starts_entity(const Stream *stream, size_t at) {
  static const char *const KEYWORDS[] = {"define", "declare",      "attributes",      "module",
                                         "^",      "uselistorder", "uselistorder_bb", NULL};
  Token token = stream->tokens[at];
  Token next = at + 1 < stream->count ? stream->tokens[at + 1] : (Token){0};
  if (token.kind >= TOKEN_BLOCK && token.kind != TOKEN_ATTRIBUTE_GROUP)
    return token_is(next, "=");
  if (token_is(token, "target"))
    return next.kind == TOKEN_WORD;
  return token_is(token, "source_filename") || (is_any(token, KEYWORDS) && !token_is(next, ":"));
}

static GPtrArray *split_lines(const Stream *stream, Span body) {
  static const char *const CONTINUATIONS[] = {"to", "unwind", "cleanup", "catch",
                                              ",",  "filter", NULL};
  GPtrArray *lines = g_ptr_array_new();
  const Token *tokens = stream->tokens;
  int depth = 0;
  for (size_t start = body.start, i = start; i < body.end; i++) {
    depth += token_nesting(tokens[i]);
    bool label = i == start + 1 && token_is(tokens[i], ":");
    bool next_is_label = i + 2 < body.end && token_is(tokens[i + 2], ":");
    bool breaks = i + 1 < body.end && depth == 0 && stream->first_on_line[i + 1] &&
                  (next_is_label || !is_any(tokens[i + 1], CONTINUATIONS));
    if (label || breaks || i + 1 == body.end) {
      const Phrase *line = intern_tokens(stream->arena, tokens + start, i + 1 - start, false);
      g_ptr_array_add(lines, (void *)line);
      start = i + 1;
    }
  }
  return lines;
}

// Returns the index after the entity that starts at `start`.
static size_t parse_entity(const Stream *stream, size_t start, GPtrArray *entities) {
  const Token *tokens = stream->tokens;
  size_t end = start + 1;
  size_t last_brace = 0;
  for (int depth = token_nesting(tokens[start]);
       end < stream->count && (depth > 0 || !starts_entity(stream, end)); end++) {
    if (depth == 0 && token_is(tokens[end], "{"))
      last_brace = end;
    depth += token_nesting(tokens[end]);
  }
  // Empty braces stay in the header, since a body without lines is not printed.
  bool has_body = token_is(tokens[start], "define") && last_brace && last_brace + 2 < end &&
                  token_is(tokens[end - 1], "}");
  g_autoptr(GPtrArray) lines =
      has_body ? split_lines(stream, (Span){last_brace + 1, end - 1}) : NULL;
  size_t count = (has_body ? last_brace : end) - start;
  const Phrase *text = intern_tokens(stream->arena, tokens + start, count, false);
  g_ptr_array_add(entities, (void *)entity_new(stream->arena, text, lines));
  return end;
}

GPtrArray *ir_parse(Arena *arena, const Source *source, Text text, GError **error) {
  g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
  g_autoptr(GArray) first_on_line = g_array_new(false, false, sizeof(bool));
  const char *outermost = NULL;
  int depth = 0;
  bool first = true;
  for (Token token; (token = lex(&text)).kind != TOKEN_END; first = token.kind == TOKEN_NEWLINE) {
    outermost = depth == 0 ? token.text.start : outermost;
    depth += token_nesting(token);
    if (token.kind == TOKEN_UNCLOSED || depth < 0) {
      source_fail(source, token.text.start, error,
                  depth < 0 ? "this bracket closes nothing" : "this string is never closed");
      return NULL;
    }
    if (token.kind == TOKEN_NEWLINE)
      continue;
    token.spaced |= first;
    g_array_append_val(tokens, token);
    g_array_append_val(first_on_line, first);
  }
  if (depth > 0) {
    source_fail(source, outermost, error, "this bracket is never closed");
    return NULL;
  }

  Stream stream = {arena, (void *)tokens->data, (void *)first_on_line->data, tokens->len};
  GPtrArray *entities = g_ptr_array_new();
  for (size_t at = 0; at < stream.count;)
    at = parse_entity(&stream, at, entities);
  return entities;
}

static void print_body(GString *out, const Entity *entity) {
  if (entity->line_count == 1) {
    g_string_append_printf(out, " { %s }", entity->lines[0]->text);
    return;
  }
  g_string_append(out, " {\n");
  for (size_t i = 0; i < entity->line_count; i++) {
    g_string_append(out, ir_line_is_label(entity->lines[i]) ? "  " : "    ");
    g_string_append_c(g_string_append(out, entity->lines[i]->text), '\n');
  }
  g_string_append(out, "  }");
}

void ir_print(GString *out, const GPtrArray *entities) {
  for (size_t i = 0; i < entities->len; i++) {
    const Entity *entity = entities->pdata[i];
    g_string_append(g_string_append(out, "  "), entity->text->text);
    if (entity->line_count)
      print_body(out, entity);
    g_string_append_c(out, '\n');
  }
}
