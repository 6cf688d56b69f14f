#include "ir/run/layout.h"

#include "ir/model/syntax.h"
#include "ir/model/types.h"

#include <string.h>

enum { MOST_BITS = 1 << 16, MOST_DEPTH = 100 };
static const uint64_t MOST_BYTES = UINT64_C(1) << 40;

// "i64:32" in a data layout. For a pointer and for structs, `bits` is 0.
typedef struct {
  char letter;
  uint64_t bits;
  uint64_t bytes;
} Alignment;

static const char DEFAULT_LAYOUT[] = "e-p:64:64-i8:8-i16:16-i32:32-i64:32-a:0";

static void read_layout(Layout *layout, const char *text) {
  g_auto(GStrv) items = g_strsplit(text, "-", -1);
  for (char **item = items; *item; item++) {
    char letter = **item;
    if (letter == 'e' || letter == 'E')
      layout->big_endian = letter == 'E';
    g_auto(GStrv) numbers = g_strsplit(*item + (letter != 0), ":", -1);
    if (!letter || !strchr("pivfa", letter) || g_strv_length(numbers) < (letter == 'p' ? 3U : 2U))
      continue;
    uint64_t bits = g_ascii_strtoull(numbers[0], NULL, 10);
    uint64_t align = g_ascii_strtoull(numbers[letter == 'p' ? 2 : 1], NULL, 10);
    if (letter == 'p' && bits == 0)
      layout->pointer_bits = (unsigned)g_ascii_strtoull(numbers[1], NULL, 10);
    Alignment alignment = {letter, bits, CLAMP(align / 8, 1, MOST_BITS)};
    g_array_prepend_val(layout->alignments, alignment);
  }
}

static void type_free(void *type) {
  g_free(((Type *)type)->fields);
  g_free(type);
}

Layout *layout_new(const IrIndex *index) {
  Layout *layout = g_new(Layout, 1);
  *layout = (Layout){.index = index,
                     .triple = "",
                     .alignments = g_array_new(false, false, sizeof(Alignment)),
                     .types = g_hash_table_new_full(NULL, NULL, NULL, type_free)};
  read_layout(layout, DEFAULT_LAYOUT);
  for (size_t i = 0; i < ir_length(index->module); i++) {
    const Entity *entity = ir_entity(index->module, i);
    if (entity->kind != ENTITY_SETTING || word_kind(entity_text(entity), 3) != TOKEN_STRING)
      continue;
    g_autofree char *value = atom_name(entity_text(entity)->words[3].atom);
    if (word_is(entity_text(entity), 1, "datalayout"))
      read_layout(layout, value);
    else
      layout->triple = g_intern_string(value);
  }
  return layout;
}

void layout_free(Layout *layout) {
  g_array_unref(layout->alignments);
  g_hash_table_unref(layout->types);
  g_free(layout);
}

// An integer with no entry of its own takes after the next wider one, or else after the widest. Any
// other type is then aligned to its size.
static uint64_t find_alignment(const Layout *layout, char letter, uint64_t bits) {
  const Alignment *wider = NULL;
  const Alignment *widest = NULL;
  for (size_t i = 0; i < layout->alignments->len; i++) {
    const Alignment *entry = &g_array_index(layout->alignments, Alignment, i);
    if (entry->letter != letter)
      continue;
    if (entry->bits >= bits && (!wider || entry->bits < wider->bits))
      wider = entry;
    if (!widest || entry->bits > widest->bits)
      widest = entry;
  }
  if (wider && (letter == 'i' || wider->bits == bits))
    return wider->bytes;
  if (widest && letter == 'i')
    return widest->bytes;
  return bits <= 8 ? 1 : UINT64_C(1) << g_bit_storage((bits + 7) / 8 - 1);
}

static void make_scalar(Type *type, TypeKind kind, uint64_t bits, uint64_t align) {
  if (bits > 0 && bits <= MOST_BITS)
    *type = (Type){
        kind,         type->text, .size = (bits + 7) / 8, .align = align, .cells = (bits + 63) / 64,
        .lane = type, .lanes = 1, .bits = (unsigned)bits};
}

