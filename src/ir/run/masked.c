// The vectoriser's loads and stores, which touch only the lanes that a mask allows. A gather or a
// scatter has an address for each lane. Up to LLVM 21, the alignment stands before the mask.
#include "ir/run/lanes.h"
#include "ir/run/memory.h"

// The inputs of an access.
typedef struct {
  const Input *values; // to store, or to give for the lanes that are not loaded
  const Input *address;
  const Input *mask;
} Masked;

static Masked inputs_of(const Op *op) {
  const Input *last = &op->inputs[op->count - 1];
  return op->type->kind == TYPE_VOID ? (Masked){op->inputs, op->inputs + 1, last}
                                     : (Masked){last, op->inputs, last - 1};
}

static bool prepare(G_GNUC_UNUSED Vm *vm, Op *op) {
  Masked access = inputs_of(op);
  const Type *type = access.values->type;
  return type->kind == TYPE_VECTOR && type->bits % 8 == 0 &&
         access.mask->type->lanes == type->lanes &&
         (access.address->type->lanes == 1 || access.address->type->lanes == type->lanes) &&
         (op->type->kind == TYPE_VOID || op->type == type);
}

static void run(Vm *vm, Op *op, Cell *result) {
  Masked access = inputs_of(op);
  const Type *type = access.values->type;
  const Type *addresses = access.address->type;
  copy_cells(result, vm_value(vm, access.values), op->type->cells);
  for (uint64_t i = 0; i < type->lanes; i++) {
    if (!vm_known(vm, lane_of(access.mask->type, vm_value(vm, access.mask), i), "the mask"))
      continue;
    uint64_t address =
        vm_known(vm, lane_of(addresses, vm_value(vm, access.address), i), "the address");
    address += addresses->lanes == 1 ? i * type->lane->size : 0;
    if (op->type->kind == TYPE_VOID)
      memory_write(vm, address, type->lane, lane_of(type, vm_value(vm, access.values), i));
    else
      memory_read(vm, address, type->lane, result + i * type->lane->cells);
  }
}

const Operation MASKED_OPERATIONS[] = {
    {"@llvm.masked.load @llvm.masked.store @llvm.masked.gather @llvm.masked.scatter", 3, run,
     .prepare = prepare},
    {0},
};
