#include "ir/model/parse.h"

typedef struct {
  IrModule *module;
  const Source *source;
  const char *original; // in `source`: the text that is being parsed
  const char *copy;     // the same in the module's own memory, where the tokens are
  Text rest;
  Token token;
  Token next;
  GError **error;
} Parser;

static void advance(Parser *parser) {
  parser->token = parser->next;
  do
    parser->next = lex(&parser->rest);
  while (parser->next.kind == TOKEN_NEWLINE);
}

static bool fail_at(const Parser *parser, const char *at, const char *cause) {
  return source_fail(parser->source, parser->original + (at - parser->copy), parser->error, "%s",
                     cause);
}

static bool starts_entity(const Parser *parser) {
  Token token = parser->token;
  if (token.kind >= TOKEN_BLOCK && token.kind != TOKEN_ATTRIBUTE_GROUP)
    return token_is(parser->next, "=");
  if (token_is(token, "target"))
    return parser->next.kind == TOKEN_WORD;
  if (text_in(token.text,
              "define declare attributes module uselistorder uselistorder_bb source_filename"))
    return !token_is(parser->next, ":");
  return token_is(token, "^");
}

// The body is in the last braces: a result type or a prefix may have some too. Empty braces stay
// in the text, since a body without lines is not printed.
static void note_token(Parser *parser, Entity *entity, int depth) {
  Token token = parser->token;
  if (!entity->name && (KIND(token.kind) & entity_name_kinds(entity->kind)))
    entity->name = intern_tokens(parser->module->arena, &token, 1, false);
  if (depth == 0 && entity->kind == ENTITY_DEFINITION) {
    bool opens = token_is(token, "{") && !token_is(parser->next, "}");
    entity->brace = opens ? token.text.start : NULL;
  }
  parser->module->typed_pointers |= token_is(token, "*");
  entity->source.end = token.text.end;
}

static bool parse_entity(Parser *parser) {
  Entity entity = {.kind = entity_kind_of(parser->token), .source = parser->token.text};
  const char *outermost = NULL;
  int depth = 0;
  do {
    const char *here = parser->token.text.start;
    if (parser->token.kind == TOKEN_END)
      return fail_at(parser, outermost, "this bracket is never closed");
    if (parser->token.kind == TOKEN_UNCLOSED)
      return fail_at(parser, here, "this string is never closed");
    note_token(parser, &entity, depth);
    outermost = depth == 0 ? here : outermost;
    depth += token_nesting(parser->token);
    if (depth < 0)
      return fail_at(parser, here, "this bracket closes nothing");
    advance(parser);
  } while (depth > 0 || (parser->token.kind != TOKEN_END && !starts_entity(parser)));
  if (entity.source.end[-1] != '}')
    entity.brace = NULL;
  ir_add_unread(parser->module, entity);
  return true;
}

IrModule *ir_parse(Arena *arena, const Source *source, Text text, GError **error) {
  g_autoptr(IrModule) module = ir_module_new(arena);
  Text copy = module->source = ir_keep_text(module, text);
  Parser parser = {module, source, text.start, copy.start, copy, .error = error};
  advance(&parser);
  advance(&parser);
  while (parser.token.kind != TOKEN_END)
    if (!parse_entity(&parser))
      return NULL;
  return g_steal_pointer(&module);
}

// A parser at the first token of the file, which can look but not add to a module.
static Parser look_at_start(const Source *source, GError **error) {
  Text text = source_text(source);
  Parser parser = {NULL, source, text.start, text.start, text, .error = error};
  advance(&parser);
  advance(&parser);
  return parser;
}

static bool check_start(const Source *source, GError **error) {
  Parser parser = look_at_start(source, error);
  const char *start = parser.token.text.start;
  if (parser.token.kind == TOKEN_END || starts_entity(&parser))
    return true;
  if (token_is(parser.token, "*"))
    return fail_at(&parser, start, "this is the banner of a dump, and no IR; delete the line");
  if (token_is(parser.token, "\033"))
    return fail_at(&parser, start, "this is a terminal's colour code; save the IR without colours");
  return fail_at(&parser, start, "expected LLVM IR, such as 'define', 'declare' or '@name ='");
}

bool ir_starts_file(GBytes *text) {
  g_auto(Source) source = {0};
  if (!source_init(&source, "", text, NULL))
    return false;
  Parser parser = look_at_start(&source, NULL);
  return starts_entity(&parser);
}

// llc takes a line end inside a string, as people write them in inline assembly. Here it becomes an
// escape, since no token spans lines.
static GString *with_strings_on_one_line(const GString *text) {
  GString *joined = g_string_sized_new(text->len);
  bool in_string = false;
  bool in_comment = false;
  for (const char *c = text->str; *c; c++) {
    in_comment = *c != '\n' && (in_comment || (*c == ';' && !in_string));
    in_string ^= *c == '"' && !in_comment;
    if (*c == '\n' && in_string)
      g_string_append(joined, "\\0A");
    else
      g_string_append_c(joined, *c);
  }
  return joined;
}

IrModule *ir_parse_file(const char *name, GBytes *text, GError **error) {
  g_auto(Source) source = {0};
  if (!source_init(&source, name, text, error) || !check_start(&source, error))
    return NULL;
  Arena *arena = arena_new();
  IrModule *module = ir_parse(arena, &source, source_text(&source), error);
  if (!module) {
    g_auto(Source) joined = {name, with_strings_on_one_line(source.text)};
    if ((module = ir_parse(arena, &joined, source_text(&joined), NULL)))
      g_clear_error(error);
  }
  arena_unref(arena);
  return module;
}
