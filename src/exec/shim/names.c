// libLLVM binds its own calls when it is linked, so preloading cannot intercept them. Instead the
// function's first bytes become a jump, and are put back for as long as the real one runs.
#include "exec/shim/names.h"

#include "exec/shim/memo.h"

#include <dlfcn.h>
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

enum { JUMP_SIZE = 12 };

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

static void *code;
static unsigned char original[JUMP_SIZE];
static unsigned char jump[JUMP_SIZE] = {0x48, 0xb8, [10] = 0xff, 0xe0}; // movabs _, %rax; jmp *%rax

static bool look_up(ParserState *state, Name name, unsigned *opcode) {
  Question question = {*state->subtarget, name.text, name.size};
  if (memo_recall(question, opcode, sizeof *opcode))
    return false;
  memcpy(code, original, JUMP_SIZE);
  bool unknown = ((LookUp)code)(state, name, opcode);
  memcpy(code, jump, JUMP_SIZE);
  if (!unknown)
    memo_store(question, opcode, sizeof *opcode);
  return unknown;
}

void names_prepare(void) {
  char *function = CAN_JUMP ? dlsym(RTLD_DEFAULT, PARSE_INSTR_NAME) : NULL;
  size_t lead = (uintptr_t)function % (size_t)sysconf(_SC_PAGESIZE);
  if (!function ||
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
