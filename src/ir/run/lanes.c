#include "ir/run/lanes.h"

#include "ir/run/placement.h"

G_STATIC_ASSERT(GMP_NUMB_BITS == 64 && sizeof(unsigned long) == sizeof(uint64_t));

static void each_number(Lane *lane, void (*visit)(mpz_ptr)) {
  for (size_t i = 0; i < MOST_LANE_INPUTS; i++) {
    visit(lane->in[i]);
    visit(lane->unknown[i]);
  }
  visit(lane->out);
  visit(lane->unknown_out);
  visit(lane->spare[0]);
  visit(lane->spare[1]);
}

Lane *lane_new(bool mirrored) {
  Lane *lane = g_new0(Lane, 1);
  lane->mirrored = mirrored;
  each_number(lane, mpz_init);
  return lane;
}

void lane_free(Lane *lane) {
  each_number(lane, mpz_clear);
  g_free(lane);
}

void make_signed(mpz_ptr result, mpz_srcptr number, unsigned bits) {
  if (mpz_tstbit(number, bits - 1))
    mpz_cdiv_r_2exp(result, number, bits);
  else
    mpz_set(result, number);
}

bool fits_width(mpz_srcptr number, unsigned bits, bool is_signed) {
  if (mpz_sgn(number) >= 0)
    return mpz_scan1(number, bits - is_signed) == ULONG_MAX;
  return is_signed && mpz_scan0(number, bits - 1) == ULONG_MAX;
}

void saturate(mpz_ptr number, unsigned bits, bool is_signed) {
  if (fits_width(number, bits, is_signed))
    return;
  bool negative = mpz_sgn(number) < 0;
  mpz_set_si(number, negative && !is_signed ? 0 : -1);
  mpz_mul_2exp(number, number, bits - is_signed);
  if (!negative)
    mpz_com(number, number);
}

void cells_set(Cell *cells, unsigned bits, mpz_ptr number, mpz_ptr unknown) {
  if (mpz_sgn(number) < 0)
    mpz_fdiv_r_2exp(number, number, bits);
  if (unknown)
    mpz_fdiv_r_2exp(unknown, unknown, bits);
  for (unsigned i = 0; 64 * i < bits; i++)
    cells[i] = (Cell){.bits = mpz_getlimbn(number, i) & low_bits(bits - 64 * i),
                      .unknown = unknown ? mpz_getlimbn(unknown, i) : 0};
}

// One operand of one lane.
typedef struct {
  const Type *type;
  const Cell *cells;
} Scalar;

typedef enum { FIELD_BITS, FIELD_UNKNOWN } Field;

static void load(mpz_ptr number, Scalar scalar, Field field, bool is_signed) {
  if (scalar.type->cells == 1) {
    uint64_t word = field == FIELD_BITS ? scalar.cells->bits : scalar.cells->unknown;
    if (is_signed)
      mpz_set_si(number, sign_extend(word, scalar.type->bits));
    else
      mpz_set_ui(number, word);
    return;
  }
  mp_limb_t *limbs = mpz_limbs_write(number, (mp_size_t)scalar.type->cells);
  for (uint64_t i = 0; i < scalar.type->cells; i++)
    limbs[i] = field == FIELD_BITS ? scalar.cells[i].bits : scalar.cells[i].unknown;
  mpz_limbs_finish(number, (mp_size_t)scalar.type->cells);
  if (is_signed)
    make_signed(number, number, scalar.type->bits);
}

static bool is_unknown(Scalar scalar, Spread spread) {
  uint64_t known_ones = scalar.cells->bits & ~scalar.cells->unknown;
  uint64_t nan = quiet_nan(scalar.type->bits);
  for (uint64_t i = 0; i < scalar.type->cells; i++)
    if (scalar.cells[i].unknown)
      return spread != SPREAD_FLOAT || scalar.type->kind != TYPE_FLOAT || (known_ones & nan) != nan;
  return false;
}

// A bit of the result is known where the operand has a known bit of the `decisive` value.
static void let_decide(Lane *lane, size_t operand, bool decisive) {
  mpz_ptr open = lane->spare[0];
  if (decisive)
    mpz_com(open, lane->in[operand]);
  else
    mpz_set(open, lane->in[operand]);
  mpz_ior(open, open, lane->unknown[operand]);
  mpz_and(lane->unknown_out, lane->unknown_out, open);
}

// Two numbers are unequal if any known bit differs. Their order is known if that is so above all
// unknown bits. `unknown_out` holds the unknown bits of both.
static bool is_comparison_known(Lane *lane) {
  mpz_ptr differing = lane->spare[0];
  mpz_xor(differing, lane->in[0], lane->in[1]);
  mpz_fdiv_r_2exp(differing, differing, lane->bits);
  mpz_ior(differing, differing, lane->unknown_out);
  mpz_xor(differing, differing, lane->unknown_out);
  return compares_order(lane->op) ? mpz_cmp(differing, lane->unknown_out) > 0
                                  : mpz_sgn(differing) != 0;
}

static void move_unknown_bits(Lane *lane) {
  mpz_swap(lane->in[0], lane->unknown[0]);
  mpz_swap(lane->out, lane->unknown_out);
  lane->operation->rule(lane);
  mpz_swap(lane->out, lane->unknown_out);
}

