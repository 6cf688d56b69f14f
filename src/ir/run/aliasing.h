// The rules on which accesses may touch the same bytes: `restrict`, which is `noalias` on a
// parameter, and strict aliasing, which is !tbaa. A breach is a lapse; see IrRun.
//
// A pointer has an *origin*. Each call makes a new one for each of its `noalias` parameters, and
// a pointer that is worked out from another has the same. Where it is lost, as through an integer,
// nothing is said of the pointer's accesses.
#pragma once

#include "ir/run/memory.h"

Aliasing *aliasing_new(void);
void aliasing_free(Aliasing *aliasing);

// Gives `pointer`, the value of a `noalias` parameter, a new origin, and watches its object.
void aliasing_watch(Vm *vm, const Op *parameter, Cell *pointer);
// How many parameters are watched, and the way back to that.
size_t aliasing_height(const Vm *vm);
void aliasing_unwind(Vm *vm, size_t height);

// Reads the !tbaa of a load or a store.
void aliasing_prepare(Vm *vm, Op *op);
// After memory_access() has allowed the op's access.
void aliasing_check(Vm *vm, Op *op, const Cell *address, uint64_t size, Access access);
