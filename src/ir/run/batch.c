#include "ir/run/batch.h"

#include "ir/edit/compose.h"
#include "ir/edit/garbage.h"
#include "ir/edit/target.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/run/layout.h"

// WORD is as wide as a pointer. Timer 1 counts CPU time. If fork fails, the status stays -1.
static const char DRIVER[] =
    "declare i32 @fork()\n"
    "declare i32 @waitpid(i32 signext, i32*, i32 signext)\n"
    "declare i32 @setitimer(i32 signext, [4 x WORD]*, i8*)\n"
    "declare i32 @putchar(i32 signext)\n"
    "declare void @_exit(i32 signext)\n"
    "@batch.status = global i32 0\n"
    "define void @batch.try(i32 ()* %member) ATTRIBUTES {\n"
    "  store i32 -1, i32* @batch.status\n"
    "  %child = call i32 @fork()\n"
    "  %is_child = icmp eq i32 %child, 0\n"
    "  br i1 %is_child, label %run, label %wait\n"
    "run:\n"
    "  call i32 @setitimer(i32 signext 1, [4 x WORD]* @batch.timer, i8* null)\n"
    "  %result = call i32 %member()\n"
    "  call void @_exit(i32 signext %result)\n"
    "  unreachable\n"
    "wait:\n"
    "  call i32 @waitpid(i32 signext %child, i32* @batch.status, i32 signext 0)\n"
    "  %status = load i32, i32* @batch.status\n"
    "  %succeeded = icmp eq i32 %status, 0\n"
    "  %never_ran = icmp eq i32 %status, -1\n"
    "  %known = select i1 %succeeded, i32 46, i32 88\n"
    "  %letter = select i1 %never_ran, i32 63, i32 %known\n"
    "  call i32 @putchar(i32 signext %letter)\n"
    "  ret void\n"
    "}\n";
G_STATIC_ASSERT(BATCH_SUCCEEDED == 46 && BATCH_FAILED == 88);

// Leaves only what says something about the target, and gives that of the first function's own.
static const Phrase *empty_out(IrModule *module) {
  const Phrase *attributes = NULL;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind == ENTITY_DEFINITION && !attributes)
      attributes = ir_target_attributes(module, entity);
  }
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind != ENTITY_METADATA && !ir_is_target_setting(entity) &&
        !phrase_is(entity->name, "!llvm.module.flags"))
      ir_remove(module, i);
  }
  ir_collect(module, NULL);
  return attributes ? attributes : intern(module->arena, "");
}

GBytes *batch_blank(GBytes *program) {
  g_autoptr(IrModule) module = ir_parse_file("", program, NULL);
  if (!module)
    return NULL;
  g_autofree char *code =
      g_strdup_printf("define i32 @main() %s {\n  ret i32 0\n}\n", empty_out(module)->text);
  ir_add_code(module, code);
  return ir_print(module);
}

static bool is_defined_here(const Entity *entity) {
  GlobalParts parts;
  return entity->kind == ENTITY_DEFINITION ||
         (ir_global_parts(entity_text(entity), &parts) && parts.value.end > parts.value.start);
}

GBytes *batch_member(GBytes *program, size_t index) {
  g_autoptr(IrModule) module = ir_parse_file("", program, NULL);
  if (!module)
    return NULL;
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (!entity->name || !is_defined_here(entity) || ir_is_reserved(entity->name) ||
        ir_is_numbered(entity->name))
      continue;
    g_autofree char *old = atom_name(entity->name);
    g_autofree char *name = g_strdup_printf("%s.member%zu", old, index);
    ir_plan_rename(module->arena, renaming, entity->name, name);
  }
  ir_rename(module, renaming);
  return ir_print(module);
}

GBytes *batch_driver(GBytes *blank, size_t members, unsigned milliseconds) {
  g_autoptr(IrModule) module = ir_parse_file("", blank, NULL);
  if (!module)
    return NULL;
  const Phrase *attributes = empty_out(module);
  g_autoptr(GString) code = g_string_new(DRIVER);
  g_string_append_printf(code,
                         "@batch.timer = constant [4 x WORD] [WORD 0, WORD 0, WORD %u, WORD %u]\n",
                         milliseconds / 1000, milliseconds % 1000 * 1000);
  for (size_t i = 0; i < members; i++)
    g_string_append_printf(code, "define weak i32 @main.member%zu() ATTRIBUTES {\n  ret i32 0\n}\n",
                           i);
  g_string_append(code, "define i32 @main() ATTRIBUTES {\n");
  for (size_t i = 0; i < members; i++)
    g_string_append_printf(code, "  call void @batch.try(i32 ()* @main.member%zu)\n", i);
  g_string_append(code, "  call i32 @putchar(i32 signext 10)\n  ret i32 0\n}\n");
  g_autoptr(IrIndex) index = ir_index_new(module);
  g_autoptr(Layout) layout = layout_new(index);
  g_string_replace(code, "WORD", layout->pointer_bits == 32 ? "i32" : "i64", 0);
  g_string_replace(code, "ATTRIBUTES", attributes->text, 0);
  ir_prefer_typed_pointers(module);
  ir_add_code(module, code->str);
  return ir_print(module);
}
