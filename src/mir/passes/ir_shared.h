// Running a pass of src/ir/passes on the module of a .mir file.
#pragma once

#include "ir/passes/passes.h"
#include "mir/passes/pass.h"

// Its items follow those that `edit` has met so far.
void run_on_ir(Edit *edit, void (*pass)(IrEdit *edit));
