#include "triage/chart.h"

#include "triage/html.h"

#include <math.h>

static const int WIDTH = 480, HEIGHT = 200, LEFT = 52, RIGHT = 456, TOP = 10, BOTTOM = 176;
static const double TIME_TICKS = 5;

// Sizes fall by orders of magnitude, so their axis is logarithmic and spans whole powers of ten.
typedef struct {
  int lowest_power;
  int highest_power;
  double tick; // seconds
  int ticks;
} Axes;

static double power_of(size_t bytes) {
  return log10((double)MAX(bytes, 1));
}

// The least of 1, 2 and 5 times a power of ten that is at least `value`.
static double round_up(double value) {
  const double unit = pow(10, floor(log10(value)));
  const double digit = value / unit;
  return unit * (digit <= 2 ? ceil(digit) : ceil(digit / 5) * 5);
}

static Axes fit_axes(const Bucket *bucket) {
  double seconds = 0.01, lowest = HUGE_VAL, highest = 0;
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    const Input *input = bucket->chosen->pdata[i];
    if (!input_is_reduced(input))
      continue;
    seconds = fmax(seconds, input->attempt->seconds);
    lowest = fmin(lowest, power_of(input->attempt->after.bytes));
    highest = fmax(highest, power_of(input->attempt->before.bytes));
  }
  const double tick = round_up(seconds / TIME_TICKS);
  return (Axes){(int)lowest, (int)fmax(highest, lowest) + 1, tick, (int)ceil(seconds / tick)};
}

static int x_of(const Axes *axes, double seconds) {
  return (int)lround(LEFT + (RIGHT - LEFT) * seconds / (axes->tick * axes->ticks));
}

static int y_of(const Axes *axes, double power) {
  const double part = (power - axes->lowest_power) / (axes->highest_power - axes->lowest_power);
  return (int)lround(BOTTOM - (BOTTOM - TOP) * part);
}

static void add_axes(GString *page, const Axes *axes) {
  static const char *const UNITS[] = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
  for (int power = axes->lowest_power; power <= axes->highest_power; power++) {
    const int y = y_of(axes, power);
    html_add(page, "<path class=\"grid\" d=\"M%d %dH%d\"/>", LEFT, y, RIGHT);
    html_add(page, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%.0f %s</text>", LEFT - 8, y + 4,
             pow(10, power % 3), UNITS[power / 3]);
  }
  for (int i = 0; i <= axes->ticks; i++)
    html_add(page, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%g s</text>",
             x_of(axes, i * axes->tick), BOTTOM + 18, i * axes->tick);
}

static void add_line(GString *page, const Axes *axes, const Attempt *attempt, size_t colour) {
  html_add(page, "<path class=\"line series%zu\" d=\"M%d %d", colour, LEFT,
           y_of(axes, power_of(attempt->before.bytes)));
  for (size_t i = 0; i < attempt->history->len; i++) {
    const Milestone *milestone = &g_array_index(attempt->history, Milestone, i);
    html_add(page, "H%dV%d", x_of(axes, milestone->seconds),
             y_of(axes, power_of(milestone->size.bytes)));
  }
  html_add(page, "H%d\"/>", x_of(axes, attempt->seconds));
}

void chart_add(GString *page, const Bucket *bucket) {
  const Axes axes = fit_axes(bucket);
  html_add(page, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Size against time\">", WIDTH,
           HEIGHT);
  add_axes(page, &axes);
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    const Input *input = bucket->chosen->pdata[i];
    if (input_is_reduced(input))
      add_line(page, &axes, input->attempt, i % CHART_COLOURS);
  }
  html_add(page, "</svg>\n");
}
