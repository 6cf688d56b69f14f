// libLLVM binds its own calls when it is linked, so preloading cannot intercept them. Instead the
// function's first bytes become a jump, and are put back for as long as the real one runs.
#include "exec/shim/names.h"

#include "exec/shim/snapshot.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PARSE_INSTR_NAME "_ZN4llvm23PerTargetMIParsingState14parseInstrNameENS_9StringRefERj"

#if defined(__x86_64__) && defined(__LP64__)
#define CAN_JUMP true
#else
#define CAN_JUMP false
#endif

enum { ENTRIES = 4093, PROBES = 16, NAME_LIMIT = 104, JUMP_SIZE = 12 };

// llvm::StringRef
typedef struct {
  const char *text;
  size_t size;
} Name;

// llvm::PerTargetMIParsingState begins with its subtarget, whose vtable stands for the target.
typedef struct {
  const void *const *subtarget;
} ParserState;

// True if there is no such name.
typedef bool (*LookUp)(ParserState *state, Name name, unsigned *opcode);

typedef enum { EMPTY, CLAIMED, FILLED } EntryState;

// Shared by all workers, and never changed once filled.
typedef struct {
  _Atomic EntryState state;
  unsigned opcode;
  const void *target;
  size_t size;
  char text[NAME_LIMIT];
} Entry;

static Entry *entries;
static void *code;
static unsigned char original[JUMP_SIZE];
static unsigned char jump[JUMP_SIZE] = {0x48, 0xb8, [10] = 0xff, 0xe0}; // movabs _, %rax; jmp *%rax

// The name's entry, or else NULL, with `*vacant` set to where it belongs if there is room.
static const Entry *find_entry(const void *target, Name name, Entry **vacant) {
  size_t hash = 0;
  for (size_t i = 0; i < name.size; i++)
    hash = hash * 31 + (unsigned char)name.text[i];
  for (size_t i = 0; i < PROBES && name.size <= NAME_LIMIT && !*vacant; i++) {
    Entry *entry = &entries[(hash + i * i) % ENTRIES];
    EntryState state = entry->state;
    if (state == EMPTY)
      *vacant = entry;
    else if (state == FILLED && entry->target == target && entry->size == name.size &&
             memcmp(entry->text, name.text, name.size) == 0)
      return entry;
  }
  return NULL;
}

static bool look_up(ParserState *state, Name name, unsigned *opcode) {
  const void *target = *state->subtarget;
  Entry *vacant = NULL;
  const Entry *known = find_entry(target, name, &vacant);
  if (known) {
    *opcode = known->opcode;
    return false;
  }
  memcpy(code, original, JUMP_SIZE);
  bool unknown = ((LookUp)code)(state, name, opcode);
  memcpy(code, jump, JUMP_SIZE);
  if (!unknown && vacant &&
      atomic_compare_exchange_strong(&vacant->state, &(EntryState){EMPTY}, CLAIMED)) {
    vacant->opcode = *opcode;
    vacant->target = target;
    vacant->size = name.size;
    memcpy(vacant->text, name.text, name.size);
    vacant->state = FILLED;
  }
  return unknown;
}

void names_prepare(void) {
  char *function = CAN_JUMP ? dlsym(RTLD_DEFAULT, PARSE_INSTR_NAME) : NULL;
  size_t lead = (uintptr_t)function % (size_t)sysconf(_SC_PAGESIZE);
  if (!function || !(entries = lasting_memory(ENTRIES * sizeof(Entry))) ||
      mprotect(function - lead, lead + JUMP_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return;
  code = function;
  memcpy(original, code, JUMP_SIZE);
  memcpy(jump + 2, &(LookUp){look_up}, sizeof(LookUp));
}

// The page is writable, so the snapshot takes the jump out again.
void names_remember(void) {
  if (code)
    memcpy(code, jump, JUMP_SIZE);
}
