#include "ir/model/types.h"

#include "ir/model/syntax.h"

enum { MOST_LANES_WRITTEN_OUT = 64 };

bool ir_is_integer(const Phrase *type) {
  return type && *type->text == 'i' && ir_is_numbered(type);
}

bool ir_is_pointer(const Phrase *type) {
  return type && type->count > 0 &&
         (word_is(type, 0, "ptr") || word_is(type, type->count - 1, "*"));
}

bool ir_is_vector(const Phrase *type) {
  return type && word_is(type, 0, "<") && !word_is(type, 1, "{") && !ir_is_pointer(type);
}

bool ir_is_aggregate(const Phrase *type) {
  return type && !ir_is_pointer(type) && !ir_is_vector(type) &&
         (ir_is_local(type) || word_in(type, 0, "{ [ <"));
}

bool ir_is_storable(const Phrase *type) {
  return type && type->count > 0 && !phrase_in(type, "void label metadata token x86_amx");
}

const Phrase *ir_pointer_to(const IrModule *module, const Phrase *type, const Phrase *space) {
  Arena *arena = module->arena;
  if (!module->typed_pointers)
    return phrase_join(arena, intern(arena, "ptr"), space);
  return intern_printf(arena, "%s*", phrase_join(arena, type, space)->text);
}

// Where "addrspace(N)" stands in a pointer type, or would stand.
static Span find_address_space(const Phrase *pointer) {
  size_t end = pointer->count - word_is(pointer, pointer->count - 1, "*");
  return (Span){end >= 4 && word_is(pointer, end - 4, "addrspace") ? end - 4 : end, end};
}

const Phrase *ir_address_space(Arena *arena, const Phrase *pointer) {
  return phrase_slice(arena, pointer, find_address_space(pointer));
}

const Phrase *ir_type_body(const IrIndex *index, const Phrase *type) {
  const Entity *entity = ir_is_local(type) ? ir_find(index, type) : NULL;
  const Phrase *text = entity ? entity_text(entity) : NULL;
  return text && text->count > 3 ? phrase_slice(index->module->arena, text, (Span){3, text->count})
                                 : type;
}

GArray *ir_struct_fields(const Phrase *body) {
  size_t brace = word_is(body, 0, "<");
  bool is_struct = word_is(body, brace, "{") && !ir_is_pointer(body);
  return phrase_split(body, is_struct ? phrase_inside(body, brace) : (Span){0, 0});
}

// The element of "[4 x T]", "<4 x T>" or "<vscale x 4 x T>".
static Span find_element(const Phrase *type) {
  Span inside = phrase_inside(type, 0);
  return (Span){MIN(word_is(type, 1, "vscale") ? 5 : 3, inside.end), inside.end};
}

const Phrase *ir_element_type(const IrIndex *index, const Phrase *type, const Phrase *position) {
  Arena *arena = index->module->arena;
  if (!ir_is_aggregate(type) && !ir_is_vector(type))
    return NULL;
  type = ir_type_body(index, type);
  if (ir_is_vector(type) || word_is(type, 0, "["))
    return phrase_slice(arena, type, find_element(type));
  g_autoptr(GArray) fields = ir_struct_fields(type);
  uint32_t field = 0;
  if (!position || position->kind != TOKEN_INTEGER || !atom_number(position, &field) ||
      field >= fields->len)
    return NULL;
  return phrase_slice(arena, type, g_array_index(fields, Span, field));
}

// A vector of as many lanes as `shape` has, or the scalar itself if that is no vector.
static const Phrase *shaped_like(Arena *arena, const Phrase *shape, const Phrase *scalar) {
  if (!scalar || !ir_is_vector(shape))
    return scalar;
  return phrase_replace(arena, shape, find_element(shape), scalar->text);
}

static const Phrase *address_type(const IrIndex *index, const IrInstruction *gep) {
  const IrModule *module = index->module;
  const Phrase *pointer = gep->operands[0].type;
  const Phrase *shape = pointer;
  if (ir_is_vector(pointer))
    pointer = ir_element_type(index, pointer, NULL);
  const Phrase *element = phrase_slice(module->arena, gep->text, gep->type);
  for (size_t i = 1; i < gep->count; i++) {
    shape = ir_is_vector(gep->operands[i].type) ? gep->operands[i].type : shape;
    if (i > 1 && module->typed_pointers)
      element = ir_element_type(index, element, gep->operands[i].value);
  }
  if (!element || !ir_is_pointer(pointer))
    return NULL;
  return shaped_like(module->arena, shape,
                     ir_pointer_to(module, element, ir_address_space(module->arena, pointer)));
}

