// The passes that need a Call's run. Most keep the values that the rest of the program sees, so a
// wrong value stays wrong. text/pass.h has the rules of a pass.
#pragma once

#include "ir/call/call.h"
#include "ir/passes/pass.h"

// The module is a clone of the call's open one. Its main is not to be edited, but the harness is.
typedef struct {
  IrEdit ir;
  const Call *call;
  Harness harness;
  bool entry_is_free; // only main names it, so its type can change
} CallEdit;

void call_reduce_path(CallEdit *edit);
void call_reduce_checks(CallEdit *edit);
void call_reduce_result(CallEdit *edit);
void call_reduce_effects(CallEdit *edit);
void call_reduce_depth(CallEdit *edit);
void call_reduce_inputs(CallEdit *edit);
void call_reduce_constants(CallEdit *edit);
void call_reduce_memory(CallEdit *edit);
void call_reduce_names(CallEdit *edit);

// Deletes the instructions that nothing needs, and the parameters of the entry that have no use.
void call_remove_dead_code(CallEdit *edit);
