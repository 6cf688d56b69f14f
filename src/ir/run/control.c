// Branches, calls and the loop that runs a function.
#include "ir/run/control.h"

#include "base/rule.h"
#include "ir/model/syntax.h"
#include "ir/run/aliasing.h"
#include "ir/run/decode.h"
#include "ir/run/memory.h"
#include "ir/run/operations.h"
#include "ir/run/promises.h"
#include "ir/run/recorder.h"

#include <string.h>

static void keep_value(Vm *vm, Op *op, const Cell *value) {
  uint64_t cells = op->type->cells;
  if (!op->kept) {
    op->kept = vm_allocate(vm, 2 * cells * sizeof(Cell));
    copy_cells(op->kept, value, cells);
  }
  copy_cells(op->kept + cells, value, cells);
}

static bool enter_op(Vm *vm, Op *op) {
  vm->op = op;
  return !vm->ended && (op->action || decode_op(vm, op));
}

// Puts the value for the edge from `previous` in the PHI's second place.
static void choose_incoming(Vm *vm, const Op *phi, const CodeBlock *previous) {
  for (size_t i = 0; i + 1 < phi->count; i += 2)
    if (phi->inputs[i + 1].block == previous) {
      copy_cells(vm->frame->cells + phi->slot + phi->type->cells, vm_input(vm, phi, i),
                 phi->type->cells);
      return;
    }
  vm_end(vm, IR_UNSUPPORTED, "a PHI has no value for the block that led to it");
}

static void run_phi(G_GNUC_UNUSED Vm *vm, Op *op, Cell *result) {
  copy_cells(result, result + op->type->cells, op->type->cells);
}

static void run_blocks(Vm *vm, Frame *frame) {
  const CodeBlock *previous = NULL;
  for (CodeBlock *block = frame->routine->entry; block && vm_spend(vm, block->count);
       previous = block, block = frame->next) {
    vm->blocks_reached += !block->reached;
    block->reached = true;
    frame->next = NULL;
    for (size_t i = 0; i < block->phis && enter_op(vm, &block->ops[i]); i++)
      choose_incoming(vm, &block->ops[i], previous);
    for (Op *op = block->ops; op < block->ops + block->count && enter_op(vm, op); op++) {
      op->action(vm, op, frame->cells + op->slot);
      if (vm->options.keeps_values)
        keep_value(vm, op, frame->cells + op->slot);
    }
  }
}

static void list_call(Vm *vm, Routine *routine, IrCall call, bool reached_new_block) {
  // The gaps between the calls that are listed grow: 1, 2, 3 ... 16, 18, 20 ... 32, 36, 40 ...
  enum { SIGNIFICANT_BITS = 4 };
  uint64_t number = ++routine->calls;
  if (reached_new_block || number >> __builtin_ctzll(number) >> SIGNIFICANT_BITS == 0) {
    call.rank = routine->listed_calls++;
    g_array_append_val(vm->run->calls, call);
  }
}

static void take_arguments(Vm *vm, const Routine *routine, Cell *cells) {
  for (size_t i = 0; i < routine->parameter_count; i++) {
    const Op *parameter = &routine->parameters[i];
    Cell *value = cells + parameter->slot;
    if (parameter->allocated) {
      uint64_t size = parameter->allocated->stride;
      uint64_t copy = memory_allocate(vm, OBJECT_STACK, size, parameter->number)->address;
      memory_copy(vm, copy, vm_known(vm, value, "an argument"), size);
      vm_give_object(parameter, value, copy);
    }
    if (parameter->flags & FLAG_NOALIAS)
      aliasing_watch(vm, parameter, value);
    promise_check(vm, parameter->promise, value, "an argument");
  }
}