static const Phrase *extracted_type(const IrIndex *index, const IrInstruction *instruction) {
  const Phrase *text = instruction->text;
  const Phrase *type = instruction->operands[0].type;
  for (size_t i = instruction->operands[0].span.end + 1; word_kind(text, i) == TOKEN_INTEGER;
       i += 2)
    type = ir_element_type(index, type, text->words[i].atom);
  return type;
}

static const Phrase *written_type(const IrModule *module, const IrInstruction *instruction) {
  const Phrase *text = instruction->text;
  Span span = {instruction->type.start, ir_find_parameter_types(text, instruction->type)};
  const Phrase *type = phrase_slice(module->arena, text, span);
  if (instruction->opcode != IR_ALLOCA)
    return type->count > 0 ? type : NULL;
  Span rest = {instruction->count ? instruction->operands[0].span.end : span.end, text->count};
  Span space = ir_find_attribute(text, rest, "addrspace");
  return ir_pointer_to(module, type, phrase_slice(module->arena, text, space));
}

const Phrase *ir_result_type(const IrIndex *index, const IrInstruction *instruction) {
  Arena *arena = index->module->arena;
  const IrOperand *operands = instruction->operands;
  switch (instruction->opcode) {
  case IR_UNKNOWN:
    return NULL;
  case IR_UNARY:
  case IR_BINARY:
  case IR_DIVISION:
  case IR_INSERTELEMENT:
  case IR_INSERTVALUE:
    return operands[0].type;
  case IR_SELECT:
  case IR_ATOMICRMW:
    return operands[1].type;
  case IR_COMPARE:
    return shaped_like(arena, operands[0].type, intern(arena, "i1"));
  case IR_CMPXCHG:
    return intern_printf(arena, "{ %s, i1 }", operands[1].type->text);
  case IR_GETELEMENTPTR:
    return address_type(index, instruction);
  case IR_EXTRACTELEMENT:
    return ir_element_type(index, operands[0].type, NULL);
  case IR_SHUFFLEVECTOR:
    return shaped_like(arena, operands[2].type, ir_element_type(index, operands[0].type, NULL));
  case IR_EXTRACTVALUE:
    return extracted_type(index, instruction);
  case IR_FUNCLET_PAD:
  case IR_CATCHSWITCH:
    return intern(arena, "token");
  case IR_CAST:
  case IR_PHI:
  case IR_ALLOCA:
  case IR_LOAD:
  case IR_VA_ARG:
  case IR_LANDINGPAD:
  case IR_CALL:
  case IR_INVOKE:
  case IR_CALLBR:
    return written_type(index->module, instruction);
  default:
    return intern(arena, "void");
  }
}

const Phrase *ir_zero(Arena *arena, const Phrase *type) {
  if (ir_is_integer(type))
    return intern(arena, phrase_is(type, "i1") ? "false" : "0");
  if (ir_is_pointer(type))
    return intern(arena, "null");
  if (phrase_in(type, "half bfloat float double"))
    return intern(arena, "0.0");
  bool has_zero = ir_is_storable(type) && !word_in(type, 0, "target x86_mmx");
  return has_zero ? intern(arena, "zeroinitializer") : NULL;
}

const Phrase *ir_one(Arena *arena, const Phrase *type) {
  if (ir_is_integer(type))
    return intern(arena, phrase_is(type, "i1") ? "true" : "1");
  if (phrase_in(type, "half bfloat float double"))
    return intern(arena, "1.0");
  uint32_t lanes = 0;
  if (!ir_is_vector(type) || type->count != 5 || !ir_is_integer(type->words[3].atom) ||
      !atom_number(type->words[1].atom, &lanes) || lanes > MOST_LANES_WRITTEN_OUT)
    return NULL;
  g_autoptr(GString) text = g_string_new("<");
  for (uint32_t i = 0; i < lanes; i++)
    g_string_append_printf(text, "%s%s 1", i > 0 ? ", " : "", type->words[3].atom->text);
  return intern(arena, g_string_append_c(text, '>')->str);
}

const Phrase *ir_filler(const IrModule *module, const Phrase *type) {
  const Phrase *zero = ir_zero(module->arena, type);
  const Phrase *poison = intern(module->arena, "poison");
  return zero && !(module->links && zero->length > poison->length) ? zero : poison;
}
