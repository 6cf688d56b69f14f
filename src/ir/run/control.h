// Running functions.
#pragma once

#include "ir/run/vm.h"

// Calls the module's function at `address` as the C library would, with as many of these numbers as
// it has parameters. Gives its result, or 0.
uint64_t control_call_back(Vm *vm, uint64_t address, const uint64_t *arguments, size_t count);

// Runs the exit handlers, and ends the run with this status.
void control_exit(Vm *vm, uint64_t status);

// Puts the arguments from `first` on where llvm.va_start will find them. Gives their address.
uint64_t variadic_pack(Vm *vm, const Op *call, size_t first);
