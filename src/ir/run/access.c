// Instructions and intrinsics that make addresses and use them.
#include "ir/model/syntax.h"
#include "ir/run/aliasing.h"
#include "ir/run/constants.h"
#include "ir/run/lanes.h"
#include "ir/run/memory.h"
#include "ir/run/promises.h"

// What follows the operands: the alignment and the attachments.
static Span tail_of(const Op *op) {
  const IrInstruction *source = op->source;
  size_t start =
      source->count > 0 ? source->operands[source->count - 1].span.end : source->type.end;
  return (Span){start, source->text->count};
}

static bool read_alignment(Op *op, uint64_t otherwise) {
  op->number = attribute_number(op->source->text, tail_of(op), "align", otherwise);
  return op->number > 0;
}

static bool prepare_alloca(Vm *vm, Op *op) {
  op->allocated = layout_type_at(vm->layout, op->source->text, op->source->type);
  return op->allocated->kind > TYPE_VOID && read_alignment(op, op->allocated->align);
}

static void run_alloca(Vm *vm, Op *op, Cell *result) {
  uint64_t size = 0;
  if (!g_uint64_checked_mul(&size, op->allocated->stride, op->count ? vm_number(vm, op, 0) : 1))
    size = UINT64_MAX;
  Object *object = memory_allocate(vm, OBJECT_STACK, size, op->number);
  object->life = op->flags & FLAG_DORMANT ? LIFE_DORMANT : LIFE_LIVE;
  vm_give_object(op, result, object->address);
}

static void check_access(Vm *vm, Op *op, const Cell *address, uint64_t size, Access kind) {
  if (vm->ended)
    return;
  if (address->bits & (op->number - 1))
    vm_lapse(vm, NULL, "the address is less aligned than the access says");
  aliasing_check(vm, op, address, size, kind);
}

static void read_at(Vm *vm, Op *op, const Cell *address, const Type *type, Cell *cells) {
  memory_read(vm, vm_known(vm, address, "the address"), type, cells);
  check_access(vm, op, address, type->size, ACCESS_READ);
}

static void write_at(Vm *vm, Op *op, const Cell *address, const Type *type, const Cell *cells) {
  memory_write(vm, vm_known(vm, address, "the address"), type, cells);
  check_access(vm, op, address, type->size, ACCESS_WRITE);
}

static bool prepare_load(Vm *vm, Op *op) {
  const Phrase *text = op->source->text;
  Span attachments = {phrase_find(text, KIND(TOKEN_METADATA_NAME)), text->count};
  aliasing_prepare(vm, op);
  op->promise = promise_read(vm, op->type, text, attachments);
  return read_alignment(op, op->type->align);
}

static void load(Vm *vm, Op *op, Cell *result) {
  read_at(vm, op, vm_input(vm, op, 0), op->type, result);
  promise_check(vm, op->promise, result, "what it loads");
}

static bool prepare_store(Vm *vm, Op *op) {
  aliasing_prepare(vm, op);
  return read_alignment(op, op->inputs[0].type->align);
}

static void store(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  write_at(vm, op, vm_input(vm, op, 1), op->inputs[0].type, vm_input(vm, op, 0));
}

// With one thread, an atomic access is like any other.
static bool prepare_update(G_GNUC_UNUSED Vm *vm, Op *op) {
  const Phrase *text = op->source->text;
  size_t word = op->source->operands[0].start - 1;
  g_autofree char *extreme = g_strconcat(word_in(text, word, "min max") ? "@llvm.s" : "@llvm.",
                                         text->words[word].atom->text, NULL);
  op->combiner = operation_find(
      word_in(text, word, "min max umin umax") ? extreme : text->words[word].atom->text);
  return ((op->combiner && op->combiner->rule) || word_is(text, word, "xchg")) &&
         op->type->cells == 1 && read_alignment(op, op->type->size);
}

static void update(Vm *vm, Op *op, Cell *result) {
  load(vm, op, result);
  Cell value = op->combiner ? *result : *vm_input(vm, op, 1);
  if (op->combiner)
    lanes_combine(vm, op, op->combiner, op->type, &value, vm_input(vm, op, 1));
  write_at(vm, op, vm_input(vm, op, 0), op->type, &value);
}

// A weak one may fail for no reason, so its result is not known.
static bool prepare_exchange(G_GNUC_UNUSED Vm *vm, Op *op) {
  return op->type->cells == 2 && op->inputs[1].type == op->inputs[2].type &&
         !word_is(op->source->text, 1, "weak") && read_alignment(op, op->inputs[1].type->size);
}

static void compare_and_exchange(Vm *vm, Op *op, Cell *result) {
  const Type *type = op->inputs[1].type;
  read_at(vm, op, vm_input(vm, op, 0), type, result);
  result[1] = (Cell){.bits = vm_known(vm, result, "what it loads") == vm_number(vm, op, 1)};
  if (result[1].bits)
    write_at(vm, op, vm_input(vm, op, 0), type, vm_input(vm, op, 2));
}

static bool prepare_address(Vm *vm, Op *op) {
  const Type *type = layout_type_at(vm->layout, op->source->text, op->source->type);
  for (size_t i = 0; i < op->count; i++) {
    Input *input = &op->inputs[i];
    if (type->kind <= TYPE_VOID || input->type->lanes == 0 || input->type->bits > 64 ||
        (input->type->lanes > 1 && input->type->lanes != op->type->lanes))
      return false;
    if (i > 1 && type->kind == TYPE_STRUCT) {
      if (!input->constant || input->constant->bits >= type->count)
        return false;
      input->offset = type->fields[input->constant->bits].offset;
      type = type->fields[input->constant->bits].type;
    } else if (i > 0) {
      type = i > 1 ? type->element : type;
      if (!type)
        return false;
      input->stride = type->stride;
    }
  }
  return op->type->cells == op->type->lanes;
}

