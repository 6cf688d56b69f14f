#include "ir/run/aliasing.h"

#include "ir/model/syntax.h"

// In a deep recursion, only the innermost parameters are looked at.
enum { MOST_WATCHES = 16, CHUNK = 64, DEEPEST_TYPE = 64 };

// What has been done to CHUNK bytes during a call, with a bit for each.
typedef struct {
  uint64_t through; // accessed through the parameter
  uint64_t beside;  // and through some other pointer
  uint64_t written;
} Chunk;

typedef struct {
  const Op *parameter;
  uint64_t object; // its address
  uint32_t origin;
  GHashTable *chunks; // by their number; made on first use
} Watch;

typedef struct {
  const Entity *node; // or NULL
  uint64_t number;
} Element;

struct Aliasing {
  GArray *parents; // for each origin, the one that it was made from
  GArray *watches;
};

static void watch_clear(void *watch) {
  g_clear_pointer(&((Watch *)watch)->chunks, g_hash_table_unref);
}

Aliasing *aliasing_new(void) {
  Aliasing *aliasing = g_new(Aliasing, 1);
  *aliasing = (Aliasing){g_array_new(false, true, sizeof(uint32_t)),
                         g_array_new(false, false, sizeof(Watch))};
  g_array_set_size(aliasing->parents, ORIGIN_OBJECT + 1);
  g_array_set_clear_func(aliasing->watches, watch_clear);
  return aliasing;
}

void aliasing_free(Aliasing *aliasing) {
  g_array_unref(aliasing->parents);
  g_array_unref(aliasing->watches);
  g_free(aliasing);
}

void aliasing_watch(Vm *vm, const Op *parameter, Cell *pointer) {
  const Object *object = memory_find(vm, pointer->bits);
  if (!object || !memory_take(vm, sizeof pointer->origin))
    return;
  g_array_append_val(vm->aliasing->parents, pointer->origin);
  pointer->origin = vm->aliasing->parents->len - 1;
  g_array_append_vals(vm->aliasing->watches,
                      &(Watch){parameter, object->address, pointer->origin, NULL}, 1);
}

size_t aliasing_height(const Vm *vm) {
  return vm->aliasing->watches->len;
}

void aliasing_unwind(Vm *vm, size_t height) {
  if (height < vm->aliasing->watches->len)
    g_array_set_size(vm->aliasing->watches, (unsigned)height);
}

// Whether a byte that is written has now been accessed both through the parameter and beside it.
static bool note_access(Watch *watch, uint64_t offset, uint64_t size, bool through, Access access) {
  if (!watch->chunks)
    watch->chunks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  bool clashes = false;
  for (uint64_t end = offset + size, count = 0; offset < end; offset += count) {
    Chunk *chunk = g_hash_table_lookup(watch->chunks, GSIZE_TO_POINTER(offset / CHUNK));
    if (!chunk) {
      chunk = g_new0(Chunk, 1);
      g_hash_table_insert(watch->chunks, GSIZE_TO_POINTER(offset / CHUNK), chunk);
    }
    count = MIN(end - offset, CHUNK - offset % CHUNK);
    uint64_t bytes = low_bits(count) << offset % CHUNK;
    *(through ? &chunk->through : &chunk->beside) |= bytes;
    chunk->written |= access == ACCESS_WRITE ? bytes : 0;
    clashes |= (chunk->through & chunk->beside & chunk->written) != 0;
  }
  return clashes;
}

static void check_restrict(Vm *vm, const Object *object, const Cell *address, uint64_t size,
                           Access access) {
  const GArray *watches = vm->aliasing->watches;
  uint32_t origin = address->origin;
  for (size_t i = watches->len; i > 0 && i + MOST_WATCHES > watches->len; i--) {
    Watch *watch = &g_array_index(watches, Watch, i - 1);
    while (origin > watch->origin)
      origin = g_array_index(vm->aliasing->parents, uint32_t, origin);
    if (watch->object == object->address && origin >= ORIGIN_OBJECT &&
        note_access(watch, address->bits - object->address, size, origin == watch->origin, access))
      vm_lapse(vm, NULL,
               "parameter %td of %s is 'restrict' (noalias), but bytes that change during the call "
               "are accessed both through it and otherwise",
               watch->parameter - watch->parameter->routine->parameters + 1,
               watch->parameter->routine->name->text);
  }
}

