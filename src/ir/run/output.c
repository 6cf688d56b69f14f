// The C library's functions that print. What goes to stderr is not kept.
#include "base/rule.h"
#include "ir/run/lanes.h"
#include "ir/run/memory.h"

#include <string.h>

enum { WIDEST_FIELD = 1 << 16 };

typedef struct {
  Vm *vm;
  const Op *op;
  size_t next; // argument
  GString *out;
} Printer;

// 0, and the run has ended, unless there is one more argument of this kind and width.
static uint64_t take_argument(Printer *printer, TypeKind kind, unsigned bits) {
  const Op *op = printer->op;
  size_t index = printer->next++;
  if (index < op->count && op->inputs[index].type->kind == kind &&
      op->inputs[index].type->bits == bits)
    return vm_known(printer->vm, vm_input(printer->vm, op, index), "what it prints");
  vm_end(printer->vm, IR_UNDEFINED, "its arguments do not fit its format");
  return 0;
}

// A width or a precision: digits, or "*" for the next argument.
static int read_field(Printer *printer, const char *text) {
  int64_t number = *text == '*' ? sign_extend(take_argument(printer, TYPE_INTEGER, 32), 32)
                                : g_ascii_strtoll(text, NULL, 10);
  if (number > WIDEST_FIELD || number < -WIDEST_FIELD)
    vm_end(printer->vm, IR_PAST_LIMIT, "it prints a field of more than %d bytes", WIDEST_FIELD);
  return (int)CLAMP(number, -WIDEST_FIELD, WIDEST_FIELD);
}

static unsigned integer_bits(const Vm *vm, const char *length) {
  if (*length == 'h')
    return length[1] ? 8 : 16;
  if (g_str_equal(length, "ll") || *length == 'j')
    return 64;
  return *length ? vm->pointer->bits : 32;
}

enum { PART_FLAGS = 1, PART_WIDTH, PART_PRECISION, PART_LENGTH, PART_LETTER };

// Our own printf does the work, on a format that is made of the checked parts.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void print_directive(Printer *printer, char *const *parts) {
  Vm *vm = printer->vm;
  char letter = *parts[PART_LETTER];
  int width = read_field(printer, parts[PART_WIDTH]);
  int precision = *parts[PART_PRECISION] ? read_field(printer, parts[PART_PRECISION] + 1) : -1;
  bool is_integer = strchr("diouxX", letter);
  g_autofree char *format =
      g_strdup_printf("%%%s*.*%s%c", parts[PART_FLAGS], is_integer ? "ll" : "", letter);
  if (is_integer) {
    unsigned bits = integer_bits(vm, parts[PART_LENGTH]);
    uint64_t number = take_argument(printer, TYPE_INTEGER, MAX(bits, 32)) & low_bits(bits);
    g_string_append_printf(printer->out, format, width, precision,
                           strchr("di", letter) ? sign_extend(number, bits) : (long long)number);
  } else if (letter == 's' && !*parts[PART_LENGTH]) {
    g_autofree char *string =
        memory_string(vm, take_argument(printer, TYPE_POINTER, vm->pointer->bits),
                      precision < 0 ? UINT64_MAX : (uint64_t)precision);
    g_string_append_printf(printer->out, format, width, precision, string);
  } else if (letter == 'c' && !*parts[PART_LENGTH]) {
    g_string_append_printf(printer->out, format, width, -1,
                           (int)take_argument(printer, TYPE_INTEGER, 32));
  } else if (strchr("aAeEfFgG", letter)) {
    g_string_append_printf(printer->out, format, width, precision,
                           float_decode(take_argument(printer, TYPE_FLOAT, 64), 64));
  } else if (letter == '%') {
    g_string_append_c(printer->out, '%');
  } else {
    vm_end(vm, IR_UNSUPPORTED, "it prints with '%s'", parts[0]);
  }
}

// The text that the format at input `index` makes of the inputs after it. The caller frees it.
static GString *format_text(Vm *vm, const Op *op, size_t index) {
  static Rule directive = {.source =
                               "^%([-+ #0]*)(\\*|\\d*)(\\.(?:\\*|\\d*)|)(hh|ll|[hljzt]|)([!-~])"};
  Printer printer = {vm, op, index + 1, g_string_new(NULL)};
  g_autofree char *format = memory_string(vm, vm_number(vm, op, index), UINT64_MAX);
  for (const char *c = format; *c && !vm->ended;) {
    if (*c != '%') {
      g_string_append_c(printer.out, *c++);
      continue;
    }
    g_autofree char *start = g_utf8_make_valid(c, (gssize)strnlen(c, 64));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(rule_regex(&directive), start, 0, &match)) {
      vm_end(vm, IR_UNDEFINED, "its format is malformed");
      break;
    }
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    print_directive(&printer, parts);
    c += strlen(parts[0]);
  }
  return printer.out;
}

