// Nearly every operand is written "TYPE ATTRIBUTES VALUE", whatever the opcode. So one scan finds
// them all, even in an instruction of a later LLVM, and the opcode only says what they are for.
#include "ir/model/instruction.h"

#include "ir/model/syntax.h"

#include <string.h>

static const struct {
  const char *names;
  size_t fewest_operands;
} OPCODES[] = {
    [IR_USE_LIST_ORDER] = {"uselistorder", 0},
    [IR_UNARY] = {"fneg freeze", 1},
    [IR_BINARY] = {"add sub mul shl lshr ashr and or xor fadd fsub fmul fdiv frem", 2},
    [IR_DIVISION] = {"udiv sdiv urem srem", 2},
    [IR_COMPARE] = {"icmp fcmp", 2},
    [IR_CAST] = {"trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr "
                 "inttoptr bitcast addrspacecast",
                 1},
    [IR_SELECT] = {"select", 3},
    [IR_PHI] = {"phi", 0},
    [IR_ALLOCA] = {"alloca", 0},
    [IR_LOAD] = {"load", 1},
    [IR_STORE] = {"store", 2},
    [IR_FENCE] = {"fence", 0},
    [IR_CMPXCHG] = {"cmpxchg", 3},
    [IR_ATOMICRMW] = {"atomicrmw", 2},
    [IR_GETELEMENTPTR] = {"getelementptr", 1},
    [IR_EXTRACTELEMENT] = {"extractelement", 2},
    [IR_INSERTELEMENT] = {"insertelement", 3},
    [IR_SHUFFLEVECTOR] = {"shufflevector", 3},
    [IR_EXTRACTVALUE] = {"extractvalue", 1},
    [IR_INSERTVALUE] = {"insertvalue", 2},
    [IR_VA_ARG] = {"va_arg", 1},
    [IR_CALL] = {"call tail musttail notail", 1},
    [IR_LANDINGPAD] = {"landingpad", 0},
    [IR_FUNCLET_PAD] = {"catchpad cleanuppad", 1},
    [IR_RET] = {"ret", 0},
    [IR_BR] = {"br", 1},
    [IR_SWITCH] = {"switch", 2},
    [IR_INDIRECTBR] = {"indirectbr", 1},
    [IR_INVOKE] = {"invoke", 3},
    [IR_CALLBR] = {"callbr", 2},
    [IR_RESUME] = {"resume", 1},
    [IR_CATCHSWITCH] = {"catchswitch", 2},
    [IR_CATCHRET] = {"catchret", 2},
    [IR_CLEANUPRET] = {"cleanupret", 1},
    [IR_UNREACHABLE] = {"unreachable", 0},
};

IrOpcode ir_opcode_named(Text word) {
  for (size_t i = IR_USE_LIST_ORDER; i < G_N_ELEMENTS(OPCODES); i++)
    if (OPCODES[i].names && text_in(word, OPCODES[i].names))
      return (IrOpcode)i;
  return IR_UNKNOWN;
}

typedef struct {
  Arena *arena;
  const Phrase *text;
  IrInstruction *instruction; // without its operands
  GArray *operands;
} Reader;

static size_t add_operand(Reader *reader, IrRole role, const Phrase *type, size_t start,
                          size_t value) {
  Span span = {value, ir_skip_value(reader->text, value)};
  IrOperand operand = {role, type, phrase_slice(reader->arena, reader->text, span), span, start};
  if (role == IR_ROLE_VALUE && phrase_is(type, "label"))
    operand.role = IR_ROLE_SUCCESSOR;
  if (span.end > span.start)
    g_array_append_val(reader->operands, operand);
  return span.end;
}

static bool starts_value(const Phrase *text, size_t index) {
  return ir_skip_value(text, index) > index;
}

// A square bracket opens an array type, or else a list of cases, labels or bundles.
static bool starts_type(const Phrase *text, size_t index) {
  return ir_starts_type(text, index) &&
         (!word_is(text, index, "[") || word_is(text, index + 2, "x"));
}

