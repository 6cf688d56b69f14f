#include "ir/call/standalone.h"

#include "ir/call/harness.h"
#include "ir/edit/attributes.h"
#include "ir/edit/commit.h"
#include "ir/edit/target.h"
#include "ir/model/lines.h"
#include "ir/model/locals.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"

#define PRINTING_FUNCTIONS "@printf @fprintf @puts @fputs @putchar @putc @fputc @fwrite"
#define ENDING_FUNCTIONS "@exit " IR_ABORTING_FUNCTIONS

// Both add to the checksum. The second takes so many bytes, or with -1 a string.
static const char NUMBER_HEADER[] = "define void @output.number(i64 %number)";
static const char NUMBER_BODY[] = "%old = load i64, I64* @output.sum, align 8\n"
                                  "%scaled = mul i64 %old, 31\n"
                                  "%new = add i64 %scaled, %number\n"
                                  "store i64 %new, I64* @output.sum, align 8\n"
                                  "ret void\n";
static const char BYTES_HEADER[] = "define void @output.bytes(I8* %start, i64 %size)";
static const char BYTES_BODY[] = "entry:\n"
                                 "  %is_string = icmp eq i64 %size, -1\n"
                                 "  %is_null = icmp eq I8* %start, null\n"
                                 "  br i1 %is_null, label %done, label %test\n"
                                 "test:\n"
                                 "  %i = phi i64 [ 0, %entry ], [ %next, %read ]\n"
                                 "  %is_past = icmp eq i64 %i, %size\n"
                                 "  br i1 %is_past, label %done, label %read\n"
                                 "read:\n"
                                 "  %at = getelementptr i8, I8* %start, i64 %i\n"
                                 "  %byte = load i8, I8* %at, align 1\n"
                                 "  %wide = zext i8 %byte to i64\n"
                                 "  call void @output.number(i64 %wide)\n"
                                 "  %next = add i64 %i, 1\n"
                                 "  %is_zero = icmp eq i8 %byte, 0\n"
                                 "  %ends = and i1 %is_zero, %is_string\n"
                                 "  br i1 %ends, label %done, label %test\n"
                                 "done:\n"
                                 "  ret void\n";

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

const Phrase *ir_unused_name(const IrModule *module, const char *wanted) {
  for (unsigned number = 0;; number++) {
    const Phrase *name = intern_printf(module->arena, "%s%.0u", wanted, number);
    if (ir_position_of(module, name) == ir_length(module))
      return name;
  }
}

// `text`, with its pointer types as the module writes them.
static const Phrase *in_style(const IrModule *module, const char *text) {
  g_autoptr(GString) styled = g_string_new(text);
  g_string_replace(styled, "I64*", module->typed_pointers ? "i64*" : "ptr", 0);
  g_string_replace(styled, "I8*", module->typed_pointers ? "i8*" : "ptr", 0);
  return intern(module->arena, styled->str);
}

static void set_body(IrModule *module, size_t position, const Phrase *body) {
  Slab memory = {0};
  g_autoptr(GPtrArray) lines = ir_read_lines(module->arena, &memory, phrase_text(body));
  for (size_t i = 0; i < lines->len; i++) {
    const IrInstruction *line = lines->pdata[i];
    lines->pdata[i] = (void *)ir_instruction_new(module, line->name, line->text);
  }
  slab_clear(&memory);
  ir_set_body(module, position, lines);
}

static void add_function(IrModule *module, const char *header, const Phrase *attributes,
                         const char *body) {
  ir_add(module, phrase_join(module->arena, in_style(module, header), attributes));
  set_body(module, ir_length(module) - 1, in_style(module, body));
}

// Adds to `lines` what makes an i64 of the operand, and gives that. NULL if it is no number.
static const char *widen(IrFunction *function, GPtrArray *lines, const IrOperand *operand) {
  if (phrase_is(operand->type, "i64"))
    return operand->value->text;
  if (!phrase_in(operand->type, "i32 double"))
    return NULL;
  const Phrase *name = ir_new_value(function);
  const Phrase *text = intern_printf(function->arena, "%s %s %s to i64",
                                     ir_is_integer(operand->type) ? "zext" : "bitcast",
                                     operand->type->text, operand->value->text);
  g_ptr_array_add(lines, (void *)ir_instruction_new(function->module, name, text));
  return name->text;
}

// Adds to `lines` the calls that put the arguments of `call` into the checksum.
static void sum_arguments(IrFunction *function, GPtrArray *lines, const IrInstruction *call) {
  const Phrase *bytes = in_style(function->module, "I8*");
  bool is_block = phrase_is(ir_callee(call), "@fwrite") && call->count > 3;
  FOR_EACH_OPERAND (call, operand) {
    if (operand->role != IR_ROLE_ARGUMENT)
      continue;
    const char *number = widen(function, lines, operand);
    if (number)
      g_ptr_array_add(lines,
                      (void *)ir_statement(function, "call void @output.number(i64 %s)", number));
    if (operand->type != bytes)
      continue;
    const IrOperand *size =
        &call->operands[is_block && phrase_is(call->operands[2].value, "1") ? 3 : 2];
    const char *limit = is_block ? widen(function, lines, size) : NULL;
    g_ptr_array_add(lines,
                    (void *)ir_statement(function, "call void @output.bytes(%s %s, i64 %s)",
                                         bytes->text, operand->value->text, limit ? limit : "-1"));
  }
}

