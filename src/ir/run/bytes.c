// A vector lies in memory as one integer would that holds all its lanes. So its lanes need not fill
// whole bytes, and on a big-endian machine the first lane has the highest bits.
#include "ir/run/bytes.h"

#include <string.h>

Bytes bytes_new(uint64_t size) {
  uint32_t *all = g_malloc0(size * BYTE_COST + 1);
  return (Bytes){(uint8_t *)(all + 2 * size), (uint8_t *)(all + 2 * size) + size, all, all + size};
}

void bytes_clear(Bytes *bytes) {
  g_free(bytes->poison);
  *bytes = (Bytes){0};
}

void bytes_move(Bytes to, Bytes from, uint64_t size) {
  memmove(to.bits, from.bits, size);
  memmove(to.unknown, from.unknown, size);
  memmove(to.poison, from.poison, size * sizeof *to.poison);
  memmove(to.origin, from.origin, size * sizeof *to.origin);
}

void bytes_fill(Bytes bytes, uint64_t size, Cell byte) {
  memset(bytes.bits, (int)byte.bits, size);
  memset(bytes.origin, 0, size * sizeof *bytes.origin);
  memset(bytes.unknown, (int)byte.unknown, size);
  for (uint64_t i = 0; i < size; i++)
    bytes.poison[i] = byte.poison;
}

void bytes_forget(const Vm *vm, Bytes bytes, uint64_t size) {
  bytes_fill(bytes, size,
             (Cell){.bits = vm->options.mirrored ? UINT8_MAX : 0, .unknown = UINT8_MAX});
}

// Where some bits of a lane lie.
typedef struct {
  uint64_t byte;
  unsigned shift;
} Place;

static Place place_of(const Vm *vm, const Type *type, uint64_t lane, unsigned bit) {
  bool big = vm->layout->big_endian;
  uint64_t position = (big ? type->lanes - 1 - lane : lane) * type->bits + bit;
  return (Place){big ? type->size - 1 - position / 8 : position / 8, position % 8};
}

// The byte that has bits to spare, and those bits. An i17 has seven.
static Place padding_of(const Vm *vm, const Type *type) {
  return (Place){vm->layout->big_endian ? 0 : type->size - 1, type->lanes * type->bits % 8};
}

// Of a value that is put together from two parts.
static uint32_t joint_origin(uint32_t first, uint32_t second) {
  if (first == ORIGIN_PLACEMENT || second == ORIGIN_PLACEMENT)
    return ORIGIN_PLACEMENT;
  return first == second ? first : ORIGIN_UNKNOWN;
}

static void write_lanes(const Vm *vm, Bytes bytes, const Type *type, const Cell *cells) {
  unsigned step = type->bits % 8 == 0 ? 8 : 1;
  if (step == 1)
    bytes_fill(bytes, type->size, (Cell){0});
  for (uint64_t lane = 0; lane < type->lanes; lane++)
    for (unsigned bit = 0; bit < type->bits; bit += step) {
      const Cell *cell = lane_of(type, cells, lane) + bit / 64;
      Place at = place_of(vm, type, lane, bit);
      if (step == 8) {
        bytes.bits[at.byte] = (uint8_t)(cell->bits >> bit % 64);
        bytes.unknown[at.byte] = (uint8_t)(cell->unknown >> bit % 64);
        bytes.poison[at.byte] = cell->poison;
        bytes.origin[at.byte] = cell->origin;
      } else {
        bytes.bits[at.byte] |= (uint8_t)((cell->bits >> bit % 64 & 1) << at.shift);
        bytes.unknown[at.byte] |= (uint8_t)((cell->unknown >> bit % 64 & 1) << at.shift);
        bytes.poison[at.byte] = MAX(bytes.poison[at.byte], cell->poison);
        bytes.origin[at.byte] = joint_origin(bytes.origin[at.byte], cell->origin);
      }
    }
  Place padding = padding_of(vm, type);
  if (padding.shift > 0)
    bytes.unknown[padding.byte] |= (uint8_t)(UINT8_MAX << padding.shift);
}

static void read_lanes(const Vm *vm, Bytes bytes, const Type *type, Cell *cells) {
  unsigned step = type->bits % 8 == 0 ? 8 : 1;
  uint64_t mask = low_bits(step);
  for (uint64_t lane = 0; lane < type->lanes; lane++) {
    Cell *first = cells + lane * type->lane->cells;
    uint32_t poison = 0;
    memset(first, 0, type->lane->cells * sizeof *first);
    for (unsigned bit = 0; bit < type->bits; bit += step) {
      Place at = place_of(vm, type, lane, bit);
      first[bit / 64].bits |= ((uint64_t)bytes.bits[at.byte] >> at.shift & mask) << bit % 64;
      first[bit / 64].unknown |= ((uint64_t)bytes.unknown[at.byte] >> at.shift & mask) << bit % 64;
      poison = MAX(poison, bytes.poison[at.byte]);
      uint32_t origin = bytes.origin[at.byte];
      first->origin = bit == 0 ? origin : joint_origin(first->origin, origin);
    }
    for (uint64_t i = 0; i < type->lane->cells; i++)
      first[i].poison = poison;
  }
  // Only what was stored as an i17 can be loaded as one.
  Place padding = padding_of(vm, type);
  if (padding.shift > 0 && bytes.bits[padding.byte] >> padding.shift)
    vm_make_unknown(vm, type, cells);
}

void bytes_write(const Vm *vm, Bytes bytes, const Type *type, const Cell *cells) {
  if (type->lanes > 0) {
    write_lanes(vm, bytes, type, cells);
    return;
  }
  bytes_forget(vm, bytes, type->size);
  for (uint64_t i = 0; i < type->count && type->cells > 0; i++) {
    Part part = type_part(type, i);
    bytes_write(vm, bytes_at(bytes, part.offset), part.type, cells + part.cell);
  }
}

void bytes_read(const Vm *vm, Bytes bytes, const Type *type, Cell *cells) {
  if (type->lanes > 0) {
    read_lanes(vm, bytes, type, cells);
    return;
  }
  for (uint64_t i = 0; i < type->count && type->cells > 0; i++) {
    Part part = type_part(type, i);
    bytes_read(vm, bytes_at(bytes, part.offset), part.type, cells + part.cell);
  }
}
