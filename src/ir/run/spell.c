#include "ir/run/spell.h"

#include "ir/model/types.h"
#include "ir/run/lanes.h"

#include <math.h>

static bool append_value(GString *out, const Speller *speller, const Type *type, const Cell *cells);

static void append_integer(GString *out, const Type *type, const Cell *cells) {
  if (type->bits == 1) {
    g_string_append(out, cells->bits ? "true" : "false");
    return;
  }
  mpz_t number;
  mpz_init(number);
  for (uint64_t i = type->cells; i-- > 0;) {
    mpz_mul_2exp(number, number, 64);
    mpz_add_ui(number, number, cells[i].bits);
  }
  make_signed(number, number, type->bits);
  g_autofree char *digits = g_malloc(mpz_sizeinbase(number, 10) + 2);
  g_string_append(out, mpz_get_str(digits, 10, number));
  mpz_clear(number);
}

// llc takes a decimal number only if it is exact.
static bool append_float(GString *out, const Type *type, uint64_t bits) {
  double number = float_decode(bits, type->bits);
  if ((type->bits != 32 && type->bits != 64) || float_encode(number, type->bits) != bits)
    return false;
  char decimal[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(decimal, sizeof decimal, "%e", number);
  if (isfinite(number) && g_ascii_strtod(decimal, NULL) == number)
    g_string_append(out, decimal);
  else
    g_string_append_printf(out, "0x%016" G_GINT64_MODIFIER "X", float_encode(number, 64));
  return true;
}

static bool append_address(GString *out, const Speller *speller, const Type *type,
                           uint64_t address) {
  const Vm *vm = speller->vm;
  const Object *object = memory_find(vm, address);
  IrSymbol symbol = {0};
  if (object && object->entity)
    symbol = ir_symbol_of(vm->arena, object->entity);
  else if (object && speller->declare)
    symbol = speller->declare(object, speller->data);
  if (symbol.name)
    g_string_append(out,
                    ir_address(vm->module, symbol, address - object->address, type->text)->text);
  return symbol.name != NULL;
}

static void append_string(GString *out, uint64_t count, const Cell *cells) {
  g_string_append(out, "c\"");
  for (uint64_t i = 0; i < count; i++) {
    char byte = (char)cells[i].bits;
    if (g_ascii_isalnum(byte))
      g_string_append_c(out, byte);
    else
      g_string_append_printf(out, "\\%02X", (uint8_t)byte);
  }
  g_string_append_c(out, '"');
}

static bool append_parts(GString *out, const Speller *speller, const Type *type,
                         const Cell *cells) {
  bool is_struct = type->kind == TYPE_STRUCT;
  bool angled = type->packed || type->kind == TYPE_VECTOR;
  g_string_append(g_string_append(out, angled ? "<" : ""), is_struct ? "{ " : angled ? "" : "[");
  for (uint64_t i = 0; i < type->count; i++) {
    Part part = type_part(type, i);
    g_string_append_printf(out, "%s%s ", i > 0 ? ", " : "", part.type->text->text);
    if (!append_value(out, speller, part.type, cells + part.cell))
      return false;
  }
  g_string_append(g_string_append(out, is_struct ? " }" : angled ? "" : "]"), angled ? ">" : "");
  return true;
}

static bool append_value(GString *out, const Speller *speller, const Type *type,
                         const Cell *cells) {
  uint64_t any_bits = 0;
  for (uint64_t i = 0; i < type->cells; i++) {
    if (!speller->declare &&
        (cells[i].poison || cells[i].unknown || cells[i].origin == ORIGIN_PLACEMENT))
      return false;
    any_bits |= cells[i].bits;
  }
  bool spelled = true;
  if (any_bits == 0)
    spelled = false;
  else if (type->kind == TYPE_INTEGER)
    append_integer(out, type, cells);
  else if (type->kind == TYPE_FLOAT)
    spelled = append_float(out, type, cells->bits);
  else if (type->kind == TYPE_POINTER)
    spelled = append_address(out, speller, type, cells->bits);
  else if (type->kind == TYPE_ARRAY && phrase_is(type->element->text, "i8"))
    append_string(out, type->count, cells);
  else
    return append_parts(out, speller, type, cells);
  const Phrase *zero = spelled ? NULL : ir_zero(speller->vm->arena, type->text);
  if (zero && (any_bits == 0 || speller->declare))
    return g_string_append(out, zero->text);
  return spelled;
}

const Phrase *spell_value(const Speller *speller, const Type *type, const Cell *cells) {
  g_autoptr(GString) text = g_string_new(NULL);
  return append_value(text, speller, type, cells) ? intern(speller->vm->arena, text->str) : NULL;
}
