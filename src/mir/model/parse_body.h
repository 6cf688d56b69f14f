#pragma once

#include "mir/model/function.h"

// Parses the blocks in `body`, whose first line has the number `line`, into `function`.
bool parse_body(Function *function, const Source *source, Text body, uint32_t line, GError **error);
