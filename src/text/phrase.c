#include "text/phrase.h"

#include "base/slab.h"

#include <string.h>

struct Arena {
  grefcount references;
  GHashTable *phrases; // text -> Phrase
  Slab memory;
  GString *scratch;
};

Arena *arena_new(void) {
  Arena *arena = g_new0(Arena, 1);
  g_ref_count_init(&arena->references);
  arena->phrases = g_hash_table_new(g_str_hash, g_str_equal);
  arena->scratch = g_string_new(NULL);
  return arena;
}

Arena *arena_ref(Arena *arena) {
  g_ref_count_inc(&arena->references);
  return arena;
}

void arena_unref(Arena *arena) {
  if (!g_ref_count_dec(&arena->references))
    return;
  g_hash_table_unref(arena->phrases);
  slab_clear(&arena->memory);
  g_string_free(arena->scratch, true);
  g_free(arena);
}

void *arena_copy(Arena *arena, const void *memory, size_t size) {
  return size ? memcpy(slab_allocate(&arena->memory, size), memory, size) : NULL;
}

static size_t count_tokens(Text text) {
  size_t count = 0;
  while (lex(&text).kind != TOKEN_END)
    count++;
  return count;
}

// NOLINTBEGIN(misc-no-recursion): one level deep, since an atom's only word is itself.
static const Phrase *phrase_new(Arena *arena, const char *text) {
  size_t length = strlen(text);
  size_t count = count_tokens((Text){text, text + length});
  Phrase *phrase =
      slab_allocate(&arena->memory, sizeof(Phrase) + count * sizeof(Word) + length + 1);
  char *copy = memcpy(phrase->words + count, text, length + 1);
  *phrase = (Phrase){.text = copy, .length = (uint32_t)length, .count = (uint32_t)count};
  g_hash_table_insert(arena->phrases, copy, phrase);

  Text rest = {copy, copy + length};
  for (size_t i = 0; i < count; i++) {
    Token token = lex(&rest);
    bool whole = text_length(token.text) == length;
    phrase->kind = whole ? token.kind : TOKEN_END;
    phrase->kinds |= KIND(token.kind);
    phrase->words[i].atom = whole ? phrase : intern_text(arena, token.text);
    phrase->words[i].offset = (uint32_t)(token.text.start - copy);
  }
  return phrase;
}

const Phrase *intern(Arena *arena, const char *text) {
  const Phrase *phrase = g_hash_table_lookup(arena->phrases, text);
  return phrase ? phrase : phrase_new(arena, text);
}

const Phrase *intern_text(Arena *arena, Text text) {
  g_string_truncate(arena->scratch, 0);
  g_string_append_len(arena->scratch, text.start, (gssize)text_length(text));
  return intern(arena, arena->scratch->str);
}
// NOLINTEND(misc-no-recursion)

const Phrase *intern_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_string_vprintf(arena->scratch, format, arguments);
  va_end(arguments);
  return intern(arena, arena->scratch->str);
}

static bool is_one_of(Token token, const char *characters) {
  return token.kind == TOKEN_PUNCTUATION && strchr(characters, *token.text.start);
}

#define QUOTABLE_KINDS (KIND(TOKEN_GLOBAL) | KIND(TOKEN_LOCAL) | KIND(TOKEN_DOLLAR))

// A name that loses its quotes or its suffix must not run into what follows.
static bool would_merge(Token first, Token second) {
  return first.kind >= TOKEN_BLOCK && (second.kind != TOKEN_PUNCTUATION || is_one_of(second, "$"));
}

const Phrase *intern_tokens(Arena *arena, const Token *tokens, size_t count, bool canonical) {
  GString *out = g_string_truncate(arena->scratch, 0);
  for (size_t i = 0; i < count; i++) {
    bool spaced = i > 0 && (tokens[i].spaced || is_one_of(tokens[i - 1], ",") ||
                            would_merge(tokens[i - 1], tokens[i]));
    if (spaced && !is_one_of(tokens[i - 1], "(") && !is_one_of(tokens[i], ",)"))
      g_string_append_c(out, ' ');
    if (canonical || (KIND(tokens[i].kind) & QUOTABLE_KINDS))
      append_token(out, tokens[i]);
    else
      g_string_append_len(out, tokens[i].text.start, (gssize)text_length(tokens[i].text));
  }
  return intern(arena, out->str);
}

