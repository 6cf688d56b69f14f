// The inside of the interpreter.
//
// - A value is a row of cells, one for each 64 bits of each scalar in it. Bits above a scalar's
//   width are zero. A pointer is a plain address: addresses lie far apart and are never used twice,
//   so an address tells its object.
// - Each instruction becomes an Op when it is first reached. So what cannot be run matters only if
//   the program comes to it.
// - Nothing returns an error. The first vm_end() counts; the op under way then goes on harmlessly,
//   and no other starts.
#pragma once

#include "ir/model/function.h"
#include "ir/run/layout.h"
#include "ir/run/run.h"

typedef struct {
  uint64_t bits;
  uint64_t unknown; // the bits that are undef, uninitialised, or left open by LLVM
  uint32_t poison;  // the number of the op that made it poison, or 0
  uint32_t origin;
} Cell;

enum {
  ORIGIN_UNKNOWN,
  ORIGIN_PLACEMENT, // a number that depends on where objects lie; see ir/run/placement.h
  ORIGIN_NUMBER,    // an address that has been through an integer
  ORIGIN_OBJECT,    // straight from an alloca, a global or malloc; for more, see ir/run/aliasing.h
};

enum { MOST_CELLS = 1 << 16 }; // in one value

typedef struct Op Op;
typedef struct Operation Operation;
typedef struct Routine Routine;
typedef struct Promise Promise;
typedef struct Object Object;
typedef struct Memory Memory;
typedef struct Aliasing Aliasing;
typedef struct Lane Lane;
typedef struct Recorder Recorder;

typedef struct {
  const Phrase *label;
  Op *ops; // the PHIs come first, and the terminator last
  size_t count;
  size_t phis;
  bool reached;
} CodeBlock;

typedef struct {
  const Type *type;
  const Cell *constant; // NULL: the value is in the frame, at `slot`
  size_t slot;
  CodeBlock *block; // of a successor, or of a PHI's predecessor
  bool taken;       // of a successor
  const Promise *promise;
  // Of a getelementptr's index: it adds `offset`, and `stride` for each unit.
  uint64_t offset;
  uint64_t stride;
} Input;

typedef enum {
  FLAG_NUW = 1 << 0,
  FLAG_NSW = 1 << 1, // or nusw
  FLAG_EXACT = 1 << 2,
  FLAG_DISJOINT = 1 << 3,
  FLAG_NNEG = 1 << 4,
  FLAG_SAMESIGN = 1 << 5,
  FLAG_INBOUNDS = 1 << 6,
  FLAG_NNAN = 1 << 7,
  FLAG_NINF = 1 << 8,
  FLAG_LOOSE = 1 << 9, // a fast-math flag or attribute allows another result
  FLAG_VOLATILE = 1 << 10,
  FLAG_DORMANT = 1 << 11, // an alloca whose life begins only at llvm.lifetime.start
  FLAG_NOALIAS = 1 << 12, // of a parameter
  FLAG_TAIL = 1 << 13,    // of a call that passes nothing `byval`
} Flag;

// A place in one of the types of !tbaa.
typedef struct {
  const Entity *type;
  uint64_t offset;
} TypePath;

typedef void Action(Vm *vm, Op *op, Cell *result);

// An instruction or a parameter. The inputs of a call are its arguments.
struct Op {
  Action *action; // NULL until it is decoded
  const Operation *operation;
  const Type *type;
  size_t slot;
  Input *inputs;
  size_t count;
  unsigned flags;
  uint64_t number;           // an alignment, a predicate or a cell, as the operation needs
  const Type *allocated;     // by an alloca
  const Operation *combiner; // of a reduction or an atomicrmw
  const Promise *promise;    // about its result

  // Of a load or a store: what its !tbaa says, and the last other path that may alias that.
  TypePath access;
  TypePath fitting;

  // Of a call:
  Input callee;                // has no type if it is an intrinsic
  uint64_t checked_callee;     // the address of the last one that was found to fit
  Routine *called;             // the same; NULL if that is an operation
  CodeBlock *normal_successor; // of an invoke

  const IrInstruction *source; // NULL for a parameter
  const Routine *routine;
  uint32_t serial;
  const char *why_poison;
  Cell *kept;         // its first value and then its last, if values are kept
  const char *answer; // see ir_run_placed_answer()
};

