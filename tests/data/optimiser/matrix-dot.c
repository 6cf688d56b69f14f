// A dot product, written as a row times a transposed row.
typedef int Row __attribute__((matrix_type(1, 8)));

static int saturate(int x) {
  return x < -32768 ? -32768 : x > 32767 ? 32767 : x;
}

static int dot(const Row *window, Row taps) {
  return (*window * __builtin_matrix_transpose(taps))[0][0];
}

void filter(short *out, const Row *windows, Row taps, int count) {
  for (int i = 0; i < count; i++)
    out[i] = saturate(dot(&windows[i], taps) >> 4);
}
