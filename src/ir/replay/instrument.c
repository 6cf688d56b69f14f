// The instrumented copy of the part, and the code around it.
#include "base/words.h"
#include "ir/edit/declare.h"
#include "ir/model/locals.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/rename.h"
#include "ir/model/types.h"
#include "ir/replay/excerpt.h"
#include "ir/replay/log.h"
#include "ir/replay/replay.h"

#include <inttypes.h>

// Its pointers are typed, so that every release reads it. Sizes go to the C library as pointers,
// which have the width of size_t on any target.
static const char RUNTIME[] =
    "@file = internal global i8* null\n"
    "@calls = internal global i64 0\n"
    "@logged = internal global i64 0\n"
    "@header = internal global [4 x i64] zeroinitializer\n"
    "@mode = internal constant [2 x i8] c\"a\\00\"\n"
    "@record.value = global [65536 x i8] zeroinitializer, align 1024\n"
    "declare i8* @fopen(i8*, i8*)\n"
    "declare i8* @fwrite(i8*, i8*, i8*, i8*)\n"
    "declare i32 @fflush(i8*)\n"
    "define internal void @put(i8* %bytes, i64 %size) {\n"
    "  %file = load i8*, i8** @file\n"
    "  %count = inttoptr i64 %size to i8*\n"
    "  call i8* @fwrite(i8* %bytes, i8* inttoptr (i64 1 to i8*), i8* %count, i8* %file)\n"
    "  ret void\n"
    "}\n"
    "define void @record.event(i64 %kind, i64 %index, i8* %bytes, i64 %size) {\n"
    "  %before = load i64, i64* @logged\n"
    "  %sum = add i64 %before, %size\n"
    "  %after = add i64 %sum, 32\n"
    "  store i64 %after, i64* @logged\n"
    "  %fits = icmp ult i64 %after, LIMIT\n"
    "  %file = load i8*, i8** @file\n"
    "  %open = icmp ne i8* %file, null\n"
    "  %wanted = and i1 %fits, %open\n"
    "  br i1 %wanted, label %write, label %done\n"
    "write:\n"
    "  %address = ptrtoint i8* %bytes to i64\n"
    "  %one = insertvalue [4 x i64] zeroinitializer, i64 %kind, 0\n"
    "  %two = insertvalue [4 x i64] %one, i64 %index, 1\n"
    "  %three = insertvalue [4 x i64] %two, i64 %address, 2\n"
    "  %four = insertvalue [4 x i64] %three, i64 %size, 3\n"
    "  store [4 x i64] %four, [4 x i64]* @header\n"
    "  call void @put(i8* bitcast ([4 x i64]* @header to i8*), i64 32)\n"
    "  call void @put(i8* %bytes, i64 %size)\n"
    "  br label %done\n"
    "done:\n"
    "  ret void\n"
    "}\n"
    // Gives -1, 0 or 1: this call is before the chosen one, is that one, or is after it.
    "define i32 @record.enter(i64 %function) {\n"
    "  %before = load i64, i64* @calls\n"
    "  %call = add i64 %before, 1\n"
    "  store i64 %call, i64* @calls\n"
    "  %chosen = icmp eq i64 %call, CHOSEN\n"
    "  br i1 %chosen, label %start, label %other\n"
    "start:\n"
    "  %file = call i8* @fopen(i8* bitcast ([LENGTH x i8]* @path to i8*),"
    " i8* bitcast ([2 x i8]* @mode to i8*))\n"
    "  store i8* %file, i8** @file\n"
    "  %past = getelementptr i8*, i8** null, i32 1\n"
    "  %width = bitcast i8** %past to i8*\n"
    "  call void @record.event(i64 START, i64 %function, i8* %width, i64 0)\n"
    "  ret i32 0\n"
    "other:\n"
    "  %earlier = icmp ult i64 %call, CHOSEN\n"
    "  %side = select i1 %earlier, i32 -1, i32 1\n"
    "  ret i32 %side\n"
    "}\n"
    "define void @record.leave() {\n"
    "  call void @record.event(i64 END, i64 0, i8* null, i64 0)\n"
    "  %file = load i8*, i8** @file\n"
    "  call i32 @fflush(i8* %file)\n"
    "  ret void\n"
    "}\n";

static const char DECLARATIONS[] = "@record.value = external global [65536 x i8], align 1024\n"
                                   "declare void @record.event(i64, i64, i8*, i64)\n"
                                   "declare i32 @record.enter(i64)\n"
                                   "declare void @record.leave()\n";

