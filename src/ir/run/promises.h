// What attributes and metadata promise about one value: `noundef`, `nonnull`, `align`,
// `dereferenceable` and `range`.
#pragma once

#include "ir/run/vm.h"

// From the attributes, or the attachments, in `span`. NULL if they promise none of these.
const Promise *promise_read(Vm *vm, const Type *type, const Phrase *text, Span span);
// A value that breaks its promise becomes poison, or ends the run. `promise` may be NULL. `use` is
// as for vm_known().
void promise_check(Vm *vm, const Promise *promise, Cell *cells, const char *use);
