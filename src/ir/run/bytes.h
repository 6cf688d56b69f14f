// Values as they lie in memory.
#pragma once

#include "ir/run/vm.h"

// A run of bytes. The arrays have an entry for each, with the meaning of a Cell's fields.
typedef struct {
  uint8_t *bits;
  uint8_t *unknown;
  uint32_t *poison;
  uint32_t *origin;
} Bytes;

// What one byte costs us.
enum { BYTE_COST = 2 * sizeof(uint8_t) + 2 * sizeof(uint32_t) };

// All zero. The caller clears them.
Bytes bytes_new(uint64_t size);
void bytes_clear(Bytes *bytes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bytes, bytes_clear)

static inline Bytes bytes_at(Bytes bytes, uint64_t offset) {
  return (Bytes){bytes.bits + offset, bytes.unknown + offset, bytes.poison + offset,
                 bytes.origin + offset};
}

static inline Cell bytes_first(Bytes bytes) {
  return (Cell){*bytes.bits, *bytes.unknown, *bytes.poison, *bytes.origin};
}

// The two may overlap.
void bytes_move(Bytes to, Bytes from, uint64_t size);
void bytes_fill(Bytes bytes, uint64_t size, Cell byte);
void bytes_forget(const Vm *vm, Bytes bytes, uint64_t size);

void bytes_write(const Vm *vm, Bytes bytes, const Type *type, const Cell *cells);
void bytes_read(const Vm *vm, Bytes bytes, const Type *type, Cell *cells);
