// The rules for `float` and `double`. See ir/run/lanes.h. Only what IEEE 754 fixes to the last bit
// is here: `sin` and `pow` differ between libraries.
//
// A `float` is worked out as a `double` and then rounded. For one sum, product, quotient or square
// root, that gives the same bits.
#include "ir/run/lanes.h"

#include <float.h>
#include <math.h>

typedef union {
  uint32_t narrow_bits;
  uint64_t wide_bits;
  float narrow;
  double wide;
} Encoding;

uint64_t float_encode(double number, unsigned bits) {
  return bits == 32 ? (Encoding){.narrow = (float)number}.narrow_bits
                    : (Encoding){.wide = number}.wide_bits;
}

double float_decode(uint64_t encoded, unsigned bits) {
  return bits == 32 ? (Encoding){.narrow_bits = (uint32_t)encoded}.narrow
                    : (Encoding){.wide_bits = encoded}.wide;
}

uint64_t quiet_nan(unsigned bits) {
  return bits == 32 ? UINT64_C(0x7FC00000) : UINT64_C(0x7FF8000000000000);
}

static double checked(Lane *lane, double number) {
  if (isnan(number) && (lane->op->flags & FLAG_NNAN))
    lane->poison = "a NaN meets the flag 'nnan'";
  if (isinf(number) && (lane->op->flags & FLAG_NINF))
    lane->poison = "an infinity meets the flag 'ninf'";
  lane->rounds_loosely |= (lane->op->flags & FLAG_LOOSE) != 0;
  return number;
}

static double operand(Lane *lane, size_t index) {
  uint64_t encoded = mpz_get_ui(lane->in[index]);
  uint64_t quiet = quiet_nan(lane->bits);
  double number = float_decode(encoded, lane->bits);
  lane->has_signalling_nan |= isnan(number) && (encoded & quiet) != quiet;
  return checked(lane, number);
}

static double rounded(const Lane *lane, double number) {
  return lane->result_bits == 32 ? (float)number : number;
}

// The sign and the payload of a NaN are left open. A signalling one may be taken for a quiet one,
// or be passed on as it is.
static void give(Lane *lane, double number) {
  unsigned bits = lane->result_bits;
  mpz_set_ui(lane->out, float_encode(checked(lane, rounded(lane, number)), bits));
  if (lane->has_signalling_nan)
    lane->open_bits = low_bits(bits);
  else if (isnan(number))
    lane->open_bits = low_bits(bits) & ~quiet_nan(bits);
}

static double sum(double first, double second) {
  return first + second;
}

static double difference(double first, double second) {
  return first - second;
}

static double product(double first, double second) {
  return first * second;
}

static double quotient(double first, double second) {
  return first / second;
}

static double minimum(double first, double second) {
  if (first == second)
    return signbit(first) ? first : second;
  return isnan(first) || first < second ? first : second;
}

static double maximum(double first, double second) {
  return -minimum(-first, -second);
}

static void convert(Lane *lane) {
  give(lane, operand(lane, 0));
}

static void unary(Lane *lane) {
  give(lane, lane->operation->unary(operand(lane, 0)));
}

static void binary(Lane *lane) {
  give(lane, lane->operation->binary(operand(lane, 0), operand(lane, 1)));
}

// Of 0.0 and -0.0, minnum and maxnum may give either.
static void choose_number(Lane *lane) {
  binary(lane);
  if (operand(lane, 0) == operand(lane, 1) && mpz_cmp(lane->in[0], lane->in[1]) != 0)
    lane->open_bits = UINT64_C(1) << (lane->bits - 1);
}

static void fused(Lane *lane) {
  double x = operand(lane, 0);
  double y = operand(lane, 1);
  double z = operand(lane, 2);
  give(lane, lane->bits == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z));
}

static void perhaps_fused(Lane *lane) {
  // Volatile, or our own compiler might fuse the two.
  volatile double first = rounded(lane, operand(lane, 0) * operand(lane, 1));
  if (lane->mirrored)
    fused(lane);
  else
    give(lane, first + operand(lane, 2));
  lane->rounds_loosely = true;
}