const Phrase *intern_string(Arena *arena, const char *text) {
  append_quoted(g_string_truncate(arena->scratch, 0), text);
  return intern(arena, arena->scratch->str);
}

const Phrase *intern_name(Arena *arena, const char *prefix, const char *name) {
  append_name(g_string_assign(arena->scratch, prefix), name);
  return intern(arena, arena->scratch->str);
}

bool phrase_is(const Phrase *phrase, const char *text) {
  return phrase && strcmp(phrase->text, text) == 0;
}

bool phrase_in(const Phrase *phrase, const char *list) {
  return phrase && text_in(phrase_text(phrase), list);
}

bool word_is(const Phrase *phrase, size_t index, const char *text) {
  return index < phrase->count && phrase_is(phrase->words[index].atom, text);
}

bool word_in(const Phrase *phrase, size_t index, const char *list) {
  return index < phrase->count && phrase_in(phrase->words[index].atom, list);
}

TokenKind word_kind(const Phrase *phrase, size_t index) {
  return index < phrase->count ? phrase->words[index].atom->kind : TOKEN_END;
}

size_t phrase_find(const Phrase *phrase, TokenKinds kinds) {
  size_t index = 0;
  while (index < phrase->count && !(KIND(phrase->words[index].atom->kind) & kinds))
    index++;
  return index;
}

const Phrase *phrase_first(const Phrase *phrase, TokenKind kind) {
  return phrase->kinds & KIND(kind) ? phrase->words[phrase_find(phrase, KIND(kind))].atom : NULL;
}

const char *atom_spelling(const Phrase *atom) {
  return atom->text + token_prefix_length(atom->kind);
}

char *atom_name(const Phrase *atom) {
  return decode_name((Text){atom_spelling(atom), atom->text + atom->length});
}

bool atom_number(const Phrase *atom, uint32_t *number) {
  guint64 value = 0;
  if (!atom || !g_ascii_string_to_unsigned(atom_spelling(atom), 10, 0, UINT32_MAX, &value, NULL))
    return false;
  *number = (uint32_t)value;
  return true;
}

static Token word_token(const Phrase *phrase, size_t index) {
  const Word *word = &phrase->words[index];
  const char *start = phrase->text + word->offset;
  return (Token){word->atom->kind, index > 0 && start[-1] == ' ',
                 (Text){start, start + word->atom->length}};
}

size_t phrase_skip(const Phrase *phrase, size_t index) {
  int depth = 0;
  bool quoted = false; // IR in backticks
  while (index < phrase->count) {
    quoted ^= word_is(phrase, index, "`");
    depth += token_nesting(word_token(phrase, index++));
    if (depth <= 0 && !quoted)
      break;
  }
  return index;
}

Span phrase_inside(const Phrase *phrase, size_t open) {
  if (open >= phrase->count)
    return (Span){phrase->count, phrase->count};
  return (Span){open + 1, MAX(phrase_skip(phrase, open) - 1, open + 1)};
}

GArray *phrase_split(const Phrase *phrase, Span span) {
  GArray *parts = g_array_new(false, false, sizeof(Span));
  for (size_t index = span.start; index < span.end; index++) {
    Span part = {index, index};
    while (index < span.end && !word_is(phrase, index, ","))
      index = phrase_skip(phrase, index);
    part.end = MIN(index, span.end);
    if (part.end > part.start)
      g_array_append_val(parts, part);
  }
  return parts;
}

static Text span_text(const Phrase *phrase, Span span) {
  const char *end = phrase->text + phrase->length;
  const char *start = span.start < phrase->count ? word_token(phrase, span.start).text.start : end;
  return (Text){start, span.end > span.start ? word_token(phrase, span.end - 1).text.end : start};
}

