#include "ir/run/run.h"

#include "base/rule.h"
#include "ir/model/parse.h"
#include "ir/model/syntax.h"
#include "ir/run/aliasing.h"
#include "ir/run/constants.h"
#include "ir/run/control.h"
#include "ir/run/decode.h"
#include "ir/run/lanes.h"
#include "ir/run/recorder.h"
#include "ir/run/spell.h"

static Vm *vm_new(IrRun *run, const IrModule *source, IrRunOptions options) {
  Vm *vm = g_new(Vm, 1);
  IrModule *module = ir_module_clone(source);
  options.step_limit = options.step_limit ? options.step_limit : IR_STEP_LIMIT;
  *vm = (Vm){run,
             options,
             .module = module,
             .arena = module->arena,
             .index = ir_index_new(module),
             .aliasing = aliasing_new(),
             .lane = lane_new(options.mirrored),
             .routines = g_hash_table_new_full(NULL, NULL, NULL, routine_free),
             .ops = g_ptr_array_new(),
             .exit_handlers = g_array_new(false, false, sizeof(ExitHandler))};
  vm->layout = layout_new(vm->index);
  vm->pointer = layout_type(vm->layout, intern(vm->arena, "ptr"));
  vm->memory = memory_new(vm->layout, options.mirrored);
  if (vm->pointer->bits != 32 && vm->pointer->bits != 64)
    vm_end(vm, IR_UNSUPPORTED, "its pointers have neither 32 nor 64 bits");
  return vm;
}

void ir_run_free(IrRun *run) {
  if (!run)
    return;
  Vm *vm = run->vm;
  g_clear_pointer(&vm->recorder, recorder_free);
  g_hash_table_unref(vm->routines);
  g_ptr_array_unref(vm->ops);
  g_array_unref(vm->exit_handlers);
  aliasing_free(vm->aliasing);
  memory_free(vm->memory);
  lane_free(vm->lane);
  layout_free(vm->layout);
  slab_clear(&vm->slab);
  ir_index_free(vm->index);
  ir_module_unref(vm->module);
  g_free(vm);
  g_string_free(run->output, true);
  g_array_unref(run->calls);
  g_free(run->message);
  g_free(run->choice);
  g_free(run->loose_math);
  g_free(run->lapse);
  g_free(run);
}

// An element of @llvm.global_ctors or @llvm.global_dtors.
typedef struct {
  Cell priority;
  Cell function;
  Cell data;
} Structor;

static int compare_priorities(const void *first, const void *second) {
  return (int)((const Structor *)first)->priority.bits -
         (int)((const Structor *)second)->priority.bits;
}

// An array of Structor, by priority.
static GArray *read_structors(Vm *vm, const char *name) {
  GArray *list = g_array_new(false, false, sizeof(Structor));
  const Entity *entity = ir_find(vm->index, intern(vm->arena, name));
  GlobalParts parts;
  if (!entity || !ir_global_parts(entity_text(entity), &parts))
    return list;
  const Type *type = layout_type_at(vm->layout, entity_text(entity), parts.type);
  if (type->cells == type->count * (sizeof(Structor) / sizeof(Cell)) && type->cells <= MOST_CELLS)
    g_array_append_vals(
        list, constant_value(vm, type, phrase_slice(vm->arena, entity_text(entity), parts.value)),
        (unsigned)type->count);
  g_array_sort(list, compare_priorities);
  return list;
}

// The program's name is not known, and neither is its environment.
static uint64_t make_argv(Vm *vm) {
  uint64_t argv =
      memory_allocate(vm, OBJECT_STACK, 2 * vm->pointer->size, vm->pointer->align)->address;
  Object *name = memory_allocate(vm, OBJECT_EXTERNAL, 1, 1);
  memory_write(vm, argv, vm->pointer, &(Cell){.bits = name->address});
  memory_write(vm, argv + vm->pointer->size, vm->pointer, &(Cell){.bits = 0});
  return argv;
}

