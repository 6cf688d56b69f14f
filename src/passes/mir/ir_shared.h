// Running a pass of src/passes/ir on the module of a .mir file.
#pragma once

#include "passes/ir/passes.h"
#include "passes/mir/pass.h"

// Its items follow those that `edit` has met so far. An edit that it refuses changes nothing.
void run_on_ir(Edit *edit, void (*pass)(IrEdit *edit));
