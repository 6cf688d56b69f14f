#include "ir/call/standalone.h"

#include "ir/edit/attributes.h"
#include "ir/edit/compose.h"
#include "ir/edit/target.h"
#include "ir/model/locals.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/run/run.h"

#define PRINTING_FUNCTIONS "@printf @fprintf @puts @fputs @putchar @putc @fputc @fwrite"
#define ENDING_FUNCTIONS "@exit " IR_ABORTING_FUNCTIONS

// Both functions add to the checksum. The second takes so many bytes, or with -1 a string.
static const char CHECKSUM[] = "@output.sum = global i64 0, align 8\n"
                               "define void @output.number(i64 %number) ATTRIBUTES {\n"
                               "  %old = load i64, i64* @output.sum, align 8\n"
                               "  %scaled = mul i64 %old, 31\n"
                               "  %new = add i64 %scaled, %number\n"
                               "  store i64 %new, i64* @output.sum, align 8\n"
                               "  ret void\n"
                               "}\n"
                               "define void @output.bytes(i8* %start, i64 %size) ATTRIBUTES {\n"
                               "entry:\n"
                               "  %is_string = icmp eq i64 %size, -1\n"
                               "  %is_null = icmp eq i8* %start, null\n"
                               "  br i1 %is_null, label %done, label %test\n"
                               "test:\n"
                               "  %i = phi i64 [ 0, %entry ], [ %next, %read ]\n"
                               "  %is_past = icmp eq i64 %i, %size\n"
                               "  br i1 %is_past, label %done, label %read\n"
                               "read:\n"
                               "  %at = getelementptr i8, i8* %start, i64 %i\n"
                               "  %byte = load i8, i8* %at, align 1\n"
                               "  %wide = zext i8 %byte to i64\n"
                               "  call void @output.number(i64 %wide)\n"
                               "  %next = add i64 %i, 1\n"
                               "  %is_zero = icmp eq i8 %byte, 0\n"
                               "  %ends = and i1 %is_zero, %is_string\n"
                               "  br i1 %ends, label %done, label %test\n"
                               "done:\n"
                               "  ret void\n"
                               "}\n";

// What a Rust program needs to get to its own code, on a target of 64 bits. The function to start
// is the sixth entry of a table.
static const struct {
  const char *name; // as a pattern
  const char *body;
} RUST_FUNCTIONS[] = {
    {"@*lang_start_internal*", "%at = getelementptr ptr, ptr %1, i64 5\n"
                               "%start = load ptr, ptr %at, align 8\n"
                               "%status = call i32 %start(ptr %0)\n"
                               "ret i64 0\n"},
    {"@*__rust_alloc", "%new = call ptr @calloc(i64 1, i64 %0)  ret ptr %new"},
    {"@*__rust_alloc_zeroed", "%new = call ptr @calloc(i64 1, i64 %0)  ret ptr %new"},
    {"@*__rust_realloc", "%room = add i64 %1, %3\n"
                         "%new = call ptr @calloc(i64 1, i64 %room)\n"
                         "%same = call ptr @memmove(ptr %new, ptr %0, i64 %1)\n"
                         "ret ptr %new\n"},
};

bool ir_is_stand_in(const Phrase *function) {
  return phrase_in(function, "@output.number @output.bytes") || strstr(function->text, ".stub");
}

// The operand as an i64. NULL if it is no number.
static const char *widen(const IrWriter *writer, const IrOperand *operand) {
  if (phrase_is(operand->type, "i64"))
    return operand->value->text;
  if (!phrase_in(operand->type, "i32 double"))
    return NULL;
  const Phrase *wide = ir_write(writer, ir_new_value(writer->function), "%s %s %s to i64",
                                ir_is_integer(operand->type) ? "zext" : "bitcast",
                                operand->type->text, operand->value->text);
  return wide->text;
}

// Writes the calls that put the arguments of `call` into the checksum.
static void sum_arguments(const IrWriter *writer, const IrInstruction *call) {
  bool is_block = phrase_is(ir_callee(call), "@fwrite") && call->count > 3;
  FOR_EACH_OPERAND (call, operand) {
    if (operand->role != IR_ROLE_ARGUMENT)
      continue;
    const char *number = widen(writer, operand);
    if (number)
      ir_write(writer, NULL, "call void @output.number(i64 %s)", number);
    if (operand->type != ir_code(writer->function->module, "i8*"))
      continue;
    // Of the size and the count that fwrite takes, one is mostly 1.
    const char *size =
        is_block ? widen(writer, &call->operands[phrase_is(call->operands[2].value, "1") ? 3 : 2])
                 : NULL;
    ir_write(writer, NULL, "call void @output.bytes(i8* %s, i64 %s)", operand->value->text,
             size ? size : "-1");
  }
}

static bool is_exit_of_main(const IrFunction *function, const IrInstruction *line) {
  return phrase_is(function->signature.name, "@main") && line->opcode == IR_CALL &&
         phrase_is(ir_callee(line), "@exit") && line->count == 2 &&
         line->operands[1].type == function->signature.result;
}

// Also turns an `exit` in main into a `ret`.
static void sum_output(const IrWriter *writer, const IrInstruction *line,
                       G_GNUC_UNUSED void *data) {
  const Entity *callee = ir_find(writer->function->index, ir_callee(line));
  if (callee && callee->kind == ENTITY_DECLARATION && phrase_in(callee->name, PRINTING_FUNCTIONS))
    sum_arguments(writer, line);
  if (is_exit_of_main(writer->function, line))
    ir_write(writer, NULL, "ret %s %s", line->operands[1].type->text,
             line->operands[1].value->text);
  else
    ir_keep(writer, line);
}