// The C library calls the functions that such sections point to, in an order that the linker sets.
static void refuse_start_up_sections(Vm *vm) {
  static Rule start_up = {.source = "^\"\\.((preinit|init|fini)_array|ctors|dtors)\\b"};
  for (size_t i = 0; i < ir_length(vm->module); i++) {
    const Entity *entity = ir_entity(vm->module, i);
    if (entity->kind != ENTITY_GLOBAL)
      continue;
    const Phrase *text = entity_text(entity);
    Span section = ir_find_attribute(text, phrase_span(text), "section");
    const char *name = section.start < section.end ? text->words[section.end - 1].atom->text : NULL;
    if (name && rule_matches(&start_up, name))
      vm_end(vm, IR_UNSUPPORTED, "%s is in the section %s", entity->name->text, name);
  }
}

static void run_program(Vm *vm) {
  const Entity *main = ir_find(vm->index, intern(vm->arena, "@main"));
  if (!main || main->kind != ENTITY_DEFINITION) {
    vm_end(vm, IR_UNSUPPORTED, "it does not define @main");
    return;
  }
  const Routine *routine = decode_routine(vm, main);
  if (routine && routine->result->kind != TYPE_INTEGER)
    vm_end(vm, IR_UNSUPPORTED, "its @main returns no exit status");
  refuse_start_up_sections(vm);
  g_autoptr(GArray) constructors = read_structors(vm, "@llvm.global_ctors");
  g_autoptr(GArray) destructors = read_structors(vm, "@llvm.global_dtors");
  for (size_t i = 0; i < destructors->len; i++)
    g_array_append_vals(vm->exit_handlers,
                        &(ExitHandler){g_array_index(destructors, Structor, i).function.bits, 0},
                        1);
  for (size_t i = 0; i < constructors->len; i++)
    control_call_back(vm, g_array_index(constructors, Structor, i).function.bits, NULL, 0);
  uint64_t argv = make_argv(vm);
  uint64_t environment = memory_allocate(vm, OBJECT_EXTERNAL, 1, vm->pointer->align)->address;
  uint64_t arguments[] = {1, argv, environment};
  control_exit(
      vm, control_call_back(vm, memory_global(vm, main->name), arguments, G_N_ELEMENTS(arguments)));
}

IrRun *ir_run(const IrModule *module, IrRunOptions options) {
  IrRun *run = g_new(IrRun, 1);
  *run = (IrRun){IR_EXITED, .output = g_string_new(NULL),
                 .calls = g_array_new(false, false, sizeof(IrCall))};
  run->vm = vm_new(run, module, options);
  if (!run->vm->ended)
    run_program(run->vm);
  return run;
}

IrRun *ir_run_text(const char *name, GBytes *text, IrRunOptions options, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  return module ? ir_run(module, options) : NULL;
}

bool ir_run_has_function(const Phrase *name) {
  return operation_find(name->text) != NULL;
}

static const Op *find_op(const IrRun *run, const Phrase *function, const Phrase *value) {
  const Routine *routine = g_hash_table_lookup(run->vm->routines, function);
  return routine ? g_hash_table_lookup(routine->ops, value) : NULL;
}

const char *ir_run_placed_answer(const IrRun *run, const Phrase *function, const Phrase *value) {
  const Op *op = find_op(run, function, value);
  return op ? op->answer : NULL;
}

const Phrase *ir_run_value(const IrRun *run, const Phrase *function, const Phrase *value,
                           IrTime time) {
  const Op *op = find_op(run, function, value);
  if (!op || !op->kept)
    return NULL;
  return spell_value(&(Speller){.vm = run->vm}, op->type,
                     op->kept + (time == IR_LAST_TIME ? op->type->cells : 0));
}

bool ir_run_took_edge(const IrRun *run, const Phrase *function, const Phrase *label,
                      size_t operand) {
  const Routine *routine = g_hash_table_lookup(run->vm->routines, function);
  const CodeBlock *block = routine ? g_hash_table_lookup(routine->blocks, label) : NULL;
  const Op *last = block ? &block->ops[block->count - 1] : NULL;
  if (!last || !last->action)
    return false;
  if (last->normal_successor)
    return last->source->operands[operand].value == last->normal_successor->label;
  return last->inputs[operand].taken;
}
