// What a reduction has found. It is declared in pipeline.h.
#include "stages/blame/blame.h"
#include "stages/pipeline.h"

void reproduction_free(Reproduction *reproduction) {
  if (!reproduction)
    return;
  reproducer_clear(&reproduction->ir);
  reproducer_clear(&reproduction->mir);
  g_free(reproduction->why_no_mir);
  g_free(reproduction->wrong_function);
  blame_free(reproduction->blame);
  g_free(reproduction->first_difference);
  criterion_free(reproduction->criterion);
  statistics_clear(&reproduction->statistics);
  g_free(reproduction);
}

Size reproduction_before(const Reproduction *reproduction) {
  return reproduction->ir.text ? reproduction->ir.before : reproduction->mir.before;
}

bool reproduction_has_machine_code(const Reproduction *reproduction) {
  return reproduction->mir.language == &MIR_LANGUAGE;
}
