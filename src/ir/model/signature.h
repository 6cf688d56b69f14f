// The first line of a function, taken apart.
#pragma once

#include "text/phrase.h"

typedef struct {
  const Phrase *type;
  const Phrase *attributes;
  const Phrase *name; // NULL if it has none
} IrParameter;

typedef struct {
  const Phrase *keyword; // "define" or "declare"
  const Phrase *prefix;  // linkage, calling convention, the result's attributes and the like
  const Phrase *result;
  const Phrase *name;
  GArray *parameters; // of IrParameter
  bool variadic;
  const Phrase *suffix; // the function's attributes, its personality and the like
} IrSignature;

// False if `text` is no such line. Clear `signature` either way.
bool ir_signature_read(Arena *arena, const Phrase *text, IrSignature *signature);
void ir_signature_clear(IrSignature *signature);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IrSignature, ir_signature_clear)
const Phrase *ir_signature_text(Arena *arena, const IrSignature *signature);

static inline IrParameter *ir_parameter(const IrSignature *signature, size_t index) {
  return &g_array_index(signature->parameters, IrParameter, index);
}

// The attributes of the old result go, since they may not suit the new.
void ir_signature_set_result(Arena *arena, IrSignature *signature, const Phrase *type);

// What may stand before the result's type, in a function or a call, and depends on that type.
#define IR_RESULT_ATTRIBUTES                                                                       \
  "zeroext signext noext inreg noalias nonnull noundef dereferenceable dereferenceable_or_null "   \
  "align range nofpclass fast nnan ninf nsz arcp contract afn reassoc"
