// The rules for integers of any width. See ir/run/lanes.h.
#include "ir/run/lanes.h"
#include "ir/run/memory.h"

static bool has_flag(const Lane *lane, Flag flag) {
  return lane->op->flags & flag;
}

static void poison_if(Lane *lane, bool condition, const char *why) {
  lane->poison = condition ? why : lane->poison;
}

static void arithmetic(Lane *lane) {
  lane->operation->exact(lane->out, lane->in[0], lane->in[1]);
  poison_if(lane, has_flag(lane, FLAG_NUW) && !fits_width(lane->out, lane->result_bits, false),
            "an unsigned operation overflows");
  if (!has_flag(lane, FLAG_NSW))
    return;
  make_signed(lane->spare[0], lane->in[0], lane->bits);
  make_signed(lane->spare[1], lane->in[1], lane->bits);
  lane->operation->exact(lane->spare[0], lane->spare[0], lane->spare[1]);
  poison_if(lane, !fits_width(lane->spare[0], lane->result_bits, true),
            "a signed operation overflows");
}

static void exactly(Lane *lane) {
  lane->operation->exact(lane->out, lane->in[0], lane->in[1]);
}

static void with_overflow(Lane *lane) {
  exactly(lane);
  lane->overflows = !fits_width(lane->out, lane->bits, lane->operation->is_signed);
}

static void saturating(Lane *lane) {
  exactly(lane);
  saturate(lane->out, lane->bits, lane->operation->is_signed);
}

static void bitwise_or(Lane *lane) {
  if (has_flag(lane, FLAG_DISJOINT)) {
    mpz_and(lane->out, lane->in[0], lane->in[1]);
    poison_if(lane, mpz_sgn(lane->out) != 0, "the operands of a disjoint 'or' share a bit");
  }
  mpz_ior(lane->out, lane->in[0], lane->in[1]);
}

static void least(mpz_ptr result, mpz_srcptr first, mpz_srcptr second) {
  mpz_set(result, mpz_cmp(first, second) < 0 ? first : second);
}

static void greatest(mpz_ptr result, mpz_srcptr first, mpz_srcptr second) {
  mpz_set(result, mpz_cmp(first, second) > 0 ? first : second);
}

static void order(mpz_ptr result, mpz_srcptr first, mpz_srcptr second) {
  int sign = mpz_cmp(first, second);
  mpz_set_si(result, (sign > 0) - (sign < 0));
}

static void divide(Lane *lane) {
  if (mpz_sgn(lane->in[1]) == 0) {
    lane->undefined = "it divides by zero";
    return;
  }
  mpz_tdiv_qr(lane->out, lane->spare[0], lane->in[0], lane->in[1]);
  if (!fits_width(lane->out, lane->bits, lane->operation->is_signed))
    lane->undefined = "it divides the least signed number by -1";
  poison_if(lane, has_flag(lane, FLAG_EXACT) && mpz_sgn(lane->spare[0]) != 0,
            "an exact division leaves a remainder");
}

static void take_remainder(Lane *lane) {
  divide(lane);
  mpz_swap(lane->out, lane->spare[0]);
}

// A divisor must be known. If a signed one is -1, so must the dividend: it might be INT_MIN.
static void run_division(Vm *vm, Op *op, Cell *result) {
  const Type *type = op->type;
  for (uint64_t i = 0; i < type->cells; i++) {
    uint64_t divisor = vm_known(vm, vm_input(vm, op, 1) + i, "the divisor");
    if (op->operation->is_signed && type->bits <= 64 && divisor == low_bits(type->bits))
      vm_known(vm, vm_input(vm, op, 0) + i, "what it divides by -1");
  }
  lanes_run(vm, op, result);
}

static bool prepare_division(G_GNUC_UNUSED Vm *vm, Op *op) {
  return lanes_fit(op) && op->inputs[0].type == op->type && op->inputs[1].type == op->type;
}

// The amount of a shift; 0 if that makes the result poison.
static unsigned long shift_amount(Lane *lane) {
  bool valid = mpz_sgn(lane->in[1]) >= 0 && mpz_cmp_ui(lane->in[1], lane->bits) < 0;
  poison_if(lane, !valid, "a shift is by the width of its type or more");
  return valid ? mpz_get_ui(lane->in[1]) : 0;
}

// `out` is the result for the operand read as unsigned, and `exact` for it read as signed.
static void check_lost_bits(Lane *lane, mpz_srcptr exact) {
  poison_if(lane, has_flag(lane, FLAG_NUW) && !fits_width(lane->out, lane->result_bits, false),
            "an unsigned number loses bits");
  poison_if(lane, has_flag(lane, FLAG_NSW) && !fits_width(exact, lane->result_bits, true),
            "a signed number loses bits");
}

