// The C library's functions on memory and strings and for ending, and the intrinsics like them.
#include "ir/run/control.h"
#include "ir/run/memory.h"
#include "ir/run/operations.h"
#include "ir/run/promises.h"

#include <string.h>

enum { HEAP_ALIGNMENT = 16 };

static void give_zero(G_GNUC_UNUSED Vm *vm, Op *op, Cell *result) {
  vm_give(op, result, 0);
}

static void give_first(Vm *vm, const Op *op, Cell *result) {
  vm_give(op, result, vm_input(vm, op, 0)->bits);
}

// The input as the address of `size` bytes. With none, any value will do. An intrinsic has the
// alignment of the address as an attribute.
static uint64_t address_of(Vm *vm, const Op *op, size_t index, uint64_t size) {
  Cell address = *vm_input(vm, op, index);
  if (size == 0 || op->inputs[index].type->cells != 1)
    return 0;
  promise_check(vm, op->inputs[index].promise, &address, "the address");
  return vm_known(vm, &address, "the address");
}

static void move(Vm *vm, Op *op, Cell *result) {
  uint64_t size = vm_number(vm, op, 2);
  memory_copy(vm, address_of(vm, op, 0, size), address_of(vm, op, 1, size), size);
  give_first(vm, op, result);
}

static void forbid_overlap(Vm *vm, uint64_t to, uint64_t from, uint64_t size) {
  if (to != from && MAX(to, from) - MIN(to, from) < size)
    vm_end(vm, IR_UNDEFINED, "it copies between bytes that overlap");
}

static void copy(Vm *vm, Op *op, Cell *result) {
  move(vm, op, result);
  forbid_overlap(vm, vm_input(vm, op, 0)->bits, vm_input(vm, op, 1)->bits,
                 vm_input(vm, op, 2)->bits);
}

static void fill(Vm *vm, uint64_t address, uint64_t size, Cell byte) {
  Bytes bytes = size > 0 ? memory_access(vm, address, size, ACCESS_WRITE) : (Bytes){0};
  if (bytes.bits && vm_spend(vm, size / BYTES_PER_STEP))
    bytes_fill(bytes, size, byte);
}

static void set(Vm *vm, Op *op, Cell *result) {
  uint64_t size = vm_number(vm, op, 2);
  fill(vm, address_of(vm, op, 0, size), size, *vm_input(vm, op, 1));
  give_first(vm, op, result);
}

static uint64_t allocate(Vm *vm, uint64_t size, uint64_t align) {
  if (size > IR_MEMORY_LIMIT)
    vm_end(vm, IR_PAST_LIMIT, "it asks for more than %d MiB at once", IR_MEMORY_LIMIT >> 20);
  return memory_allocate(vm, OBJECT_HEAP, size, MAX(align, HEAP_ALIGNMENT))->address;
}

static void run_malloc(Vm *vm, Op *op, Cell *result) {
  vm_give_object(op, result, allocate(vm, vm_number(vm, op, 0), 1));
}

static void run_aligned_alloc(Vm *vm, Op *op, Cell *result) {
  vm_give_object(op, result, allocate(vm, vm_number(vm, op, 1), vm_number(vm, op, 0)));
}

static void run_calloc(Vm *vm, Op *op, Cell *result) {
  uint64_t size = 0;
  if (!g_uint64_checked_mul(&size, vm_number(vm, op, 0), vm_number(vm, op, 1)))
    size = UINT64_MAX;
  uint64_t address = allocate(vm, size, 1);
  fill(vm, address, size, (Cell){0});
  vm_give_object(op, result, address);
}

// NULL for a null pointer, and if the run has ended.
static Object *find_allocation(Vm *vm, uint64_t address) {
  Object *object = memory_find(vm, address);
  if (object && object->kind == OBJECT_HEAP && object->life == LIFE_LIVE &&
      object->address == address)
    return object;
  if (address != 0)
    vm_end(vm, IR_UNDEFINED, "it frees what was never allocated, or has been freed");
  return NULL;
}

static void run_free(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  Object *object = find_allocation(vm, vm_number(vm, op, 0));
  if (object)
    memory_release(vm, object);
}

static void run_realloc(Vm *vm, Op *op, Cell *result) {
  Object *old = find_allocation(vm, vm_number(vm, op, 0));
  uint64_t size = vm_number(vm, op, 1);
  uint64_t address = old && size == 0 ? 0 : allocate(vm, size, 1);
  if (old) {
    memory_copy(vm, address, old->address, MIN(size, old->size));
    memory_release(vm, old);
  }
  vm_give_object(op, result, address);
}

