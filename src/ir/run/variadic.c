// Functions with a variable number of arguments.
//
// clang writes out va_arg as code that reads the target's own va_list. Every such list can say that
// all arguments are on the stack, and so ours does.
#include "ir/run/control.h"
#include "ir/run/memory.h"
#include "ir/run/operations.h"

#include <string.h>

// A va_list, in words of 32 bits.
typedef struct {
  const char *triple; // as a pattern
  size_t words;
  size_t stack; // the word at which the pointer to the arguments starts
  uint32_t first_words[2];
} VaList;

// The first that fits counts. Without `words`, the list is just the pointer.
static const VaList LISTS[] = {
    {"x86_64*linux*", 6, 2, {48, 176}}, // the registers are used up
    {"aarch64*linux*", 8, 0, {0}},
    {"arm*", 0, 0, {0}},
    {"thumb*", 0, 0, {0}},
    {"i?86*", 0, 0, {0}},
    {"riscv*", 0, 0, {0}},
    {"loongarch*", 0, 0, {0}},
    {"powerpc64*", 0, 0, {0}},
};

// NULL, and the run has ended, if we do not know the target's.
static const VaList *find_list(Vm *vm) {
  for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
    if (g_pattern_match_simple(LISTS[i].triple, vm->layout->triple))
      return &LISTS[i];
  vm_end(vm, IR_UNSUPPORTED, "it takes variable arguments, on a target whose way is not known");
  return NULL;
}

// Moves `next` past a value of this type, and gives where that lies.
static uint64_t take_slot(const Vm *vm, uint64_t *next, const Type *type) {
  uint64_t word = vm->pointer->size;
  uint64_t start = round_up(*next, CLAMP(type->align, word, 2 * word));
  *next = start + round_up(type->size, word);
  return vm->layout->big_endian && type->size < word ? *next - type->size : start;
}

uint64_t variadic_pack(Vm *vm, const Op *call, size_t first) {
  const Phrase *text = call->source->text;
  if (strstr(text->text, "byval"))
    vm_end(vm, IR_UNSUPPORTED, "it passes a struct as one of a variable number of arguments");
  uint64_t size = 0;
  for (size_t i = first; i < call->count; i++)
    take_slot(vm, &size, call->inputs[i].type);
  uint64_t start = memory_allocate(vm, OBJECT_STACK, size, 2 * vm->pointer->size)->address;
  uint64_t next = start;
  for (size_t i = first; i < call->count; i++) {
    const Type *type = call->inputs[i].type;
    memory_write(vm, take_slot(vm, &next, type), type, vm_input(vm, call, i));
  }
  return start;
}

static void start_list(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  const VaList *list = find_list(vm);
  if (!list)
    return;
  uint64_t address = vm_number(vm, op, 0);
  const Type *word = layout_type(vm->layout, intern(vm->arena, "i32"));
  for (size_t i = 0; i < list->words; i++)
    memory_write(vm, address + i * word->size, word,
                 &(Cell){.bits = i < 2 ? list->first_words[i] : 0});
  memory_write(vm, address + list->stack * word->size, vm->pointer,
               &(Cell){.bits = vm->frame->variadic});
}

static void copy_list(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  const VaList *list = find_list(vm);
  if (list)
    memory_copy(vm, vm_number(vm, op, 0), vm_number(vm, op, 1),
                MAX(list->words * sizeof(uint32_t), vm->pointer->size));
}

static void take_argument(Vm *vm, Op *op, Cell *result) {
  const VaList *list = find_list(vm);
  if (!list)
    return;
  uint64_t address = vm_number(vm, op, 0) + list->stack * sizeof(uint32_t);
  Cell pointer = {0};
  memory_read(vm, address, vm->pointer, &pointer);
  uint64_t next = vm_known(vm, &pointer, "the list of arguments");
  memory_read(vm, take_slot(vm, &next, op->type), op->type, result);
  memory_write(vm, address, vm->pointer, &(Cell){.bits = next});
}

const Operation VARIADIC_OPERATIONS[] = {
    {"@llvm.va_start", 1, .action = start_list},
    {"@llvm.va_copy", 2, .action = copy_list},
    {"va_arg", 1, .action = take_argument},
    {0},
};
