#include "ir/run/decode.h"

#include "base/rule.h"
#include "ir/edit/attributes.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/run/constants.h"
#include "ir/run/operations.h"
#include "ir/run/promises.h"

void routine_free(void *data) {
  Routine *routine = data;
  ir_function_free(routine->function);
  g_hash_table_unref(routine->ops);
  g_hash_table_unref(routine->blocks);
}

static bool can_hold(const Type *type) {
  return type->kind != TYPE_UNKNOWN && type->cells <= MOST_CELLS;
}

// A PHI has a second place in the frame, where its next value waits until all PHIs have theirs.
static void place_op(Vm *vm, Routine *routine, Op *op, const Phrase *name, const Phrase *type) {
  op->type = layout_type(vm->layout, type);
  op->routine = routine;
  op->flags = routine->is_loose ? FLAG_LOOSE : 0;
  op->slot = routine->cells;
  g_ptr_array_add(vm->ops, op);
  op->serial = vm->ops->len;
  if (can_hold(op->type))
    routine->cells += op->type->cells * (op->source && op->source->opcode == IR_PHI ? 2 : 1);
  if (name)
    phrase_table_put(routine->ops, name, op);
}

static CodeBlock *place_block(Vm *vm, Routine *routine, const IrBlock *source) {
  CodeBlock *block = vm_allocate(vm, sizeof *block);
  block->label = source->label;
  block->ops = vm_allocate(vm, source->instructions->len * sizeof(Op));
  for (size_t i = 0; i < source->instructions->len; i++) {
    const IrInstruction *line = ir_at(source, i);
    if (!ir_is_code(line))
      continue;
    block->phis += line->opcode == IR_PHI && block->phis == block->count;
    Op *op = &block->ops[block->count++];
    op->source = line;
    place_op(vm, routine, op, line->name, ir_result_type(vm->index, line));
  }
  phrase_table_put(routine->blocks, block->label, block);
  return block;
}

static void mark_dormant_alloca(const Routine *routine, const IrInstruction *line) {
  enum { MOST_CASTS = 4 };
  if (!ir_callee(line) || !g_str_has_prefix(ir_callee(line)->text, "@llvm.lifetime.start"))
    return;
  Op *op = g_hash_table_lookup(routine->ops, line->operands[line->count - 1].value);
  for (int casts = 0; casts < MOST_CASTS && op && op->source; casts++)
    if (op->source->opcode == IR_ALLOCA)
      op->flags |= FLAG_DORMANT;
    else if (op->source->opcode == IR_CAST || op->source->opcode == IR_GETELEMENTPTR)
      op = g_hash_table_lookup(routine->ops, op->source->operands[0].value);
}

static void place_parameters(Vm *vm, Routine *routine, const IrSignature *signature) {
  routine->parameter_count = signature->parameters->len;
  routine->parameters = vm_allocate(vm, routine->parameter_count * sizeof(Op));
  for (size_t i = 0; i < routine->parameter_count; i++) {
    const IrParameter *parameter = ir_parameter(signature, i);
    const Phrase *attributes = parameter->attributes;
    Op *op = &routine->parameters[i];
    place_op(vm, routine, op, parameter->name, parameter->type);
    op->promise = promise_read(vm, op->type, attributes, phrase_span(attributes));
    op->flags = op->type->kind == TYPE_POINTER && ir_has_attribute(attributes, "noalias")
                    ? FLAG_NOALIAS
                    : 0;
    Span by_value = ir_find_attribute(attributes, phrase_span(attributes), "byval");
    if (by_value.start < by_value.end) {
      op->allocated =
          layout_type_at(vm->layout, attributes, phrase_inside(attributes, by_value.start + 1));
      op->number =
          attribute_number(attributes, phrase_span(attributes), "align", op->allocated->align);
    }
    if (!can_hold(op->type) || (op->allocated && op->type->kind != TYPE_POINTER))
      vm_end(vm, IR_UNSUPPORTED, "%s takes a '%s'", routine->name->text, op->type->text->text);
  }
}

Routine *decode_routine(Vm *vm, const Entity *definition) {
  Routine *routine = g_hash_table_lookup(vm->routines, definition->name);
  if (routine)
    return routine;
  size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(vm->index->positions, definition->name));
  IrFunction *function = ir_function_open(vm->index, position - 1);
  if (!function) {
    vm_end(vm, IR_UNSUPPORTED, "the blocks of %s are malformed", definition->name->text);
    return NULL;
  }
  const IrSignature *signature = &function->signature;
  routine = vm_allocate(vm, sizeof *routine);
  *routine = (Routine){definition->name, function, phrase_table_new(), phrase_table_new(),
                       .result = layout_type(vm->layout, signature->result)};
  phrase_table_put(vm->routines, routine->name, routine);
  routine->promise =
      promise_read(vm, routine->result, signature->prefix, phrase_span(signature->prefix));
  routine->is_loose = ir_select_attributes(vm->module, definition, IR_LOOSE_ATTRIBUTES)->count > 0;
  routine->is_norecurse = ir_select_attributes(vm->module, definition, "norecurse")->count > 0;
  place_parameters(vm, routine, signature);
  routine->entry = place_block(vm, routine, ir_block(function, 0));
  for (size_t i = 1; i < function->blocks->len; i++)
    place_block(vm, routine, ir_block(function, i));
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    mark_dormant_alloca(routine, ir_at(block, i));
  return vm->ended ? NULL : routine;
}