typedef enum { PAST_ZERO, UP_TO_ZERO } Extent;

static bool is_of_address(Vm *vm, uint64_t byte) {
  Bytes bytes = memory_access(vm, byte, 1, ACCESS_READ);
  return bytes.bits && bytes_first(bytes).origin >= ORIGIN_NUMBER;
}

// Only the sign of the result is fixed. A plain run gives 1 or -1. A mirrored run gives the
// difference of the bytes, as most libraries do, or if that is 1 or -1 too, a huge number.
static void compare(Vm *vm, const Op *op, Cell *result, uint64_t limit, Extent extent) {
  uint64_t first = address_of(vm, op, 0, limit);
  uint64_t second = address_of(vm, op, 1, limit);
  int64_t difference = 0;
  for (uint64_t i = 0; i < limit && difference == 0 && !vm->ended; i++) {
    int64_t left = (int64_t)memory_byte(vm, first + i);
    difference = left - (int64_t)memory_byte(vm, second + i);
    limit = extent == UP_TO_ZERO && left == 0 ? i : limit;
    if (difference != 0 && (is_of_address(vm, first + i) || is_of_address(vm, second + i)))
      vm_choose(vm, ON_PLACEMENT);
  }
  int64_t sign = CLAMP(difference, -1, 1);
  int64_t mirrored = difference == sign ? sign * (INT32_MAX - 1) : difference;
  vm_give(op, result, (uint64_t)(vm->options.mirrored ? mirrored : sign));
}

static void run_memcmp(Vm *vm, Op *op, Cell *result) {
  uint64_t size = vm_number(vm, op, 2);
  for (size_t i = 0; i < 2 && size > 0; i++)
    memory_access(vm, address_of(vm, op, i, size), size, ACCESS_READ);
  compare(vm, op, result, size, PAST_ZERO);
}

static void run_strcmp(Vm *vm, Op *op, Cell *result) {
  compare(vm, op, result, op->count > 2 ? vm_number(vm, op, 2) : UINT64_MAX, UP_TO_ZERO);
}

static uint64_t length_at(Vm *vm, uint64_t address) {
  g_autofree char *string = memory_string(vm, address, UINT64_MAX);
  return strlen(string);
}

static void run_strlen(Vm *vm, Op *op, Cell *result) {
  vm_give(op, result, length_at(vm, vm_number(vm, op, 0)));
}

static void copy_string(Vm *vm, uint64_t to, uint64_t from) {
  uint64_t size = length_at(vm, from) + 1;
  forbid_overlap(vm, to, from, size);
  memory_copy(vm, to, from, size);
}

static void run_strcpy(Vm *vm, Op *op, Cell *result) {
  copy_string(vm, vm_number(vm, op, 0), vm_number(vm, op, 1));
  give_first(vm, op, result);
}

static void run_strcat(Vm *vm, Op *op, Cell *result) {
  uint64_t to = vm_number(vm, op, 0);
  copy_string(vm, to + length_at(vm, to), vm_number(vm, op, 1));
  give_first(vm, op, result);
}

// memchr, or with two arguments strchr.
static void find_byte(Vm *vm, Op *op, Cell *result) {
  uint64_t start = vm_number(vm, op, 0);
  uint64_t size = op->count > 2 ? vm_number(vm, op, 2) : length_at(vm, start) + 1;
  uint64_t wanted = vm_number(vm, op, 1) & UINT8_MAX;
  uint64_t i = 0;
  while (i < size && !vm->ended && memory_byte(vm, start + i) != wanted)
    i++;
  vm_give(op, result, i < size ? start + i : 0);
}

static void run_abs(Vm *vm, Op *op, Cell *result) {
  unsigned bits = MAX(op->inputs[0].type->bits, 1);
  uint64_t number = vm_number(vm, op, 0);
  if (number > 0 && number == (-number & low_bits(bits)))
    vm_end(vm, IR_UNDEFINED, "it takes the absolute value of the least signed number");
  vm_give(op, result, sign_extend(number, bits) < 0 ? -number : number);
}

typedef struct {
  Vm *vm;
  uint64_t comparator;
} Sorting;

static int compare_elements(const void *first, const void *second, void *data) {
  const Sorting *sorting = data;
  uint64_t addresses[] = {*(const uint64_t *)first, *(const uint64_t *)second};
  return (int)sign_extend(control_call_back(sorting->vm, sorting->comparator, addresses, 2), 32);
}

