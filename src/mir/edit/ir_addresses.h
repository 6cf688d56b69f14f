#pragma once

#include "mir/model/module.h"

// The verifier rejects "ir-block-address-taken" on a block whose IR block no blockaddress names any
// more. This unlinks each such block, which keeps its address taken.
void unlink_unaddressed_blocks(Module *module);
