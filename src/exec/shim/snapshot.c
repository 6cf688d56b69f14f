// A restore runs while libc's own state is whatever a crashed llc left, so it may use only system
// calls and the mem* functions.
#include "exec/shim/snapshot.h"

#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  MAPPING_LIMIT = 4096,
  MAPS_SIZE = 1 << 20,
  SAVED_LIMIT = 256 << 20, // far below a sanitizer's shadow memory
  SPARE_HEAP = 24 << 20,
  BLOCK = 4096, // no page is smaller
};

typedef struct {
  char *start;
  char *end;
} Range;

struct Snapshot {
  Range saved[MAPPING_LIMIT];
  size_t saved_count;
  char *copy;
  Range gaps[MAPPING_LIMIT];
  size_t gap_count;

  // Heap that is zero at the snapshot. Runs grow into it without system calls, and its first
  // `spare_used` bytes stay resident so that they do so without page faults.
  Range spare;
  size_t spare_used;
  char *program_break;

  size_t page_size;
  int statm;
  uint64_t footprint;
  char maps[MAPS_SIZE];
};

static size_t range_size(Range range) {
  return (size_t)(range.end - range.start);
}

// Makes anonymous memory zero, and not resident.
static void discard(Range range) {
  if (range.start < range.end)
    madvise(range.start, range_size(range), MADV_DONTNEED);
}

// Shared memory is listed apart from private memory and never merged with it.
void *lasting_memory(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

static void reserve_heap(Snapshot *snapshot) {
  mallopt(M_MMAP_THRESHOLD, SPARE_HEAP + BLOCK);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  char *before = sbrk(0);
  void *volatile block = malloc(SPARE_HEAP);
  free(block);
  snapshot->program_break = sbrk(0);
  uintptr_t mask = ~(uintptr_t)(snapshot->page_size - 1);
  Range spare = {(char *)(((uintptr_t)before + 2 * snapshot->page_size) & mask),
                 (char *)((uintptr_t)snapshot->program_break & mask)};
  // Another allocator than glibc's does not move the break.
  if (spare.start >= spare.end || range_size(spare) >= 2 * (size_t)SPARE_HEAP)
    return;
  snapshot->spare = spare;
  discard(spare); // malloc() left a stale header in it
}

static bool read_maps(Snapshot *snapshot) {
  int file = openat(AT_FDCWD, "/proc/self/maps", O_RDONLY);
  size_t size = 0;
  ssize_t count = 0;
  while ((count = read(file, snapshot->maps + size, MAPS_SIZE - 1 - size)) > 0)
    size += (size_t)count;
  close(file);
  snapshot->maps[size] = '\0';
  return count == 0 && size < MAPS_SIZE - 1;
}

static bool list_mappings(Snapshot *snapshot) {
  if (!read_maps(snapshot))
    return false;
  snapshot->saved_count = snapshot->gap_count = 0;
  char *previous_end = NULL;
  for (char *line = snapshot->maps; *line; line = strchr(line, '\n') + 1) {
    if (snapshot->saved_count == MAPPING_LIMIT || snapshot->gap_count == MAPPING_LIMIT)
      return false;
    Range range;
    range.start = (char *)strtoul(line, &line, 16);
    range.end = (char *)strtoul(line + 1, &line, 16);
    if (previous_end && previous_end < range.start && (intptr_t)range.start > 0)
      snapshot->gaps[snapshot->gap_count++] = (Range){previous_end, range.start};
    previous_end = range.end;
    if (range.end == snapshot->spare.end && range.start <= snapshot->spare.start)
      range.end = snapshot->spare.start;
    if (line[2] == 'w' && line[4] == 'p')
      snapshot->saved[snapshot->saved_count++] = range;
  }
  return true;
}

// The sizes of all mappings and of the writable ones: far cheaper to get than the list.
static uint64_t read_footprint(const Snapshot *snapshot) {
  char text[160];
  ssize_t size = pread(snapshot->statm, text, sizeof text, 0);
  uint64_t fields[8] = {0};
  for (ssize_t i = 0, field = 0; i < size && field < 8; i++) {
    if (text[i] == ' ')
      field++;
    else
      fields[field] = fields[field] * 10 + (uint64_t)(text[i] - '0');
  }
  return fields[0] << 32 ^ fields[5];
}

Snapshot *snapshot_take(void) {
  Snapshot *snapshot = lasting_memory(sizeof *snapshot);
  if (!snapshot)
    return NULL;
  snapshot->page_size = (size_t)sysconf(_SC_PAGESIZE);
  snapshot->statm = openat(AT_FDCWD, "/proc/self/statm", O_RDONLY | O_CLOEXEC);
  reserve_heap(snapshot);
  if (snapshot->statm < 0 || !list_mappings(snapshot))
    return NULL;

  size_t size = 0;
  for (size_t i = 0; i < snapshot->saved_count; i++)
    size += range_size(snapshot->saved[i]);
  // Listed again, so that the copy itself lies in no gap.
  if (size > SAVED_LIMIT || !(snapshot->copy = lasting_memory(size)) || !list_mappings(snapshot))
    return NULL;
  char *copy = snapshot->copy;
  for (size_t i = 0; i < snapshot->saved_count; i++)
    copy = mempcpy(copy, snapshot->saved[i].start, range_size(snapshot->saved[i]));
  mprotect(snapshot->copy, size, PROT_READ);
  snapshot->footprint = read_footprint(snapshot);
  return snapshot;
}

static bool restore_mappings(const Snapshot *snapshot) {
  if (read_footprint(snapshot) == snapshot->footprint)
    return true;
  syscall(SYS_brk, snapshot->program_break);
  for (size_t i = 0; i < snapshot->gap_count; i++)
    munmap(snapshot->gaps[i].start, range_size(snapshot->gaps[i]));
  return read_footprint(snapshot) == snapshot->footprint;
}

static bool is_zero(const char *start, size_t size) {
  return start[0] == 0 && memcmp(start, start + 1, size - 1) == 0;
}

static void clear_spare_heap(Snapshot *snapshot) {
  Range spare = snapshot->spare;
  size_t page = snapshot->page_size;
  unsigned char resident[2 * SPARE_HEAP / BLOCK];
  size_t pages = mincore(spare.start, range_size(spare), resident) ? 0 : range_size(spare) / page;
  // Shrinks slowly, since a run that ends early says little about the next.
  size_t least = snapshot->spare_used / page * 15 / 16;
  while (pages > least &&
         (!(resident[pages - 1] & 1) || is_zero(spare.start + (pages - 1) * page, page)))
    pages--;
  snapshot->spare_used = pages * page;

  // A page that is not resident may have been swapped out, so it too is discarded.
  char *discard_from = spare.start;
  for (size_t i = 0; i < pages; i++) {
    char *start = spare.start + i * page;
    if (!(resident[i] & 1))
      continue;
    discard((Range){discard_from, start});
    memset(start, 0, page);
    discard_from = start + page;
  }
  discard((Range){discard_from, spare.end});
}

bool snapshot_restore(Snapshot *snapshot) {
  if (!restore_mappings(snapshot))
    return false;
  const char *copy = snapshot->copy;
  // Comparing first leaves untouched pages shared with the server.
  for (size_t i = 0; i < snapshot->saved_count; i++)
    for (char *block = snapshot->saved[i].start; block < snapshot->saved[i].end; block += BLOCK) {
      if (memcmp(block, copy, BLOCK) != 0)
        memcpy(block, copy, BLOCK);
      copy += BLOCK;
    }
  if (snapshot->spare.start)
    clear_spare_heap(snapshot);
  return true;
}