static uint64_t float_bits(const Phrase *text) {
  if (phrase_in(text, "half bfloat"))
    return 16;
  if (phrase_in(text, "float double"))
    return phrase_is(text, "float") ? 32 : 64;
  if (phrase_in(text, "fp128 ppc_fp128"))
    return 128;
  return phrase_is(text, "x86_fp80") ? 80 : 0;
}

// "[4 x T]" or "<4 x T>"
static void make_sequence(Layout *layout, Type *type, const Phrase *body) {
  uint32_t count = 0;
  if (body->count < 5 || !atom_number(body->words[1].atom, &count))
    return;
  const Type *element = layout_type_at(layout, body, (Span){3, body->count - 1});
  if (element->kind <= TYPE_VOID || (count > 0 && element->stride > MOST_BYTES / count))
    return;
  Type array = {TYPE_ARRAY,
                type->text,
                .size = count * element->stride,
                .align = element->align,
                .cells = count * element->cells,
                .count = count,
                .element = element};
  if (word_is(body, 0, "[")) {
    *type = array;
  } else if (element->lane == element && count > 0) {
    *type = array;
    type->kind = TYPE_VECTOR;
    type->lane = element;
    type->lanes = count;
    type->bits = element->bits;
    type->size = (type->lanes * type->bits + 7) / 8;
    type->align = find_alignment(layout, 'v', type->lanes * type->bits);
  }
}

static void make_struct(Layout *layout, Type *type, const Phrase *body) {
  g_autoptr(GArray) spans = ir_struct_fields(body);
  type->packed = word_is(body, 0, "<");
  type->fields = g_new(Part, spans->len);
  uint64_t size = 0;
  uint64_t cells = 0;
  uint64_t align = type->packed ? 1 : find_alignment(layout, 'a', 0);
  for (size_t i = 0; i < spans->len; i++) {
    const Type *field = layout_type_at(layout, body, g_array_index(spans, Span, i));
    if (field->kind <= TYPE_VOID || size > MOST_BYTES)
      return;
    align = type->packed ? 1 : MAX(align, field->align);
    type->fields[i] = (Part){field, type->packed ? size : round_up(size, field->align), cells};
    size = type->fields[i].offset + field->stride;
    cells += field->cells;
  }
  type->kind = TYPE_STRUCT;
  type->size = round_up(size, align);
  type->align = align;
  type->cells = cells;
  type->count = spans->len;
}

static void make_type(Layout *layout, Type *type) {
  const Phrase *body = ir_type_body(layout->index, type->text);
  if (ir_is_integer(body)) {
    uint64_t bits = g_ascii_strtoull(body->text + 1, NULL, 10);
    make_scalar(type, TYPE_INTEGER, bits, find_alignment(layout, 'i', bits));
  } else if (ir_is_pointer(body)) {
    if (ir_address_space(layout->index->module->arena, body)->count == 0)
      make_scalar(type, TYPE_POINTER, layout->pointer_bits, find_alignment(layout, 'p', 0));
  } else if (float_bits(body)) {
    make_scalar(type, TYPE_FLOAT, float_bits(body), find_alignment(layout, 'f', float_bits(body)));
  } else if (word_is(body, word_is(body, 0, "<"), "{")) {
    make_struct(layout, type, body);
  } else if (word_in(body, 0, "[ <")) {
    make_sequence(layout, type, body);
  } else if (phrase_in(body, "void label metadata")) {
    type->kind = TYPE_VOID;
  }
}

// A type is unknown while it is being made, so one that holds itself stays so.
const Type *layout_type(Layout *layout, const Phrase *text) {
  text = text ? text : intern(layout->index->module->arena, "");
  Type *type = g_hash_table_lookup(layout->types, text);
  if (type)
    return type;
  type = g_new(Type, 1);
  *type = (Type){TYPE_UNKNOWN, text, .align = 1};
  phrase_table_put(layout->types, text, type);
  if (++layout->depth < MOST_DEPTH)
    make_type(layout, type);
  layout->depth--;
  type->stride = round_up(type->size, type->align);
  return type;
}

const Type *layout_type_at(Layout *layout, const Phrase *text, Span span) {
  return layout_type(layout, phrase_slice(layout->index->module->arena, text, span));
}

Part type_part(const Type *type, uint64_t index) {
  if (type->kind == TYPE_STRUCT)
    return type->fields[index];
  return (Part){type->element, index * type->element->stride, index * type->element->cells};
}
