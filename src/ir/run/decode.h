// From the IR model to what the machine runs. Each function and instruction is decoded once.
#pragma once

#include "ir/run/vm.h"

// Lays out the frame and the blocks of a definition. NULL if the run has ended.
Routine *decode_routine(Vm *vm, const Entity *definition);
void routine_free(void *data);

// Fills in an op that has its source, its type and, unless it is a constant, its routine. False if
// the run has ended.
bool decode_op(Vm *vm, Op *op);
