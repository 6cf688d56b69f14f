typedef long jmp_buf[32];
int setjmp(jmp_buf) __attribute__((returns_twice));
void attempt(jmp_buf);
void recover(void);

void retry(void) {
  jmp_buf first, second;
  if (setjmp(first))
    recover();
  if (setjmp(second))
    return;
  attempt(second);
}