GBytes *ir_recorder_runtime(uint64_t call, const char *path) {
  GString *text = g_string_new(RUNTIME);
  const struct {
    const char *name;
    uint64_t value;
  } numbers[] = {{"CHOSEN", call},
                 {"LIMIT", LOG_LIMIT},
                 {"LENGTH", strlen(path) + 1},
                 {"START", EVENT_START},
                 {"END", EVENT_END}};
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
    g_autofree char *digits = g_strdup_printf("%" PRIu64, numbers[i].value);
    g_string_replace(text, numbers[i].name, digits, 0);
  }
  g_string_append_printf(text, "@path = internal constant [%zu x i8] c\"", strlen(path) + 1);
  for (; *path; path++)
    g_string_append_printf(text, "\\%02X", (unsigned char)*path);
  return g_string_free_to_bytes(g_string_append(text, "\\00\"\n"));
}

// An i24 is stored in three bytes, although it takes up four.
static const char *size_of(const IrWriter *writer, const Phrase *type) {
  const IrModule *module = writer->function->module;
  const char *text = type->text;
  if (ir_is_integer(type))
    return ir_code(module, "%" PRIu64, (g_ascii_strtoull(text + 1, NULL, 10) + 7) / 8)->text;
  return ir_code(module, "ptrtoint (%s* getelementptr (%s, %s* null, i32 1) to i64)", text, text,
                 text)
      ->text;
}

// `type` is that of the pointer `address`.
static void log_event(const IrWriter *writer, EventKind kind, size_t index, const Phrase *type,
                      const Phrase *address, const char *size) {
  const Phrase *bytes = ir_write(writer, ir_new_value(writer->function), "bitcast %s %s to i8*",
                                 type->text, address->text);
  ir_write(writer, NULL, "call void @record.event(i64 %d, i64 %zu, i8* %s, i64 %s)", kind, index,
           bytes->text, size);
}

static void log_pointer(const IrWriter *writer, const Phrase *type, const Phrase *value) {
  if (value && ir_is_pointer(type))
    log_event(writer, EVENT_POINTER, 0, type, value, "0");
}

// `value` is NULL if the type is void.
static void log_value(const IrWriter *writer, EventKind kind, size_t index, const Phrase *type,
                      const Phrase *value) {
  const IrModule *module = writer->function->module;
  if (value)
    ir_write(writer, NULL, "store %s %s, %s* bitcast ([65536 x i8]* @record.value to %s*)",
             type->text, value->text, type->text, type->text);
  log_event(writer, kind, index, ir_code(module, "[65536 x i8]*"), ir_code(module, "@record.value"),
            value ? size_of(writer, type) : "0");
  log_pointer(writer, type, value);
}

static void log_entry(const IrWriter *writer, const Excerpt *excerpt) {
  const IrSignature *signature = &writer->function->signature;
  for (size_t i = 0; i < signature->parameters->len; i++)
    log_value(writer, EVENT_ARGUMENT, i, ir_parameter(signature, i)->type,
              ir_parameter(signature, i)->name);
  for (size_t i = 0; i < excerpt->symbols->len; i++) {
    IrSymbol symbol = g_array_index(excerpt->symbols, IrSymbol, i);
    log_event(writer, EVENT_SYMBOL, i, ir_code(excerpt->module, "%s*", symbol.type->text),
              symbol.name, "0");
  }
}

typedef struct {
  const IrOperand *source;      // of what is read; may be NULL
  const IrOperand *destination; // of what is written; may be NULL
  const char *size;
} Access;

// A call's first operand is its callee.
static Access access_of_call(const IrWriter *writer, const IrInstruction *call) {
  const char *callee = ir_callee(call)->text;
  bool copies =
      g_str_has_prefix(callee, "@llvm.memcpy.") || g_str_has_prefix(callee, "@llvm.memmove.");
  if ((!copies && !g_str_has_prefix(callee, "@llvm.memset.")) || call->count < 4)
    return (Access){0};
  const IrOperand *length = &call->operands[3];
  const Phrase *size = ir_write(writer, ir_new_value(writer->function), "%s %s %s to i64",
                                phrase_is(length->type, "i64") ? "bitcast" : "zext",
                                length->type->text, length->value->text);
  return (Access){copies ? &call->operands[2] : NULL, &call->operands[1], size->text};
}

static Access access_of(const IrWriter *writer, const IrInstruction *instruction,
                        const Phrase *result) {
  const IrOperand *operands = instruction->operands;
  switch (instruction->opcode) {
  case IR_LOAD:
    return (Access){&operands[0], NULL, size_of(writer, result)};
  case IR_STORE:
    return (Access){NULL, &operands[1], size_of(writer, operands[0].type)};
  case IR_ATOMICRMW:
  case IR_CMPXCHG:
    return (Access){&operands[0], &operands[0], size_of(writer, operands[1].type)};
  case IR_CALL:
    return access_of_call(writer, instruction);
  default:
    return (Access){0};
  }
}

typedef struct {
  const Excerpt *excerpt;
  size_t sites; // so far
} Instrumenter;

