// Splits MIR and LLVM IR into tokens. Any bytes lex; comments and blanks are passed over.
#pragma once

#include "text/source.h"

typedef enum {
  TOKEN_END,
  TOKEN_NEWLINE,
  TOKEN_UNCLOSED, // a string that runs to the end of its line
  TOKEN_PUNCTUATION,
  TOKEN_WORD,
  TOKEN_INTEGER,
  TOKEN_STRING,
  TOKEN_BLOCK,           // %bb.1
  TOKEN_STACK,           // %stack.1
  TOKEN_FIXED_STACK,     // %fixed-stack.1
  TOKEN_CONSTANT,        // %const.1
  TOKEN_JUMP_TABLE,      // %jump-table.1
  TOKEN_IR_VALUE,        // %ir.x
  TOKEN_IR_BLOCK,        // %ir-block.x
  TOKEN_SUBREGISTER,     // %subreg.x
  TOKEN_LOCAL,           // %x: a virtual register; in IR, a value or a type
  TOKEN_DOLLAR,          // $x: a physical register; in IR, a comdat
  TOKEN_GLOBAL,          // @x
  TOKEN_SYMBOL,          // &x
  TOKEN_METADATA,        // !1
  TOKEN_METADATA_NAME,   // !x
  TOKEN_ATTRIBUTE_GROUP, // #1
} TokenKind;

// A set of kinds.
typedef unsigned TokenKinds;
#define KIND(kind) (1U << (unsigned)(kind))

typedef struct {
  TokenKind kind;
  bool spaced; // blanks or a comment stand before it
  Text text;
} Token;

// Takes the next token off `rest`.
Token lex(Text *rest);

// How many bytes stand before the name or number in a token of this kind: 4 for "%bb.".
size_t token_prefix_length(TokenKind kind);

bool token_is(Token token, const char *text);
// +1 for an opening bracket of any shape, -1 for a closing one, else 0.
int token_nesting(Token token);

// Appends the token in its one spelling: without the IR name that may follow the number of a block
// or stack object, and with quotes only where the name needs them.
void append_token(GString *out, Token token);
// Appends `text`, in quotes and escaped.
void append_quoted(GString *out, const char *text);
// The same, but a name that needs no quotes gets none.
void append_name(GString *out, const char *name);
// The name that `spelling` stands for; the caller frees it.
char *decode_name(Text spelling);
