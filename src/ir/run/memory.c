// A plain run lays objects out upwards, each at an address that is aligned as asked and no better,
// so that a misaligned access shows. A mirrored run lays them out downwards, and well aligned. So
// an address, and the order of two, differ between the runs in whatever way the program may look.
#include "ir/run/memory.h"

#include "ir/model/syntax.h"
#include "ir/run/constants.h"
#include "ir/run/recorder.h"

#include <string.h>

enum { GAP = 256, FEW_OBJECTS = 1024, LARGEST_ALIGNMENT = 1 << 24 };

struct Memory {
  bool mirrored;
  uint64_t next;      // the address at which the free space starts
  uint64_t room;      // how many addresses are left
  uint64_t used;      // our own bytes
  GPtrArray *objects; // in the order of their making, and so of their addresses
  size_t released;    // how many of those are over
  GPtrArray *stack;
  uint64_t stack_size;
  GHashTable *globals; // name -> address
};

static void empty_object(Object *object) {
  bytes_clear(&object->bytes);
  g_clear_pointer(&object->stores, g_free);
}

static void object_free(void *object) {
  if (object)
    empty_object(object);
  g_free(object);
}

Memory *memory_new(const Layout *layout, bool mirrored) {
  uint64_t all = low_bits(MIN(layout->pointer_bits, 47));
  uint64_t start = all / 12;
  Memory *memory = g_new(Memory, 1);
  *memory = (Memory){.mirrored = mirrored,
                     .next = mirrored ? all - start : start,
                     .room = all - 2 * start,
                     .objects = g_ptr_array_new_with_free_func(object_free),
                     .stack = g_ptr_array_new(),
                     .globals = phrase_table_new()};
  return memory;
}

void memory_free(Memory *memory) {
  g_ptr_array_unref(memory->objects);
  g_ptr_array_unref(memory->stack);
  g_hash_table_unref(memory->globals);
  g_free(memory);
}

static void forget_released(Memory *memory) {
  size_t kept = 0;
  for (size_t i = 0; i < memory->objects->len; i++) {
    Object *object = g_steal_pointer(&memory->objects->pdata[i]);
    if (object->life == LIFE_OVER)
      object_free(object);
    else
      memory->objects->pdata[kept++] = object;
  }
  g_ptr_array_set_size(memory->objects, (int)kept);
  memory->used -= memory->released * sizeof(Object);
  memory->released = 0;
}

bool memory_take(Vm *vm, uint64_t size) {
  if (size > IR_MEMORY_LIMIT - vm->memory->used)
    vm_end(vm, IR_PAST_LIMIT, "to hold its memory takes more than %d MiB", IR_MEMORY_LIMIT >> 20);
  else
    vm->memory->used += size;
  return !vm->ended;
}

void memory_give_back(Vm *vm, uint64_t size) {
  vm->memory->used -= size;
}

Object *memory_allocate(Vm *vm, ObjectKind kind, uint64_t size, uint64_t align) {
  Memory *memory = vm->memory;
  if (memory->released > MAX(FEW_OBJECTS, memory->objects->len / 2) && !vm->recorder)
    forget_released(memory);
  align = CLAMP(align, 1, LARGEST_ALIGNMENT);
  uint64_t unit = MAX(GAP, 2 * align);
  if (size > memory->room || 3 * unit > memory->room - size)
    vm_end(vm, IR_PAST_LIMIT, "it allocates more than there are addresses for");
  else if (kind == OBJECT_STACK && size > IR_STACK_LIMIT - memory->stack_size)
    vm_end(vm, IR_PAST_LIMIT, "it needs more than %d MiB of stack", IR_STACK_LIMIT >> 20);
  size = memory_take(vm, sizeof(Object)) ? size : 0;
  uint64_t address = memory->mirrored ? (memory->next - GAP - size) / unit * unit
                                      : round_up(memory->next, unit) + 2 * unit - align;
  memory->room -= memory->mirrored ? memory->next - address : address + size - memory->next;
  memory->next = memory->mirrored ? address : address + size;
  Object *object = g_new(Object, 1);
  *object = (Object){kind, LIFE_LIVE, address, size, align, .born = vm->calls};
  g_ptr_array_add(memory->objects, object);
  if (kind == OBJECT_STACK) {
    g_ptr_array_add(memory->stack, object);
    memory->stack_size += size;
  }
  return object;
}

