#include "ir/run/placement.h"

#include "ir/run/memory.h"

// On its way to the length of a loop, the optimiser may negate an address, or step out of its
// object: "end - begin - 1" becomes "~begin + end".
static const Object *object_behind(const Vm *vm, uint64_t number) {
  const Object *object = memory_find_near(vm, number);
  return object ? object : memory_find_near(vm, -number & low_bits(vm->pointer->bits));
}

static bool is_within_one_object(const Lane *lane, const Object *object, uint64_t result) {
  int64_t distance = sign_extend(result, lane->result_bits);
  return (distance < 0 ? -(uint64_t)distance : (uint64_t)distance) <= object->size + NEAR_BYTES;
}

// `other` is the second operand.
static bool keeps_only_aligned_bits(const Lane *lane, const Object *object, uint64_t other) {
  if (lane->operation->inputs == 1)
    return low_bits(lane->result_bits) < object->align;
  if (lane->operation->spread == SPREAD_AND)
    return other < object->align;
  return g_str_has_suffix(lane->operation->names, "rem") && other && object->align % other == 0;
}

uint32_t placement_origin(const Vm *vm, const Lane *lane, const Cell *inputs, uint64_t result) {
  bool is_placed = false;
  for (size_t i = 0; i < MOST_LANE_INPUTS; i++)
    is_placed |= inputs[i].origin == ORIGIN_PLACEMENT;
  const Object *first =
      inputs[0].origin >= ORIGIN_NUMBER ? object_behind(vm, inputs[0].bits) : NULL;
  const Object *second =
      inputs[1].origin >= ORIGIN_NUMBER ? object_behind(vm, inputs[1].bits) : NULL;
  if (lane->operation->spread == SPREAD_COMPARED)
    is_placed |= first && second && first != second && compares_order(lane->op);
  else if ((first || second) && object_behind(vm, result))
    return ORIGIN_NUMBER;
  else if (second)
    is_placed |= first != second || !is_within_one_object(lane, second, result);
  else if (first)
    is_placed |= !keeps_only_aligned_bits(lane, first, inputs[1].bits);
  return is_placed ? ORIGIN_PLACEMENT : ORIGIN_UNKNOWN;
}