__extension__ typedef __int128 Wide;

// Adds one index's share to `address`, which does not wrap here. Gives why that makes poison, if
// it does.
static const char *step(const Vm *vm, const Op *op, const Object *object, Wide *address,
                        Wide offset) {
  unsigned bits = vm->pointer->bits;
  *address += offset;
  bool wraps = *address < 0 || *address > low_bits(bits);
  if (offset == 0)
    return NULL;
  if ((op->flags & FLAG_NUW) && (offset < 0 || wraps))
    return "an address that is marked 'nuw' wraps";
  if ((op->flags & FLAG_NSW) && (wraps || offset != sign_extend((uint64_t)offset, bits)))
    return "an address wraps";
  if (!(op->flags & FLAG_INBOUNDS))
    return NULL;
  if (*address == offset)
    return "an offset is added to a null pointer";
  bool leaves = object && object->kind != OBJECT_EXTERNAL &&
                (*address < object->address || *address > object->address + object->size);
  return leaves ? "an address leaves the bounds of its object" : NULL;
}

static void find_address(Vm *vm, const Op *op, uint64_t lane, Cell *result) {
  Cell base = *lane_of(op->inputs[0].type, vm_input(vm, op, 0), lane);
  const Object *object = op->flags & FLAG_INBOUNDS ? memory_find(vm, base.bits) : NULL;
  Wide address = base.bits;
  const char *poison = NULL;
  for (const Input *input = op->inputs + 1; input < op->inputs + op->count; input++) {
    const Cell *index = lane_of(input->type, vm_value(vm, input), lane);
    int64_t units = sign_extend(index->bits, MIN(input->type->bits, vm->pointer->bits));
    const char *why = step(vm, op, object, &address, (Wide)units * input->stride + input->offset);
    poison = poison ? poison : why;
    base.unknown |= index->unknown;
    base.origin = index->origin == ORIGIN_PLACEMENT ? ORIGIN_PLACEMENT : base.origin;
    base.poison = base.poison ? base.poison : index->poison;
  }
  uint64_t all = low_bits(vm->pointer->bits);
  *result = (Cell){(uint64_t)address & all, base.unknown ? all : 0, base.poison, base.origin};
  if (poison && !base.unknown && !base.poison)
    vm_poison(vm, result, 1, poison);
}

static void get_element_pointer(Vm *vm, Op *op, Cell *result) {
  for (uint64_t lane = 0; lane < op->type->lanes; lane++)
    find_address(vm, op, lane, result + lane);
}

static void set_life(Vm *vm, const Op *op, Life life) {
  const Cell *pointer = vm_input(vm, op, op->count - 1);
  Object *object = pointer->poison ? NULL : memory_find(vm, pointer->bits);
  if (!object || object->life == LIFE_OVER)
    return;
  if (object->kind != OBJECT_STACK || object->address != pointer->bits) {
    vm_end(vm, IR_UNSUPPORTED, "it marks the lifetime of what is not a whole local variable");
    return;
  }
  object->life = life;
  g_clear_pointer(&object->stores, g_free);
  if (object->bytes.bits && life == LIFE_LIVE && vm_spend(vm, object->size / BYTES_PER_STEP))
    bytes_forget(vm, object->bytes, object->size);
}

static void start_lifetime(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  set_life(vm, op, LIFE_LIVE);
}

static void end_lifetime(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  set_life(vm, op, LIFE_DORMANT);
}

// A `switch` that gives strings becomes a table of their distances from that table.
static void load_relative(Vm *vm, Op *op, Cell *result) {
  uint64_t table = vm_number(vm, op, 0);
  uint64_t offset = (uint64_t)sign_extend(vm_number(vm, op, 1), MAX(op->inputs[1].type->bits, 1));
  Cell distance = {0};
  memory_read(vm, table + offset, layout_type(vm->layout, intern(vm->arena, "i32")), &distance);
  vm_give_object(op, result, table + (uint64_t)sign_extend(distance.bits, 32));
  // Our own objects may lie too far apart for 32 bits.
  const Object *target = op->type->cells > 0 ? memory_find(vm, result->bits) : NULL;
  if (!target || !target->entity)
    vm_end(vm, IR_UNSUPPORTED, "a relative address leads to no global");
}

// What is saved is an object that holds the height of the stack above it.
static void save_stack(Vm *vm, Op *op, Cell *result) {
  uint64_t mark = memory_allocate(vm, OBJECT_STACK, vm->pointer->size, 1)->address;
  memory_write(vm, mark, vm->pointer, &(Cell){.bits = memory_stack_height(vm)});
  vm_give(op, result, mark);
}

static void restore_stack(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  Cell height = {0};
  memory_read(vm, vm_number(vm, op, 0), vm->pointer, &height);
  memory_unwind(vm, MAX(height.bits, vm->frame->stack_height));
}

// clang-format off
const Operation ACCESS_OPERATIONS[] = {
  {"alloca", 0, run_alloca, .prepare = prepare_alloca},
  {"load", 1, load, .prepare = prepare_load},
  {"store", 2, store, .prepare = prepare_store},
  {"atomicrmw", 2, update, .prepare = prepare_update},
  {"cmpxchg", 3, compare_and_exchange, .prepare = prepare_exchange},
  {"getelementptr", 1, get_element_pointer, .prepare = prepare_address},
  {"@llvm.load.relative", 2, .action = load_relative},
  {"@llvm.lifetime.start", 1, .action = start_lifetime},
  {"@llvm.lifetime.end", 1, .action = end_lifetime},
  {"@llvm.stacksave", 0, .action = save_stack},
  {"@llvm.stackrestore", 1, .action = restore_stack},
  {0},
};
// clang-format on
