#include "ir/run/constants.h"

#include "ir/model/syntax.h"
#include "ir/run/decode.h"
#include "ir/run/lanes.h"
#include "ir/run/memory.h"

#include <math.h>
#include <string.h>

static void read_constant(Vm *vm, Cell *cells, const Type *type, const Phrase *text, Span span);

static void refuse(Vm *vm, const Phrase *text, Span span) {
  vm_end(vm, IR_UNSUPPORTED, "it has the constant '%.60s'",
         phrase_slice(vm->arena, text, span)->text);
}

uint64_t attribute_number(const Phrase *text, Span span, const char *name, uint64_t otherwise) {
  Span found = ir_find_attribute(text, span, name);
  for (size_t i = found.start; i < found.end; i++)
    if (word_kind(text, i) == TOKEN_INTEGER)
      return g_ascii_strtoull(text->words[i].atom->text, NULL, 10);
  return otherwise;
}

static bool read_digits(Cell *cells, const Type *type, const char *digits, int base) {
  mpz_t number;
  bool valid = mpz_init_set_str(number, digits, base) == 0;
  cells_set(cells, type->bits, number, NULL);
  mpz_clear(number);
  return valid;
}

static bool read_integer(Cell *cells, const Type *type, const char *word) {
  if (g_str_equal(word, "true") || g_str_equal(word, "false"))
    return read_digits(cells, type, *word == 't' ? "1" : "0", 10);
  bool hexadecimal = g_str_has_prefix(word, "u0x");
  return read_digits(cells, type, hexadecimal ? word + 3 : word, hexadecimal ? 16 : 10);
}

// A `float` is written as the `double` of the same value. Other types are written as their own
// bits, after a letter; those of 128 bits have their low half first.
static bool read_float(Cell *cells, const Type *type, const char *word) {
  if (g_str_has_prefix(word, "f0x"))
    return read_digits(cells, type, word + 3, 16);
  bool hexadecimal = g_str_has_prefix(word, "0x");
  if (hexadecimal && word[2] > 'F' && word[2] <= 'Z') {
    bool valid = read_digits(cells, type, word + 3, 16);
    if (type->bits == 128) {
      Cell high = cells[0];
      cells[0] = cells[1];
      cells[1] = high;
    }
    return valid;
  }
  char *end = NULL;
  union {
    uint64_t bits;
    double number;
  } value;
  if (hexadecimal)
    value.bits = g_ascii_strtoull(word, &end, 16);
  else
    value.number = g_ascii_strtod(word, &end);
  cells->bits = float_encode(value.number, type->bits);
  // To convert a signalling NaN would make it a quiet one.
  if (type->bits == 32 && isnan(value.number))
    cells->bits = (value.bits >> 63 << 31) | (UINT8_MAX << 23) | (value.bits >> 29 & low_bits(23));
  return !*end && (type->bits == 32 || type->bits == 64 || value.bits == 0);
}

// The values in "{ T a, T b }", "<{ ... }>", "[ ... ]" or "< ... >", without their types. Empty
// unless there is one for each part of `type`.
static GArray *split_parts(Vm *vm, const Type *type, const Phrase *text, Span span) {
  GArray *spans = phrase_split(text, phrase_inside(text, span.start + type->packed));
  if (spans->len != type->count) {
    refuse(vm, text, span);
    return g_array_set_size(spans, 0);
  }
  for (Span *part = (Span *)spans->data, *end = part + spans->len; part != end; part++)
    part->start = ir_skip_type(text, part->start);
  return spans;
}

// c"..."
static void write_string(Bytes bytes, uint64_t size, const Phrase *string) {
  const char *end = string->text + string->length - 1;
  for (const char *c = string->text + 1; c < end && size > 0; c++, size--) {
    bool escaped = *c == '\\' && end - c > 2 && g_ascii_isxdigit(c[1]) && g_ascii_isxdigit(c[2]);
    *bytes.bits++ =
        (uint8_t)(escaped ? g_ascii_xdigit_value(c[1]) * 16 + g_ascii_xdigit_value(c[2]) : *c);
    c += escaped ? 2 : *c == '\\' && c[1] == '\\';
  }
}

