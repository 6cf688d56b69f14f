#include "mir/model/parse_body.h"

#include "mir/model/flow.h"

#include <string.h>

typedef struct {
  Function *function;
  Arena *arena;
  const Source *source;
  GError **error;
  uint32_t line;
  Block *block;
  const char *open_bundle; // its brace, or NULL
  GArray *operands;
  GArray *block_references; // of Token, checked once all blocks are known
} Parser;

// Tokens of one line. The one at `end` can be read too, and tells where the range ends.
typedef struct {
  const Token *at;
  const Token *end;
} Tokens;

static bool is_empty(Tokens tokens) {
  return tokens.at >= tokens.end;
}

static bool accept(Tokens *tokens, const char *text) {
  bool found = !is_empty(*tokens) && token_is(*tokens->at, text);
  tokens->at += found;
  return found;
}

static bool expected(const Parser *parser, const Token *at, const char *what) {
  return source_fail(parser->source, at->text.start, parser->error, "expected %s", what);
}

static const Phrase *phrase_of(const Parser *parser, Tokens tokens) {
  return intern_tokens(parser->arena, tokens.at, (size_t)(tokens.end - tokens.at), true);
}

static const Phrase *take_atom(const Parser *parser, Tokens *tokens) {
  return intern_tokens(parser->arena, tokens->at++, 1, true);
}

// Takes the tokens before the first of the characters `stops` that is in no bracket.
static Tokens take_until(Tokens *tokens, const char *stops) {
  Tokens taken = *tokens;
  int depth = 0;
  bool quoted = false;
  for (; !is_empty(*tokens); tokens->at++) {
    Token token = *tokens->at;
    if (token.kind != TOKEN_PUNCTUATION)
      continue;
    if (depth == 0 && !quoted && strchr(stops, *token.text.start))
      break;
    quoted ^= *token.text.start == '`';
    depth += token_nesting(token);
  }
  taken.end = tokens->at;
  return taken;
}

static bool take_parenthesised(Tokens *tokens, Tokens *inside) {
  if (!accept(tokens, "("))
    return false;
  *inside = take_until(tokens, ")");
  return accept(tokens, ")");
}

static unsigned register_flag(Token token) {
  if (token.kind != TOKEN_WORD)
    return 0;
  if (token_is(token, "implicit-def"))
    return REGISTER_IMPLICIT | REGISTER_DEF;
  for (unsigned i = 0; i < REGISTER_FLAG_COUNT; i++)
    if (token_is(token, REGISTER_FLAG_NAMES[i]))
      return 1U << i;
  return 0;
}

static bool parse_register_suffix(const Parser *parser, Tokens tokens, Operand *operand) {
  if (accept(&tokens, ":")) {
    if (is_empty(tokens) || tokens.at->kind != TOKEN_WORD)
      return false;
    operand->register_class = take_atom(parser, &tokens);
  }
  for (Tokens inside; !is_empty(tokens);) {
    uint32_t index = 0;
    if (!take_parenthesised(&tokens, &inside) || is_empty(inside))
      return false;
    if (!accept(&inside, "tied-def"))
      operand->type = phrase_of(parser, inside);
    else if (atom_number(phrase_of(parser, inside), &index) && index < UINT16_MAX)
      operand->tied = (uint16_t)(index + 1);
    else
      return false;
  }
  return !operand->type || operand->type->kinds < KIND(TOKEN_BLOCK);
}

static bool parse_register(const Parser *parser, Tokens tokens, Operand *operand) {
  *operand = (Operand){.kind = OPERAND_REGISTER};
  for (unsigned flag = 0; !is_empty(tokens) && (flag = register_flag(*tokens.at)); tokens.at++)
    operand->flags |= (uint16_t)flag;
  if (is_empty(tokens))
    return false;
  Token name = *tokens.at++;
  if (name.kind != TOKEN_LOCAL && name.kind != TOKEN_DOLLAR && !token_is(name, "_"))
    return false;
  const char *dot = memchr(name.text.start, '.', text_length(name.text));
  if (dot && (name.text.end[-1] == '"' || dot == name.text.start + 1))
    return false;
  if (dot) {
    operand->subregister = intern_text(parser->arena, (Text){dot + 1, name.text.end});
    name.text.end = dot;
  }
  operand->value =
      token_is(name, "_") ? intern(parser->arena, "$noreg") : intern_text(parser->arena, name.text);
  return parse_register_suffix(parser, tokens, operand);
}