static void shift_left(Lane *lane) {
  unsigned long amount = shift_amount(lane);
  mpz_mul_2exp(lane->out, lane->in[0], amount);
  if (lane->op->flags) {
    make_signed(lane->spare[0], lane->in[0], lane->bits);
    mpz_mul_2exp(lane->spare[0], lane->spare[0], amount);
    check_lost_bits(lane, lane->spare[0]);
  }
}

static void shift_left_saturating(Lane *lane) {
  shift_left(lane);
  saturate(lane->out, lane->bits, lane->operation->is_signed);
}

static void shift_right(Lane *lane) {
  unsigned long amount = shift_amount(lane);
  mpz_fdiv_q_2exp(lane->out, lane->in[0], amount);
  poison_if(lane, has_flag(lane, FLAG_EXACT) && !mpz_divisible_2exp_p(lane->in[0], amount),
            "an exact shift loses bits");
}

static void funnel(Lane *lane, unsigned long amount) {
  mpz_mul_2exp(lane->out, lane->in[0], lane->bits);
  mpz_ior(lane->out, lane->out, lane->in[1]);
  mpz_fdiv_q_2exp(lane->out, lane->out, amount);
}

static void funnel_left(Lane *lane) {
  funnel(lane, lane->bits - mpz_fdiv_ui(lane->in[2], lane->bits));
}

static void funnel_right(Lane *lane) {
  funnel(lane, mpz_fdiv_ui(lane->in[2], lane->bits));
}

static void resize(Lane *lane) {
  mpz_set(lane->out, lane->in[0]);
  if (lane->op->flags) {
    make_signed(lane->spare[0], lane->in[0], lane->bits);
    check_lost_bits(lane, lane->spare[0]);
    poison_if(lane, has_flag(lane, FLAG_NNEG) && mpz_sgn(lane->spare[0]) < 0,
              "a number that is marked 'nneg' is negative");
  }
}

static void compare(Lane *lane) {
  int sign = mpz_cmp(lane->in[0], lane->in[1]);
  bool signs_differ =
      mpz_tstbit(lane->in[0], lane->bits - 1) != mpz_tstbit(lane->in[1], lane->bits - 1);
  poison_if(lane, signs_differ && has_flag(lane, FLAG_SAMESIGN), "the operands' signs differ");
  bool greater = (sign > 0) != (signs_differ && (lane->op->number & IF_SIGNED));
  unsigned outcome = sign == 0 ? IF_EQUAL : greater ? IF_GREATER : IF_LESS;
  mpz_set_ui(lane->out, (lane->op->number & outcome) != 0);
}

// Two addresses that differ here may be equal on a real machine, also if they are held as integers.
static void run_comparison(Vm *vm, Op *op, Cell *result) {
  lanes_run(vm, op, result);
  const Type *type = op->inputs[0].type;
  if (!compares_order(op) && type->lanes == 1 && type->bits == vm->pointer->bits &&
      memory_may_coincide(vm, vm_input(vm, op, 0)->bits, vm_input(vm, op, 1)->bits)) {
    result->unknown = 1;
    vm->has_open_bits = true;
  }
}

static bool read_predicate(G_GNUC_UNUSED Vm *vm, Op *op) {
  const Phrase *text = op->source->text;
  size_t word = op->source->operands[0].start - 1;
  op->number = (word_in(text, word, "eq uge ule sge sle") ? IF_EQUAL : 0U) |
               (word_in(text, word, "ne ugt uge sgt sge") ? IF_GREATER : 0U) |
               (word_in(text, word, "ne ult ule slt sle") ? IF_LESS : 0U) |
               (word_in(text, word, "sgt sge slt sle") ? IF_SIGNED : 0U);
  return op->number != 0 && lanes_fit(op);
}

static void absolute(Lane *lane) {
  mpz_abs(lane->out, lane->in[0]);
  poison_if(lane, mpz_sgn(lane->in[1]) != 0 && !fits_width(lane->out, lane->bits, true),
            "it takes the absolute value of the least signed number");
}

// True if the operand is zero, and the result is then set.
static bool counts_all_bits(Lane *lane) {
  bool zero = mpz_sgn(lane->in[0]) == 0;
  poison_if(lane, zero && mpz_sgn(lane->in[1]) != 0, "it counts the zeros of zero");
  mpz_set_ui(lane->out, lane->bits);
  return zero;
}

static void leading_zeros(Lane *lane) {
  if (!counts_all_bits(lane))
    mpz_set_ui(lane->out, lane->bits - mpz_sizeinbase(lane->in[0], 2));
}

static void trailing_zeros(Lane *lane) {
  if (!counts_all_bits(lane))
    mpz_set_ui(lane->out, mpz_scan1(lane->in[0], 0));
}