// "add (i64 A, i64 B)" is run as the instruction "add i64 A, B".
static void read_expression(Vm *vm, Cell *cells, const Type *type, const Phrase *text, Span span) {
  size_t open = span.start;
  while (phrase_skip(text, open) < span.end)
    open = phrase_skip(text, open);
  const Phrase *inside = phrase_slice(vm->arena, text, phrase_inside(text, open));
  IrOpcode opcode = ir_opcode_named(phrase_text(text->words[span.start].atom));
  g_autoptr(GArray) operands = phrase_split(inside, phrase_span(inside));
  if (opcode >= IR_BINARY && opcode <= IR_COMPARE && operands->len == 2) {
    size_t second = g_array_index(operands, Span, 1).start;
    inside = phrase_replace(vm->arena, inside, (Span){second, ir_skip_type(inside, second)}, "");
  }
  const Phrase *head = phrase_slice(vm->arena, text, (Span){span.start, open});
  Op op = {.type = type,
           .source = ir_instruction_new(vm->module, NULL, phrase_join(vm->arena, head, inside))};
  if (opcode == IR_UNKNOWN || opcode >= IR_VA_ARG)
    refuse(vm, text, span);
  else if (decode_op(vm, &op))
    op.action(vm, &op, cells);
}

static bool read_scalar(Vm *vm, Cell *cells, const Type *type, const Phrase *text, Span span) {
  const Phrase *last = text->words[span.end - 1].atom;
  if (type->kind == TYPE_POINTER && last->kind == TOKEN_GLOBAL) {
    *cells = (Cell){.bits = memory_global(vm, last), .origin = ORIGIN_OBJECT};
    return true;
  }
  const char *word =
      span.end == span.start + 1 ? last->text : phrase_slice(vm->arena, text, span)->text;
  return (type->kind == TYPE_INTEGER && read_integer(cells, type, word)) ||
         (type->kind == TYPE_FLOAT && read_float(cells, type, word));
}

static void read_parts(Vm *vm, Cell *cells, const Type *type, const Phrase *text, Span span) {
  if (word_is(text, span.start, "c")) {
    g_auto(Bytes) bytes = bytes_new(type->size);
    write_string(bytes, type->size, text->words[span.end - 1].atom);
    bytes_read(vm, bytes, type, cells);
  } else if (word_is(text, span.start, "splat")) {
    Span lane = {ir_skip_type(text, span.start + 2), span.end - 1};
    for (uint64_t i = 0; i < type->lanes; i++)
      read_constant(vm, cells + i * type->lane->cells, type->lane, text, lane);
  } else {
    g_autoptr(GArray) spans = split_parts(vm, type, text, span);
    for (size_t i = 0; i < spans->len; i++)
      read_constant(vm, cells + type_part(type, i).cell, type_part(type, i).type, text,
                    g_array_index(spans, Span, i));
  }
}

// `cells` are all zero.
static void read_constant(Vm *vm, Cell *cells, const Type *type, const Phrase *text, Span span) {
  if (vm->ended || type->cells == 0 || word_in(text, span.start, "zeroinitializer null"))
    return;
  if (++vm->depth > IR_CALL_DEPTH_LIMIT || span.start >= span.end)
    vm_end(vm, IR_UNSUPPORTED, "a constant is empty, or nested too deeply");
  else if (word_is(text, span.start, "undef"))
    vm_make_unknown(vm, type, cells);
  else if (word_is(text, span.start, "poison"))
    vm_poison(vm, cells, type->cells, "it is written as a constant");
  else if (word_is(text, span.end - 1, ")") && !word_is(text, span.start, "splat"))
    read_expression(vm, cells, type, text, span);
  else if (type->lane != type)
    read_parts(vm, cells, type, text, span);
  else if (!read_scalar(vm, cells, type, text, span))
    refuse(vm, text, span);
  vm->depth--;
}

const Cell *constant_value(Vm *vm, const Type *type, const Phrase *text) {
  Cell *cells = vm_allocate(vm, MAX(type->cells, 1) * sizeof(Cell));
  read_constant(vm, cells, type, text, phrase_span(text));
  return cells;
}

void constant_write(Vm *vm, Bytes bytes, const Type *type, const Phrase *text, Span span) {
  if (word_is(text, span.start, "zeroinitializer"))
    return;
  if (type->lanes > 0) {
    g_autofree Cell *cells = g_new0(Cell, type->cells);
    read_constant(vm, cells, type, text, span);
    bytes_write(vm, bytes, type, cells);
  } else if (word_in(text, span.start, "undef poison")) {
    bytes_forget(vm, bytes, type->size);
  } else if (word_is(text, span.start, "c")) {
    write_string(bytes, type->size, text->words[span.end - 1].atom);
  } else {
    g_autoptr(GArray) spans = split_parts(vm, type, text, span);
    for (size_t i = 0; i < spans->len; i++)
      constant_write(vm, bytes_at(bytes, type_part(type, i).offset), type_part(type, i).type, text,
                     g_array_index(spans, Span, i));
  }
}