static OperandKind classify_operand(const Instruction *head, const Phrase *text) {
  const Phrase *first = text->words[0].atom;
  if (text->kinds & KIND(TOKEN_BLOCK))
    return OPERAND_BLOCK;
  if (text->kind == TOKEN_INTEGER)
    return OPERAND_IMMEDIATE;
  if (first->kind != TOKEN_WORD)
    return OPERAND_OTHER;
  if (phrase_is(first, "debug-location"))
    return OPERAND_DEBUG_LOCATION;
  if (phrase_is(first, "debug-instr-number"))
    return OPERAND_INSTRUCTION_NUMBER;
  if (phrase_in(first, "pre-instr-symbol post-instr-symbol heap-alloc-marker pcsections mmra "
                       "cfi-type deactivation-symbol"))
    return OPERAND_ATTRIBUTE;
  // After release 22, inline assembly has bare words too: "regdef", "imm", "clobber".
  bool bare =
      text->count == 1 && !phrase_in(head->opcode, "CFI_INSTRUCTION INLINEASM INLINEASM_BR");
  return bare || phrase_is(first, "CustomRegMask") ? OPERAND_REGISTER_MASK : OPERAND_OTHER;
}

static bool parse_operands(Parser *parser, const Instruction *head, Tokens tokens) {
  bool memory = false;
  while (!is_empty(tokens)) {
    const Token *start = tokens.at;
    Tokens text = take_until(&tokens, ",:");
    // A single colon belongs to a register's class; two start the memory operands.
    while (!is_empty(tokens) && token_is(tokens.at[0], ":") && !token_is(tokens.at[1], ":")) {
      tokens.at++;
      text.end = take_until(&tokens, ",:").end;
    }
    Operand operand;
    if (!is_empty(text)) {
      if (memory || !parse_register(parser, text, &operand)) {
        operand = (Operand){.value = phrase_of(parser, text)};
        operand.kind = memory ? OPERAND_MEMORY : classify_operand(head, operand.value);
      }
      g_array_append_val(parser->operands, operand);
    }
    if (accept(&tokens, ":"))
      memory = accept(&tokens, ":");
    else if (accept(&tokens, ",") && is_empty(text))
      return expected(parser, start, "an operand");
  }
  return true;
}

static bool parse_definitions(Parser *parser, Tokens *tokens) {
  Tokens rest = *tokens;
  Tokens definitions = take_until(&rest, "=");
  if (!accept(&rest, "="))
    return true;
  *tokens = rest;
  do {
    Tokens text = take_until(&definitions, ",");
    Operand operand;
    if (!parse_register(parser, text, &operand))
      return expected(parser, text.at, "a register before '='");
    operand.flags |= REGISTER_DEF;
    g_array_append_val(parser->operands, operand);
  } while (accept(&definitions, ","));
  return true;
}

// Flags are lower case, but so are a few opcodes. A word that this list lacks is a flag if
// something that can only be an opcode follows it.
static bool is_instruction_flag(const Parser *parser, Tokens tokens) {
  if (tokens.at + 1 >= tokens.end || tokens.at[1].kind != TOKEN_WORD ||
      !g_ascii_islower(*tokens.at->text.start))
    return false;
  const Phrase *word = intern_text(parser->arena, tokens.at->text);
  if (phrase_in(word, "frame-setup frame-destroy nnan ninf nsz arcp contract afn reassoc nuw nsw "
                      "exact nofpexcept unpredictable noconvergent nneg disjoint nusw samesign "
                      "inbounds"))
    return true;
  return strspn(word->text, "abcdefghijklmnopqrstuvwxyz-") == word->length &&
         g_ascii_isupper(*tokens.at[1].text.start) && !token_is(tokens.at[1], "CustomRegMask");
}

static bool starts_header(Tokens tokens) {
  return !is_empty(tokens) && text_starts_with(tokens.at->text, "bb.");
}

