// Short loops round one whose trip count depends on the round before.
volatile int port;

static int parity(unsigned x) {
  int odd = 0;
  for (; x; x &= x - 1)
    odd ^= 1;
  return odd;
}

void send_byte(unsigned byte) {
  for (int bit = 0; bit < 8; bit++)
    port = byte >> bit & 1;
  port = parity(byte);
}

void drain(void) {
  int credit = -340;
  for (int bank = 0; bank < 8; bank++)
    for (int half = 0; half < 2; half++)
      do {
        credit += 7;
        port = 1;
      } while (credit < 0);
}
