// The loop vectoriser of LLVM 22 reads on past the first four shades.
#define APART __attribute__((noinline))

APART void stripe(unsigned char *pixels, unsigned long count) {
  static const unsigned char shades[64] = {10, 20, 30, 40};
  for (unsigned x = 0; x < count; x++)
    pixels[x] += shades[x % 4UL];
}

APART int total(const unsigned char *pixels, int count) {
  int sum = 0;
  while (count--)
    sum += pixels[count];
  return sum;
}

unsigned char row[64];
volatile int width = 64;

int main(void) {
  stripe(row, width);
  return total(row, width) != 1600;
}