// The elements of a node, "!7 = !{...}": each is a node or else a number. Free the array.
static GArray *elements_of(const Vm *vm, const Entity *node) {
  const Phrase *text = entity_text(node);
  g_autoptr(GArray) spans = phrase_split(text, phrase_inside(text, ir_find_node_bracket(text)));
  GArray *elements = g_array_new(false, true, sizeof(Element));
  for (size_t i = 0; i < spans->len; i++) {
    const Phrase *last = text->words[g_array_index(spans, Span, i).end - 1].atom;
    Element element = {last->kind == TOKEN_METADATA ? ir_find(vm->index, last) : NULL,
                       g_ascii_strtoull(last->text, NULL, 10)};
    g_array_append_val(elements, element);
  }
  return elements;
}

// A type is !{"name", FIELD, OFFSET, ...}. The one field of a scalar is its parent, and the root
// has none. The result has no type if `path` is at the root.
static TypePath step_in(const Vm *vm, TypePath path) {
  g_autoptr(GArray) list = elements_of(vm, path.type);
  const Element *elements = (const Element *)list->data;
  TypePath field = {0};
  for (size_t i = 1; i < list->len; i += 2) {
    uint64_t start = i + 1 < list->len ? elements[i + 1].number : 0;
    if (start <= path.offset)
      field = (TypePath){elements[i].node, path.offset - start};
  }
  return field;
}

// A tag is !{STRUCT, TYPE, OFFSET}. In a newer form, which is not checked, a type starts with a
// node.
void aliasing_prepare(Vm *vm, Op *op) {
  const Phrase *text = op->source->text;
  Span attachment = ir_find_attribute(text, phrase_span(text), "!tbaa");
  const Entity *tag = attachment.start < attachment.end
                          ? ir_find(vm->index, text->words[attachment.end - 1].atom)
                          : NULL;
  g_autoptr(GArray) parts = tag ? elements_of(vm, tag) : NULL;
  const Entity *base = parts && parts->len >= 3 ? g_array_index(parts, Element, 0).node : NULL;
  g_autoptr(GArray) fields = base ? elements_of(vm, base) : NULL;
  if (fields && fields->len > 0 && !g_array_index(fields, Element, 0).node)
    op->access = (TypePath){base, g_array_index(parts, Element, 2).number};
}

static bool is_same_path(TypePath first, TypePath second) {
  return first.type == second.type && first.offset == second.offset;
}

// Goes from a struct to the field that is accessed, and on through that type's parents. Gives the
// root, or `wanted` if that is on the way.
static TypePath descend(const Vm *vm, TypePath path, TypePath wanted) {
  for (int depth = 0; !is_same_path(path, wanted) && depth < DEEPEST_TYPE; depth++) {
    TypePath next = step_in(vm, path);
    if (!next.type)
      break;
    path = next;
  }
  return path;
}

static bool may_alias(const Vm *vm, TypePath first, TypePath second) {
  TypePath from_first = descend(vm, first, second);
  TypePath from_second = descend(vm, second, first);
  return is_same_path(from_first, second) || is_same_path(from_second, first) ||
         from_first.type != from_second.type;
}

// A store gives bytes a new type, as it does on the heap in C. So only a load can be at fault.
static void check_type(Vm *vm, Op *op, Object *object, uint64_t offset, uint64_t size,
                       Access access) {
  if (access == ACCESS_WRITE && !object->stores)
    object->stores = g_new0(uint32_t, object->size);
  for (uint64_t i = offset; object->stores && i < offset + size; i++) {
    if (access == ACCESS_WRITE)
      object->stores[i] = op->serial;
    const Op *store = object->stores[i] ? vm->ops->pdata[object->stores[i] - 1] : op;
    if (is_same_path(store->access, op->access) || is_same_path(store->access, op->fitting))
      continue;
    if (may_alias(vm, store->access, op->access))
      op->fitting = store->access;
    else
      vm_lapse(vm, store,
               "it breaks strict aliasing (!tbaa): it reads as one type or field what was stored "
               "as another");
  }
}

void aliasing_check(Vm *vm, Op *op, const Cell *address, uint64_t size, Access access) {
  if ((!op->access.type && vm->aliasing->watches->len == 0) || vm->run->lapse)
    return;
  Object *object = memory_find(vm, address->bits);
  check_restrict(vm, object, address, size, access);
  if (op->access.type)
    check_type(vm, op, object, address->bits - object->address, size, access);
}
