// The small parts of LLVM IR's grammar: names, types, values and attributes. Each `skip` function
// takes the index of a word, and returns the index after the thing that starts there.
#pragma once

#include "text/patch.h"

// Whether the phrase is "%x": a value, a label or a type. The lexer gives "%bb.1" or "%ir.x" a kind
// of its own for MIR's sake, but in IR these are names like any other. False for NULL.
bool ir_is_local(const Phrase *phrase);
// Whether it is "%7" or "@7", which llc wants in sequence.
bool ir_is_numbered(const Phrase *atom);
// Whether it is "@llvm.x". LLVM itself fixes the name, type and attributes of such a global.
bool ir_is_reserved(const Phrase *name);
// Whether it is one of a target's own, such as "@llvm.x86.rdtsc". False for NULL.
bool ir_is_target_intrinsic(const Phrase *name);

bool ir_starts_type(const Phrase *text, size_t index);
// Typed pointers and function types included.
size_t ir_skip_type(const Phrase *text, size_t index);
// Returns `index` if no value starts there.
size_t ir_skip_value(const Phrase *text, size_t index);
// An attribute, keyword or metadata attachment, with its argument.
size_t ir_skip_attribute(const Phrase *text, size_t index);

// The first attribute in `span` that starts with one of the space-separated words of `list`. If
// there is none, the span is empty.
Span ir_find_attribute(const Phrase *text, Span span, const char *list);
// These drop the attribute that starts at `index`, or each that ir_find_attribute() would find.
void ir_drop_attribute(Patch *patch, size_t index);
void ir_drop_attributes(Patch *patch, Span span, const char *list);
// `text` is a list of attributes, or the line of a variable or a function.
bool ir_has_attribute(const Phrase *text, const char *list);
const Phrase *ir_without_attributes(Arena *arena, const Phrase *text, const char *list);
// Whether the word starts a calling convention, such as "fastcc" or "cc 10".
bool ir_is_calling_convention(const Phrase *atom);
// Those that say nothing about the kind of function, and that every target treats much alike.
#define IR_GENERIC_CONVENTIONS "ccc fastcc coldcc"
// Whether the text of a function or call names any other, as that of a kernel or a shader does.
bool ir_has_target_convention(const Phrase *text);

// If `type` is a function type, the index of the bracket that opens its parameters; else its end.
size_t ir_find_parameter_types(const Phrase *text, Span type);

// "blockaddress" "(" FUNCTION "," LABEL ")"
typedef struct {
  const Phrase *function; // NULL if there is no block address
  size_t label;           // the index of that word
} BlockAddress;

// The block address that starts at `index`.
BlockAddress block_address_at(const Phrase *text, size_t index);

// NAME "=" PREFIX KEYWORD TYPE VALUE SUFFIX, where the keyword is "global", "constant", "alias" or
// "ifunc". The value is a variable's initializer, which is empty in a declaration, or what an alias
// or ifunc stands for.
typedef struct {
  Span prefix;
  Span type;
  Span value;
  Span suffix;
  bool is_alias; // or an ifunc
} GlobalParts;

bool ir_global_parts(const Phrase *text, GlobalParts *parts);

// "define" PREFIX RESULT NAME "(" PARAMETERS ")" SUFFIX, or the same after "declare".
typedef struct {
  Span prefix;
  Span result;
  Span parameters;
  Span suffix;
} HeaderParts;

bool ir_header_parts(const Phrase *text, HeaderParts *parts);

// The index of the bracket that opens the fields or elements of "!7 = ...", or the phrase's count.
size_t ir_find_node_bracket(const Phrase *text);
// The value of the field `name` of such a node, if that is a single word; else NULL.
const Phrase *ir_node_field(const Phrase *text, const char *name);
