// Memory has no types, so any aligned word that holds the address of an object is taken for a
// pointer. A wrong guess makes a program that does something else, and that is run afresh anyway.
#include "ir/run/recorder.h"

#include "ir/model/syntax.h"
#include "ir/run/record.h"
#include "ir/run/spell.h"

enum { LARGEST_OBJECT = 4 << 20, MOST_LOADS = 512, LONG_GAP = 32, AMPLE_ALIGNMENT = 16 };

// What the call did with an object that was there before it.
typedef struct {
  const Object *object;
  Bytes read;      // what it read before it wrote there; all else is zero
  bool *written;   // for each byte
  uint64_t extent; // after the last byte that it touched
  IrSymbol symbol;
} Use;

struct Recorder {
  Vm *vm;
  const Routine *routine;
  Cell *frame;
  GPtrArray *uses; // in the order of their first access
  GHashTable *by_object;
  unsigned names;
  bool failed;
  bool finished;
  IrRecord record;
};

static void use_free(void *data) {
  Use *use = data;
  bytes_clear(&use->read);
  g_free(use->written);
  g_free(use);
}

Recorder *recorder_new(Vm *vm, const Routine *routine, const Cell *frame) {
  Recorder *recorder = g_new(Recorder, 1);
  *recorder = (Recorder){vm,
                         routine,
                         g_memdup2(frame, routine->cells * sizeof *frame),
                         g_ptr_array_new_with_free_func(use_free),
                         g_hash_table_new(NULL, NULL),
                         .record = {routine->name, g_ptr_array_new(), g_ptr_array_new(),
                                    g_ptr_array_new(), g_ptr_array_new(), false}};
  return recorder;
}

void recorder_free(Recorder *recorder) {
  g_free(recorder->frame);
  g_ptr_array_unref(recorder->uses);
  g_hash_table_unref(recorder->by_object);
  g_ptr_array_unref(recorder->record.arguments);
  g_ptr_array_unref(recorder->record.globals);
  g_ptr_array_unref(recorder->record.trimmed);
  g_ptr_array_unref(recorder->record.loads);
  g_free(recorder);
}

// NULL if the object is too large.
static Use *use_of(Recorder *recorder, const Object *object) {
  Use *use = g_hash_table_lookup(recorder->by_object, object);
  recorder->failed |= object->size > LARGEST_OBJECT;
  if (use || recorder->failed)
    return use;
  use = g_new(Use, 1);
  *use = (Use){object, bytes_new(object->size), g_new0(bool, object->size), 0, {0}};
  g_ptr_array_add(recorder->uses, use);
  g_hash_table_insert(recorder->by_object, (void *)object, use);
  return use;
}

static bool is_older(const Recorder *recorder, const Object *object) {
  return object->entity || object->born < recorder->vm->options.recorded_call;
}

void recorder_access(Recorder *recorder, const Object *object, uint64_t offset, uint64_t size,
                     Access access) {
  if (!is_older(recorder, object) ||
      (object->kind == OBJECT_CONSTANT && object->size > LARGEST_OBJECT))
    return;
  Use *use = use_of(recorder, object);
  if (use)
    use->extent = MAX(use->extent, offset + size);
  for (uint64_t i = offset; use && i < offset + size; i++)
    if (access == ACCESS_WRITE)
      use->written[i] = true;
    else if (!use->written[i])
      use->read.bits[i] = object->bytes.bits[i];
}

// The object that the word at `offset` points to, or NULL.
static const Object *pointee_at(const Vm *vm, const Object *object, Bytes bytes, uint64_t offset) {
  Cell word = {0};
  if (offset % vm->pointer->size == 0 && offset + vm->pointer->size <= object->size)
    bytes_read(vm, bytes_at(bytes, offset), vm->pointer, &word);
  return word.bits ? memory_find(vm, word.bits) : NULL;
}

