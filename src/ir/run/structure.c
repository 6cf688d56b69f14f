// Operations that move values, or their lanes and fields, and compute nothing new.
#include "ir/run/bytes.h"
#include "ir/run/lanes.h"

#include <math.h>
#include <string.h>

static const Type *input_type(const Op *op, size_t index) {
  return op->inputs[index].type;
}

static bool keeps_type(G_GNUC_UNUSED Vm *vm, Op *op) {
  return input_type(op, 0)->cells == op->type->cells;
}

static void pass_on(Vm *vm, Op *op, Cell *result) {
  copy_cells(result, vm_input(vm, op, 0), op->type->cells);
}

static void freeze_value(Vm *vm, const Type *type, Cell *cells) {
  for (uint64_t i = 0; i < type->count && type->cells > 0; i++)
    freeze_value(vm, type_part(type, i).type, cells + type_part(type, i).cell);
  if (type->lane == type && cells->poison)
    vm_make_unknown(vm, type, cells);
}

static void freeze(Vm *vm, Op *op, Cell *result) {
  pass_on(vm, op, result);
  freeze_value(vm, op->type, result);
  for (uint64_t i = 0; i < op->type->cells; i++)
    vm->has_open_bits |= result[i].unknown != 0;
}

static bool keeps_size(G_GNUC_UNUSED Vm *vm, Op *op) {
  return input_type(op, 0)->size == op->type->size;
}

static void bitcast(Vm *vm, Op *op, Cell *result) {
  if (input_type(op, 0)->bits == op->type->bits && keeps_type(vm, op)) {
    pass_on(vm, op, result);
    return;
  }
  g_auto(Bytes) bytes = bytes_new(op->type->size);
  bytes_write(vm, bytes, input_type(op, 0), vm_input(vm, op, 0));
  bytes_read(vm, bytes, op->type, result);
}

static bool prepare_select(G_GNUC_UNUSED Vm *vm, Op *op) {
  uint64_t lanes = input_type(op, 0)->lanes;
  return (lanes == 1 || (lanes > 1 && lanes == op->type->lanes)) &&
         input_type(op, 1)->cells == op->type->cells && input_type(op, 2)->cells == op->type->cells;
}

static void select_value(Vm *vm, Op *op, Cell *result) {
  uint64_t cells_per_condition = op->type->cells / input_type(op, 0)->lanes;
  for (uint64_t i = 0; i < op->type->cells; i++) {
    const Cell *condition = vm_input(vm, op, 0) + i / cells_per_condition;
    const Cell *other = vm_input(vm, op, condition->bits ? 2 : 1) + i;
    result[i] = vm_input(vm, op, condition->bits ? 1 : 2)[i];
    if (condition->origin == ORIGIN_PLACEMENT)
      result[i].origin = ORIGIN_PLACEMENT;
    if (condition->unknown)
      result[i].unknown |= other->unknown | (other->bits ^ result[i].bits);
    if (condition->poison)
      result[i] = (Cell){.poison = condition->poison};
    else if (condition->unknown && other->poison)
      result[i] = *other;
  }
  for (uint64_t i = 0; (op->flags & (FLAG_NNAN | FLAG_NINF)) && i < op->type->cells; i++) {
    double number = float_decode(result[i].bits, op->type->bits);
    if (op->flags & (isnan(number) ? FLAG_NNAN : isinf(number) ? FLAG_NINF : 0))
      vm_poison(vm, result + i, 1, "a NaN or an infinity meets the flag 'nnan' or 'ninf'");
  }
}

// The first cell of the lane that the input `index` names. If it names none, this sets the whole
// result and gives -1.
static int64_t find_lane(Vm *vm, const Op *op, size_t index, Cell *result) {
  const Cell *position = vm_input(vm, op, index);
  const Type *vector = input_type(op, 0);
  bool valid = position->bits < vector->lanes;
  for (uint64_t i = 1; i < input_type(op, index)->cells; i++)
    valid &= position[i].bits == 0;
  if (position->poison)
    for (uint64_t i = 0; i < op->type->cells; i++)
      result[i] = *position;
  else if (position->unknown)
    vm_make_unknown(vm, op->type, result);
  else if (!valid)
    vm_poison(vm, result, op->type->cells, "an index is past the last lane of its vector");
  else
    return (int64_t)(position->bits * vector->lane->cells);
  return -1;
}

static bool gives_lane(G_GNUC_UNUSED Vm *vm, Op *op) {
  return input_type(op, 0)->lane == op->type;
}

static void extract_element(Vm *vm, Op *op, Cell *result) {
  int64_t cell = find_lane(vm, op, 1, result);
  if (cell >= 0)
    copy_cells(result, vm_input(vm, op, 0) + cell, op->type->cells);
}

static bool takes_lane(Vm *vm, Op *op) {
  return keeps_type(vm, op) && input_type(op, 0)->lane == input_type(op, 1);
}

static void insert_element(Vm *vm, Op *op, Cell *result) {
  pass_on(vm, op, result);
  int64_t cell = find_lane(vm, op, 2, result);
  if (cell >= 0)
    copy_cells(result + cell, vm_input(vm, op, 1), input_type(op, 1)->cells);
}