// `frame` has the arguments in it.
static void run_frame(Vm *vm, Frame *frame) {
  Routine *routine = frame->routine;
  Frame *caller = vm->frame;
  Op *call = vm->op;
  uint64_t serial = frame->serial = ++vm->calls;
  uint64_t steps = vm->run->steps;
  uint64_t blocks_reached = vm->blocks_reached;
  if (++vm->depth > IR_CALL_DEPTH_LIMIT)
    vm_end(vm, IR_PAST_LIMIT, "its calls nest more than %d deep", IR_CALL_DEPTH_LIMIT);
  if (routine->active_calls++ > 0 && routine->is_norecurse)
    vm_end(vm, IR_UNDEFINED, "%s is marked 'norecurse', but is called again", routine->name->text);
  if (serial == vm->options.recorded_call)
    vm->recorder = recorder_new(vm, routine, frame->cells);
  take_arguments(vm, routine, frame->cells);
  vm->frame = frame;
  run_blocks(vm, frame);
  vm->frame = caller;
  vm->op = call;
  vm->depth--;
  routine->active_calls--;
  if (vm->ended)
    return;
  list_call(vm, routine, (IrCall){routine->name, serial, steps, vm->run->steps - steps, 0},
            vm->blocks_reached > blocks_reached);
  if (serial == vm->options.recorded_call) {
    recorder_finish(vm->recorder);
    vm_exit(vm, 0);
  }
}

static const Entity *function_at(Vm *vm, uint64_t address) {
  const Object *object = memory_find(vm, address);
  if (object && object->kind == OBJECT_FUNCTION)
    return object->entity;
  vm_end(vm, IR_UNDEFINED, "it calls what is no function");
  return NULL;
}

// False, and the run has ended, if there is no room.
static bool frame_init(Vm *vm, Frame *frame, Routine *routine, Cell *result) {
  *frame = (Frame){routine, .result = result, .stack_height = memory_stack_height(vm),
                   .aliasing_height = aliasing_height(vm)};
  if (memory_take(vm, routine->cells * sizeof(Cell)))
    frame->cells = g_new0(Cell, routine->cells + 1);
  return frame->cells;
}

static void frame_clear(Vm *vm, Frame *frame) {
  aliasing_unwind(vm, frame->aliasing_height);
  memory_unwind(vm, frame->stack_height);
  memory_give_back(vm, frame->routine->cells * sizeof(Cell));
  g_free(frame->cells);
}

uint64_t control_call_back(Vm *vm, uint64_t address, const uint64_t *arguments, size_t count) {
  const Entity *entity = function_at(vm, address);
  if (entity && entity->kind != ENTITY_DEFINITION)
    vm_end(vm, IR_UNSUPPORTED, "the C library is to call %s, which is not in the IR",
           entity->name->text);
  Routine *routine = entity && !vm->ended ? decode_routine(vm, entity) : NULL;
  if (routine && (routine->parameter_count > count || routine->result->cells > 1))
    vm_end(vm, IR_UNDEFINED, "the type of %s does not fit its caller", routine->name->text);
  Cell result = {0};
  Frame frame;
  if (!routine || !frame_init(vm, &frame, routine, &result))
    return 0;
  for (size_t i = 0; i < routine->parameter_count && i < count; i++)
    vm_give(&routine->parameters[i], frame.cells + routine->parameters[i].slot, arguments[i]);
  run_frame(vm, &frame);
  frame_clear(vm, &frame);
  return vm_known(vm, &result, "the result of a function that the C library calls");
}

void control_exit(Vm *vm, uint64_t status) {
  GArray *handlers = vm->exit_handlers;
  while (handlers->len > 0 && !vm->ended) {
    ExitHandler last = g_array_index(handlers, ExitHandler, handlers->len - 1);
    g_array_set_size(handlers, handlers->len - 1);
    control_call_back(vm, last.function, &last.argument, 1);
  }
  vm_exit(vm, status);
}

static bool is_same_shape(const Type *first, const Type *second) {
  return first->kind == second->kind && first->cells == second->cells &&
         first->size == second->size && first->bits == second->bits;
}

// The calling convention that stands before the type of a function or a call.
static const Phrase *convention_of(const Phrase *text) {
  for (size_t i = 0; i < text->count && !ir_starts_type(text, i); i = ir_skip_attribute(text, i))
    if (ir_is_calling_convention(text->words[i].atom) && !word_is(text, i, "ccc"))
      return text->words[i].atom;
  return NULL;
}

