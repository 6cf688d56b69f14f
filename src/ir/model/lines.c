// To llc a line break is a space, so one line may hold several instructions, and one instruction
// may take several lines.
#include "ir/model/lines.h"

#include "ir/model/syntax.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const Token *tokens;
  size_t count;
} Stream;

static GArray *read_tokens(Text text) {
  GArray *tokens = g_array_sized_new(false, false, sizeof(Token), 32);
  bool after_newline = false;
  for (Token token; (token = lex(&text)).kind != TOKEN_END;) {
    token.spaced |= after_newline;
    after_newline = token.kind == TOKEN_NEWLINE;
    if (!after_newline)
      g_array_append_val(tokens, token);
  }
  return tokens;
}

const Phrase *ir_read_phrase(Arena *arena, Text text) {
  g_autoptr(GArray) tokens = read_tokens(text);
  return intern_tokens(arena, (void *)tokens->data, tokens->len, false);
}

static bool is_at(const Stream *stream, size_t at, const char *text) {
  return at < stream->count && token_is(stream->tokens[at], text);
}

static bool is_label(const Stream *stream, size_t at) {
  return is_at(stream, at + 1, ":") && stream->tokens[at].kind != TOKEN_PUNCTUATION;
}

static bool is_assignment(const Stream *stream, size_t at) {
  TokenKind kind = stream->tokens[at].kind;
  return kind >= TOKEN_BLOCK && kind <= TOKEN_LOCAL && is_at(stream, at + 1, "=");
}

// Some opcodes also start a constant, as in "ptr getelementptr inbounds (...)".
static bool is_constant_expression(const Stream *stream, size_t at) {
  bool compares = is_at(stream, at, "icmp") || is_at(stream, at, "fcmp");
  at += compares ? 2 : 1;
  while (at < stream->count &&
         text_in(stream->tokens[at].text, "inbounds nusw nuw nsw exact inrange"))
    at++;
  return is_at(stream, at, "(");
}

// An opcode of a later LLVM shows only by starting a line that continues nothing.
static bool is_unknown_opcode(const Stream *stream, size_t at) {
  const char *gap = stream->tokens[at - 1].text.end;
  Token word = stream->tokens[at];
  if (!memchr(gap, '\n', (size_t)(word.text.start - gap)) || is_at(stream, at - 1, ",") ||
      !g_ascii_isalpha(*word.text.start))
    return false;
  const Phrase *atom = intern_text(stream->arena, word.text);
  const Phrase *next =
      at + 1 < stream->count ? intern_text(stream->arena, stream->tokens[at + 1].text) : NULL;
  return next && next->kind == TOKEN_WORD && ir_starts_type(next, 0) && !ir_starts_type(atom, 0) &&
         !phrase_in(atom, "to unwind catch filter");
}

// `start` is where the line so far begins.
static bool starts_line(const Stream *stream, size_t start, size_t at) {
  if (is_label(stream, at) || is_assignment(stream, at) || is_at(stream, at, "#"))
    return true;
  size_t opcode = start + (is_assignment(stream, start) ? 2 : 0);
  if (stream->tokens[at].kind != TOKEN_WORD || at <= opcode)
    return false;
  // The last word of "tail call", "atomicrmw add" or "atomicrmw volatile add".
  if (is_at(stream, at - 1, "volatile") ||
      (at == opcode + 1 && !is_at(stream, opcode, "unreachable")))
    return false;
  if (ir_opcode_named(stream->tokens[at].text) == IR_UNKNOWN)
    return is_unknown_opcode(stream, at);
  return !is_constant_expression(stream, at);
}

static const Phrase *label_name(Arena *arena, Token token) {
  g_autofree char *name = decode_name(token.text);
  return token.kind == TOKEN_INTEGER ? intern_printf(arena, "%%%s", name)
                                     : intern_name(arena, "%", name);
}

static const IrInstruction *read_line(const Stream *stream, Slab *memory, Span span) {
  Arena *arena = stream->arena;
  const Token *tokens = stream->tokens + span.start;
  size_t count = span.end - span.start;
  if (is_label(stream, span.start))
    return ir_instruction_read(arena, memory, label_name(arena, *tokens), intern(arena, ""));
  size_t skipped = count > 2 && is_assignment(stream, span.start) ? 2 : 0;
  const Phrase *name = skipped ? intern_tokens(arena, tokens, 1, false) : NULL;
  return ir_instruction_read(arena, memory, name,
                             intern_tokens(arena, tokens + skipped, count - skipped, false));
}

GPtrArray *ir_read_lines(Arena *arena, Slab *memory, Text text) {
  g_autoptr(GArray) tokens = read_tokens(text);
  Stream stream = {arena, (void *)tokens->data, tokens->len};
  GPtrArray *lines = g_ptr_array_new();
  int depth = 0;
  for (size_t start = 0, next = 1; next <= stream.count; next++) {
    depth += token_nesting(stream.tokens[next - 1]);
    bool ends = is_label(&stream, start)
                    ? next == start + 2
                    : next == stream.count || (depth == 0 && starts_line(&stream, start, next));
    if (ends) {
      g_ptr_array_add(lines, (void *)read_line(&stream, memory, (Span){start, next}));
      start = next;
    }
  }
  return lines;
}