// Where the run of plain bytes from `start` on ends. A long row of zeros is a run of its own.
static uint64_t end_of_run(const Vm *vm, const Use *use, uint64_t start, uint64_t size) {
  uint64_t last_set = start; // after the last byte that is not zero
  uint64_t end = start;
  for (; end < size && !pointee_at(vm, use->object, use->read, end); end++) {
    if (use->read.bits[end] && last_set == start && end - start >= LONG_GAP)
      return end;
    if (last_set > start && end - last_set >= LONG_GAP)
      return last_set;
    last_set = use->read.bits[end] ? end + 1 : last_set;
  }
  return end;
}

// For the first `size` bytes: an array of bytes, or a packed struct of those and of pointers.
static const Phrase *invent_type(const Vm *vm, const Use *use, uint64_t size) {
  g_autoptr(GString) fields = g_string_new(NULL);
  size_t count = 0;
  for (uint64_t start = 0, end = 0; start < size; start = end, count++) {
    end = end_of_run(vm, use, start, size);
    g_string_append(fields, count > 0 ? ", " : "");
    if (end > start)
      g_string_append_printf(fields, "[%" G_GUINT64_FORMAT " x i8]", end - start);
    else
      g_string_append(fields, "i8*");
    end += end > start ? 0 : vm->pointer->size;
  }
  return ir_code(vm->module, count == 1 ? "%s" : "<{ %s }>", fields->str);
}

static IrSymbol name_use(Recorder *recorder, Use *use) {
  const Vm *vm = recorder->vm;
  if (!use->symbol.name)
    use->symbol.type = invent_type(vm, use, use->object->size);
  while (!use->symbol.name || ir_find(vm->index, use->symbol.name))
    use->symbol.name = intern_printf(vm->arena, "@object%u", recorder->names++);
  return use->symbol;
}

static IrSymbol declare(const Object *object, void *recorder) {
  Use *use = use_of(recorder, object);
  return use ? name_use(recorder, use) : (IrSymbol){0};
}

static const Phrase *spell(Recorder *recorder, const Type *type, const Cell *cells) {
  const Phrase *text = spell_value(&(Speller){recorder->vm, declare, recorder}, type, cells);
  recorder->failed |= !text;
  return text ? text : intern(recorder->vm->arena, "");
}

static const char *spell_content(Recorder *recorder, const Use *use, const Phrase *type_text) {
  const Type *type = layout_type(recorder->vm->layout, type_text);
  g_autofree Cell *cells = g_new0(Cell, type->cells + 1);
  bytes_read(recorder->vm, use->read, type, cells);
  return spell(recorder, type, cells)->text;
}

static bool is_pointer_at(const Type *type, uint64_t offset) {
  while (type->count > 0 && type->size > 0) {
    uint64_t index = type->element ? offset / MAX(type->element->stride, 1) : type->count - 1;
    while (type->fields && type->fields[index].offset > offset)
      index--;
    offset -= type_part(type, index).offset;
    type = type_part(type, index).type;
  }
  return type->kind == TYPE_POINTER && offset == 0;
}

// An array of bytes that serves as a heap has no way to hold the pointers in it.
static bool can_hold_pointers(const Vm *vm, const Use *use, const Phrase *type) {
  for (uint64_t offset = 0; offset < use->extent; offset += vm->pointer->size)
    if (pointee_at(vm, use->object, use->read, offset) &&
        !is_pointer_at(layout_type(vm->layout, type), offset))
      return false;
  return true;
}

// A variable of the module with what the call read as its content. Unless `size` is 0, it is cut
// off there and gets a type of our making. With typed pointers it always keeps its type, since each
// use of the variable spells that.
static const Phrase *rewrite_global(Recorder *recorder, Use *use, uint64_t size) {
  const Vm *vm = recorder->vm;
  const Phrase *text = entity_text(use->object->entity);
  GlobalParts parts = {0};
  ir_global_parts(text, &parts);
  const Phrase *type = phrase_slice(vm->arena, text, parts.type);
  // A packed struct is mostly of our making already. A new one spells long rows of zeros in a word.
  if (size == 0 && (layout_type(vm->layout, type)->packed || !can_hold_pointers(vm, use, type)))
    size = use->object->size;
  if (size > 0 && !vm->module->typed_pointers) {
    type = invent_type(vm, use, size);
    if (!ir_has_attribute(text, "align") && use->object->align > 1)
      text =
          intern_printf(vm->arena, "%s, align %" G_GUINT64_FORMAT, text->text, use->object->align);
  }
  g_autofree char *content = g_strconcat(type->text, " ", spell_content(recorder, use, type), NULL);
  return phrase_replace(vm->arena, text, (Span){parts.type.start, parts.value.end}, content);
}