// A direct call takes these attributes from its callee where it has none itself.
static bool passes_alike(const Op *call, size_t index, const Phrase *parameter_attributes) {
  static const char *const WAYS[] = {"byval", "sret", "inreg", "signext", "zeroext"};
  const IrOperand *argument = &call->source->operands[1 + index];
  Span span = {argument->start, argument->span.start};
  for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
    bool given = ir_find_attribute(call->source->text, span, WAYS[i]).start < span.end;
    bool expected = ir_has_attribute(parameter_attributes, WAYS[i]);
    bool is_spare = g_str_has_suffix(WAYS[i], "ext") &&
                    !ir_has_attribute(parameter_attributes, "signext zeroext");
    if (given ? !expected && !is_spare : expected && !call->callee.constant)
      return false;
  }
  return true;
}

static bool returns_alike(const Op *call, const Phrase *prefix, const char *extension) {
  Span before_type = {0, call->source->type.start};
  return ir_find_attribute(call->source->text, before_type, extension).start == before_type.end ||
         ir_has_attribute(prefix, extension);
}

static bool call_fits(const Op *call, const Routine *routine) {
  const IrSignature *signature = &routine->function->signature;
  if (call->count < routine->parameter_count ||
      (call->count > routine->parameter_count && !signature->variadic) ||
      !is_same_shape(call->type, routine->result) ||
      !returns_alike(call, signature->prefix, "signext") ||
      !returns_alike(call, signature->prefix, "zeroext") ||
      convention_of(call->source->text) != convention_of(signature->prefix))
    return false;
  for (size_t i = 0; i < routine->parameter_count; i++)
    if (!is_same_shape(call->inputs[i].type, routine->parameters[i].type) ||
        !passes_alike(call, i, ir_parameter(signature, i)->attributes))
      return false;
  return true;
}

static bool defines(const Vm *vm, const char *name) {
  const Entity *entity = ir_find(vm->index, intern(vm->arena, name));
  return entity && entity->kind == ENTITY_DEFINITION;
}

// The library may allocate as it prints, and some forms of `new` and `delete` call others.
static bool may_call_own_allocator(const Vm *vm, const Phrase *name) {
  static Rule allocates = {.source = "^@(?:f?(?:printf|put|write)|_Z)"};
  if (defines(vm, "@malloc"))
    return rule_matches(&allocates, name->text);
  return g_str_has_prefix(name->text, "@_Z") && (defines(vm, "@_Znwm") || defines(vm, "@_Znwj") ||
                                                 defines(vm, "@_ZdlPv") || defines(vm, "@_ZdaPv"));
}

static bool adopt_function(Vm *vm, Op *op, const Phrase *name) {
  const Operation *operation = operation_find(name->text);
  if (!operation)
    vm_end(vm, IR_UNSUPPORTED, "it calls %s, which the interpreter does not have", name->text);
  else if (may_call_own_allocator(vm, name))
    vm_choose(vm, "whether the library calls the program's own allocator");
  return operation && operation_adopt(vm, op, operation);
}

static void check_callee(Vm *vm, Op *op) {
  uint64_t address = vm_known(vm, vm_value(vm, &op->callee), "the callee");
  if (address == op->checked_callee && address != 0)
    return;
  const Entity *entity = function_at(vm, address);
  op->checked_callee = address;
  op->called = NULL;
  if (!entity)
    return;
  if (entity->kind != ENTITY_DEFINITION)
    adopt_function(vm, op, entity->name);
  else if ((op->called = decode_routine(vm, entity)) && !call_fits(op, op->called))
    vm_end(vm, IR_UNDEFINED, "it calls %s with another type or convention than that has",
           entity->name->text);
}

static void call_routine(Vm *vm, Op *op, Cell *result) {
  Routine *routine = op->called;
  Frame frame;
  if (!frame_init(vm, &frame, routine, result))
    return;
  for (size_t i = 0; i < routine->parameter_count; i++) {
    Cell *value = frame.cells + routine->parameters[i].slot;
    copy_cells(value, vm_input(vm, op, i), op->inputs[i].type->cells);
    promise_check(vm, op->inputs[i].promise, value, "an argument");
  }
  if (routine->function->signature.variadic)
    frame.variadic = variadic_pack(vm, op, routine->parameter_count);
  run_frame(vm, &frame);
  frame_clear(vm, &frame);
}

static void call_operation(Vm *vm, Op *op, Cell *result) {
  for (size_t i = 0; i < op->count; i++)
    if (op->inputs[i].promise && op->inputs[i].type->cells == 1) {
      Cell argument = *vm_input(vm, op, i);
      promise_check(vm, op->inputs[i].promise, &argument, "an argument");
    }
  operation_action(op->operation)(vm, op, result);
}

