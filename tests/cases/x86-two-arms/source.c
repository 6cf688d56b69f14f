void on_zero(long), on_ones(long);

void pick(int which) {
  if (which)
    on_zero(0);
  else
    on_ones(-1);
}
