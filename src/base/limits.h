// Input past these limits is refused at once. docs/limits.md lists them for users.
#pragma once

enum {
  MAX_INPUT_BYTES = 1024 * 1024 * 1024,
  MEMORY_PER_INPUT_BYTE = 18, // so on a small machine the limit is lower
  MAX_RESPONSE_FILE_BYTES = 16 * 1024 * 1024,
  MAX_FIELD_DEPTH = 64, // bounds the only recursion over input: the walk of a function's fields
};
