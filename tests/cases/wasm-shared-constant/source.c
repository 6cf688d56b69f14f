void first(int), second(int);
int more(void);

void twice(int count) {
  if (count > 0) {
    do
      first(12345);
    while (more());
    do
      second(12345);
    while (more());
  }
}