static bool parse_instruction(Parser *parser, Tokens tokens, bool bundled) {
  g_array_set_size(parser->operands, 0);
  if (!parse_definitions(parser, &tokens))
    return false;
  size_t def_count = parser->operands->len;
  Tokens flags = tokens;
  while (is_instruction_flag(parser, tokens))
    tokens.at++;
  flags.end = tokens.at;
  if (is_empty(tokens) || tokens.at->kind != TOKEN_WORD || starts_header(tokens) ||
      token_is(*tokens.at, "successors") || token_is(*tokens.at, "liveins"))
    return expected(parser, tokens.at, "an opcode");
  Instruction head = {.opcode = take_atom(parser, &tokens)};
  if (!parse_operands(parser, &head, tokens))
    return false;

  Instruction *instruction = instruction_new(head.opcode, (void *)parser->operands->data,
                                             parser->operands->len, def_count);
  instruction->flags = is_empty(flags) ? NULL : phrase_of(parser, flags);
  instruction->line = parser->line;
  instruction->bundled = bundled;
  block_insert(parser->block, block_length(parser->block),
               instruction_move_to_arena(parser->arena, instruction));
  return true;
}

static bool parse_instructions(Parser *parser, Tokens tokens) {
  while (!is_empty(tokens)) {
    Tokens text = take_until(&tokens, "{}");
    if (!is_empty(text) && !parse_instruction(parser, text, parser->open_bundle != NULL))
      return false;
    const Token *brace = tokens.at;
    if (accept(&tokens, "{")) {
      if (parser->open_bundle || is_empty(text))
        return expected(parser, brace, "an instruction: bundles need a head and do not nest");
      parser->open_bundle = brace->text.start;
    } else if (accept(&tokens, "}")) {
      if (!parser->open_bundle)
        return expected(parser, brace, "an instruction: no bundle is open");
      parser->open_bundle = NULL;
    }
  }
  return true;
}

// In decimal or hexadecimal.
static bool take_number(const Parser *parser, Tokens *tokens, const Phrase **number) {
  if (is_empty(*tokens) || !g_ascii_isdigit(*tokens->at->text.start))
    return false;
  *number = take_atom(parser, tokens);
  return true;
}

static bool parse_successors(Parser *parser, Tokens tokens) {
  bool new_line = parser->block->successors.count > 0;
  parser->block->successors_written = true;
  while (!is_empty(tokens)) {
    if (tokens.at->kind != TOKEN_BLOCK)
      return expected(parser, tokens.at, "a block such as %bb.1");
    Successor successor = {take_atom(parser, &tokens), NULL, new_line};
    new_line = false;
    if (accept(&tokens, "(") &&
        !(take_number(parser, &tokens, &successor.probability) && accept(&tokens, ")")))
      return expected(parser, tokens.at, "a probability in parentheses");
    block_append_successor(parser->block, successor);
    if (!accept(&tokens, ",") && !is_empty(tokens))
      return expected(parser, tokens.at, "',' or the end of the line");
  }
  return true;
}

static bool parse_live_ins(Parser *parser, Tokens tokens) {
  while (!is_empty(tokens)) {
    if (tokens.at->kind != TOKEN_DOLLAR)
      return expected(parser, tokens.at, "a physical register");
    LiveIn live_in = {take_atom(parser, &tokens), NULL};
    if (accept(&tokens, ":") && !take_number(parser, &tokens, &live_in.lanes))
      return expected(parser, tokens.at, "a lane mask");
    block_append_live_in(parser->block, live_in);
    if (!accept(&tokens, ",") && !is_empty(tokens))
      return expected(parser, tokens.at, "',' or the end of the line");
  }
  return true;
}

static bool check_bundle_closed(const Parser *parser) {
  return !parser->open_bundle || source_fail(parser->source, parser->open_bundle, parser->error,
                                             "this bundle is never closed");
}

