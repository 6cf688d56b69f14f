#include "text/lexer.h"

#include <string.h>

static const struct {
  const char *prefix;
  TokenKind kind;
  bool numbered;
} SIGILS[] = {
    {"%bb.", TOKEN_BLOCK, true},
    {"%stack.", TOKEN_STACK, true},
    {"%fixed-stack.", TOKEN_FIXED_STACK, true},
    {"%const.", TOKEN_CONSTANT, true},
    {"%jump-table.", TOKEN_JUMP_TABLE, true},
    {"%ir.", TOKEN_IR_VALUE, false},
    {"%ir-block.", TOKEN_IR_BLOCK, false},
    {"%subreg.", TOKEN_SUBREGISTER, false},
    {"%", TOKEN_LOCAL, false},
    {"$", TOKEN_DOLLAR, false},
    {"@", TOKEN_GLOBAL, false},
    {"&", TOKEN_SYMBOL, false},
    {"!", TOKEN_METADATA, true},
    {"!", TOKEN_METADATA_NAME, false},
    {"#", TOKEN_ATTRIBUTE_GROUP, true},
};

static inline bool is_name_character(char c) {
  return g_ascii_isalnum(c) || c == '_' || c == '-' || c == '.' || c == '$';
}

static const char *skip_name(Text text) {
  while (text.start < text.end && is_name_character(*text.start))
    text.start++;
  return text.start;
}

static const char *skip_digits(Text text) {
  while (text.start < text.end && g_ascii_isdigit(*text.start))
    text.start++;
  return text.start;
}

static const char *skip_space(Text text) {
  for (;;) {
    while (text.start < text.end &&
           (*text.start == ' ' || *text.start == '\t' || *text.start == '\r'))
      text.start++;
    if (text.start == text.end || (*text.start != ';' && *text.start != '/'))
      return text.start;
    if (*text.start == ';')
      return first_line(text).end;
    if (!text_starts_with(text, "/*"))
      return text.start;
    const char *close = memmem(text.start + 2, text_length(text) - 2, "*/", 2);
    text.start = close ? close + 2 : text.end;
  }
}

// `quote` is the opening quote of `token`, whose text runs to the end of the input.
static Token lex_quoted(Token token, const char *quote) {
  const char *c = quote + 1;
  while (c < token.text.end && *c != '"' && *c != '\n')
    c++;
  bool closed = c < token.text.end && *c == '"';
  token.text.end = c + closed;
  if (!closed)
    token.kind = TOKEN_UNCLOSED;
  return token;
}

static Token lex_reference(Token token) {
  for (size_t i = 0; i < G_N_ELEMENTS(SIGILS); i++) {
    if (*token.text.start != *SIGILS[i].prefix || !text_starts_with(token.text, SIGILS[i].prefix))
      continue;
    Text name = {token.text.start + strlen(SIGILS[i].prefix), token.text.end};
    if (name.start == name.end || (SIGILS[i].numbered && !g_ascii_isdigit(*name.start)))
      continue;
    token.kind = SIGILS[i].kind;
    if (*name.start == '"' && token.kind != TOKEN_METADATA_NAME)
      return lex_quoted(token, name.start);
    if (is_name_character(*name.start)) {
      const char *end = skip_name(name);
      // The IR name after a number may be quoted: %bb.0."a, b".
      if (SIGILS[i].numbered && end[-1] == '.' && end < name.end && *end == '"')
        return lex_quoted(token, end);
      token.text.end = end;
      return token;
    }
  }
  token.kind = TOKEN_PUNCTUATION;
  token.text.end = token.text.start + 1;
  return token;
}

static Token lex_at(Token token) {
  Text text = token.text;
  if (text.start == text.end)
    return token;
  if (*text.start == '\n') {
    token.kind = TOKEN_NEWLINE;
    token.text.end = text.start + 1;
    return token;
  }
  if (*text.start == '"') {
    token.kind = TOKEN_STRING;
    return lex_quoted(token, text.start);
  }
  if (*text.start == '$' || !is_name_character(*text.start))
    return lex_reference(token);
  token.text.end = skip_name(text);
  Text digits = {text.start + (*text.start == '-'), token.text.end};
  bool integer = digits.start < digits.end && skip_digits(digits) == digits.end;
  token.kind = integer ? TOKEN_INTEGER : TOKEN_WORD;
  return token;
}

Token lex(Text *rest) {
  const char *start = skip_space(*rest);
  Token token = lex_at((Token){TOKEN_END, start != rest->start, {start, rest->end}});
  rest->start = token.text.end;
  return token;
}

size_t token_prefix_length(TokenKind kind) {
  for (size_t i = 0; kind >= TOKEN_BLOCK && i < G_N_ELEMENTS(SIGILS); i++)
    if (SIGILS[i].kind == kind)
      return strlen(SIGILS[i].prefix);
  return 0;
}

bool token_is(Token token, const char *text) {
  return text_length(token.text) > 0 && *token.text.start == *text &&
         text_length(token.text) == strlen(text) && text_starts_with(token.text, text);
}

int token_nesting(Token token) {
  if (token.kind != TOKEN_PUNCTUATION)
    return 0;
  char c = *token.text.start;
  return (c == '(' || c == '[' || c == '{' || c == '<') -
         (c == ')' || c == ']' || c == '}' || c == '>');
}

char *decode_name(Text spelling) {
  if (text_length(spelling) < 2 || *spelling.start != '"')
    return g_strndup(spelling.start, text_length(spelling));
  GString *name = g_string_new(NULL);
  const char *end = spelling.end - 1;
  for (const char *c = spelling.start + 1; c < end; c++) {
    if (*c == '\\' && end - c > 2 && g_ascii_isxdigit(c[1]) && g_ascii_isxdigit(c[2])) {
      g_string_append_c(name, (char)(g_ascii_xdigit_value(c[1]) * 16 + g_ascii_xdigit_value(c[2])));
      c += 2;
    } else {
      g_string_append_c(name, *c);
      c += *c == '\\' && c[1] == '\\';
    }
  }
  return g_string_free(name, false);
}

void append_quoted(GString *out, const char *text) {
  g_string_append_c(out, '"');
  for (const char *c = text; *c; c++)
    if (g_ascii_isprint(*c) && *c != '"' && *c != '\\')
      g_string_append_c(out, *c);
    else
      g_string_append_printf(out, "\\%02X", (unsigned char)*c);
  g_string_append_c(out, '"');
}

void append_name(GString *out, const char *name) {
  Text text = {name, name + strlen(name)};
  if (*name && !g_ascii_isdigit(*name) && skip_name(text) == text.end)
    g_string_append(out, name);
  else
    append_quoted(out, name);
}

void append_token(GString *out, Token token) {
  Text name = {token.text.start + token_prefix_length(token.kind), token.text.end};
  bool has_prefix = name.start != token.text.start;
  g_string_append_len(out, token.text.start, name.start - token.text.start);
  if (token.kind == TOKEN_BLOCK || token.kind == TOKEN_STACK) {
    name.end = skip_digits(name);
    while (*name.start == '0' && text_length(name) > 1)
      name.start++;
  }
  if (has_prefix && *name.start == '"') {
    g_autofree char *decoded = decode_name(name);
    append_name(out, decoded);
  } else {
    g_string_append_len(out, name.start, (gssize)text_length(name));
  }
}
