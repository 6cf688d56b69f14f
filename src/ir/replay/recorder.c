// The instrumented copy of the part, and the code around it.
#include "base/rule.h"
#include "base/words.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/rename.h"
#include "ir/model/types.h"
#include "ir/replay/excerpt.h"
#include "ir/replay/log.h"
#include "ir/replay/replay.h"

#include <inttypes.h>

// PTR stands for a pointer to bytes. Sizes go to the C library as pointers, which have the width of
// size_t on any target.
static const char RUNTIME[] =
    "@file = internal global PTR null\n"
    "@calls = internal global i64 0\n"
    "@logged = internal global i64 0\n"
    "@header = internal global [4 x i64] zeroinitializer\n"
    "@mode = internal constant [2 x i8] c\"a\\00\"\n"
    "@record.value = global [65536 x i8] zeroinitializer, align 1024\n"
    "declare PTR @fopen(PTR, PTR)\n"
    "declare PTR @fwrite(PTR, PTR, PTR, PTR)\n"
    "declare i32 @fflush(PTR)\n"
    "define internal void @put(PTR %bytes, i64 %size) {\n"
    "  %file = load PTR, <PTR> @file\n"
    "  %count = inttoptr i64 %size to PTR\n"
    "  call PTR @fwrite(PTR %bytes, PTR inttoptr (i64 1 to PTR), PTR %count, PTR %file)\n"
    "  ret void\n"
    "}\n"
    "define void @record.event(i64 %kind, i64 %index, PTR %bytes, i64 %size) {\n"
    "  %before = load i64, <i64> @logged\n"
    "  %sum = add i64 %before, %size\n"
    "  %after = add i64 %sum, 32\n"
    "  store i64 %after, <i64> @logged\n"
    "  %fits = icmp ult i64 %after, LIMIT\n"
    "  %file = load PTR, <PTR> @file\n"
    "  %open = icmp ne PTR %file, null\n"
    "  %wanted = and i1 %fits, %open\n"
    "  br i1 %wanted, label %write, label %done\n"
    "write:\n"
    "  %address = ptrtoint PTR %bytes to i64\n"
    "  %one = insertvalue [4 x i64] zeroinitializer, i64 %kind, 0\n"
    "  %two = insertvalue [4 x i64] %one, i64 %index, 1\n"
    "  %three = insertvalue [4 x i64] %two, i64 %address, 2\n"
    "  %four = insertvalue [4 x i64] %three, i64 %size, 3\n"
    "  store [4 x i64] %four, <[4 x i64]> @header\n"
    "  call void @put(PTR bitcast (<[4 x i64]> @header to PTR), i64 32)\n"
    "  call void @put(PTR %bytes, i64 %size)\n"
    "  br label %done\n"
    "done:\n"
    "  ret void\n"
    "}\n"
    // Gives -1, 0 or 1: this call is before the chosen one, is that one, or is after it.
    "define i32 @record.enter(i64 %function) {\n"
    "  %before = load i64, <i64> @calls\n"
    "  %call = add i64 %before, 1\n"
    "  store i64 %call, <i64> @calls\n"
    "  %chosen = icmp eq i64 %call, CHOSEN\n"
    "  br i1 %chosen, label %start, label %other\n"
    "start:\n"
    "  %file = call PTR @fopen(PTR bitcast (<[LENGTH x i8]> @path to PTR),"
    " PTR bitcast (<[2 x i8]> @mode to PTR))\n"
    "  store PTR %file, <PTR> @file\n"
    "  %past = getelementptr PTR, <PTR> null, i32 1\n"
    "  %width = bitcast <PTR> %past to PTR\n"
    "  call void @record.event(i64 START, i64 %function, PTR %width, i64 0)\n"
    "  ret i32 0\n"
    "other:\n"
    "  %earlier = icmp ult i64 %call, CHOSEN\n"
    "  %side = select i1 %earlier, i32 -1, i32 1\n"
    "  ret i32 %side\n"
    "}\n"
    "define void @record.leave() {\n"
    "  call void @record.event(i64 END, i64 0, PTR null, i64 0)\n"
    "  %file = load PTR, <PTR> @file\n"
    "  call i32 @fflush(PTR %file)\n"
    "  ret void\n"
    "}\n";

static const char DECLARATIONS[] = "@record.value = external global [65536 x i8], align 1024\n"
                                   "declare void @record.event(i64, i64, PTR, i64)\n"
                                   "declare i32 @record.enter(i64)\n"
                                   "declare void @record.leave()\n";