static void scale(Lane *lane) {
  give(lane, ldexp(operand(lane, 0), (int)sign_extend(mpz_get_ui(lane->in[1]), 32)));
}

// The three operations on the sign keep all other bits, even of a NaN, and take a type of any
// width.
static void set_sign(Lane *lane, bool negative) {
  if (lane->bits == 32 || lane->bits == 64)
    operand(lane, 0);
  mpz_set(lane->out, lane->in[0]);
  (negative ? mpz_setbit : mpz_clrbit)(lane->out, lane->bits - 1);
}

static void negate(Lane *lane) {
  set_sign(lane, !mpz_tstbit(lane->in[0], lane->bits - 1));
}

static void clear_sign(Lane *lane) {
  set_sign(lane, false);
}

static void copy_sign(Lane *lane) {
  set_sign(lane, mpz_tstbit(lane->in[1], lane->bits - 1));
}

static void compare(Lane *lane) {
  double first = operand(lane, 0);
  double second = operand(lane, 1);
  unsigned outcome = (first == second ? IF_EQUAL : 0U) | (first > second ? IF_GREATER : 0U) |
                     (first < second ? IF_LESS : 0U);
  mpz_set_ui(lane->out, (lane->op->number & (outcome ? outcome : IF_UNORDERED)) != 0);
}