// Reads a type, and the value after it if there is one.
static size_t read_typed(Reader *reader, size_t start, IrRole role) {
  const Phrase *text = reader->text;
  Span type = {start, ir_skip_type(text, start)};
  size_t value = type.end;
  while (role == IR_ROLE_ARGUMENT && value < text->count && !starts_value(text, value) &&
         !word_in(text, value, ", )"))
    value = ir_skip_attribute(text, value);
  if (starts_value(text, value))
    return add_operand(reader, role, phrase_slice(reader->arena, text, type), start, value);
  if (reader->instruction->type.end == 0)
    reader->instruction->type = type;
  return value;
}

static void read_operands(Reader *reader, Span span, IrRole role) {
  const Phrase *text = reader->text;
  for (size_t i = span.start; i < span.end;) {
    if (word_is(text, i, "metadata") && role != IR_ROLE_METADATA)
      i = starts_type(text, i + 1) ? read_typed(reader, i + 1, IR_ROLE_METADATA) : i + 1;
    else if (word_is(text, i, "!DIArgList"))
      for (i += 2; starts_type(text, i); i += word_is(text, i, ","))
        i = read_typed(reader, i, IR_ROLE_METADATA);
    else if (starts_type(text, i))
      i = read_typed(reader, i, role);
    else if (word_in(text, i, "within from"))
      i = add_operand(reader, IR_ROLE_FIXED, intern(reader->arena, "token"), i + 1, i + 1);
    else if (word_is(text, i, "!") ||
             (word_is(text, i + 1, "(") && word_kind(text, i) != TOKEN_STRING))
      i = phrase_skip(text, i + 1);
    else
      i++;
  }
}

static size_t find_type(const Phrase *text) {
  size_t index = 1;
  while (index < text->count && !ir_starts_type(text, index))
    index = ir_skip_attribute(text, index);
  return index;
}

// "TYPE A, B"
static void read_pair(Reader *reader) {
  const Phrase *text = reader->text;
  size_t next = read_typed(reader, find_type(text), IR_ROLE_VALUE);
  if (reader->operands->len == 1 && word_is(text, next, ","))
    add_operand(reader, IR_ROLE_VALUE, g_array_index(reader->operands, IrOperand, 0).type, next + 1,
                next + 1);
}

static void read_phi(Reader *reader) {
  const Phrase *text = reader->text;
  Span span = {find_type(text), ir_skip_type(text, find_type(text))};
  reader->instruction->type = span;
  const Phrase *type = phrase_slice(reader->arena, text, span);
  for (size_t i = span.end; word_is(text, i, "["); i = phrase_skip(text, i) + 1) {
    size_t label = ir_skip_value(text, i + 1) + 1;
    if (label == i + 2 || !word_is(text, label + 1, "]") || !ir_is_local(text->words[label].atom))
      return;
    add_operand(reader, IR_ROLE_VALUE, type, i + 1, i + 1);
    add_operand(reader, IR_ROLE_PREDECESSOR, intern(reader->arena, "label"), label, label);
  }
}

static void read_call(Reader *reader) {
  const Phrase *text = reader->text;
  IrInstruction *call = reader->instruction;
  call->type = (Span){find_type(text), ir_skip_type(text, find_type(text))};
  size_t open = add_operand(reader, IR_ROLE_CALLEE, NULL, call->type.end, call->type.end);
  if (reader->operands->len == 0 || !word_is(text, open, "(")) {
    call->opcode = IR_UNKNOWN;
    return;
  }
  call->arguments = phrase_inside(text, open);
  read_operands(reader, call->arguments, IR_ROLE_ARGUMENT);
  read_operands(reader, (Span){call->arguments.end, text->count}, IR_ROLE_VALUE);
  if (call->opcode == IR_CALL && g_str_has_prefix(text->words[open - 1].atom->text, "@llvm.dbg."))
    call->opcode = IR_DEBUG_RECORD;
}

// The second operand of an unknown instruction may lack a type, as that of "add" does.
static void read_unknown(Reader *reader) {
  const Phrase *text = reader->text;
  read_pair(reader);
  const IrOperand *pair = (void *)reader->operands->data;
  if (reader->operands->len == 2 &&
      (pair[1].span.end == text->count || word_is(text, pair[1].span.end, ",")))
    return;
  g_array_set_size(reader->operands, 0);
  read_operands(reader, phrase_span(text), IR_ROLE_VALUE);
}