void memory_release(Vm *vm, Object *object) {
  memory_give_back(vm, object->bytes.bits ? object->size * BYTE_COST : 0);
  vm->memory->released++;
  empty_object(object);
  object->life = LIFE_OVER;
}

size_t memory_stack_height(const Vm *vm) {
  return vm->memory->stack->len;
}

void memory_unwind(Vm *vm, size_t height) {
  GPtrArray *stack = vm->memory->stack;
  while (stack->len > height) {
    Object *object = g_ptr_array_steal_index(stack, stack->len - 1);
    vm->memory->stack_size -= object->size;
    memory_release(vm, object);
  }
}

// The C library's variables for its streams. Here each holds its own address.
static bool is_stream(const Phrase *text) {
  return word_in(text, 0, "@stdout @stderr") && word_is(text, 2, "external");
}

static Object *make_variable(Vm *vm, const Phrase *text, const GlobalParts *parts) {
  const Type *type = layout_type_at(vm->layout, text, parts->type);
  ObjectKind kind = word_is(text, parts->prefix.end, "global") ? OBJECT_VARIABLE : OBJECT_CONSTANT;
  if (parts->value.start == parts->value.end || type->kind == TYPE_UNKNOWN)
    kind = is_stream(text) ? OBJECT_CONSTANT : OBJECT_EXTERNAL;
  return memory_allocate(vm, kind, type->stride,
                         attribute_number(text, parts->suffix, "align", type->align));
}

static uint64_t make_global(Vm *vm, const Entity *entity) {
  const Phrase *text = entity_text(entity);
  GlobalParts parts;
  bool is_function = !ir_global_parts(text, &parts);
  if (ir_has_attribute(text, "extern_weak ifunc"))
    vm_end(vm, IR_UNSUPPORTED, "only the linker knows what %s stands for", entity->name->text);
  if (!is_function && parts.is_alias) {
    size_t start = parts.value.start;
    start = ir_starts_type(text, start) ? ir_skip_type(text, start) : start;
    return constant_value(vm, vm->pointer,
                          phrase_slice(vm->arena, text, (Span){start, parts.value.end}))
        ->bits;
  }
  Object *object =
      is_function ? memory_allocate(vm, OBJECT_FUNCTION, 0, 2) : make_variable(vm, text, &parts);
  object->entity = entity;
  object->may_be_merged =
      (is_function || object->kind == OBJECT_CONSTANT) && ir_has_attribute(text, "unnamed_addr");
  return object->address;
}

uint64_t memory_global(Vm *vm, const Phrase *name) {
  const uint64_t *known = g_hash_table_lookup(vm->memory->globals, name);
  if (known)
    return *known;
  const Entity *entity = ir_find(vm->index, name);
  if (!entity) {
    vm_end(vm, IR_UNSUPPORTED, "%s is not declared", name->text);
    return 0;
  }
  uint64_t *address = vm_allocate(vm, sizeof *address);
  *address = make_global(vm, entity);
  phrase_table_put(vm->memory->globals, name, address);
  return *address;
}

