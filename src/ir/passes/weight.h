#pragma once

#include "ir/model/module.h"
#include "text/language.h"

// By functions, blocks, edges and instructions, then by what a reviewer would object to, and last
// by bytes.
Weight ir_weigh(const IrModule *module, size_t bytes);
