// Floats, wide integers, the heap, callbacks, variable arguments and strings, on values from SEED.
// It has no undefined behaviour.
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile uint64_t state = SEED;

static uint64_t next(void) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> (state >> 58);
}

static double any_double(void) {
  static const double EDGES[] = {0.0, -0.0, 0.5, -1.5, 2.5, INFINITY, -INFINITY, 1e-310, 16777217};
  return next() % 3 ? (double)(int64_t)next() / (double)(next() | 1) : EDGES[next() % 9];
}

static void show(double number) {
  if (isnan(number))
    puts("NaN");
  else
    printf("%a %.3f %10.2e|%-8g|\n", number, fmod(fabs(number), 1e6) >= 0 ? number : 0, number,
           number);
}

static void floats(void) {
  double x = any_double();
  double y = any_double();
  float f = (float)x;
  float g = (float)next();
  double all[] = {x + y,    x - y,   x * y,    x / y,   f + g,          f * g,      f / g, -f,
                  floor(x), ceil(y), trunc(x), rint(y), sqrt(fabs(x)),  sqrtf(g),   g,     round(x),
                  x < y,    x >= y,  x != y,   f == g,  copysign(2, x), isnormal(x)};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++)
    show(all[i]);
  if (fabs(x) < 1e9)
    printf("%d %ld %ld %llu\n", (int)x, lround(x), lrint(x), (unsigned long long)fabs(x));
}

static void wide(void) {
  unsigned __int128 product = (unsigned __int128)next() * 0xfedcba9876543211u << 7;
  __int128 quotient = (__int128)product / ((int64_t)(next() >> 1) | 2);
  printf("%llx %lld %hhd\n", (unsigned long long)(product >> 64), (long long)quotient,
         (int)product);
  show((float)product);
  show((double)quotient);
}

static double total(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  while (count-- > 0) {
    sum += va_arg(arguments, int);
    sum += va_arg(arguments, double);
  }
  va_end(arguments);
  return sum;
}

typedef struct {
  unsigned low : 3, high : 11;
  char name[21];
  long long weight;
} Item;

static int by_name(const void *first, const void *second) {
  return strcmp(((const Item *)first)->name, ((const Item *)second)->name);
}

__attribute__((noinline)) static Item heavier(Item item) {
  item.weight += item.low * item.high;
  return item;
}

static void items(int count) {
  Item *all = NULL;
  int lengths[count];
  for (int i = 0; i < count; i++) {
    all = realloc(all, (size_t)(i + 1) * sizeof *all);
    all[i].low = (unsigned)next();
    all[i].high = (unsigned)next();
    all[i].weight = i;
    lengths[i] = snprintf(all[i].name, sizeof all[i].name, "%#o.%02d", (unsigned)next(), i);
  }
  qsort(all, (size_t)count, sizeof *all, by_name);
  for (int i = 0; i < count; i++)
    fprintf(stdout, "%*s %zu %d %lld\n", i, strchr(all[i].name, '.'), strlen(all[i].name),
            lengths[i], heavier(all[i]).weight);
  free(all);
}

static void last_words(void) {
  fputs("done\n", stdout);
}

__attribute__((constructor)) static void first_words(void) {
  putchar('>');
  atexit(last_words);
}

int main(void) {
  for (int round = 0; round < 20; round++) {
    floats();
    wide();
    show(total(2, round, any_double(), -7, 0.25));
    items(round % 7 + 1);
  }
  return (int)(next() % 100);
}