// Sets `unknown_out`. A result that is poison for some values of the unknown bits is all unknown.
static void spread_unknown_bits(Lane *lane, const Scalar *inputs, size_t count) {
  Spread spread = lane->poison ? SPREAD_EVERYWHERE : lane->operation->spread;
  mpz_ptr result = lane->unknown_out;
  mpz_set_ui(result, 0);
  for (size_t i = 0; i < count; i++) {
    load(lane->unknown[i], inputs[i], FIELD_UNKNOWN, lane->operation->is_signed);
    mpz_ior(result, result, lane->unknown[i]);
    if (spread == SPREAD_MOVED && i > 0 && mpz_sgn(lane->unknown[i]) != 0)
      spread = SPREAD_EVERYWHERE;
  }
  if (spread == SPREAD_UPWARDS) {
    mpz_neg(lane->spare[0], result);
    mpz_ior(result, result, lane->spare[0]);
  } else if (spread == SPREAD_AND || spread == SPREAD_OR) {
    let_decide(lane, 0, spread == SPREAD_OR);
    let_decide(lane, 1, spread == SPREAD_OR);
  } else if (spread == SPREAD_MOVED) {
    move_unknown_bits(lane);
  } else if (spread != SPREAD_IN_PLACE) {
    mpz_set_si(result, spread == SPREAD_COMPARED && is_comparison_known(lane) ? 0 : -1);
  }
}

static void note_consequences(Vm *vm, const Lane *lane, Cell *result) {
  if (lane->undefined)
    vm_end(vm, IR_UNDEFINED, "%s", lane->undefined);
  if (lane->rounds_loosely && !vm->run->loose_math && vm->op)
    vm->run->loose_math = vm_place(vm, vm->op);
  if (lane->open_bits) {
    result->unknown |= lane->open_bits;
    result->bits = (result->bits & ~lane->open_bits) | (lane->mirrored ? lane->open_bits : 0);
    vm->has_open_bits = true;
  }
}

// `flag` is the second result, or NULL.
static void run_lane(Vm *vm, const Scalar *inputs, const Type *type, Cell *result, Cell *flag) {
  Lane *lane = vm->lane;
  const Operation *operation = lane->operation;
  size_t count = MIN(operation->inputs, MOST_LANE_INPUTS);
  Cell firsts[MOST_LANE_INPUTS] = {0}; // copies, since `result` may be an input
  uint32_t poison = 0;
  bool unknown = false;
  bool has_origin = false;
  for (size_t i = 0; i < count; i++) {
    firsts[i] = *inputs[i].cells;
    if (inputs[i].type->kind == TYPE_POINTER && firsts[i].origin == ORIGIN_UNKNOWN)
      firsts[i].origin = ORIGIN_NUMBER; // such as one from the C library
    has_origin |= firsts[i].origin != ORIGIN_UNKNOWN;
    load(lane->in[i], inputs[i], FIELD_BITS, operation->is_signed);
    poison = poison ? poison : inputs[i].cells->poison;
    unknown |= is_unknown(inputs[i], operation->spread);
  }
  lane->bits = inputs[0].type->bits;
  lane->result_bits = type->bits;
  lane->poison = lane->undefined = NULL;
  lane->open_bits = 0;
  lane->overflows = lane->rounds_loosely = lane->has_signalling_nan = false;
  operation->rule(lane);
  if (unknown)
    spread_unknown_bits(lane, inputs, count);
  cells_set(result, type->bits, lane->out, unknown ? lane->unknown_out : NULL);
  if (has_origin)
    result->origin = placement_origin(vm, lane, firsts, result->bits);
  if (lane->poison && !poison && !unknown)
    vm_poison(vm, result, type->cells, lane->poison);
  for (uint64_t i = 0; poison && i < type->cells; i++)
    result[i] = (Cell){.poison = poison};
  if (flag)
    *flag = (Cell){lane->overflows, unknown, poison,
                   result->origin == ORIGIN_PLACEMENT ? ORIGIN_PLACEMENT : ORIGIN_UNKNOWN};
  note_consequences(vm, lane, result);
}

// The result, or the first of its two fields.
static const Type *main_result(const Op *op) {
  return op->type->kind == TYPE_STRUCT && op->type->count == 2 ? op->type->fields[0].type
                                                               : op->type;
}

static bool is_computable(const Op *op, const Type *type) {
  return op->operation->spread != SPREAD_FLOAT || type->lane->kind != TYPE_FLOAT ||
         type->bits == 32 || type->bits == 64;
}

bool lanes_fit(const Op *op) {
  const Type *result = main_result(op);
  for (size_t i = 0; i < op->operation->inputs; i++) {
    const Type *type = op->inputs[i].type;
    if (type->lanes == 0 || (type->lanes > 1 && type->lanes != result->lanes) ||
        !is_computable(op, type))
      return false;
  }
  return result->lanes > 0 && is_computable(op, result) &&
         (result == op->type || op->type->cells == result->cells + result->lanes);
}

void lanes_run(Vm *vm, Op *op, Cell *result) {
  const Type *type = main_result(op);
  vm->lane->op = op;
  vm->lane->operation = op->operation;
  for (uint64_t lane = 0; lane < type->lanes; lane++) {
    Scalar inputs[MOST_LANE_INPUTS];
    for (size_t i = 0; i < MOST_LANE_INPUTS; i++) {
      const Input *input = &op->inputs[MIN(i, op->operation->inputs - 1)];
      inputs[i] = (Scalar){input->type->lane, lane_of(input->type, vm_value(vm, input), lane)};
    }
    run_lane(vm, inputs, type->lane, result + lane * type->lane->cells,
             type == op->type ? NULL : result + type->cells + lane);
  }
  if (vm->recorder && result->origin == ORIGIN_PLACEMENT && op->type->lanes * type->bits == 1)
    op->answer = result->bits ? "true" : "false";
}

void lanes_combine(Vm *vm, const Op *op, const Operation *operation, const Type *type, Cell *first,
                   const Cell *second) {
  vm->lane->op = op;
  vm->lane->operation = operation;
  run_lane(vm, (Scalar[MOST_LANE_INPUTS]){{type, first}, {type, second}, {type, second}}, type,
           first, NULL);
}