enum { TO_STDOUT = -1 };

// `stream` is the input that names it, or TO_STDOUT.
static void emit(Vm *vm, const Op *op, int stream, const char *text, size_t size) {
  const Object *file = stream < 0 ? NULL : memory_find(vm, vm_number(vm, op, (size_t)stream));
  const Phrase *name = file && file->entity ? file->entity->name : NULL;
  if (stream >= 0 && !phrase_in(name, "@stdout @stderr"))
    vm_end(vm, IR_UNSUPPORTED, "it writes to a file");
  else if (vm->run->output->len + size > IR_OUTPUT_LIMIT)
    vm_end(vm, IR_PAST_LIMIT, "it prints more than %d MiB", IR_OUTPUT_LIMIT >> 20);
  else if (!vm->ended && !phrase_is(name, "@stderr"))
    g_string_append_len(vm->run->output, text, (gssize)size);
}

static void run_printf(Vm *vm, Op *op, Cell *result) {
  bool has_stream = op->operation->inputs == 2;
  g_autoptr(GString) text = format_text(vm, op, has_stream);
  emit(vm, op, has_stream ? 0 : TO_STDOUT, text->str, text->len);
  vm_give(op, result, text->len);
}

static void run_snprintf(Vm *vm, Op *op, Cell *result) {
  bool has_limit = op->operation->inputs == 3;
  g_autoptr(GString) text = format_text(vm, op, 1 + has_limit);
  vm_give(op, result, text->len);
  uint64_t size = MIN(text->len + 1, has_limit ? vm_number(vm, op, 1) : UINT64_MAX);
  Bytes bytes = size > 0 ? memory_access(vm, vm_number(vm, op, 0), size, ACCESS_WRITE) : (Bytes){0};
  for (size_t i = 1; i < op->count; i++)
    if (op->inputs[i].type->kind == TYPE_POINTER &&
        vm_input(vm, op, i)->bits - vm_input(vm, op, 0)->bits < size)
      vm_end(vm, IR_UNDEFINED, "it prints a string over itself");
  if (bytes.bits) {
    bytes_fill(bytes, size, (Cell){0});
    memcpy(bytes.bits, text->str, size - 1);
  }
}

// Of its result, the C standard says only that it is not negative. A mirrored run gives glibc's.
static void run_puts(Vm *vm, Op *op, Cell *result) {
  bool has_stream = op->operation->inputs == 2;
  g_autofree char *string = memory_string(vm, vm_number(vm, op, 0), UINT64_MAX);
  emit(vm, op, has_stream ? 1 : TO_STDOUT, string, strlen(string));
  if (!has_stream)
    emit(vm, op, TO_STDOUT, "\n", 1);
  uint64_t usual = has_stream ? 1 : strlen(string) + 1;
  vm_give(op, result, vm->options.mirrored ? usual : 0);
}

static void run_putc(Vm *vm, Op *op, Cell *result) {
  char byte = (char)vm_known(vm, vm_input(vm, op, 0), "what it prints");
  emit(vm, op, op->operation->inputs == 2 ? 1 : TO_STDOUT, &byte, 1);
  vm_give(op, result, (uint8_t)byte);
}

static void run_fwrite(Vm *vm, Op *op, Cell *result) {
  uint64_t count = MIN(vm_number(vm, op, 2), UINT32_MAX);
  uint64_t size = MIN(vm_number(vm, op, 1), UINT32_MAX) * count;
  Bytes bytes = size > 0 ? memory_access(vm, vm_number(vm, op, 0), size, ACCESS_READ) : (Bytes){0};
  for (uint64_t i = 0; bytes.bits && i < size; i++) {
    Cell byte = bytes_first(bytes_at(bytes, i));
    vm_known(vm, &byte, "what it prints");
  }
  if (bytes.bits)
    emit(vm, op, 3, (const char *)bytes.bits, size);
  vm_give(op, result, size > 0 ? count : 0);
}

// clang-format off
const Operation OUTPUT_OPERATIONS[] = {
  {"@printf", 1, .action = run_printf},
  {"@fprintf", 2, .action = run_printf},
  {"@sprintf", 2, .action = run_snprintf},
  {"@snprintf", 3, .action = run_snprintf},
  {"@puts", 1, .action = run_puts},
  {"@fputs", 2, .action = run_puts},
  {"@putchar", 1, .action = run_putc},
  {"@putc @fputc", 2, .action = run_putc},
  {"@fwrite", 4, .action = run_fwrite},
  {0},
};
// clang-format on
