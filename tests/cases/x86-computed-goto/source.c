// A stack machine that goes from one operation to the next through a table of labels.
long evaluate(const unsigned char *code, long *stack) {
  static void *const operations[] = {&&push, &&add, &&negate, &&stop};
  long top = 0;
  goto *operations[*code++];
push:
  *stack++ = top;
  top = *code++;
  goto *operations[*code++];
add:
  top += *--stack;
  goto *operations[*code++];
negate:
  top = -top;
  goto *operations[*code++];
stop:
  return top;
}