static void instrument(const IrWriter *writer, const IrInstruction *instruction, void *data) {
  Instrumenter *instrumenter = data;
  if (writer->block->position == 0 && writer->block->instructions->len == 0)
    log_entry(writer, instrumenter->excerpt);
  const Phrase *type = ir_result_type(writer->function->index, instruction);
  Access access = type ? access_of(writer, instruction, type) : (Access){0};
  if (access.source)
    log_event(writer, EVENT_READ, 0, access.source->type, access.source->value, access.size);
  ir_keep(writer, instruction);
  if (access.destination)
    log_event(writer, EVENT_WRITE, 0, access.destination->type, access.destination->value,
              access.size);
  if (type && instruction->opcode == IR_LOAD)
    log_pointer(writer, type, instruction->name);
  if (type && excerpt_is_site(instrumenter->excerpt, instruction))
    log_value(writer, EVENT_RESULT, instrumenter->sites++, type, instruction->name);
}

static const Phrase *name_of_copy(Arena *arena, const Phrase *function, const char *copy) {
  g_autofree char *plain = atom_name(function);
  g_autofree char *name = g_strconcat(plain, ".", copy, NULL);
  return intern_name(arena, "@", name);
}

static void rename_functions(IrModule *module, const char *copy) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *name = ir_entity(module, i)->name;
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION)
      phrase_table_put(renaming, name, name_of_copy(module->arena, name, copy));
  }
  ir_rename(module, renaming);
}

static GBytes *renamed_copy(GBytes *part, const char *copy) {
  g_autoptr(IrModule) module = ir_parse_file("", part, NULL);
  rename_functions(module, copy);
  return ir_print(module);
}

// A function with the original's name and type, which calls one of the three copies.
static bool add_dispatcher(GString *out, Arena *arena, const Entity *entity, size_t index) {
  g_auto(IrSignature) signature = {0};
  if (!ir_signature_read(arena, entity_text(entity), &signature) || signature.variadic)
    return false;
  g_autoptr(GPtrArray) arguments = g_ptr_array_new();
  for (size_t i = 0; i < signature.parameters->len; i++) {
    ir_parameter(&signature, i)->name = intern_printf(arena, "%%a%zu", i);
    g_ptr_array_add(arguments, (void *)ir_parameter(&signature, i)->name);
  }
  const Phrase *declaration = ir_declaration_of(arena, entity);
  size_t name = phrase_find(declaration, KIND(TOKEN_GLOBAL));
  for (const char *const *copy = WORDS("earlier", "later"); *copy; copy++)
    g_string_append_printf(out, "%s\n",
                           phrase_replace(arena, declaration, (Span){name, name + 1},
                                          name_of_copy(arena, entity->name, *copy)->text)
                               ->text);
  g_string_append_printf(
      out,
      "%s {\n"
      "  %%side = call i32 @record.enter(i64 %zu)\n"
      "  switch i32 %%side, label %%recorded [ i32 -1, label %%earlier i32 1, label %%later ]\n",
      ir_signature_text(arena, &signature)->text, index);
  bool is_void = phrase_is(signature.result, "void");
  for (const char *const *copy = WORDS("earlier", "recorded", "later"); *copy; copy++) {
    signature.name = name_of_copy(arena, entity->name, *copy);
    const char *result = is_void ? "" : intern_printf(arena, "%%%s.result", *copy)->text;
    g_string_append_printf(out, "%s:\n  %s%s%s\n", *copy, result, is_void ? "" : " = ",
                           ir_call_text(arena, &signature, arguments)->text);
    if (g_str_equal(*copy, "recorded"))
      g_string_append(out, "  call void @record.leave()\n");
    g_string_append_printf(out, "  ret %s %s\n", signature.result->text, result);
  }
  g_string_append(out, "}\n");
  return true;
}

bool ir_recorder_make(IrRecorder *recorder, GBytes *part) {
  g_autoptr(Excerpt) excerpt = excerpt_read(part, false);
  if (!excerpt)
    return false;
  g_autoptr(GString) more = g_string_new(DECLARATIONS);
  for (size_t i = 0, index = 0; i < ir_length(excerpt->module); i++)
    if (ir_entity(excerpt->module, i)->kind == ENTITY_DEFINITION &&
        !add_dispatcher(more, excerpt->module->arena, ir_entity(excerpt->module, i), index++))
      return false;
  ir_expand(excerpt->module, instrument, &(Instrumenter){excerpt, 0});
  rename_functions(excerpt->module, "recorded");
  ir_add_code(excerpt->module, more->str);
  *recorder = (IrRecorder){renamed_copy(part, "earlier"), ir_print(excerpt->module),
                           renamed_copy(part, "later")};
  return true;
}

void ir_recorder_clear(IrRecorder *recorder) {
  g_bytes_unref(recorder->earlier);
  g_bytes_unref(recorder->recorder);
  g_bytes_unref(recorder->later);
}
