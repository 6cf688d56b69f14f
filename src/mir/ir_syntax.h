// As much of LLVM IR's grammar as it takes to find the parts of an entity's text.
#pragma once

#include "mir/ir.h"

// "define" PREFIX RESULT @name "(" PARAMETERS ")" SUFFIX
typedef struct {
  Span prefix;
  Span result;
  Span parameters;
  Span suffix;
} FunctionHeader;

// False if the entity is no function, or is malformed.
bool entity_header(const Entity *entity, FunctionHeader *header);

// The index after the type, typed pointers included, that starts at `index`.
size_t skip_ir_type(const Phrase *text, size_t index);
// The index after the attribute, keyword or attachment that starts at `index`, with its argument.
size_t skip_ir_attribute(const Phrase *text, size_t index);

// "blockaddress" "(" FUNCTION "," LABEL ")"
typedef struct {
  const Phrase *function; // NULL if there is no block address
  size_t label;           // the index of that word
} BlockAddress;

// The block address that starts at `index`.
BlockAddress block_address_at(const Phrase *text, size_t index);

// The value or label that a line of a body defines, as others write it: "%x". NULL if none.
const Phrase *ir_line_name(Arena *arena, const Phrase *line);
// The index of the line's opcode.
size_t ir_line_opcode(const Phrase *line);
bool ir_line_is_terminator(const Phrase *line);

// The same function, as a declaration.
const Entity *entity_as_declaration(Arena *arena, const Entity *definition);