// Equal elements may come out in any order. Here they keep theirs, or in a mirrored run reverse it.
static void run_qsort(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  uint64_t count = vm_number(vm, op, 1);
  uint64_t size = vm_number(vm, op, 2);
  uint64_t total = MIN(count, UINT32_MAX) * MIN(size, UINT32_MAX);
  uint64_t base = address_of(vm, op, 0, total);
  if (total == 0 || !memory_access(vm, base, total, ACCESS_READ).bits)
    return;
  g_autofree uint64_t *order = g_new(uint64_t, count);
  for (uint64_t i = 0; i < count; i++)
    order[i] = base + size * (vm->options.mirrored ? count - 1 - i : i);
  g_qsort_with_data(order, (int)count, sizeof *order, compare_elements,
                    &(Sorting){vm, vm_number(vm, op, 3)});
  Object *sorted = memory_allocate(vm, OBJECT_HEAP, total, 1);
  for (uint64_t i = 0; i < count; i++)
    memory_copy(vm, sorted->address + i * size, order[i], size);
  memory_copy(vm, base, sorted->address, total);
  memory_release(vm, sorted);
}

static void run_atexit(Vm *vm, Op *op, Cell *result) {
  ExitHandler handler = {vm_number(vm, op, 0), op->count > 1 ? vm_number(vm, op, 1) : 0};
  g_array_append_val(vm->exit_handlers, handler);
  vm_give(op, result, 0);
}

static void run_exit(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  control_exit(vm, vm_known(vm, vm_input(vm, op, 0), "the exit status"));
}

static void run_abort(Vm *vm, G_GNUC_UNUSED Op *op, G_GNUC_UNUSED Cell *result) {
  vm_end(vm, IR_ABORTED, "it aborts");
}

// The first byte of the guard of a C++ static says whether that has been initialised.
static void acquire_guard(Vm *vm, Op *op, Cell *result) {
  vm_give(op, result, !memory_byte(vm, vm_number(vm, op, 0)));
}

static void release_guard(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  fill(vm, vm_number(vm, op, 0), 1, (Cell){.bits = 1});
}

#define ON_KNOWLEDGE "how much the compiler knows, which LLVM leaves open"

// Both give what they do where nothing is known, but a compiler may know more.
static void object_size(Vm *vm, Op *op, Cell *result) {
  vm_give(op, result, vm_number(vm, op, 1) ? 0 : UINT64_MAX);
  vm_choose(vm, ON_KNOWLEDGE);
}

static void is_constant(Vm *vm, Op *op, Cell *result) {
  vm_give(op, result, false);
  vm_choose(vm, ON_KNOWLEDGE);
}

// clang-format off
const Operation LIBRARY_OPERATIONS[] = {
  {"@memcpy @llvm.memcpy @llvm.memcpy.inline", 3, .action = copy},
  {"@memmove @llvm.memmove", 3, .action = move},
  {"@memset @llvm.memset @llvm.memset.inline", 3, .action = set},
  {"@malloc @_Znwm @_Znam @_Znwj @_Znaj", 1, .action = run_malloc},
  {"@aligned_alloc", 2, .action = run_aligned_alloc},
  {"@calloc", 2, .action = run_calloc},
  {"@realloc", 2, .action = run_realloc},
  {IR_FREEING_FUNCTIONS, 1, .action = run_free},
  {"@memcmp @bcmp", 3, .action = run_memcmp},
  {"@strcmp @strncmp", 2, .action = run_strcmp},
  {"@strlen", 1, .action = run_strlen},
  {"@strcpy", 2, .action = run_strcpy},
  {"@strcat", 2, .action = run_strcat},
  {"@memchr @strchr", 2, .action = find_byte},
  {"@abs @labs @llabs", 1, .action = run_abs},
  {"@qsort", 4, .action = run_qsort},
  {"@atexit @__cxa_atexit", 1, .action = run_atexit},
  {"@exit", 1, .action = run_exit},
  {IR_ABORTING_FUNCTIONS " @llvm.trap @llvm.ubsantrap", 0, .action = run_abort},
  {"@__cxa_guard_acquire", 1, .action = acquire_guard},
  {"@__cxa_guard_release", 1, .action = release_guard},
  {"@llvm.is.constant", 1, .action = is_constant},
  {"@llvm.objectsize", 2, .action = object_size},
  {"fence @llvm.prefetch @llvm.donothing @llvm.sideeffect @llvm.experimental.noalias.scope.decl "
   "@llvm.invariant.start @llvm.invariant.end @llvm.fake.use @llvm.va_end @fflush",
   0, .action = give_zero},
  {0},
};
// clang-format on