// A function of the module.
struct Routine {
  const Phrase *name;
  IrFunction *function;
  GHashTable *ops;    // by the name of their value
  GHashTable *blocks; // by label
  CodeBlock *entry;
  Op *parameters;
  size_t parameter_count;
  const Type *result;
  const Promise *promise; // about the result
  size_t cells;           // in a frame
  bool is_loose;          // it has one of IR_LOOSE_ATTRIBUTES
  bool is_norecurse;
  size_t active_calls;
  uint64_t calls;
  size_t listed_calls;
};

typedef struct {
  Routine *routine;
  uint64_t serial; // of the call
  Cell *cells;
  CodeBlock *next; // where the terminator has chosen to go
  Cell *result;
  size_t stack_height;
  size_t aliasing_height;
  uint64_t variadic; // the address of the arguments beyond the parameters
} Frame;

typedef struct {
  uint64_t function;
  uint64_t argument;
} ExitHandler;

struct Vm {
  IrRun *run;
  IrRunOptions options;
  bool ended;
  IrModule *module;
  Arena *arena;
  IrIndex *index;
  Layout *layout;
  const Type *pointer;
  Slab slab;
  Memory *memory;
  Aliasing *aliasing;
  Lane *lane;
  Recorder *recorder;
  GHashTable *routines;  // by name
  GPtrArray *ops;        // by their serial, less one
  GArray *exit_handlers; // of ExitHandler

  Frame *frame;
  Op *op;
  size_t depth; // of calls, and of constants in constants
  uint64_t calls;
  uint64_t blocks_reached;
  uint64_t next_look; // the step at which to look at the clock again
  // Some unknown bits are by now a fixed value that LLVM leaves open, as after `freeze`. To branch
  // on those is allowed, and we cannot tell them from the others.
  bool has_open_bits;
};

// Ends the run at the current op. The text goes on a sentence: "it divides by zero".
void vm_end(Vm *vm, IrEnding ending, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Notes the run's first lapse. `store` is one that has a part in it, or NULL.
void vm_lapse(Vm *vm, const Op *store, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Notes the run's first choice; see IrRun. `what` follows "it depends on".
void vm_choose(Vm *vm, const char *what);
// The commonest such thing.
#define ON_PLACEMENT "where objects lie, which LLVM leaves open"
void vm_exit(Vm *vm, uint64_t status);
// Counts steps. False if the run has ended.
bool vm_spend(Vm *vm, uint64_t steps);
// The current op's function, source line and text. The caller frees it.
char *vm_place(const Vm *vm, const Op *op);
// Zeroed, and freed with the machine.
void *vm_allocate(Vm *vm, size_t size);

// The bits of a cell, where poison and unknown bits are undefined behaviour. `use` names the cell
// in that message: "the condition".
uint64_t vm_known(Vm *vm, const Cell *cell, const char *use);
// Makes a value poison. `why` is static, and goes on a sentence.
void vm_poison(Vm *vm, Cell *cells, uint64_t count, const char *why);
void vm_make_unknown(const Vm *vm, const Type *type, Cell *cells);

static inline const Cell *vm_value(const Vm *vm, const Input *input) {
  return input->constant ? input->constant : vm->frame->cells + input->slot;
}

static inline const Cell *vm_input(const Vm *vm, const Op *op, size_t index) {
  return vm_value(vm, &op->inputs[index]);
}

// The input as a number that must be known.
static inline uint64_t vm_number(Vm *vm, const Op *op, size_t index) {
  return vm_known(vm, vm_input(vm, op, index), "an operand");
}

// Sets a scalar result, if the op has one.
static inline void vm_give(const Op *op, Cell *result, uint64_t number) {
  if (op->type->cells > 0)
    *result = (Cell){.bits = number & low_bits(op->type->bits)};
}

static inline void vm_give_object(const Op *op, Cell *result, uint64_t address) {
  if (op->type->cells > 0)
    *result = (Cell){.bits = address & low_bits(op->type->bits), .origin = ORIGIN_OBJECT};
}

static inline void copy_cells(Cell *to, const Cell *from, uint64_t count) {
  for (uint64_t i = 0; i < count; i++)
    to[i] = from[i];
}

// The lane of a vector. A scalar stands for all lanes.
static inline const Cell *lane_of(const Type *type, const Cell *cells, uint64_t lane) {
  return type->lanes > 1 ? cells + lane * type->lane->cells : cells;
}