static unsigned read_flags(const Phrase *text) {
  static const struct {
    const char *words;
    Flag flag;
  } FLAGS[] = {
      {"nuw", FLAG_NUW},           {"nsw nusw inbounds", FLAG_NSW},
      {"exact", FLAG_EXACT},       {"disjoint", FLAG_DISJOINT},
      {"nneg", FLAG_NNEG},         {"samesign", FLAG_SAMESIGN},
      {"inbounds", FLAG_INBOUNDS}, {"nnan fast", FLAG_NNAN},
      {"ninf fast", FLAG_NINF},    {"fast nsz arcp contract afn reassoc", FLAG_LOOSE},
      {"volatile", FLAG_VOLATILE},
  };
  unsigned flags = 0;
  for (size_t word = 1; word < text->count && !ir_starts_type(text, word); word++)
    for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++)
      flags |= word_in(text, word, FLAGS[i].words) ? FLAGS[i].flag : 0;
  return flags;
}

static Input read_input(Vm *vm, const Op *op, const IrOperand *operand) {
  Input input = {.type = operand->type ? layout_type(vm->layout, operand->type) : vm->pointer};
  bool is_local = ir_is_local(operand->value) && op->routine;
  const Op *definition = is_local ? g_hash_table_lookup(op->routine->ops, operand->value) : NULL;
  if (operand->role == IR_ROLE_SUCCESSOR || operand->role == IR_ROLE_PREDECESSOR) {
    input.block = is_local ? g_hash_table_lookup(op->routine->blocks, operand->value) : NULL;
    if (!input.block)
      vm_end(vm, IR_UNSUPPORTED, "there is no block %s", operand->value->text);
  } else if (!can_hold(input.type) || input.type->kind == TYPE_VOID) {
    vm_end(vm, IR_UNSUPPORTED, "it has a value of type '%.60s'", input.type->text->text);
  } else if (!is_local) {
    input.constant = constant_value(vm, input.type, operand->value);
  } else if (definition && definition->type->cells == input.type->cells) {
    input.slot = definition->slot;
  } else {
    vm_end(vm, IR_UNSUPPORTED, "%s is not defined with that type", operand->value->text);
  }
  if (operand->role == IR_ROLE_ARGUMENT)
    input.promise =
        promise_read(vm, input.type, op->source->text,
                     (Span){ir_skip_type(op->source->text, operand->start), operand->span.start});
  return input;
}

static void read_inputs(Vm *vm, Op *op) {
  const IrInstruction *source = op->source;
  op->inputs = vm_allocate(vm, source->count * sizeof(Input));
  FOR_EACH_OPERAND (source, operand)
    if (!ir_callee(source) || operand->role == IR_ROLE_ARGUMENT)
      op->inputs[op->count++] = read_input(vm, op, operand);
    else if (operand->role == IR_ROLE_CALLEE && !ir_calls_inline_assembly(source) &&
             !ir_is_reserved(operand->value))
      op->callee = read_input(vm, op, operand);
    else if (operand->role == IR_ROLE_SUCCESSOR && !op->normal_successor)
      op->normal_successor = read_input(vm, op, operand).block;
}

// Assembly without any text only hides something from the optimiser, as Rust's black_box does. It
// does nothing, or gives back the one value that is tied to its result.
static const Operation *find_assembly(const Op *op) {
  static Rule gives_back = {.source = "\"\", \"=\\w+,0(,~[^,]+)*\"$"};
  const Phrase *assembly = ir_callee(op->source);
  if (op->source->opcode != IR_CALL || !word_is(assembly, assembly->count - 3, "\"\""))
    return NULL;
  if (op->type->kind == TYPE_VOID)
    return operation_find("@llvm.donothing");
  return rule_matches(&gives_back, assembly->text) ? operation_find("@llvm.ssa.copy") : NULL;
}

bool decode_op(Vm *vm, Op *op) {
  const IrInstruction *source = op->source;
  const char *opcode = source->text->count > 0 ? source->text->words[0].atom->text : "";
  const Operation *operation =
      ir_calls_inline_assembly(source) ? find_assembly(op) : operation_find(opcode);
  if (!operation && ir_calls_inline_assembly(source))
    vm_end(vm, IR_UNSUPPORTED, "it has inline assembly");
  else if (!operation || source->opcode == IR_UNKNOWN)
    vm_end(vm, IR_UNSUPPORTED, "it has the instruction '%s'", opcode);
  else if (!can_hold(op->type))
    vm_end(vm, IR_UNSUPPORTED, "it has a value of type '%.60s'", op->type->text->text);
  else
    read_inputs(vm, op);
  op->flags |= read_flags(source->text);
  if (!operation || vm->ended || !operation_adopt(vm, op, operation))
    return false;
  op->action = operation_action(operation);
  return true;
}
