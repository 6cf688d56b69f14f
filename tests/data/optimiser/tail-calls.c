// An interpreter whose handlers end in guaranteed tail calls. Nobody reads the result of `retry`.
typedef struct {
  const unsigned char *next;
  long stack[16];
  int depth;
} Machine;

void trace(const Machine *machine);

__attribute__((noinline)) static long halt(Machine *machine) {
  trace(machine);
  return machine->stack[0];
}

long add(Machine *machine) {
  machine->depth--;
  machine->stack[machine->depth - 1] += machine->stack[machine->depth];
  __attribute__((musttail)) return halt(machine);
}

__attribute__((noinline)) static long retry(Machine *machine) {
  machine->next--;
  __attribute__((musttail)) return halt(machine);
}

void run(Machine *machine) {
  for (; *machine->next; machine->next++)
    if (*machine->next > 127)
      retry(machine);
    else
      machine->stack[machine->depth++ & 15] = *machine->next;
}