static bool read_predicate(G_GNUC_UNUSED Vm *vm, Op *op) {
  // Each stands at the number that is its set of outcomes.
  static const char *const NAMES[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                      "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
  for (op->number = 0; op->number < G_N_ELEMENTS(NAMES); op->number++)
    if (word_is(op->source->text, op->source->operands[0].start - 1, NAMES[op->number]))
      return true;
  return false;
}

// The bits of the second operand stand for: a signalling and a quiet NaN; then infinity, a normal
// number, a subnormal one and zero, first negative and then in reverse order positive.
static void is_in_class(Lane *lane) {
  double number = operand(lane, 0);
  double least_normal = lane->bits == 32 ? FLT_MIN : DBL_MIN;
  unsigned magnitude = isinf(number) ? 3 : fabs(number) >= least_normal ? 2 : number != 0;
  unsigned bit = signbit(number) ? 5 - magnitude : 6 + magnitude;
  if (isnan(number))
    bit = !lane->has_signalling_nan;
  mpz_set_ui(lane->out, (unsigned long)mpz_tstbit(lane->in[1], bit));
}

static void to_integer(Lane *lane, bool is_signed) {
  double number = operand(lane, 0);
  mpz_set_d(lane->out, isfinite(number) ? number : 0);
  if (isinf(number)) {
    mpz_set_si(lane->out, number < 0 ? -2 : 2);
    mpz_mul_2exp(lane->out, lane->out, lane->result_bits);
  }
  if (isnan(number) || !fits_width(lane->out, lane->result_bits, is_signed))
    lane->poison = "a floating-point number does not fit the integer that it is converted to";
}

static void to_signed(Lane *lane) {
  to_integer(lane, true);
}

static void to_unsigned(Lane *lane) {
  to_integer(lane, false);
}

static void round_to_signed(Lane *lane) {
  mpz_set_ui(lane->in[0], float_encode(lane->operation->unary(operand(lane, 0)), lane->bits));
  to_signed(lane);
}

static void to_signed_saturating(Lane *lane) {
  to_signed(lane);
  saturate(lane->out, lane->result_bits, true);
  lane->poison = NULL;
}

static void to_unsigned_saturating(Lane *lane) {
  to_unsigned(lane);
  saturate(lane->out, lane->result_bits, false);
  lane->poison = NULL;
}

// A wide number is first cut to its highest 64 bits. The lowest of those is set if any bit that
// was cut off is, so that they round as the whole number would.
static void from_integer(Lane *lane) {
  size_t length = mpz_sizeinbase(lane->in[0], 2);
  size_t dropped = length > 64 ? length - 64 : 0;
  mpz_tdiv_q_2exp(lane->out, lane->in[0], dropped);
  uint64_t top = mpz_get_ui(lane->out) | !mpz_divisible_2exp_p(lane->in[0], dropped);
  double magnitude = ldexp(lane->result_bits == 32 ? (float)top : (double)top, (int)dropped);
  give(lane, mpz_sgn(lane->in[0]) < 0 ? -magnitude : magnitude);
  if ((lane->op->flags & FLAG_NNEG) && mpz_tstbit(lane->in[0], lane->bits - 1))
    lane->poison = "a number that is marked 'nneg' is negative";
}

// clang-format off
const Operation FLOAT_OPERATIONS[] = {
  {"fadd", 2, .rule = binary, SPREAD_FLOAT, .binary = sum},
  {"fsub", 2, .rule = binary, SPREAD_FLOAT, .binary = difference},
  {"fmul", 2, .rule = binary, SPREAD_FLOAT, .binary = product},
  {"fdiv", 2, .rule = binary, SPREAD_FLOAT, .binary = quotient},
  {"frem @fmod @fmodf", 2, .rule = binary, SPREAD_FLOAT, .binary = fmod},
  {"fneg", 1, .rule = negate, SPREAD_IN_PLACE},
  {"fcmp", 2, .prepare = read_predicate, .rule = compare, SPREAD_FLOAT},
  {"fpext fptrunc", 1, .rule = convert, SPREAD_FLOAT},
  {"fptosi", 1, .rule = to_signed, SPREAD_FLOAT},
  {"fptoui", 1, .rule = to_unsigned, SPREAD_FLOAT},
  {"sitofp", 1, .rule = from_integer, SPREAD_FLOAT, .is_signed = true},
  {"uitofp", 1, .rule = from_integer, SPREAD_FLOAT},

  {"@llvm.fabs @fabs @fabsf", 1, .rule = clear_sign, SPREAD_MOVED},
  {"@llvm.copysign @copysign @copysignf", 2, .rule = copy_sign, SPREAD_IN_PLACE},
  {"@llvm.sqrt @sqrt @sqrtf", 1, .rule = unary, SPREAD_FLOAT, .unary = sqrt},
  {"@llvm.floor @floor @floorf", 1, .rule = unary, SPREAD_FLOAT, .unary = floor},
  {"@llvm.ceil @ceil @ceilf", 1, .rule = unary, SPREAD_FLOAT, .unary = ceil},
  {"@llvm.trunc @trunc @truncf", 1, .rule = unary, SPREAD_FLOAT, .unary = trunc},
  {"@llvm.round @round @roundf", 1, .rule = unary, SPREAD_FLOAT, .unary = round},
  {"@llvm.rint @llvm.nearbyint @llvm.roundeven @rint @rintf @nearbyint @nearbyintf", 1,
   .rule = unary, SPREAD_FLOAT, .unary = nearbyint},
  {"@llvm.lround @llvm.llround @lround @lroundf", 1, .rule = round_to_signed, SPREAD_FLOAT, .unary = round},
  {"@llvm.lrint @llvm.llrint @lrint @lrintf", 1, .rule = round_to_signed, SPREAD_FLOAT, .unary = nearbyint},
  {"@llvm.minnum @fmin @fminf", 2, .rule = choose_number, SPREAD_FLOAT, .binary = fmin},
  {"@llvm.maxnum @fmax @fmaxf", 2, .rule = choose_number, SPREAD_FLOAT, .binary = fmax},
  {"@llvm.minimum", 2, .rule = binary, SPREAD_FLOAT, .binary = minimum},
  {"@llvm.maximum", 2, .rule = binary, SPREAD_FLOAT, .binary = maximum},
  {"@llvm.fma @fma @fmaf", 3, .rule = fused, SPREAD_FLOAT},
  {"@llvm.fmuladd", 3, .rule = perhaps_fused, SPREAD_FLOAT},
  {"@llvm.ldexp @ldexp @ldexpf", 2, .rule = scale, SPREAD_FLOAT},
  {"@llvm.is.fpclass", 2, .rule = is_in_class, SPREAD_FLOAT},
  {"@llvm.fptosi.sat", 1, .rule = to_signed_saturating, SPREAD_FLOAT},
  {"@llvm.fptoui.sat", 1, .rule = to_unsigned_saturating, SPREAD_FLOAT},
  {0},
};
// clang-format on