// In the texts above, <T> is a pointer to T.
static GString *with_pointers(const Excerpt *excerpt, const char *text) {
  static Rule pointer = {.source = "<([^<>]+)>"};
  g_autofree char *typed =
      rule_replace(&pointer, text, excerpt->module->typed_pointers ? "\\1*" : "ptr");
  GString *result = g_string_new(typed);
  g_string_replace(result, "PTR", excerpt_pointer(excerpt, "i8"), 0);
  return result;
}

GBytes *ir_recorder_runtime(GBytes *part, uint64_t call, const char *path) {
  g_autoptr(Excerpt) excerpt = excerpt_read(part, false);
  GString *text = with_pointers(excerpt, RUNTIME);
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

typedef struct {
  const char *type;
  const char *value;
} Typed;

static Typed typed_of(const IrOperand *operand) {
  return (Typed){operand->type->text, operand->value->text};
}

// An i24 is stored in three bytes, although it takes up four.
static const char *size_of(const Excerpt *excerpt, const Phrase *type) {
  Arena *arena = excerpt->module->arena;
  if (ir_is_integer(type))
    return intern_printf(arena, "%" PRIu64, (g_ascii_strtoull(type->text + 1, NULL, 10) + 7) / 8)
        ->text;
  const char *pointer = excerpt_pointer(excerpt, type->text);
  return intern_printf(arena, "ptrtoint (%s getelementptr (%s, %s null, i32 1) to i64)", pointer,
                       type->text, pointer)
      ->text;
}

static void log_event(Excerpt *excerpt, EventKind kind, size_t index, Typed address,
                      const char *size) {
  const char *bytes = excerpt_pointer(excerpt, "i8");
  const Phrase *cast = excerpt_temporary(excerpt);
  excerpt_emit(excerpt, cast, "bitcast %s %s to %s", address.type, address.value, bytes);
  excerpt_emit(excerpt, NULL, "call void @record.event(i64 %d, i64 %zu, %s %s, i64 %s)", kind,
               index, bytes, cast->text, size);
}

static void log_pointer(Excerpt *excerpt, const Phrase *type, const Phrase *value) {
  if (value && ir_is_pointer(type))
    log_event(excerpt, EVENT_POINTER, 0, (Typed){type->text, value->text}, "0");
}

static void log_value(Excerpt *excerpt, EventKind kind, size_t index, const Phrase *type,
                      const Phrase *value) {
  Typed buffer = {excerpt_pointer(excerpt, "[65536 x i8]"), "@record.value"};
  const char *pointer = excerpt_pointer(excerpt, type->text);
  if (value)
    excerpt_emit(excerpt, NULL, "store %s %s, %s bitcast (%s %s to %s)", type->text, value->text,
                 pointer, buffer.type, buffer.value, pointer);
  log_event(excerpt, kind, index, buffer, value ? size_of(excerpt, type) : "0");
  log_pointer(excerpt, type, value);
}

static void log_entry(Excerpt *excerpt) {
  const IrSignature *signature = &excerpt->function->signature;
  for (size_t i = 0; i < signature->parameters->len; i++)
    log_value(excerpt, EVENT_ARGUMENT, i, ir_parameter(signature, i)->type,
              ir_parameter(signature, i)->name);
  for (size_t i = 0; i < excerpt->symbols->len; i++) {
    const Phrase *symbol = excerpt->symbols->pdata[i];
    log_event(excerpt, EVENT_SYMBOL, i, (Typed){excerpt_symbol_type(excerpt, symbol), symbol->text},
              "0");
  }
}

typedef struct {
  const IrOperand *source;      // of what is read; may be NULL
  const IrOperand *destination; // of what is written; may be NULL
  const char *size;
} Access;

// A call's first operand is its callee.
static Access access_of_call(Excerpt *excerpt, const IrInstruction *call) {
  const char *callee = ir_callee(call)->text;
  bool copies =
      g_str_has_prefix(callee, "@llvm.memcpy.") || g_str_has_prefix(callee, "@llvm.memmove.");
  if ((!copies && !g_str_has_prefix(callee, "@llvm.memset.")) || call->count < 4)
    return (Access){0};
  Typed length = typed_of(&call->operands[3]);
  const Phrase *size = excerpt_temporary(excerpt);
  excerpt_emit(excerpt, size, "%s %s %s to i64",
               g_str_equal(length.type, "i64") ? "bitcast" : "zext", length.type, length.value);
  return (Access){copies ? &call->operands[2] : NULL, &call->operands[1], size->text};
}

static Access access_of(Excerpt *excerpt, const IrInstruction *instruction, const Phrase *result) {
  const IrOperand *operands = instruction->operands;
  switch (instruction->opcode) {
  case IR_LOAD:
    return (Access){&operands[0], NULL, size_of(excerpt, result)};
  case IR_STORE:
    return (Access){NULL, &operands[1], size_of(excerpt, operands[0].type)};
  case IR_ATOMICRMW:
  case IR_CMPXCHG:
    return (Access){&operands[0], &operands[0], size_of(excerpt, operands[1].type)};
  case IR_CALL:
    return access_of_call(excerpt, instruction);
  default:
    return (Access){0};
  }
}

static void instrument(Excerpt *excerpt, const IrInstruction *instruction, void *data) {
  size_t *sites = data;
  if (!instruction) {
    log_entry(excerpt);
    return;
  }
  const Phrase *type = ir_result_type(excerpt->function->index, instruction);
  Access access = type ? access_of(excerpt, instruction, type) : (Access){0};
  if (access.source)
    log_event(excerpt, EVENT_READ, 0, typed_of(access.source), access.size);
  excerpt_keep(excerpt, instruction);
  if (access.destination)
    log_event(excerpt, EVENT_WRITE, 0, typed_of(access.destination), access.size);
  if (type && instruction->opcode == IR_LOAD)
    log_pointer(excerpt, type, instruction->name);
  if (type && excerpt_is_site(excerpt, instruction))
    log_value(excerpt, EVENT_RESULT, (*sites)++, type, instruction->name);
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
  g_autoptr(GString) arguments = g_string_new(NULL);
  for (size_t i = 0; i < signature.parameters->len; i++) {
    IrParameter *parameter = ir_parameter(&signature, i);
    parameter->name = intern_printf(arena, "%%a%zu", i);
    g_string_append_printf(arguments, "%s%s %s %s", i ? ", " : "", parameter->type->text,
                           parameter->attributes->text, parameter->name->text);
  }
  const char *convention = excerpt_convention(arena, &signature);
  const char *type = signature.result->text;
  bool is_void = g_str_equal(type, "void");
  g_string_append_printf(
      out,
      "%s {\n  %%side = call i32 @record.enter(i64 %zu)\n  switch i32 %%side, label "
      "%%recorded [ i32 -1, label %%earlier i32 1, label %%later ]\n",
      ir_signature_text(arena, &signature)->text, index);
  g_autoptr(GString) declarations = g_string_new(NULL);
  for (const char *const *copy = WORDS("earlier", "recorded", "later"); *copy; copy++) {
    const char *name = name_of_copy(arena, entity->name, *copy)->text;
    const char *result = is_void ? "" : intern_printf(arena, "%%%s.result", *copy)->text;
    bool records = g_str_equal(*copy, "recorded");
    g_string_append_printf(out, "%s:\n  %s%s call %s %s %s(%s)\n%s  ret %s %s\n", *copy, result,
                           is_void ? "" : " =", convention, type, name, arguments->str,
                           records ? "  call void @record.leave()\n" : "", type, result);
    if (!records)
      g_string_append_printf(declarations, "declare %s %s %s(%s)\n", convention, type, name,
                             arguments->str);
  }
  g_string_append_printf(out, "}\n%s", declarations->str);
  return true;
}

bool ir_recorder_make(IrRecorder *recorder, GBytes *part) {
  g_autoptr(Excerpt) excerpt = excerpt_read(part, false);
  if (!excerpt)
    return false;
  g_autoptr(GString) more = with_pointers(excerpt, DECLARATIONS);
  for (size_t i = 0, index = 0; i < ir_length(excerpt->module); i++)
    if (ir_entity(excerpt->module, i)->kind == ENTITY_DEFINITION &&
        !add_dispatcher(more, excerpt->module->arena, ir_entity(excerpt->module, i), index++))
      return false;
  size_t sites = 0;
  excerpt_rewrite(excerpt, instrument, &sites);
  rename_functions(excerpt->module, "recorded");
  *recorder = (IrRecorder){renamed_copy(part, "earlier"), excerpt_print(excerpt, more->str),
                           renamed_copy(part, "later")};
  return true;
}

void ir_recorder_clear(IrRecorder *recorder) {
  g_bytes_unref(recorder->earlier);
  g_bytes_unref(recorder->recorder);
  g_bytes_unref(recorder->later);
}
