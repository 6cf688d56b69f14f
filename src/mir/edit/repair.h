// The one place that makes an edited function whole again.
#pragma once

#include "mir/edit/virtual_registers.h"
#include "mir/model/module.h"

// Mends `function`, an edited clone of `source`, which is a function of `module`. Only what the
// edit broke is mended: a flaw that the source had may be the very bug, and stays.
//
// Returns false to refuse an edit that cannot be made safe. The function must then be thrown away.
bool repair_function(Function *function, const Function *source, const Module *module,
                     LostReads lost_reads);
