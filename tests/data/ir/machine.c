#include <stdarg.h>

typedef int Lanes __attribute__((vector_size(32)));

struct Frame {
  long slots[4];
  struct Frame *parent;
  _Atomic int users;
  Lanes lanes;
};

static struct Frame root = {{1, 2, 3, 4}, &root};
_Thread_local int depth;
int report(const char *format, ...);

static __attribute__((noinline)) long total(int count, ...) {
  va_list list;
  va_start(list, count);
  long sum = 0;
  while (count-- > 0)
    sum += va_arg(list, long) / (count + 7);
  va_end(list);
  return sum;
}

long sum_of(int count, ...) __attribute__((alias("total")));

long interpret(const unsigned char *code, struct Frame *frame, void (*hook)(struct Frame)) {
  static void *const labels[] = {&&add, &&pick, &&leave};
  goto *labels[*code++];
add:
  frame->lanes += __builtin_shufflevector(frame->lanes, root.lanes, 7, 8, 1, 9, 3, 12, 0, 15);
  frame->users += frame->lanes[5];
  __asm__ volatile("nop\n\tadd %1, %0" : "+r"(frame->slots[1]) : "r"(frame->slots[*code]) : "cc");
  goto *labels[*code++];
pick:
  switch (*code++) {
  case 1:
  case 4:
    hook(*frame);
    break;
  case 2:
    report("%d %f", depth++, (double)frame->slots[2] * 1e10);
    break;
  case 9:
    __asm__ goto("jz %l0" : : : : leave);
    frame = frame->parent;
  }
  goto *labels[*code++];
leave:
  return total(2, frame->slots[0], root.slots[3]);
}
