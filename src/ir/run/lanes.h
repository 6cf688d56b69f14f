// Operations that work on each lane of a vector alike, and on a scalar as on one lane. A *rule*
// works out one result, exactly and as if all were known. This layer cuts that to its width, and
// deals with poison and unknown bits.
#pragma once

#include "ir/run/operations.h"

enum { MOST_LANE_INPUTS = 3 };

struct Lane {
  const Op *op;
  const Operation *operation;
  bool mirrored;
  unsigned bits; // of the first operand
  unsigned result_bits;
  mpz_t in[MOST_LANE_INPUTS];

  // What the rule gives:
  mpz_t out;
  const char *poison;    // why the result is poison, or NULL
  const char *undefined; // why the behaviour is undefined, or NULL
  uint64_t open_bits;    // of the result, which LLVM leaves open
  bool overflows;        // the second result of the operations that have one
  bool rounds_loosely;
  bool has_signalling_nan; // among the operands that it has read

  mpz_t spare[2];
  mpz_t unknown[MOST_LANE_INPUTS];
  mpz_t unknown_out;
};

Lane *lane_new(bool mirrored);
void lane_free(Lane *lane);

// Whether the op's inputs have the lanes of its result, and are of types that its rule can take.
bool lanes_fit(const Op *op);
// The action of every operation with a rule.
void lanes_run(Vm *vm, Op *op, Cell *result);
// For a reduction or an atomicrmw: sets `first` to what the rule makes of it and `second`.
void lanes_combine(Vm *vm, const Op *op, const Operation *operation, const Type *type, Cell *first,
                   const Cell *second);

// Sets one scalar to the low bits of the numbers, which it changes. `unknown` may be NULL.
void cells_set(Cell *cells, unsigned bits, mpz_ptr number, mpz_ptr unknown);
// Takes a number of this width from its unsigned to its signed value.
void make_signed(mpz_ptr result, mpz_srcptr number, unsigned bits);
bool fits_width(mpz_srcptr number, unsigned bits, bool is_signed);
// Moves a number to the nearest that fits.
void saturate(mpz_ptr number, unsigned bits, bool is_signed);

// Between a number and the bits of a `float`, if `bits` is 32, or else of a `double`.
uint64_t float_encode(double number, unsigned bits);
double float_decode(uint64_t encoded, unsigned bits);
// The bits that are set in every quiet NaN.
uint64_t quiet_nan(unsigned bits);

// What makes a comparison true. A predicate is a set of these.
enum { IF_EQUAL = 1, IF_GREATER = 2, IF_LESS = 4, IF_UNORDERED = 8, IF_SIGNED = 16 };

// False for "eq" and "ne".
static inline bool compares_order(const Op *op) {
  return !(op->number & IF_GREATER) != !(op->number & IF_LESS);
}
