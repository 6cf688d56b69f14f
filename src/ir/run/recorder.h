// Watches one call, to make its IrRecord.
#pragma once

#include "ir/run/memory.h"

// `frame` has the arguments in it.
Recorder *recorder_new(Vm *vm, const Routine *routine, const Cell *frame);
void recorder_free(Recorder *recorder);
// Before the access is made.
void recorder_access(Recorder *recorder, const Object *object, uint64_t offset, uint64_t size,
                     Access access);
// When the call has returned.
void recorder_finish(Recorder *recorder);
