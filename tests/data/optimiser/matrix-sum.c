// Transposes the sum of two matrices of integers.
typedef int Tile __attribute__((matrix_type(3, 3)));

static Tile load_tile(const int *image, int stride) {
  return __builtin_matrix_column_major_load(image, 3, 3, stride);
}

int brightest(const int *image, int count) {
  int best = 0;
  for (int i = 1; i < count; i++)
    best = image[i] > image[best] ? i : best;
  return best;
}

void blend(int *out, const int *front, const int *back, int stride) {
  Tile sum = load_tile(front, stride) + load_tile(back, stride);
  __builtin_matrix_column_major_store(__builtin_matrix_transpose(sum), out, stride);
}
