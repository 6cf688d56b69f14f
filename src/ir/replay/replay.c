// From a recording to a program: `main` fills the memory and makes the call, and each site calls a
// stub that does, call by call, what the log says.
#include "ir/replay/replay.h"

#include "base/rule.h"
#include "ir/model/print.h"
#include "ir/model/types.h"
#include "ir/replay/excerpt.h"
#include "ir/replay/image.h"

enum { LONGEST_PROGRAM = 8 << 20 };

typedef struct {
  const Phrase *result;
  GPtrArray *parameters; // their types
  GPtrArray *calls;      // a GString for each: the stores that it makes
} Stub;

typedef struct {
  Excerpt *excerpt;
  Image *image;
  GArray *stubs;
  GString *start;    // the stores with which `main` begins
  GPtrArray *passed; // a GString for each argument: the stores that make it
  GHashTable *renaming;
} Replay;

static void free_string(void *string) {
  g_string_free(string, true);
}

static void stub_clear(void *stub) {
  g_ptr_array_unref(((Stub *)stub)->parameters);
  g_ptr_array_unref(((Stub *)stub)->calls);
}

static void call_stub(const IrWriter *writer, const IrInstruction *instruction, void *data) {
  Replay *replay = data;
  const Phrase *type = ir_result_type(writer->function->index, instruction);
  if (!type || !excerpt_is_site(replay->excerpt, instruction)) {
    ir_keep(writer, instruction);
    return;
  }
  Stub stub = {type, g_ptr_array_new(), g_ptr_array_new_with_free_func(free_string)};
  g_autoptr(GString) arguments = g_string_new(NULL);
  FOR_EACH_OPERAND (instruction, operand)
    if (operand->role == IR_ROLE_ARGUMENT) {
      g_string_append_printf(arguments, "%s%s %s", arguments->len ? ", " : "", operand->type->text,
                             operand->value->text);
      g_ptr_array_add(stub.parameters, (void *)operand->type);
    }
  ir_write(writer, instruction->name, "call %s @replay.stub%u(%s)", type->text, replay->stubs->len,
           arguments->str);
  g_array_append_val(replay->stubs, stub);
}

// What a callee has written shows only when the call reads it, and is put down to the last callee.
static void follow_events(Replay *replay, const Recording *recording, size_t parameters) {
  Excerpt *excerpt = replay->excerpt;
  GString *latest = replay->start;
  for (size_t i = 0; i < recording->events->len; i++) {
    const Event *event = &g_array_index(recording->events, Event, i);
    if (event->kind == EVENT_READ) {
      image_read(replay->image, event, replay->start, latest);
    } else if (event->kind == EVENT_WRITE) {
      image_write(replay->image, event);
    } else if (event->kind == EVENT_RESULT && event->index < replay->stubs->len) {
      latest = g_string_new(NULL);
      g_ptr_array_add(g_array_index(replay->stubs, Stub, event->index).calls, latest);
      image_set_value(replay->image, event, latest);
    } else if (event->kind == EVENT_ARGUMENT && replay->passed->len < parameters) {
      g_ptr_array_add(replay->passed, g_string_new(NULL));
      image_set_value(replay->image, event, replay->passed->pdata[replay->passed->len - 1]);
    } else if (event->kind == EVENT_SYMBOL && event->index < excerpt->symbols->len) {
      IrSymbol symbol = g_array_index(excerpt->symbols, IrSymbol, event->index);
      if (!g_hash_table_contains(replay->renaming, symbol.name))
        phrase_table_put(replay->renaming, symbol.name,
                         image_address(replay->image, event->address, symbol.type));
    }
  }
}

static void add_load(const Replay *replay, GString *out, const char *name, const Phrase *type) {
  g_string_append_printf(out, "  %s = load %s, %s* %s, align 1\n", name, type->text, type->text,
                         image_value(replay->image, type)->text);
}

// A stub keeps the arguments of each call, so that a wrong one leaves a trace.
static void add_stub(const Replay *replay, GString *out, size_t number) {
  const Stub *stub = &g_array_index(replay->stubs, Stub, number);
  g_autoptr(GString) header = g_string_new(NULL);
  g_autoptr(GString) keeping = g_string_new(NULL);
  for (size_t i = 0; i < stub->parameters->len; i++) {
    const char *type = ((const Phrase *)stub->parameters->pdata[i])->text;
    g_autofree char *array = g_strdup_printf("[%u x %s]", stub->calls->len + 1, type);
    g_string_append_printf(out, "@replay.seen%zu.%zu = global %s zeroinitializer\n", number, i,
                           array);
    g_string_append_printf(header, "%s%s %%a%zu", i ? ", " : "", type, i);
    g_string_append_printf(
        keeping,
        "  %%at%zu = getelementptr %s, %s* @replay.seen%zu.%zu, i32 0, i32 %%call\n"
        "  store %s %%a%zu, %s* %%at%zu\n",
        i, array, array, number, i, type, i, type, i);
  }
  g_string_append_printf(out,
                         "@replay.calls%zu = global i32 0\n"
                         "define %s @replay.stub%zu(%s) noinline {\n"
                         "  %%call = load i32, i32* @replay.calls%zu\n"
                         "  %%next = add i32 %%call, 1\n"
                         "  store i32 %%next, i32* @replay.calls%zu\n"
                         "%s  switch i32 %%call, label %%done [\n",
                         number, stub->result->text, number, header->str, number, number,
                         keeping->str);
  for (size_t i = 0; i < stub->calls->len; i++)
    g_string_append_printf(out, "    i32 %zu, label %%call%zu\n", i, i);
  g_string_append(out, "  ]\n");
  for (size_t i = 0; i < stub->calls->len; i++)
    g_string_append_printf(out, "call%zu:\n%s  br label %%done\n", i,
                           ((GString *)stub->calls->pdata[i])->str);
  g_string_append(out, "done:\n");
  bool is_void = phrase_is(stub->result, "void");
  if (!is_void)
    add_load(replay, out, "%result", stub->result);
  g_string_append_printf(out, "  ret %s%s\n}\n", stub->result->text, is_void ? "" : " %result");
}

