struct Guard {
  Guard(int);
  ~Guard();
  int level;
};

struct Shape {
  virtual ~Shape() {}
  virtual double area(float scale) const = 0;
  char tag[3];
};

void risky(int);

template <typename T> __attribute__((noinline)) T twice(T value) {
  static int calls = (risky(0), 0);
  calls++;
  return value + value;
}

double measure(Shape **shapes, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    try {
      Guard guard(i);
      sum += shapes[i]->area(twice(1.5f));
      try {
        risky(twice(i));
      } catch (long) {
        continue;
      }
    } catch (int code) {
      if (code > 3)
        throw;
      sum -= code;
    } catch (...) {
      break;
    }
  return sum;
}
