#include "mir/passes/question.h"

#include "ir/edit/attributes.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "mir/analysis/scopes.h"
#include "mir/model/parse.h"
#include "mir/model/target.h"

#include <string.h>

static const char *const A_JUMP_AND_A_RETURN = "define void @jumps() {\n"
                                               "  br label %loop\n"
                                               "loop:\n"
                                               "  br label %loop\n"
                                               "}\n"
                                               "define void @returns() { ret void }\n";

// With fewer blocks, each edge that an edit can make falls through or is a branch already.
enum { FEWEST_BLOCKS_TO_JUMP = 3 };

static bool lacks_jump(const Function *function) {
  // Once WebAssembly has scopes, a branch names one of those and not a block.
  if (function_length(function) < FEWEST_BLOCKS_TO_JUMP || has_scopes(function))
    return false;
  g_autoptr(Instruction) jump = jump_new(function, function_at(function, 0)->label);
  return !jump;
}

GBytes *question_new(const Module *module) {
  size_t i = 0;
  while (i < module_length(module) && !lacks_jump(module_at(module, i)))
    i++;
  return i < module_length(module) ? question_about(module, module_at(module, i)) : NULL;
}

GBytes *question_about(const Module *module, const Function *function) {
  g_autoptr(GBytes) text = g_bytes_new_static(A_JUMP_AND_A_RETURN, strlen(A_JUMP_AND_A_RETURN));
  g_autoptr(IrModule) ir = ir_parse_file("", text, NULL);
  // The attributes can choose the instruction set, as ARM's "+thumb-mode" does.
  if (module->ir)
    ir_restore_attributes(ir, module->ir, function->name->text);
  return ir_print(ir);
}

Module *module_with_answer(const Module *module, GBytes *answer) {
  g_autoptr(Module) teacher = module_parse("", answer, NULL);
  if (!teacher || module_length(teacher) == 0 || module_length(module) == 0)
    return NULL;
  g_autoptr(Target) target =
      target_merge(module_at(module, 0)->target, module_at(teacher, 0)->target);
  Module *taught = module_clone(module);
  for (size_t i = 0; i < module_length(taught); i++)
    function_set_target(module_edit(taught, i), target);
  return taught;
}