static void read_text(Reader *reader) {
  switch (reader->instruction->opcode) {
  case IR_BINARY:
  case IR_DIVISION:
  case IR_COMPARE:
    read_pair(reader);
    break;
  case IR_PHI:
    read_phi(reader);
    break;
  case IR_CALL:
  case IR_INVOKE:
  case IR_CALLBR:
    read_call(reader);
    break;
  case IR_DEBUG_RECORD:
    read_operands(reader, phrase_inside(reader->text, 2), IR_ROLE_METADATA);
    break;
  case IR_UNKNOWN:
    read_unknown(reader);
    break;
  default:
    read_operands(reader, (Span){1, reader->text->count}, IR_ROLE_VALUE);
  }
}

static IrRole plain_role(IrOpcode opcode, size_t index) {
  switch (opcode) {
  case IR_LOAD:
  case IR_CMPXCHG:
  case IR_ATOMICRMW:
  case IR_VA_ARG:
  case IR_INDIRECTBR:
    return index == 0 ? IR_ROLE_ADDRESS : IR_ROLE_VALUE;
  case IR_STORE:
    return index == 1 ? IR_ROLE_ADDRESS : IR_ROLE_VALUE;
  case IR_DIVISION:
    return index == 1 ? IR_ROLE_DIVISOR : IR_ROLE_VALUE;
  case IR_SHUFFLEVECTOR:
    return index == 2 ? IR_ROLE_FIXED : IR_ROLE_VALUE;
  case IR_SWITCH:
    return index > 0 ? IR_ROLE_FIXED : IR_ROLE_VALUE;
  case IR_LANDINGPAD:
  case IR_FUNCLET_PAD:
    return IR_ROLE_FIXED;
  default:
    return IR_ROLE_VALUE;
  }
}

static IrOpcode read_opcode(const Phrase *name, const Phrase *text) {
  if (text->count == 0)
    return name ? IR_LABEL : IR_UNKNOWN;
  if (g_str_has_prefix(text->text, "#dbg_"))
    return IR_DEBUG_RECORD;
  return ir_opcode_named(phrase_text(text->words[0].atom));
}

const IrInstruction *ir_instruction_read(Arena *arena, Slab *memory, const Phrase *name,
                                         const Phrase *text) {
  IrInstruction head = {.opcode = read_opcode(name, text), .name = name, .text = text};
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(IrOperand));
  if (head.opcode != IR_LABEL)
    read_text(&(Reader){arena, text, &head, operands});
  head.count = operands->len;
  if (head.count < OPCODES[head.opcode].fewest_operands)
    head.opcode = IR_UNKNOWN;

  IrInstruction *instruction = slab_allocate(memory, sizeof head + head.count * sizeof(IrOperand));
  *instruction = head;
  for (size_t i = 0; i < head.count; i++) {
    instruction->operands[i] = g_array_index(operands, IrOperand, i);
    if (instruction->operands[i].role == IR_ROLE_VALUE)
      instruction->operands[i].role = plain_role(head.opcode, i);
  }
  return instruction;
}

bool ir_is_pad(const IrInstruction *instruction) {
  return instruction->opcode == IR_LANDINGPAD || instruction->opcode == IR_FUNCLET_PAD ||
         instruction->opcode == IR_CATCHSWITCH;
}

const Phrase *ir_callee(const IrInstruction *instruction) {
  return instruction->arguments.start > 0 ? instruction->operands[0].value : NULL;
}

bool ir_calls_inline_assembly(const IrInstruction *instruction) {
  return ir_callee(instruction) && word_is(ir_callee(instruction), 0, "asm");
}

static int compare_with_operand(const void *key, const void *element) {
  size_t index = *(const size_t *)key;
  Span span = ((const IrOperand *)element)->span;
  return (index >= span.end) - (index < span.start);
}

const IrOperand *ir_operand_at(const IrInstruction *instruction, size_t index) {
  return bsearch(&index, instruction->operands, instruction->count, sizeof(IrOperand),
                 compare_with_operand);
}