// The library would hold such a function, but a Call has no library.
static const Phrase *define_here(const Phrase *text, const IrInstruction *line, void *arena) {
  if (line || !word_is(text, 1, "available_externally"))
    return text;
  return phrase_replace(arena, text, (Span){1, 2}, "internal");
}

static bool has(const IrModule *module, const char *name) {
  return ir_position_of(module, intern(module->arena, name)) < ir_length(module);
}

// New functions are for the same processor as main.
static const Phrase *attributes_of_main(const IrModule *module) {
  size_t main = ir_position_of(module, intern(module->arena, "@main"));
  return main < ir_length(module) ? ir_target_attributes(module, ir_entity(module, main))
                                  : intern(module->arena, "");
}

void ir_make_standalone(IrModule *module) {
  ir_prefer_typed_pointers(module);
  ir_expand(module, sum_output, NULL);
  for (size_t i = 0; i < ir_length(module); i++)
    ir_rewrite(module, i, define_here, module->arena);
  g_autoptr(GString) checksum = g_string_new(CHECKSUM);
  g_string_replace(checksum, "ATTRIBUTES", attributes_of_main(module)->text, 0);
  if (!has(module, "@output.sum"))
    ir_add_code(module, checksum->str);
  ir_define_missing(module);
}

static bool stays_in_library(const Phrase *name) {
  return ir_is_reserved(name) ||
         (ir_run_has_function(name) &&
          !phrase_in(name,
                     PRINTING_FUNCTIONS " " ENDING_FUNCTIONS " @fflush @atexit @__cxa_atexit"));
}

static bool never_returns(const IrModule *module, const Entity *function) {
  return phrase_in(function->name, ENDING_FUNCTIONS) ||
         ir_select_attributes(module, function, "noreturn")->count > 0;
}

static const char *stub_body(IrModule *module, const Entity *function, const Phrase *result) {
  if (never_returns(module, function)) {
    if (!has(module, "@llvm.trap"))
      ir_add_code(module, "declare void @llvm.trap()");
    return "call void @llvm.trap() unreachable";
  }
  for (size_t i = 0; i < G_N_ELEMENTS(RUST_FUNCTIONS); i++)
    if (g_pattern_match_simple(RUST_FUNCTIONS[i].name, function->name->text)) {
      if (!has(module, "@calloc"))
        ir_add_code(module, "declare ptr @calloc(i64, i64)");
      if (!has(module, "@memmove"))
        ir_add_code(module, "declare ptr @memmove(ptr, ptr, i64)");
      return RUST_FUNCTIONS[i].body;
    }
  const Phrase *zero = ir_zero(module->arena, result);
  return zero ? ir_code(module, "ret %s %s", result->text, zero->text)->text : "ret void";
}

static void define_function(IrModule *module, size_t position, const Phrase *attributes) {
  Arena *arena = module->arena;
  const Entity *declaration = ir_entity(module, position);
  g_auto(IrSignature) signature = {0};
  if (!ir_signature_read(arena, entity_text(declaration), &signature))
    return;
  signature.keyword = intern(arena, "define");
  signature.prefix = ir_without_attributes(
      arena, signature.prefix,
      "extern_weak external dllimport nonnull dereferenceable range noalias !dbg !type");
  signature.suffix = attributes;
  g_autofree char *code =
      g_strdup_printf("%s {\n%s\n}\n", ir_signature_text(arena, &signature)->text,
                      stub_body(module, declaration, signature.result));
  g_ptr_array_remove_index(module->entities, (unsigned)position);
  ir_insert_code(module, position, code);
}

static void define_variable(IrModule *module, size_t position, const GlobalParts *parts) {
  Arena *arena = module->arena;
  const Phrase *text = entity_text(ir_entity(module, position));
  const Phrase *type = phrase_slice(arena, text, parts->type);
  const Phrase *zero = ir_zero(arena, type);
  const Phrase *prefix = ir_without_attributes(arena, phrase_slice(arena, text, parts->prefix),
                                               "extern_weak external dllimport");
  const Phrase *variable = intern_printf(arena, "global %s %s", type->text, zero ? zero->text : "");
  ir_set_text(module, position,
              phrase_replace(arena, text, (Span){parts->prefix.start, parts->type.end},
                             phrase_join(arena, prefix, variable)->text));
}

// Each gets a new name, or it would take the place of the library's own, and LLVM would assume that
// it does what that does.
void ir_define_missing(IrModule *module) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  const Phrase *attributes = attributes_of_main(module);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    GlobalParts parts;
    if (entity->kind == ENTITY_DECLARATION && entity->name && !stays_in_library(entity->name))
      define_function(module, i, attributes);
    else if (entity->kind == ENTITY_GLOBAL && ir_global_parts(entity_text(entity), &parts) &&
             parts.value.start == parts.value.end)
      define_variable(module, i, &parts);
    else
      continue;
    g_autofree char *old = atom_name(entity->name);
    g_autofree char *name = g_strconcat(old, ".stub", NULL);
    if (!g_str_has_suffix(old, ".stub") && strlen(old) > 1)
      ir_plan_rename(module->arena, renaming, entity->name, name);
  }
  if (g_hash_table_size(renaming) > 0)
    ir_rename(module, renaming);
}