const Phrase *phrase_slice(Arena *arena, const Phrase *phrase, Span span) {
  if (span.end == span.start + 1 && span.start < phrase->count)
    return phrase->words[span.start].atom;
  return intern_text(arena, span_text(phrase, span));
}

const Phrase *phrase_join(Arena *arena, const Phrase *first, const Phrase *second) {
  if (first->count == 0 || second->count == 0)
    return first->count ? first : second;
  return intern_printf(arena, "%s %s", first->text, second->text);
}

const Phrase *phrase_replace(Arena *arena, const Phrase *phrase, Span span, const char *text) {
  Text old = span_text(phrase, span);
  return intern_printf(arena, "%.*s%s%s", (int)(old.start - phrase->text), phrase->text, text,
                       old.end);
}

const Phrase *phrase_rewrite(Arena *arena, const Phrase *phrase, const bool *dropped,
                             const Phrase *const *replaced) {
  g_autofree Token *kept = g_new(Token, phrase->count + 1);
  size_t count = 0;
  bool gap_spaced = false;
  for (size_t i = 0; i < phrase->count; i++) {
    Token token = word_token(phrase, i);
    if (replaced[i])
      token = (Token){TOKEN_WORD, token.spaced, phrase_text(replaced[i])};
    if (dropped[i] || (is_one_of(token, ",") && (!count || is_one_of(kept[count - 1], ",([{")))) {
      gap_spaced = i > 0 && dropped[i - 1] ? gap_spaced : token.spaced;
      continue;
    }
    if (count && is_one_of(kept[count - 1], ",") && token_nesting(token) < 0)
      count--;
    if (i > 0 && count && is_one_of(kept[count - 1], "[{") && kept[count - 1].text.end[0] != ' ')
      token.spaced = false;
    else if (i > 0 && dropped[i - 1] && token_nesting(token) >= 0)
      token.spaced |= gap_spaced;
    kept[count++] = token;
  }
  count -= count && is_one_of(kept[count - 1], ",");
  return intern_tokens(arena, kept, count, false);
}

void span_mark(Span span, bool *flags) {
  for (size_t i = span.start; i < span.end; i++)
    flags[i] = true;
}

GHashTable *phrase_table_new(void) {
  return g_hash_table_new(NULL, NULL);
}

void phrase_table_put(GHashTable *table, const Phrase *key, const void *value) {
  g_hash_table_insert(table, (void *)key, (void *)value);
}

const Phrase *phrase_last_heir(GHashTable *heirs, const Phrase *phrase) {
  const Phrase *last = phrase;
  for (size_t left = g_hash_table_size(heirs); left > 0 && g_hash_table_contains(heirs, last);
       left--)
    last = g_hash_table_lookup(heirs, last);
  while (phrase != last) {
    const Phrase *next = g_hash_table_lookup(heirs, phrase);
    phrase_table_put(heirs, phrase, last);
    phrase = next;
  }
  return last;
}

bool phrase_set_add(GHashTable *set, const Phrase *phrase) {
  return g_hash_table_add(set, (void *)phrase);
}

void phrase_set_add_words(GHashTable *set, const Phrase *phrase) {
  for (size_t i = 0; phrase && i < phrase->count; i++)
    if (phrase->words[i].atom->kind >= TOKEN_BLOCK)
      phrase_set_add(set, phrase->words[i].atom);
}

const Phrase *phrase_rename(Arena *arena, const Phrase *phrase, GHashTable *renaming) {
  if (!phrase)
    return NULL;
  GString *out = g_string_truncate(arena->scratch, 0);
  size_t copied = 0;
  for (size_t i = 0; i < phrase->count; i++) {
    const Word *word = &phrase->words[i];
    const Phrase *renamed = g_hash_table_lookup(renaming, word->atom);
    if (!renamed)
      continue;
    g_string_append_len(out, phrase->text + copied, (gssize)(word->offset - copied));
    g_string_append(out, renamed->text);
    copied = word->offset + word->atom->length;
  }
  return copied ? intern(arena, g_string_append(out, phrase->text + copied)->str) : phrase;
}