static bool prepare_shuffle(G_GNUC_UNUSED Vm *vm, Op *op) {
  return op->type->lane && input_type(op, 0) == input_type(op, 1) &&
         input_type(op, 0)->lane == op->type->lane && input_type(op, 2)->lanes == op->type->lanes;
}

static void shuffle(Vm *vm, Op *op, Cell *result) {
  uint64_t lanes = input_type(op, 0)->lanes;
  const Type *lane = op->type->lane;
  for (uint64_t i = 0; i < op->type->lanes; i++, result += lane->cells) {
    const Cell *mask = vm_input(vm, op, 2) + i;
    if (mask->unknown)
      vm_make_unknown(vm, lane, result);
    else if (mask->poison)
      vm_poison(vm, result, lane->cells, "a shuffle's mask has poison");
    else
      copy_cells(result, vm_input(vm, op, mask->bits >= lanes) + mask->bits % lanes * lane->cells,
                 lane->cells);
  }
}

// Follows the indices of an extractvalue or an insertvalue, and sets `number` to the first cell.
static bool find_field(Vm *vm, Op *op) {
  const Phrase *text = op->source->text;
  const Type *type = input_type(op, 0);
  for (size_t i = op->source->operands[op->count - 1].span.end + 1;
       word_kind(text, i) == TOKEN_INTEGER; i += 2) {
    uint32_t index = 0;
    if (!atom_number(text->words[i].atom, &index) || index >= type->count)
      return false;
    op->number += type_part(type, index).cell;
    type = type_part(type, index).type;
  }
  if (op->source->opcode == IR_EXTRACTVALUE)
    return type->cells == op->type->cells;
  return keeps_type(vm, op) && type->cells == input_type(op, 1)->cells;
}

static void extract_value(Vm *vm, Op *op, Cell *result) {
  copy_cells(result, vm_input(vm, op, 0) + op->number, op->type->cells);
}

static void insert_value(Vm *vm, Op *op, Cell *result) {
  pass_on(vm, op, result);
  copy_cells(result + op->number, vm_input(vm, op, 1), input_type(op, 1)->cells);
}

// "@llvm.vector.reduce.smax.v4i32" combines its lanes with "@llvm.smax". The sum and the product of
// floats take a value to start from.
static bool prepare_reduction(G_GNUC_UNUSED Vm *vm, Op *op) {
  g_auto(GStrv) parts = g_strsplit(op->source->operands[0].value->text, ".", -1);
  const char *name = g_strv_length(parts) > 3 ? parts[3] : "";
  g_autofree char *intrinsic =
      *name == 'f' ? g_strconcat("@llvm.", name + 1, strlen(name) == 4 ? "num" : "", NULL)
                   : g_strconcat("@llvm.", name, NULL);
  op->combiner = operation_find(name) ? operation_find(name) : operation_find(intrinsic);
  return op->combiner && input_type(op, op->count - 1)->lane == op->type &&
         input_type(op, 0)->lane == op->type &&
         (op->type->kind != TYPE_FLOAT || op->type->bits == 32 || op->type->bits == 64);
}

static void reduce_vector(Vm *vm, Op *op, Cell *result) {
  const Input *vector = &op->inputs[op->count - 1];
  pass_on(vm, op, result);
  for (uint64_t i = op->count == 1; i < vector->type->lanes; i++)
    lanes_combine(vm, op, op->combiner, op->type, result,
                  lane_of(vector->type, vm_value(vm, vector), i));
}

// clang-format off
const Operation STRUCTURE_OPERATIONS[] = {
  {"freeze", 1, freeze, .prepare = keeps_type},
  {"bitcast", 1, bitcast, .prepare = keeps_size},
  {"select", 3, select_value, .prepare = prepare_select},
  {"extractelement", 2, extract_element, .prepare = gives_lane},
  {"insertelement", 3, insert_element, .prepare = takes_lane},
  {"shufflevector", 3, shuffle, .prepare = prepare_shuffle},
  {"extractvalue", 1, extract_value, .prepare = find_field},
  {"insertvalue", 2, insert_value, .prepare = find_field},
  {"@llvm.expect @llvm.expect.with.probability @llvm.threadlocal.address @llvm.ssa.copy "
   "@llvm.launder.invariant.group @llvm.strip.invariant.group @llvm.arithmetic.fence",
   1, pass_on, .prepare = keeps_type},
  {"@llvm.vector.reduce.add @llvm.vector.reduce.mul @llvm.vector.reduce.and @llvm.vector.reduce.or "
   "@llvm.vector.reduce.xor @llvm.vector.reduce.smin @llvm.vector.reduce.smax "
   "@llvm.vector.reduce.umin @llvm.vector.reduce.umax @llvm.vector.reduce.fadd "
   "@llvm.vector.reduce.fmul @llvm.vector.reduce.fmin @llvm.vector.reduce.fmax "
   "@llvm.vector.reduce.fminimum @llvm.vector.reduce.fmaximum",
   1, reduce_vector, .prepare = prepare_reduction},
  {0},
};
// clang-format on