static bool parse_header(Parser *parser, Tokens *tokens) {
  const Token *start = tokens->at++;
  const char *digits = start->text.start + strlen("bb.");
  char *end = NULL;
  guint64 number = g_ascii_strtoull(digits, &end, 10);
  if (!g_ascii_isdigit(*digits) || number > UINT32_MAX || (end < start->text.end && *end != '.'))
    return expected(parser, start, "a block number after 'bb.'");
  const Phrase *label = intern_printf(parser->arena, "%%bb.%u", (unsigned)number);
  if (function_block(parser->function, label))
    return source_fail(parser->source, start->text.start, parser->error,
                       "a second block is labelled %s", label->text + 1);
  Block *block = parser->block = function_append(parser->function, label);
  block->line = parser->line;
  if (end + 1 < start->text.end)
    block->ir_name = intern_text(parser->arena, (Text){end + 1, start->text.end});
  else if (end < start->text.end && tokens->at->kind == TOKEN_STRING)
    block->ir_name = intern_text(parser->arena, tokens->at++->text);
  Tokens inside;
  if (take_parenthesised(tokens, &inside) && !is_empty(inside))
    block->attributes = phrase_of(parser, inside);
  return accept(tokens, ":") || expected(parser, tokens->at, "':' after the block's label");
}

static bool parse_line(Parser *parser, Tokens tokens) {
  if (starts_header(tokens) && !(check_bundle_closed(parser) && parse_header(parser, &tokens)))
    return false;
  if (is_empty(tokens))
    return true;
  if (!parser->block)
    return expected(parser, tokens.at, "a block such as 'bb.0:' before the first instruction");
  Tokens list = {tokens.at + 2, tokens.end};
  bool labelled = list.at <= list.end && token_is(tokens.at[1], ":");
  if (labelled && token_is(*tokens.at, "successors"))
    return parse_successors(parser, list);
  if (labelled && token_is(*tokens.at, "liveins"))
    return parse_live_ins(parser, list);
  return parse_instructions(parser, tokens);
}

// Takes a line off `body` into `tokens`, with the token that ends it, and checks its brackets.
static bool lex_line(Parser *parser, Text *body, GArray *tokens) {
  g_array_set_size(tokens, 0);
  const char *outermost = NULL;
  int depth = 0;
  Token token;
  do {
    token = lex(body);
    g_array_append_val(tokens, token);
    if (token.kind == TOKEN_BLOCK)
      g_array_append_val(parser->block_references, token);
    if (depth == 0)
      outermost = token.text.start;
    if (!token_is(token, "{") && !token_is(token, "}"))
      depth += token_nesting(token);
    if (token.kind == TOKEN_UNCLOSED || depth < 0)
      return source_fail(parser->source, token.text.start, parser->error,
                         depth < 0 ? "this bracket closes nothing" : "this string is never closed");
  } while (token.kind != TOKEN_END && token.kind != TOKEN_NEWLINE);
  return depth == 0 ||
         source_fail(parser->source, outermost, parser->error, "this bracket is never closed");
}

static Tokens line_tokens(const GArray *tokens) {
  const Token *first = (const void *)tokens->data;
  return (Tokens){first, first + tokens->len - 1};
}

static bool resolve_blocks(const Parser *parser) {
  for (size_t i = 0; i < parser->block_references->len; i++) {
    const Token *token = &g_array_index(parser->block_references, Token, i);
    const Phrase *label = intern_tokens(parser->arena, token, 1, true);
    if (!function_block(parser->function, label))
      return source_fail(parser->source, token->text.start, parser->error,
                         "this function has no block %s", label->text + 1);
  }
  for (size_t i = 0; i < function_length(parser->function); i++) {
    Block *block = function_at(parser->function, i);
    if (!block->successors_written)
      block_infer_successors(parser->function, block);
    block_find_fall_through(parser->function, block);
    block_move_to_arena(parser->arena, block);
  }
  return true;
}

bool parse_body(Function *function, const Source *source, Text body, uint32_t line,
                GError **error) {
  g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
  g_autoptr(GArray) references = g_array_new(false, false, sizeof(Token));
  Parser parser = {function, function->arena, source,    error, line, NULL,
                   NULL,     operands,        references};
  while (body.start < body.end) {
    Text taken = body;
    Text skipped;
    if (text_starts_with(text_skip_blanks(body), "#"))
      next_line(&body, &skipped);
    else if (!lex_line(&parser, &body, tokens) || !parse_line(&parser, line_tokens(tokens)))
      return false;
    // A comment may span lines.
    for (taken.end = body.start; next_line(&taken, &skipped);)
      parser.line++;
  }
  return check_bundle_closed(&parser) && resolve_blocks(&parser);
}
