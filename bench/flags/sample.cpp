// A little of everything on which a flag of the compiler can bear. It needs no headers.
extern "C" void sink(int), fill(char *), stop() __attribute__((noreturn));
extern "C" float sinf(float);
int zero, table[64] = {1, 2, 3};
extern int elsewhere;
thread_local int per_thread = 5;

struct Shape {
  Shape() { sink(7); }
  virtual ~Shape();
  virtual int area() const { return zero; }
} first_shape;

int sum(int *a, int *b, int n, int k) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    s += a[i] * b[i + k];
    if (a[i] > k)
      b[i] = s;
  }
  return s;
}

void scale(float *__restrict a, const float *b, float c, int n) {
  for (int i = 0; i < n; i++)
    a[i] = sinf(b[i]) * c + a[i] / 3;
}

double mix(double a, double b, double c) {
  double product = a * b;
  return product + c - 0.0 + (a < b ? a : b);
}

int choose(int x, const Shape &shape) {
  char buffer[200];
  switch (x) {
  case 0: return shape.area();
  case 1: fill(buffer); return buffer[x];
  case 2: return per_thread++;
  case 3: stop();
  case 4: return __atomic_fetch_add(&elsewhere, 1, __ATOMIC_SEQ_CST);
  case 5: __builtin_unreachable();
  default: return __builtin_popcount(table[x & 63]);
  }
}

void guarded(int n) {
  for (int i = 0; i < n; i++) {
    Shape shape;
    sink(i);
  }
}
