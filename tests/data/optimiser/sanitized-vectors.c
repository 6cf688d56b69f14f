// MemorySanitizer meets scalable vectors.
#include <arm_sve.h>

float peak(const float *samples, int count) {
  float highest = 0;
  for (int i = 0; i < count; i++)
    highest = samples[i] > highest ? samples[i] : highest;
  return highest;
}

static void scale(float *samples, float gain, int count) {
  for (int i = 0; i < count; i += svcntw()) {
    svbool_t active = svwhilelt_b32(i, count);
    svst1(active, samples + i, svmul_x(active, svld1(active, samples + i), gain));
  }
}

void normalise(float *samples, int count) {
  scale(samples, 1 / peak(samples, count), count);
}
