// Types as a machine has them: their sizes, their alignments and where their parts lie.
#pragma once

#include "ir/model/index.h"

typedef enum {
  TYPE_UNKNOWN, // opaque, scalable, a target's own, in another address space, or far too large
  TYPE_VOID,
  TYPE_INTEGER,
  TYPE_POINTER,
  TYPE_FLOAT,
  TYPE_VECTOR,
  TYPE_ARRAY,
  TYPE_STRUCT,
} TypeKind;

typedef struct Type Type;

// A field of a struct, or an element of an array or a vector.
typedef struct {
  const Type *type;
  uint64_t offset; // in bytes; of no use in a vector, whose lanes are packed
  uint64_t cell;
} Part;

struct Type {
  TypeKind kind;
  const Phrase *text;
  uint64_t size;   // the bytes that a store writes
  uint64_t stride; // the same with padding, as in an array
  uint64_t align;
  uint64_t cells; // a value has one for each 64 bits of each scalar in it

  // A scalar counts as a vector of one lane. Other types have none.
  const Type *lane;
  uint64_t lanes;
  unsigned bits; // of one lane

  uint64_t count;      // of its parts
  const Type *element; // of an array or a vector
  Part *fields;
  bool packed;
};

typedef struct {
  const IrIndex *index;
  bool big_endian;
  unsigned pointer_bits;
  const char *triple; // empty if the module has none
  GArray *alignments;
  GHashTable *types;
  unsigned depth;
} Layout;

// Reads the module's data layout. Where that is silent, LLVM's defaults hold.
Layout *layout_new(const IrIndex *index);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

// Never NULL, even if `text` is. The layout owns it.
const Type *layout_type(Layout *layout, const Phrase *text);
const Type *layout_type_at(Layout *layout, const Phrase *text, Span span);
// `index` must be below the type's count.
Part type_part(const Type *type, uint64_t index);

static inline uint64_t round_up(uint64_t number, uint64_t unit) {
  return (number + unit - 1) / unit * unit;
}

// The number whose lowest `bits` bits are set.
static inline uint64_t low_bits(uint64_t bits) {
  return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static inline int64_t sign_extend(uint64_t number, unsigned bits) {
  uint64_t sign = UINT64_C(1) << (MIN(bits, 64) - 1);
  return (int64_t)(((number & low_bits(bits)) ^ sign) - sign);
}
