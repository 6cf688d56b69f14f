#include "ir/passes/weight.h"

#include "ir/model/syntax.h"

typedef struct {
  size_t edges;
  size_t undefined; // `undef` counts twice; `poison`, `unreachable` and a null address once
  size_t numbered;  // values and labels
} Blemishes;

// It is the custom to build a vector or an aggregate up from poison.
static bool is_customary_poison(const IrInstruction *line, const IrOperand *operand) {
  bool first = operand == line->operands;
  return line->opcode == IR_SHUFFLEVECTOR
             ? !first
             : first && (line->opcode == IR_INSERTELEMENT || line->opcode == IR_INSERTVALUE);
}

static void weigh_line(const IrInstruction *line, Blemishes *found) {
  found->numbered += ir_is_numbered(line->name);
  found->undefined += line->opcode == IR_UNREACHABLE;
  FOR_EACH_OPERAND (line, operand) {
    const Phrase *value = operand->value;
    found->edges += operand->role == IR_ROLE_SUCCESSOR;
    if (ir_is_local(value)) {
      found->numbered += ir_is_numbered(value);
      continue;
    }
    found->undefined += phrase_is(value, "poison") && !is_customary_poison(line, operand);
    found->undefined += phrase_is(value, "null") && operand->role == IR_ROLE_ADDRESS;
    for (size_t i = 0; i < value->count; i++)
      found->undefined += word_is(value, i, "undef") ? 2 : 0;
  }
}

Weight ir_weigh(const IrModule *module, size_t bytes) {
  Size size = ir_size(module);
  size.bytes = bytes;
  Blemishes found = {0};
  for (size_t i = 0; i < ir_length(module); i++) {
    IrBody body = entity_body(ir_entity(module, i));
    for (size_t j = 0; j < body.count; j++)
      weigh_line(body.lines[j], &found);
  }
  return (Weight){size,
                  {size.functions, size.blocks, found.edges, size.instructions, found.undefined,
                   found.numbered, bytes}};
}
