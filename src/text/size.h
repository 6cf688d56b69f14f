#pragma once

#include <stddef.h>

// How large a file is, as reported to users.
typedef struct {
  size_t functions;
  size_t blocks;
  size_t instructions;
  size_t bytes;
} Size;
