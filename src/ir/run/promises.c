#include "ir/run/promises.h"

#include "ir/model/syntax.h"
#include "ir/run/memory.h"

enum { MOST_BOUNDS = 16 };

struct Promise {
  const Type *type;
  bool defined;
  bool nonnull;
  uint64_t align;
  uint64_t readable;
  size_t bound_count;
  uint64_t bounds[MOST_BOUNDS]; // in pairs: from one up to but not including the next, wrapping
};

// The numbers in the attribute, or in the node that the attachment names. Gives how many there are;
// 0 if they do not fit.
static size_t read_numbers(const Vm *vm, const Phrase *text, Span span, uint64_t *numbers) {
  const Entity *node = ir_find(vm->index, text->words[span.end - 1].atom);
  text = node ? entity_text(node) : text;
  span = node ? phrase_span(text) : span;
  size_t count = 0;
  for (size_t i = span.start; i < span.end; i++) {
    if (word_kind(text, i) != TOKEN_INTEGER)
      continue;
    if (count == MOST_BOUNDS)
      return 0;
    numbers[count++] = g_ascii_strtoull(text->words[i].atom->text, NULL, 10);
  }
  return count;
}

const Promise *promise_read(Vm *vm, const Type *type, const Phrase *text, Span span) {
  Promise promise = {type, .align = 1};
  bool is_pointer = type->kind == TYPE_POINTER;
  // LLVM itself leaves `dereferenceable` as it was when it shortens a memset.
  bool is_reliable = !vm->op || !ir_is_reserved(ir_callee(vm->op->source));
  for (size_t i = span.start; i < span.end; i = ir_skip_attribute(text, i)) {
    Span attribute = {i, ir_skip_attribute(text, i)};
    uint64_t numbers[MOST_BOUNDS];
    promise.defined |= word_in(text, i, "noundef !noundef");
    promise.nonnull |= is_pointer && word_in(text, i, "nonnull !nonnull");
    if (word_in(text, i, "range !range") && type->lanes > 0 && type->bits <= 64)
      promise.bound_count = read_numbers(vm, text, attribute, promise.bounds) / 2 * 2;
    else if (!is_pointer || !read_numbers(vm, text, attribute, numbers))
      continue;
    else if (word_in(text, i, "align !align"))
      promise.align = MAX(*numbers, 1);
    else if (is_reliable && word_in(text, i, "dereferenceable !dereferenceable"))
      promise.readable = *numbers;
  }
  if (!promise.defined && !promise.nonnull && promise.align == 1 && !promise.readable &&
      !promise.bound_count)
    return NULL;
  Promise *kept = vm_allocate(vm, sizeof *kept);
  *kept = promise;
  return kept;
}

static bool is_in_range(const Promise *promise, uint64_t number) {
  uint64_t mask = low_bits(promise->type->bits);
  const uint64_t *bounds = promise->bounds;
  for (size_t i = 0; i < promise->bound_count; i += 2)
    if (((number - bounds[i]) & mask) < ((bounds[i + 1] - bounds[i]) & mask))
      return true;
  return promise->bound_count == 0;
}

static const char *find_breach(const Promise *promise, uint64_t number) {
  if (promise->nonnull && number == 0)
    return "a pointer that is marked 'nonnull' is null";
  if (number & (promise->align - 1))
    return "a pointer is less aligned than its 'align' says";
  return is_in_range(promise, number) ? NULL : "a number is outside its 'range'";
}

void promise_check(Vm *vm, const Promise *promise, Cell *cells, const char *use) {
  for (uint64_t i = 0; promise && i < promise->type->cells; i++) {
    Cell *cell = &cells[i];
    const char *breach = cell->poison || cell->unknown ? NULL : find_breach(promise, cell->bits);
    if (breach)
      vm_poison(vm, cell, 1, breach);
    bool is_undefined = cell->poison || (cell->unknown && !vm->has_open_bits);
    if ((promise->defined || promise->readable) && is_undefined)
      vm_known(vm, cell, use);
    const Object *object = promise->readable ? memory_find(vm, cell->bits) : NULL;
    if (promise->readable &&
        (!object || (object->kind != OBJECT_EXTERNAL &&
                     promise->readable > object->address + object->size - cell->bits)))
      vm_end(vm, IR_UNDEFINED, "%s points to fewer bytes than its 'dereferenceable' says", use);
  }
}
