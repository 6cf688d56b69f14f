#include "ir/run/placement.h"

#include "ir/run/memory.h"

// A number that is nearer to zero is null, a sentinel such as -1, or an error code.
enum { LOWEST_ADDRESS = 1 << 16 };

// On its way to the length of a loop, the optimiser may negate an address, or step out of its
// object: "end - begin - 1" becomes "~begin + end".
static const Object *object_behind(const Vm *vm, uint64_t number) {
  const Object *object = memory_find_near(vm, number);
  return object ? object : memory_find_near(vm, -number & low_bits(vm->pointer->bits));
}

static uint64_t magnitude(uint64_t number, unsigned bits) {
  int64_t value = sign_extend(number, bits);
  return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

// `other` is the second operand.
static bool keeps_only_aligned_bits(const Lane *lane, const Object *object, uint64_t other) {
  if (lane->operation->inputs == 1)
    return low_bits(lane->result_bits) < object->align;
  if (lane->operation->spread == SPREAD_AND)
    return other < object->align;
  return g_str_has_suffix(lane->operation->names, "rem") && other && object->align % other == 0;
}

// The result is no address.
static bool arithmetic_is_placed(const Vm *vm, const Lane *lane, const Cell *inputs,
                                 uint64_t result) {
  const Object *first = object_behind(vm, inputs[0].bits);
  const Object *second = object_behind(vm, inputs[1].bits);
  if (second)
    return first != second || magnitude(result, lane->result_bits) > second->size + NEAR_BYTES;
  return first && !keeps_only_aligned_bits(lane, first, inputs[1].bits);
}

// For whether two objects may have the same address, see memory_may_coincide().
static bool comparison_is_placed(const Vm *vm, const Lane *lane, const Cell *inputs) {
  if (MIN(magnitude(inputs[0].bits, lane->bits), magnitude(inputs[1].bits, lane->bits)) <
      LOWEST_ADDRESS)
    return false;
  const Object *first = object_behind(vm, inputs[0].bits);
  const Object *second = object_behind(vm, inputs[1].bits);
  return first != second && (!first || !second || compares_order(lane->op));
}

uint32_t placement_origin(const Vm *vm, const Lane *lane, const Cell *inputs, uint64_t result) {
  bool is_placed = false;
  bool has_address = false;
  for (size_t i = 0; i < MOST_LANE_INPUTS; i++) {
    is_placed |= inputs[i].origin == ORIGIN_PLACEMENT;
    has_address |= inputs[i].origin >= ORIGIN_NUMBER;
  }
  if (has_address && lane->bits < vm->pointer->bits)
    return ORIGIN_PLACEMENT; // only some bytes of one have been loaded
  if (lane->operation->spread == SPREAD_COMPARED)
    is_placed |= has_address && comparison_is_placed(vm, lane, inputs);
  else if (object_behind(vm, result))
    return ORIGIN_NUMBER;
  else
    is_placed |= has_address && arithmetic_is_placed(vm, lane, inputs, result);
  return is_placed ? ORIGIN_PLACEMENT : ORIGIN_UNKNOWN;
}
