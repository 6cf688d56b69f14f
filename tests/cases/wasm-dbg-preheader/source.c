void put(int);

void repeat(int count, int seed) {
  for (int i = 0; i < count; i++) {
    int bits = __builtin_popcount((unsigned)seed);
    put(bits);
  }
}