static void write_global(Recorder *recorder, Use *use) {
  IrRecord *record = &recorder->record;
  if (!use->object->entity) {
    IrSymbol symbol = name_use(recorder, use);
    g_ptr_array_add(record->globals,
                    (void *)intern_printf(recorder->vm->arena,
                                          "%s = global %s %s, align %" G_GUINT64_FORMAT,
                                          symbol.name->text, symbol.type->text,
                                          spell_content(recorder, use, symbol.type),
                                          MAX(use->object->align, AMPLE_ALIGNMENT)));
    return;
  }
  if (use->object->kind != OBJECT_CONSTANT)
    g_ptr_array_add(record->globals, (void *)rewrite_global(recorder, use, 0));
  g_ptr_array_add(
      record->trimmed,
      (void *)rewrite_global(recorder, use, use->object->size > LONG_GAP ? use->extent : 0));
}

// How many bytes from `offset` on one aligned load can read, which were all written and are known.
static uint64_t load_size(const Use *use, uint64_t offset) {
  Bytes bytes = use->object->bytes;
  uint64_t end = offset;
  while (end < MIN(offset + sizeof(uint64_t), use->object->size) && use->written[end] &&
         !bytes.unknown[end] && !bytes.poison[end])
    end++;
  uint64_t size = sizeof(uint64_t);
  while (size > 0 && (size > end - offset || offset % size != 0))
    size /= 2;
  return size;
}

static void write_loads(Recorder *recorder, const Use *use) {
  const Vm *vm = recorder->vm;
  const Object *object = use->object;
  for (uint64_t offset = 0, size = 0; offset < object->size; offset += MAX(size, 1)) {
    size = load_size(use, offset);
    if (size == 0)
      continue;
    bool is_pointer = size >= vm->pointer->size && pointee_at(vm, object, object->bytes, offset);
    size = is_pointer ? vm->pointer->size : size;
    const Phrase *type = is_pointer ? ir_code(vm->module, "i8*")
                                    : intern_printf(vm->arena, "i%u", 8 * (unsigned)size);
    const Type *pointer = layout_type(vm->layout, ir_code(vm->module, "%s*", type->text));
    const Phrase *address = spell(recorder, pointer, &(Cell){.bits = object->address + offset});
    g_ptr_array_add(recorder->record.loads,
                    (void *)intern_printf(vm->arena, "load %s, %s %s, align %u", type->text,
                                          pointer->text->text, address->text,
                                          (unsigned)MIN(size, object->align)));
  }
}

static void thin_out(GPtrArray *loads) {
  size_t count = loads->len;
  for (size_t i = 0; count > MOST_LOADS && i < MOST_LOADS; i++)
    loads->pdata[i] = loads->pdata[i * count / MOST_LOADS];
  g_ptr_array_set_size(loads, (int)MIN(count, MOST_LOADS));
}

void recorder_finish(Recorder *recorder) {
  IrRecord *record = &recorder->record;
  for (size_t i = 0; i < recorder->routine->parameter_count; i++) {
    const Op *parameter = &recorder->routine->parameters[i];
    g_ptr_array_add(record->arguments,
                    (void *)spell(recorder, parameter->type, recorder->frame + parameter->slot));
  }
  // To spell an address may add a use.
  for (size_t i = 0; i < recorder->uses->len && !recorder->failed; i++) {
    Use *use = recorder->uses->pdata[i];
    write_global(recorder, use);
    record->frees |= use->object->kind == OBJECT_HEAP && use->object->life == LIFE_OVER;
    if (use->object->bytes.bits)
      write_loads(recorder, use);
  }
  thin_out(record->loads);
  recorder->finished = true;
}

const IrRecord *ir_run_record(const IrRun *run) {
  const Recorder *recorder = run->vm->recorder;
  return recorder && recorder->finished && !recorder->failed ? &recorder->record : NULL;
}
