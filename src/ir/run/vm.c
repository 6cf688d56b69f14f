#include "ir/run/vm.h"

#include "ir/model/syntax.h"

#include <string.h>

enum { LONGEST_QUOTE = 200, STEPS_BETWEEN_LOOKS = 10000 };

// The text of the metadata node `name`, or NULL.
static const Phrase *find_node(const Vm *vm, const Phrase *name) {
  const Entity *node = name ? ir_find(vm->index, name) : NULL;
  return node ? entity_text(node) : NULL;
}

static const Phrase *follow(const Vm *vm, const Phrase *node, const char *field) {
  return node ? find_node(vm, ir_node_field(node, field)) : NULL;
}

static void append_source_line(GString *out, const Vm *vm, const Phrase *text) {
  Span attachment = ir_find_attribute(text, phrase_span(text), "!dbg");
  if (attachment.end != attachment.start + 2)
    return;
  const Phrase *location = find_node(vm, text->words[attachment.start + 1].atom);
  const Phrase *file = follow(vm, follow(vm, location, "scope"), "file");
  const Phrase *name = file ? ir_node_field(file, "filename") : NULL;
  const Phrase *line = name ? ir_node_field(location, "line") : NULL;
  if (!line || phrase_is(line, "0"))
    return;
  g_autofree char *path = atom_name(name);
  g_string_append_printf(out, " at %s:%s", path, line->text);
}

char *vm_place(const Vm *vm, const Op *op) {
  GString *place = g_string_new(NULL);
  g_string_printf(place, "in %s", op->routine->name->text);
  append_source_line(place, vm, op->source->text);
  g_string_append(place, ":\n    ");
  if (op->source->name)
    g_string_append_printf(place, "%s = ", op->source->name->text);
  g_string_append_printf(place, "%.*s%s", LONGEST_QUOTE, op->source->text->text,
                         op->source->text->length > LONGEST_QUOTE ? " ..." : "");
  return g_string_free(place, false);
}

void vm_end(Vm *vm, IrEnding ending, const char *format, ...) {
  if (vm->ended)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *place = vm->op ? vm_place(vm, vm->op) : NULL;
  vm->ended = true;
  vm->run->ending = ending;
  vm->run->message = g_strjoin(", ", cause, place, NULL);
}

void vm_lapse(Vm *vm, const Op *store, const char *format, ...) {
  if (vm->run->lapse)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *place = vm_place(vm, vm->op);
  g_autofree char *other = store ? vm_place(vm, store) : NULL;
  vm->run->lapse = g_strconcat(cause, ", ", place, other ? "\n  The store is " : NULL, other, NULL);
}

void vm_choose(Vm *vm, const char *what) {
  if (vm->run->choice)
    return;
  g_autofree char *place = vm->op ? vm_place(vm, vm->op) : g_strdup("in its exit status");
  vm->run->choice = g_strdup_printf("it depends on %s, %s", what, place);
}

void vm_exit(Vm *vm, uint64_t status) {
  if (!vm->ended)
    vm->run->status = (int)(status & UINT8_MAX);
  vm->ended = true;
}

static bool is_interrupted(Vm *vm) {
  if (vm->run->steps < vm->next_look)
    return false;
  vm->next_look = vm->run->steps + STEPS_BETWEEN_LOOKS;
  gint64 deadline = vm->options.deadline;
  return stop_requested(vm->options.stop) || (deadline && g_get_monotonic_time() >= deadline);
}

bool vm_spend(Vm *vm, uint64_t steps) {
  vm->run->steps += steps;
  if (vm->run->steps > vm->options.step_limit)
    vm_end(vm, IR_PAST_LIMIT, "it runs for more than %" G_GUINT64_FORMAT " steps",
           vm->options.step_limit);
  else if (is_interrupted(vm))
    vm_end(vm, IR_PAST_LIMIT, "it was stopped");
  return !vm->ended;
}

void *vm_allocate(Vm *vm, size_t size) {
  return memset(slab_allocate(&vm->slab, MAX(size, 1)), 0, size);
}

static void end_at_poison(Vm *vm, const Op *origin, const char *use) {
  vm_end(vm, IR_UNDEFINED, "%s is poison", use);
  g_autofree char *message = vm->run->message;
  g_autofree char *place = vm_place(vm, origin);
  vm->run->message =
      g_strdup_printf("%s\n  The poison arises where %s, %s", message, origin->why_poison, place);
}

uint64_t vm_known(Vm *vm, const Cell *cell, const char *use) {
  if (G_LIKELY(!cell->poison && !cell->unknown && cell->origin != ORIGIN_PLACEMENT) || vm->ended)
    return cell->bits;
  if (cell->poison)
    end_at_poison(vm, vm->ops->pdata[cell->poison - 1], use);
  else if (!cell->unknown)
    vm_choose(vm, ON_PLACEMENT);
  else if (vm->has_open_bits)
    vm_choose(vm, "a value that LLVM leaves open");
  else
    vm_end(vm, IR_UNDEFINED, "%s comes from uninitialised memory or undef", use);
  return cell->bits;
}

void vm_poison(Vm *vm, Cell *cells, uint64_t count, const char *why) {
  if (!vm->op) {
    vm_end(vm, IR_UNSUPPORTED, "there is poison outside any function");
    return;
  }
  vm->op->why_poison = why;
  for (uint64_t i = 0; i < count; i++)
    cells[i] = (Cell){.poison = vm->op->serial};
}

void vm_make_unknown(const Vm *vm, const Type *type, Cell *cells) {
  for (uint64_t i = 0; i < type->count && type->cells > 0; i++)
    vm_make_unknown(vm, type_part(type, i).type, cells + type_part(type, i).cell);
  for (uint64_t i = 0; type->lane == type && i < type->cells; i++) {
    uint64_t all = low_bits(type->bits - 64 * i);
    cells[i] = (Cell){.bits = vm->options.mirrored ? all : 0, .unknown = all};
  }
}