static void count_ones(Lane *lane) {
  mpz_set_ui(lane->out, mpz_popcount(lane->in[0]));
}

// Reverses the order of the groups of `unit` bits.
static void reverse(Lane *lane, unsigned unit) {
  mpz_set_ui(lane->out, 0);
  for (unsigned bit = 0; bit < lane->bits / unit * unit; bit++)
    if (mpz_tstbit(lane->in[0], bit))
      mpz_setbit(lane->out, lane->bits - (bit / unit + 1) * unit + bit % unit);
}

static void reverse_bits(Lane *lane) {
  reverse(lane, 1);
}

static void reverse_bytes(Lane *lane) {
  reverse(lane, 8);
}

// clang-format off
const Operation INTEGER_OPERATIONS[] = {
  {"add", 2, .rule = arithmetic, SPREAD_UPWARDS, .exact = mpz_add},
  {"sub", 2, .rule = arithmetic, SPREAD_UPWARDS, .exact = mpz_sub},
  {"mul", 2, .rule = arithmetic, SPREAD_UPWARDS, .exact = mpz_mul},
  {"and @llvm.ptrmask", 2, .rule = exactly, SPREAD_AND, .exact = mpz_and},
  {"xor", 2, .rule = exactly, SPREAD_IN_PLACE, .exact = mpz_xor},
  {"or", 2, .rule = bitwise_or, SPREAD_OR},
  {"udiv", 2, run_division, prepare_division, .rule = divide},
  {"sdiv", 2, run_division, prepare_division, .rule = divide, .is_signed = true},
  {"urem", 2, run_division, prepare_division, .rule = take_remainder},
  {"srem", 2, run_division, prepare_division, .rule = take_remainder, .is_signed = true},
  {"shl", 2, .rule = shift_left, SPREAD_MOVED},
  {"lshr", 2, .rule = shift_right, SPREAD_MOVED},
  {"ashr", 2, .rule = shift_right, SPREAD_MOVED, .is_signed = true},
  {"icmp", 2, run_comparison, read_predicate, .rule = compare, SPREAD_COMPARED},
  {"trunc zext ptrtoint ptrtoaddr inttoptr", 1, .rule = resize, SPREAD_MOVED},
  {"sext", 1, .rule = resize, SPREAD_MOVED, .is_signed = true},

  {"@llvm.uadd.with.overflow", 2, .rule = with_overflow, .exact = mpz_add},
  {"@llvm.usub.with.overflow", 2, .rule = with_overflow, .exact = mpz_sub},
  {"@llvm.umul.with.overflow", 2, .rule = with_overflow, .exact = mpz_mul},
  {"@llvm.sadd.with.overflow", 2, .rule = with_overflow, .is_signed = true, .exact = mpz_add},
  {"@llvm.ssub.with.overflow", 2, .rule = with_overflow, .is_signed = true, .exact = mpz_sub},
  {"@llvm.smul.with.overflow", 2, .rule = with_overflow, .is_signed = true, .exact = mpz_mul},
  {"@llvm.uadd.sat", 2, .rule = saturating, .exact = mpz_add},
  {"@llvm.usub.sat", 2, .rule = saturating, .exact = mpz_sub},
  {"@llvm.sadd.sat", 2, .rule = saturating, .is_signed = true, .exact = mpz_add},
  {"@llvm.ssub.sat", 2, .rule = saturating, .is_signed = true, .exact = mpz_sub},
  {"@llvm.ushl.sat", 2, .rule = shift_left_saturating},
  {"@llvm.sshl.sat", 2, .rule = shift_left_saturating, .is_signed = true},
  {"@llvm.umin", 2, .rule = exactly, .exact = least},
  {"@llvm.umax", 2, .rule = exactly, .exact = greatest},
  {"@llvm.ucmp", 2, .rule = exactly, .exact = order},
  {"@llvm.smin", 2, .rule = exactly, .is_signed = true, .exact = least},
  {"@llvm.smax", 2, .rule = exactly, .is_signed = true, .exact = greatest},
  {"@llvm.scmp", 2, .rule = exactly, .is_signed = true, .exact = order},
  {"@llvm.abs", 2, .rule = absolute, .is_signed = true},
  {"@llvm.ctlz", 2, .rule = leading_zeros},
  {"@llvm.cttz", 2, .rule = trailing_zeros},
  {"@llvm.ctpop", 1, .rule = count_ones},
  {"@llvm.bitreverse", 1, .rule = reverse_bits, SPREAD_MOVED},
  {"@llvm.bswap", 1, .rule = reverse_bytes, SPREAD_MOVED},
  {"@llvm.fshl", 3, .rule = funnel_left},
  {"@llvm.fshr", 3, .rule = funnel_right},
  {0},
};
// clang-format on