static Object *find_within(const Memory *memory, uint64_t address, uint64_t margin) {
  for (size_t low = 0, high = memory->objects->len; low < high;) {
    size_t middle = low + (high - low) / 2;
    Object *object = memory->objects->pdata[middle];
    if (address + margin - object->address <= object->size + 2 * margin)
      return object;
    if ((address > object->address) != memory->mirrored)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

Object *memory_find(const Vm *vm, uint64_t address) {
  return find_within(vm->memory, address, 0);
}

Object *memory_find_near(const Vm *vm, uint64_t address) {
  G_STATIC_ASSERT(2 * NEAR_BYTES < GAP);
  return find_within(vm->memory, address, NEAR_BYTES);
}

bool memory_may_coincide(const Vm *vm, uint64_t first, uint64_t second) {
  const Object *one = first && second ? memory_find(vm, first) : NULL;
  const Object *other = one ? memory_find(vm, second) : NULL;
  if (!other || one == other)
    return false;
  bool touch = (first == one->address + one->size && second == other->address) ||
               (second == other->address + other->size && first == one->address);
  bool are_data = one->kind != OBJECT_FUNCTION && other->kind != OBJECT_FUNCTION;
  bool may_merge = one->kind == other->kind && (one->may_be_merged || other->may_be_merged);
  return (touch && are_data) || may_merge || one->life != LIFE_LIVE || other->life != LIFE_LIVE;
}

static void fill_object(Vm *vm, Object *object) {
  if (!memory_take(vm, object->size * BYTE_COST))
    return;
  object->bytes = bytes_new(object->size);
  GlobalParts parts;
  const Phrase *text = object->entity ? entity_text(object->entity) : NULL;
  if (text && is_stream(text) && object->size == vm->pointer->size)
    bytes_write(vm, object->bytes, vm->pointer, &(Cell){.bits = object->address});
  else if (text && ir_global_parts(text, &parts))
    constant_write(vm, object->bytes, layout_type_at(vm->layout, text, parts.type), text,
                   parts.value);
  else
    bytes_forget(vm, object->bytes, object->size);
}

// What is wrong with the access, to follow "it reads". NULL if nothing is.
static const char *find_fault(const Object *object, uint64_t address, uint64_t size,
                              Access access) {
  if (!object)
    return address < GAP ? "through a null pointer" : "outside of any live object";
  if (object->life != LIFE_LIVE)
    return object->kind == OBJECT_HEAP ? "memory that has been freed"
                                       : "a local variable outside of its lifetime";
  if (size > object->size - (address - object->address))
    return "past the end of an object";
  return access == ACCESS_WRITE && object->kind == OBJECT_CONSTANT ? "a constant" : NULL;
}

Bytes memory_access(Vm *vm, uint64_t address, uint64_t size, Access access) {
  Object *object = memory_find(vm, address);
  const char *verb = access == ACCESS_READ ? "reads" : "writes";
  const char *fault = find_fault(object, address, size, access);
  if (object && (object->kind == OBJECT_EXTERNAL || object->kind == OBJECT_FUNCTION))
    vm_end(vm, IR_UNSUPPORTED, "it %s %s, whose content is not in the IR", verb,
           object->entity ? object->entity->name->text : "its name or its environment");
  else if (!object && vm->op && (vm->op->flags & FLAG_VOLATILE))
    vm_end(vm, IR_UNSUPPORTED, "it %s what may be a device", verb);
  else if (fault)
    vm_end(vm, IR_UNDEFINED, "it %s %s", verb, fault);
  else if (object && !object->bytes.bits)
    fill_object(vm, object);
  if (vm->ended || !object)
    return (Bytes){0};
  if (object->stores && access == ACCESS_WRITE)
    memset(object->stores + (address - object->address), 0, size * sizeof *object->stores);
  if (vm->recorder)
    recorder_access(vm->recorder, object, address - object->address, size, access);
  return bytes_at(object->bytes, address - object->address);
}

uint64_t memory_byte(Vm *vm, uint64_t address) {
  Bytes at = vm_spend(vm, 1) ? memory_access(vm, address, 1, ACCESS_READ) : (Bytes){0};
  Cell byte = at.bits ? bytes_first(at) : (Cell){0};
  return vm_known(vm, &byte, "a byte that it reads");
}

char *memory_string(Vm *vm, uint64_t address, uint64_t limit) {
  GString *string = g_string_new(NULL);
  for (uint64_t byte = 0; string->len < limit && (byte = memory_byte(vm, address + string->len));)
    g_string_append_c(string, (char)byte);
  return g_string_free(string, false);
}

void memory_read(Vm *vm, uint64_t address, const Type *type, Cell *cells) {
  Bytes bytes = memory_access(vm, address, type->size, ACCESS_READ);
  if (bytes.bits)
    bytes_read(vm, bytes, type, cells);
}

void memory_write(Vm *vm, uint64_t address, const Type *type, const Cell *cells) {
  Bytes bytes = memory_access(vm, address, type->size, ACCESS_WRITE);
  if (bytes.bits)
    bytes_write(vm, bytes, type, cells);
}

void memory_copy(Vm *vm, uint64_t to, uint64_t from, uint64_t size) {
  if (size == 0)
    return;
  Bytes source = memory_access(vm, from, size, ACCESS_READ);
  Bytes target = memory_access(vm, to, size, ACCESS_WRITE);
  if (vm_spend(vm, size / BYTES_PER_STEP))
    bytes_move(target, source, size);
}
