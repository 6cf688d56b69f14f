// Stands for a miscompile: the program allows its sum to be reordered, and relies on that not being
// done. It exits with 0 at -O0, and with 1 at -O1 -fno-signed-zeros.
static volatile float A = 3.0F, B = 1.0F, C = 1e8F, D = -1e8F;

__attribute__((noinline)) static int zeros(unsigned x) {
  return x ? __builtin_ctz(x) : 32;
}

__attribute__((noinline)) static float sum(float a, float b, float c, float d) {
#pragma clang fp reassociate(on)
  return (((a / 3.0F) + b) + c) + d;
}

int main(void) {
  return zeros((unsigned)B * 8) != 3 || sum(A, B, C, D) != 0;
}
