#include "ir/edit/unverified.h"

#include "ir/model/syntax.h"

// With typed pointers, there may be casts between the alloca and its user.
static bool is_alloca(IrBody body, size_t user, const Phrase *value) {
  for (size_t i = user; i-- > 0;) {
    if (body.lines[i]->name != value)
      continue;
    if (body.lines[i]->opcode != IR_CAST || body.lines[i]->count == 0)
      return body.lines[i]->opcode == IR_ALLOCA;
    value = body.lines[i]->operands[0].value;
  }
  return false;
}

// A coroutine's promise must be null or an alloca.
static bool has_bad_promise(IrBody body, size_t index) {
  enum { PROMISE = 2 }; // after the callee and the alignment
  const IrInstruction *call = body.lines[index];
  const Phrase *callee = ir_callee(call);
  if (!callee || !g_str_equal(callee->text, "@llvm.coro.id") || call->count <= PROMISE)
    return false;
  const Phrase *promise = call->operands[PROMISE].value;
  return ir_is_local(promise) && !is_alloca(body, index, promise);
}

bool ir_breaks_unverified_rule(const Entity *function) {
  IrBody body = entity_body(function);
  for (size_t i = 0; i < body.count; i++)
    if (has_bad_promise(body, i))
      return true;
  return false;
}
