// Every piece of text in the model is a Phrase: immutable, lexed once, and interned in an Arena, so
// that equal text is an equal pointer. A phrase of one token is an *atom*; "%bb.3", "%7" and "@f"
// are atoms. A longer phrase lists its atoms, which is how the references inside an operand, field
// or line of IR are found and renamed without understanding the rest of it.
#pragma once

#include "text/lexer.h"

#include <stdint.h>

typedef struct Phrase Phrase;

typedef struct {
  const Phrase *atom;
  uint32_t offset; // in the phrase's text
} Word;

struct Phrase {
  const char *text;
  uint32_t length;
  uint32_t count;
  TokenKind kind;   // of an atom; TOKEN_END for any other phrase
  TokenKinds kinds; // of all its words
  Word words[];
};

// The words from `start` up to but not including `end`.
typedef struct {
  size_t start;
  size_t end;
} Span;

// Owns phrases, field nodes and parsed instructions. It only grows; a module and all its clones
// share one.
typedef struct Arena Arena;

Arena *arena_new(void);
Arena *arena_ref(Arena *arena);
void arena_unref(Arena *arena);
// A copy that lasts as long as the arena. NULL if `size` is 0.
void *arena_copy(Arena *arena, const void *memory, size_t size);

const Phrase *intern(Arena *arena, const char *text);
const Phrase *intern_text(Arena *arena, Text text);
const Phrase *intern_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
// The tokens with regular spacing. With `canonical`, spelled by append_token().
const Phrase *intern_tokens(Arena *arena, const Token *tokens, size_t count, bool canonical);
// `text`, in quotes and escaped.
const Phrase *intern_string(Arena *arena, const char *text);
// `prefix` and then `name`, quoted if need be.
const Phrase *intern_name(Arena *arena, const char *prefix, const char *name);

// False for NULL.
bool phrase_is(const Phrase *phrase, const char *text);
// Whether the phrase is one of the space-separated words of `list`. False for NULL.
bool phrase_in(const Phrase *phrase, const char *list);
// False past the last word.
bool word_is(const Phrase *phrase, size_t index, const char *text);
bool word_in(const Phrase *phrase, size_t index, const char *list);
// TOKEN_END past the last word.
TokenKind word_kind(const Phrase *phrase, size_t index);
// The index of the first word of one of these kinds, or `count`.
size_t phrase_find(const Phrase *phrase, TokenKinds kinds);
// The first word of this kind, or NULL.
const Phrase *phrase_first(const Phrase *phrase, TokenKind kind);
// An atom without its sigil, as spelled: "3" for "%bb.3".
const char *atom_spelling(const Phrase *atom);
// The same, without quotes and escapes; the caller frees it.
char *atom_name(const Phrase *atom);
// The number in an atom such as "12" or "%stack.12". False if it has none.
bool atom_number(const Phrase *atom, uint32_t *number);

static inline Span phrase_span(const Phrase *phrase) {
  return (Span){0, phrase->count};
}

static inline Text phrase_text(const Phrase *phrase) {
  return (Text){phrase->text, phrase->text + phrase->length};
}

// The index after the word at `index` and, if that opens a bracket, after its match.
size_t phrase_skip(const Phrase *phrase, size_t index);
// What is between the bracket at `open` and its match.
Span phrase_inside(const Phrase *phrase, size_t open);
// The parts of `span` between commas that are in no bracket: an array of Span.
GArray *phrase_split(const Phrase *phrase, Span span);
const Phrase *phrase_slice(Arena *arena, const Phrase *phrase, Span span);
// With a space between, unless one of them is empty.
const Phrase *phrase_join(Arena *arena, const Phrase *first, const Phrase *second);
const Phrase *phrase_replace(Arena *arena, const Phrase *phrase, Span span, const char *text);
// For patch.h. Leaves out the words whose flag is set, and the commas that then separate nothing. A
// word that stays is replaced by its entry in `replaced`, if it has one.
const Phrase *phrase_rewrite(Arena *arena, const Phrase *phrase, const bool *dropped,
                             const Phrase *const *replaced);
void span_mark(Span span, bool *flags);

// Sets and maps of phrases are hash tables on their addresses. Nothing that decides output may
// follow the order of such a table, which differs from run to run.
GHashTable *phrase_table_new(void);
void phrase_table_put(GHashTable *table, const Phrase *key, const void *value);
// `heirs` maps a phrase to the one that replaces it, which may be replaced in turn. Gives the last
// of that chain, and shortens the chain for next time. A chain that is a circle gives one of its
// members.
const Phrase *phrase_last_heir(GHashTable *heirs, const Phrase *phrase);
// True if it was not there yet.
bool phrase_set_add(GHashTable *set, const Phrase *phrase);
void phrase_set_add_words(GHashTable *set, const Phrase *phrase);

// Replaces, all at once, each atom that is a key of `renaming` by its value. NULL gives NULL.
const Phrase *phrase_rename(Arena *arena, const Phrase *phrase, GHashTable *renaming);