static void add_main(const Replay *replay, GString *out, const IrSignature *callee) {
  Arena *arena = replay->excerpt->module->arena;
  g_autoptr(GPtrArray) arguments = g_ptr_array_new();
  g_string_append_printf(out, "define i32 @main() {\n%s", replay->start->str);
  for (size_t i = 0; i < replay->passed->len; i++) {
    const Phrase *name = intern_printf(arena, "%%a%zu", i);
    g_string_append(out, ((GString *)replay->passed->pdata[i])->str);
    add_load(replay, out, name->text, ir_parameter(callee, i)->type);
    g_ptr_array_add(arguments, (void *)name);
  }
  const char *type = callee->result->text;
  const Phrase *call =
      phrase_rename(arena, ir_call_text(arena, callee, arguments), replay->renaming);
  if (g_str_equal(type, "void"))
    g_string_append_printf(out, "  %s\n  ret i32 0\n}\n", call->text);
  else
    g_string_append_printf(out,
                           "  %%result = %s\n"
                           "  store %s %%result, %s* @replay.result\n"
                           "  ret i32 0\n"
                           "}\n"
                           "@replay.result = global %s zeroinitializer\n",
                           call->text, type, type, type);
}

static const Phrase *with_addresses(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                    void *data) {
  const Replay *replay = data;
  return phrase_rename(replay->excerpt->module->arena, text, replay->renaming);
}

// Maps each function to the name that it had before the split. But `main` is ours.
static GHashTable *own_names(const Excerpt *excerpt) {
  static Rule suffix = {.source = "(?<=\\D)\\.part\\.[0-9a-f]{16}$"};
  GHashTable *renaming = phrase_table_new();
  for (size_t i = 0; i < excerpt->functions->len; i++) {
    g_autofree char *name = atom_name(excerpt->functions->pdata[i]);
    g_autofree char *own = rule_replace(&suffix, name, "");
    phrase_table_put(
        renaming, excerpt->functions->pdata[i],
        intern_name(excerpt->module->arena, "@", g_str_equal(own, "main") ? "main.replayed" : own));
  }
  return renaming;
}

static GBytes *replay_program(GBytes *part, const Recording *recording) {
  g_autoptr(Excerpt) excerpt = excerpt_read(part, true);
  size_t function = g_array_index(recording->events, Event, 0).index;
  IrModule *module = excerpt->module;
  g_autoptr(Image) image = image_new(module, recording);
  if (!image || function >= excerpt->functions->len)
    return NULL;
  size_t position = ir_position_of(module, excerpt->functions->pdata[function]);
  g_auto(IrSignature) callee = {0};
  ir_signature_read(module->arena, entity_text(ir_entity(module, position)), &callee);
  g_autoptr(GArray) stubs = g_array_new(false, false, sizeof(Stub));
  g_array_set_clear_func(stubs, stub_clear);
  g_autoptr(GString) start = g_string_new(NULL);
  g_autoptr(GPtrArray) passed = g_ptr_array_new_with_free_func(free_string);
  g_autoptr(GHashTable) renaming = own_names(excerpt);
  Replay replay = {excerpt, image, stubs, start, passed, renaming};
  ir_expand(module, call_stub, &replay);
  follow_events(&replay, recording, callee.parameters->len);
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION)
      ir_rewrite(module, i, with_addresses, &replay);
  g_autoptr(GString) more = g_string_new(NULL);
  image_define(image, more);
  for (size_t i = 0; i < stubs->len; i++)
    add_stub(&replay, more, i);
  add_main(&replay, more, &callee);
  if (more->len > LONGEST_PROGRAM)
    return NULL;
  ir_add_code(module, more->str);
  return ir_print(module);
}

GPtrArray *ir_replay_programs(GBytes *part, GBytes *log) {
  GPtrArray *programs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GArray) recordings = log_read(log);
  for (size_t i = 0; i < recordings->len; i++) {
    GBytes *program = replay_program(part, &g_array_index(recordings, Recording, i));
    if (program)
      g_ptr_array_add(programs, program);
  }
  return programs;
}
