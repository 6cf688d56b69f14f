#pragma once

#include "mir/model/module.h"

// The verifier rejects "ir-block-address-taken %ir-block.x" once the IR has no blockaddress of %x.
// This unlinks each such block from its IR block, and leaves it marked as having its address taken.
void unlink_unaddressed_blocks(Module *module);
