// From the text of a constant to its value.
#pragma once

#include "ir/run/bytes.h"

// Lasts as long as the machine. Never NULL, and with one cell at least.
const Cell *constant_value(Vm *vm, const Type *type, const Phrase *text);
// Writes the constant at `span` into bytes that are all zero. It may be of any size.
void constant_write(Vm *vm, Bytes bytes, const Type *type, const Phrase *text, Span span);

// The number in an attribute such as "align 8" or "dereferenceable(8)", if `span` has that.
uint64_t attribute_number(const Phrase *text, Span span, const char *name, uint64_t otherwise);