static bool is_exit_of_main(const IrFunction *function, const IrInstruction *line) {
  return phrase_is(function->signature.name, "@main") && line->opcode == IR_CALL &&
         phrase_is(ir_callee(line), "@exit") && line->count == 2 &&
         line->operands[1].type == function->signature.result;
}

// Also turns an `exit` in main into a `ret`. Gives whether anything changed.
static bool sum_output(IrFunction *function, IrBlock *block) {
  g_autoptr(GPtrArray) old = g_steal_pointer(&block->instructions);
  block->instructions = g_ptr_array_new();
  for (size_t i = 0; i < old->len; i++) {
    const IrInstruction *line = old->pdata[i];
    const Entity *callee = ir_find(function->index, ir_callee(line));
    if (callee && callee->kind == ENTITY_DECLARATION && phrase_in(callee->name, PRINTING_FUNCTIONS))
      sum_arguments(function, block->instructions, line);
    if (is_exit_of_main(function, line)) {
      g_ptr_array_add(block->instructions,
                      (void *)ir_statement(function, "ret %s %s", line->operands[1].type->text,
                                           line->operands[1].value->text));
      return true;
    }
    g_ptr_array_add(block->instructions, (void *)line);
  }
  return block->instructions->len > old->len;
}

// The library would hold such a function, but a Call has no library.
static const Phrase *define_here(const Phrase *text, const IrInstruction *line, void *arena) {
  if (line || !word_is(text, 1, "available_externally"))
    return text;
  return phrase_replace(arena, text, (Span){1, 2}, "internal");
}

void ir_make_standalone(IrModule *module) {
  g_autoptr(IrIndex) index = ir_index_new(module);
  module->typed_pointers |= !arena_has_any(module->arena, "ptr");
  for (size_t i = 0; i < ir_length(module); i++) {
    g_autoptr(IrFunction) function = ir_function_open(index, i);
    bool changed = false;
    for (size_t j = 0; function && j < function->blocks->len; j++)
      changed |= sum_output(function, ir_block(function, j));
    if (changed)
      ir_function_commit(function, (IrRepair){0});
    ir_rewrite(module, i, define_here, module->arena);
  }
  const Entity *main = ir_find(index, intern(module->arena, "@main"));
  if (main && !ir_find(index, intern(module->arena, "@output.sum"))) {
    const Phrase *attributes = ir_target_attributes(module, main);
    ir_add(module, intern(module->arena, "@output.sum = global i64 0, align 8"));
    add_function(module, NUMBER_HEADER, attributes, NUMBER_BODY);
    add_function(module, BYTES_HEADER, attributes, BYTES_BODY);
  }
  ir_define_missing(module);
}

static bool stays_in_library(const Phrase *name) {
  return ir_is_reserved(name) ||
         (ir_run_has_function(name) &&
          !phrase_in(name,
                     PRINTING_FUNCTIONS " " ENDING_FUNCTIONS " @fflush @atexit @__cxa_atexit"));
}

static bool never_returns(const IrModule *module, const Entity *function) {
  const Phrase *text = entity_text(function);
  size_t word = phrase_find(text, KIND(TOKEN_ATTRIBUTE_GROUP));
  size_t group = word < text->count ? ir_position_of(module, text->words[word].atom) : SIZE_MAX;
  return phrase_in(function->name, ENDING_FUNCTIONS) || ir_has_attribute(text, "noreturn") ||
         (group < ir_length(module) &&
          ir_has_attribute(ir_group_contents(module->arena, ir_entity(module, group)), "noreturn"));
}

// Unless the module has it.
static void declare(IrModule *module, const char *declaration) {
  const Phrase *text = in_style(module, declaration);
  if (ir_position_of(module, text->words[phrase_find(text, KIND(TOKEN_GLOBAL))].atom) ==
      ir_length(module))
    ir_add(module, text);
}

static const Phrase *stub_body(IrModule *module, const Entity *function, const Phrase *result) {
  if (never_returns(module, function)) {
    declare(module, "declare void @llvm.trap()");
    return intern(module->arena, "call void @llvm.trap() unreachable");
  }
  for (size_t i = 0; i < G_N_ELEMENTS(RUST_FUNCTIONS); i++)
    if (g_pattern_match_simple(RUST_FUNCTIONS[i].name, function->name->text)) {
      declare(module, "declare ptr @calloc(i64, i64)");
      declare(module, "declare ptr @memmove(ptr, ptr, i64)");
      return intern(module->arena, RUST_FUNCTIONS[i].body);
    }
  const Phrase *zero = ir_zero(module->arena, result);
  return zero ? intern_printf(module->arena, "ret %s %s", result->text, zero->text)
              : intern(module->arena, "ret void");
}

static void define_function(IrModule *module, size_t position, const Phrase *attributes) {
  Arena *arena = module->arena;
  g_auto(IrSignature) signature = {0};
  if (!ir_signature_read(arena, entity_text(ir_entity(module, position)), &signature))
    return;
  const Phrase *body = stub_body(module, ir_entity(module, position), signature.result);
  signature.keyword = intern(arena, "define");
  signature.prefix = ir_without_attributes(
      arena, signature.prefix,
      "extern_weak external dllimport nonnull dereferenceable range noalias !dbg !type");
  signature.suffix = attributes;
  ir_set_text(module, position, ir_signature_text(arena, &signature));
  set_body(module, position, body);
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
  size_t main = ir_position_of(module, intern(module->arena, "@main"));
  const Phrase *attributes = main < ir_length(module)
                                 ? ir_target_attributes(module, ir_entity(module, main))
                                 : intern(module->arena, "");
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
