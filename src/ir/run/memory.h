// The objects of a running program: their addresses, bounds and lifetimes.
#pragma once

#include "ir/run/bytes.h"

typedef enum {
  OBJECT_VARIABLE,
  OBJECT_CONSTANT,
  OBJECT_EXTERNAL, // a variable that is only declared, whose size and content we do not know
  OBJECT_FUNCTION,
  OBJECT_STACK,
  OBJECT_HEAP,
} ObjectKind;

typedef enum {
  LIFE_LIVE,
  LIFE_DORMANT, // outside of llvm.lifetime.start and end
  LIFE_OVER,
} Life;

struct Object {
  ObjectKind kind;
  Life life;
  uint64_t address;
  uint64_t size;
  uint64_t align;
  bool may_be_merged;   // a constant or a function with `unnamed_addr`: it can be part of another
  uint64_t born;        // how many calls had started by then
  const Entity *entity; // of a global
  Bytes bytes;          // made at the first access
  uint32_t *stores;     // for each byte, the store with !tbaa that last wrote it, or 0; may be NULL
};

typedef enum { ACCESS_READ, ACCESS_WRITE } Access;

// To copy or fill so many bytes counts as one step.
enum { BYTES_PER_STEP = 32 };
// No address is so near to two objects.
enum { NEAR_BYTES = 120 };

Memory *memory_new(const Layout *layout, bool mirrored);
void memory_free(Memory *memory);

// Count our own bytes against the limit. False if the run has ended.
bool memory_take(Vm *vm, uint64_t size);
void memory_give_back(Vm *vm, uint64_t size);

// Its content is unknown. If there is no room, the run ends and the object is empty.
Object *memory_allocate(Vm *vm, ObjectKind kind, uint64_t size, uint64_t align);
void memory_release(Vm *vm, Object *object);
// How many stack objects there are, and the way back to that.
size_t memory_stack_height(const Vm *vm);
void memory_unwind(Vm *vm, size_t height);

// The address of a variable, function or alias. Objects are made as they are first named.
uint64_t memory_global(Vm *vm, const Phrase *name);
// The object that `address` is in or just past, or NULL. One whose life is over may be forgotten.
Object *memory_find(const Vm *vm, uint64_t address);
// The same for an address up to NEAR_BYTES outside of it.
Object *memory_find_near(const Vm *vm, uint64_t address);

// Whether two addresses in different objects may be equal on a real machine: if one object ends
// where the other starts, has taken its place, or has been merged with it.
bool memory_may_coincide(const Vm *vm, uint64_t first, uint64_t second);

// The bytes from `address` on, if the program may access `size` of them. If not, the run ends and
// the result's `bits` is NULL.
Bytes memory_access(Vm *vm, uint64_t address, uint64_t size, Access access);
// A byte that must be known; 0 once the run has ended.
uint64_t memory_byte(Vm *vm, uint64_t address);
// The string at `address`, or its first `limit` bytes. The caller frees it.
char *memory_string(Vm *vm, uint64_t address, uint64_t limit);
// Both do nothing if the run ends.
void memory_read(Vm *vm, uint64_t address, const Type *type, Cell *cells);
void memory_write(Vm *vm, uint64_t address, const Type *type, const Cell *cells);
void memory_copy(Vm *vm, uint64_t to, uint64_t from, uint64_t size);
