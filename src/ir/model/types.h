// Types are phrases. Two are the same if they are spelled the same.
#pragma once

#include "ir/model/index.h"

bool ir_is_integer(const Phrase *type);
bool ir_is_pointer(const Phrase *type);
bool ir_is_vector(const Phrase *type);
// A struct, named or not, or an array.
bool ir_is_aggregate(const Phrase *type);
// Whether a value of this type can be passed, returned and stored. A token cannot. False for NULL.
bool ir_is_storable(const Phrase *type);

// "ptr", or in a module with typed pointers "i32*". `space` is "addrspace(N)", or empty.
const Phrase *ir_pointer_to(const IrModule *module, const Phrase *type, const Phrase *space);
// The "addrspace(N)" of a pointer, or an empty phrase.
const Phrase *ir_address_space(Arena *arena, const Phrase *pointer);
// What follows "type" in the definition of a named type; any other type stands for itself.
const Phrase *ir_type_body(const IrIndex *index, const Phrase *type);
// The fields of a struct's body: an array of Span, which is empty for any other type.
GArray *ir_struct_fields(const Phrase *body);
// Of a struct, array or vector. `position` is an index, which for a struct must be a constant.
// NULL if there is no such element.
const Phrase *ir_element_type(const IrIndex *index, const Phrase *type, const Phrase *position);
// "void" if the instruction has no result; NULL if its type is not known.
const Phrase *ir_result_type(const IrIndex *index, const IrInstruction *instruction);

// The plain way to write zero, such as "0", "null" or "zeroinitializer". NULL if the type has none.
const Phrase *ir_zero(Arena *arena, const Phrase *type);
// The same for one, of a number or of a vector of a few integers; else NULL.
const Phrase *ir_one(Arena *arena, const Phrase *type);
// Zero, or "poison" for a type without. In the module of a .mir file, which is never compiled, the
// shorter of the two.
const Phrase *ir_filler(const IrModule *module, const Phrase *type);
