#pragma once

#include "mir/model/function.h"

// The function's name and fields as YAML, with labels and anchors turned back into positions.
void print_fields(GString *out, const Function *function);