// A tail call may give up its caller's frame before it starts.
static void check_tail_call(Vm *vm, const Op *op) {
  for (size_t i = 0; i < op->count; i++) {
    const Object *object = op->inputs[i].type->kind == TYPE_POINTER
                               ? memory_find(vm, vm_input(vm, op, i)->bits)
                               : NULL;
    if (object && object->kind == OBJECT_STACK && object->born >= vm->frame->serial)
      vm_lapse(vm, NULL, "a tail call gets a local variable of its caller");
  }
}

static void call(Vm *vm, Op *op, Cell *result) {
  if (op->callee.type)
    check_callee(vm, op);
  if (vm->ended)
    return;
  if (op->flags & FLAG_TAIL)
    check_tail_call(vm, op);
  (op->called ? call_routine : call_operation)(vm, op, result);
  promise_check(vm, op->promise, result, "the result");
  vm->frame->next = op->normal_successor;
}

static bool prepare_call(Vm *vm, Op *op) {
  const IrInstruction *source = op->source;
  if (word_in(source->text, 0, "tail musttail") && !strstr(source->text->text, " byval("))
    op->flags |= FLAG_TAIL;
  op->promise = promise_read(vm, op->type, source->text, (Span){1, source->type.start});
  if (!op->promise)
    op->promise = promise_read(vm, op->type, source->text,
                               (Span){source->arguments.end + 1, source->text->count});
  // An intrinsic has no address, and in newer releases it needs no declaration.
  return !ir_is_reserved(ir_callee(source)) || adopt_function(vm, op, ir_callee(source));
}

static void take_edge(Vm *vm, Input *successor) {
  successor->taken = true;
  vm->frame->next = successor->block;
}

static void branch(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  size_t taken = 0;
  if (op->count == 3)
    taken = vm_known(vm, vm_input(vm, op, 0), "the condition") ? 1 : 2;
  take_edge(vm, &op->inputs[taken]);
}

static void run_switch(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  uint64_t value = vm_known(vm, vm_input(vm, op, 0), "the condition");
  size_t taken = 1;
  for (size_t i = 2; i + 1 < op->count && taken == 1; i += 2)
    taken = vm_input(vm, op, i)->bits == value ? i + 1 : 1;
  take_edge(vm, &op->inputs[taken]);
}

// "br A", "br CONDITION, A, B" or "switch CONDITION, A [CASE, B ...]"
static bool prepare_branch(G_GNUC_UNUSED Vm *vm, Op *op) {
  for (size_t i = 0; i < op->count; i++) {
    bool is_value = op->source->opcode == IR_SWITCH ? i % 2 == 0 : i == 0 && op->count == 3;
    if (is_value ? op->inputs[i].type->cells != 1 : !op->inputs[i].block)
      return false;
  }
  return true;
}

static bool prepare_return(G_GNUC_UNUSED Vm *vm, Op *op) {
  return op->routine->result->cells == (op->count > 0 ? op->inputs[0].type->cells : 0);
}

static void run_return(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  if (op->count == 0)
    return;
  copy_cells(vm->frame->result, vm_input(vm, op, 0), op->inputs[0].type->cells);
  promise_check(vm, op->routine->promise, vm->frame->result, "the result");
}

static void unreachable(Vm *vm, G_GNUC_UNUSED Op *op, G_GNUC_UNUSED Cell *result) {
  vm_end(vm, IR_UNDEFINED, "it reaches 'unreachable'");
}

static void assume(Vm *vm, Op *op, G_GNUC_UNUSED Cell *result) {
  if (!vm_known(vm, vm_input(vm, op, 0), "the condition"))
    vm_end(vm, IR_UNDEFINED, "what it assumes is false");
}

// clang-format off
const Operation CONTROL_OPERATIONS[] = {
  {"phi", 2, .action = run_phi},
  {"br", 1, branch, .prepare = prepare_branch},
  {"switch", 2, run_switch, .prepare = prepare_branch},
  {"ret", 0, run_return, .prepare = prepare_return},
  {"unreachable", 0, .action = unreachable},
  {"call tail musttail notail invoke", 0, call, .prepare = prepare_call},
  {"@llvm.assume", 1, .action = assume},
  {0},
};
// clang-format on
