#include "ir/replay/image.h"

#include "ir/edit/compose.h"

#include <inttypes.h>

enum {
  LOWEST_ADDRESS = 4096, // any below is null, or a number in disguise
  WIDEST_GAP = 16 << 10, // within one region
  // The stack moves from run to run in such steps, which must not show in the result.
  LEAST_ALIGNMENT = 16,
  MOST_BYTES = 64 << 20,
};

typedef struct {
  uint64_t start;
  uint64_t end;
  uint8_t *bytes; // as the replay will have them
  bool *touched;
  bool *starts_pointer; // when the call begins
} Region;

struct Image {
  const IrModule *module;
  const Recording *recording;
  GArray *regions;
  uint64_t value_size;
  uint32_t alignment; // each address keeps its remainder by this
};

static Region *region_at(const Image *image, size_t index) {
  return &g_array_index(image->regions, Region, index);
}

static int by_start(const void *first, const void *second) {
  uint64_t one = ((const Region *)first)->start;
  uint64_t other = ((const Region *)second)->start;
  return (one > other) - (one < other);
}

static void note_alignment(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                           void *data) {
  Image *image = data;
  uint32_t number = 0;
  for (size_t i = 1; i < text->count; i++)
    if (word_is(text, i - 1, "align") && atom_number(text->words[i].atom, &number))
      image->alignment = MAX(image->alignment, MIN(number, LOWEST_ADDRESS));
}

Image *image_new(const IrModule *module, const Recording *recording) {
  g_autoptr(Image) image = g_new(Image, 1);
  *image =
      (Image){module, recording, g_array_new(false, false, sizeof(Region)), 1, LEAST_ALIGNMENT};
  for (size_t i = 0; i < ir_length(module); i++)
    entity_visit(ir_entity(module, i), note_alignment, image);
  uint64_t unit = image->alignment;
  g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Region));
  for (size_t i = 0; i < recording->events->len; i++) {
    const Event *event = &g_array_index(recording->events, Event, i);
    Region span = {.start = event->address / unit * unit,
                   .end = (event->address + event->size) / unit * unit + unit};
    if (event->kind == EVENT_ARGUMENT || event->kind == EVENT_RESULT)
      image->value_size = MAX(image->value_size, event->size);
    else if (event->address >= LOWEST_ADDRESS && span.end > span.start)
      g_array_append_val(spans, span);
  }
  g_array_sort(spans, by_start);
  for (size_t i = 0; i < spans->len; i++) {
    const Region *span = &g_array_index(spans, Region, i);
    Region *last = i > 0 ? region_at(image, image->regions->len - 1) : NULL;
    if (last && span->start <= last->end + WIDEST_GAP)
      last->end = MAX(last->end, span->end);
    else
      g_array_append_vals(image->regions, span, 1);
  }
  for (size_t i = 0, total = 0; i < image->regions->len; i++) {
    Region *region = region_at(image, i);
    if ((total += region->end - region->start) > MOST_BYTES)
      return NULL;
    region->bytes = g_new0(uint8_t, region->end - region->start);
    region->starts_pointer = g_new0(bool, region->end - region->start);
    region->touched = g_new0(bool, region->end - region->start);
  }
  return g_steal_pointer(&image);
}

void image_free(Image *image) {
  for (size_t i = 0; i < image->regions->len; i++) {
    g_free(region_at(image, i)->bytes);
    g_free(region_at(image, i)->touched);
    g_free(region_at(image, i)->starts_pointer);
  }
  g_array_unref(image->regions);
  g_free(image);
}

static int locate(const void *address, const void *region) {
  uint64_t at = *(const uint64_t *)address;
  return (at >= ((const Region *)region)->end) - (at < ((const Region *)region)->start);
}

static Region *region_of(const Image *image, uint64_t address) {
  return image->regions->len == 0
             ? NULL
             : bsearch(&address, image->regions->data, image->regions->len, sizeof(Region), locate);
}

// Each pointer is a field of its own, so that the region's content can be written as a constant.
static void define_region(const Image *image, GString *out, size_t index) {
  const Region *region = region_at(image, index);
  size_t size = region->end - region->start;
  g_string_append_printf(out, "%%replay.memory%zu = type <{ ", index);
  for (size_t offset = 0;;) {
    const bool *next = memchr(region->starts_pointer + offset, true, size - offset);
    size_t end = next ? (size_t)(next - region->starts_pointer) : size;
    g_string_append_printf(out, "[%zu x i8]", end - offset);
    if (!next)
      break;
    g_string_append(out, ", i8*, ");
    offset = end + image->recording->pointer_size;
  }
  g_string_append_printf(
      out, " }>\n@replay.memory%zu = global %%replay.memory%zu zeroinitializer, align %u\n", index,
      index, image->alignment);
}

void image_define(const Image *image, GString *out) {
  for (size_t i = 0; i < image->regions->len; i++)
    define_region(image, out, i);
  g_string_append_printf(out,
                         "%%replay.value = type { [%" PRIu64 " x i8] }\n"
                         "@replay.value = global %%replay.value zeroinitializer, align %u\n",
                         image->value_size, image->alignment);
}

// A place in a global, whose type has the same name as it has.
typedef struct {
  const char *name;
  uint64_t offset;
} Position;

static const Phrase *pointer_to(const Image *image, Position position, const Phrase *pointee) {
  const IrModule *module = image->module;
  IrSymbol global = {ir_code(module, "@%s", position.name), ir_code(module, "%%%s", position.name)};
  return ir_address(module, global, position.offset, ir_code(module, "%s*", pointee->text));
}

static Position position_in(const Image *image, const Region *region, uint64_t address) {
  const Phrase *name = ir_code(image->module, "replay.memory%td", region - region_at(image, 0));
  return (Position){name->text, address - region->start};
}

const Phrase *image_address(const Image *image, uint64_t address, const Phrase *pointee) {
  const Region *region = region_of(image, address);
  return region ? pointer_to(image, position_in(image, region, address), pointee)
                : intern(image->module->arena, "null");
}

const Phrase *image_value(const Image *image, const Phrase *pointee) {
  return pointer_to(image, (Position){"replay.value", 0}, pointee);
}

// A whole word where the event has one, so that a pointer stays in one piece; else a byte.
static size_t piece_at(const Image *image, uint64_t offset, uint64_t left) {
  size_t word = image->recording->pointer_size;
  return offset % word == 0 && left >= word ? word : 1;
}

static bool is_pointer(const Image *image, const uint8_t *bytes, size_t size) {
  return size > 1 && region_of(image, log_number(image->recording, bytes, size));
}

static void add_store(const Image *image, GString *out, Position position, const uint8_t *bytes,
                      size_t size) {
  uint64_t number = log_number(image->recording, bytes, size);
  bool points = is_pointer(image, bytes, size);
  const IrModule *module = image->module;
  const Phrase *type = points ? ir_code(module, "i8*") : ir_code(module, "i%zu", 8 * size);
  const Phrase *value = points ? image_address(image, number, ir_code(module, "i8"))
                               : ir_code(module, "%" PRIu64, number);
  g_string_append_printf(out, "  store %s %s, %s* %s\n", type->text, value->text, type->text,
                         pointer_to(image, position, type)->text);
}

// A word is stored as a whole, unless the call has touched only some of its bytes.
void image_read(Image *image, const Event *event, GString *first, GString *latest) {
  Region *region = region_of(image, event->address);
  for (size_t done = 0, size = 0; region && done < event->size; done += size) {
    uint64_t offset = event->address + done - region->start;
    const bool *touched = region->touched + offset;
    size = piece_at(image, offset, event->size - done);
    if (memchr(touched, !*touched, size))
      size = 1;
    region->starts_pointer[offset] |= !*touched && is_pointer(image, event->bytes + done, size);
    if (memcmp(region->bytes + offset, event->bytes + done, size) != 0)
      add_store(image, *touched ? latest : first, position_in(image, region, event->address + done),
                event->bytes + done, size);
  }
  image_write(image, event);
}

void image_write(Image *image, const Event *event) {
  Region *region = region_of(image, event->address);
  if (!region)
    return;
  memcpy(region->bytes + (event->address - region->start), event->bytes, event->size);
  memset(region->touched + (event->address - region->start), true, event->size);
}

void image_set_value(const Image *image, const Event *event, GString *out) {
  for (size_t done = 0, size = 0; done < event->size; done += size) {
    size = piece_at(image, done, event->size - done);
    add_store(image, out, (Position){"replay.value", done}, event->bytes + done, size);
  }
}
