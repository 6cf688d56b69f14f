// Any IR module is refused with a message, or else prints as a text that prints as itself. Every
// pass and tool must stand it, however invalid it is.
#include "base/words.h"
#include "fuzz.h"

#include "ir/edit/isolate.h"
#include "ir/edit/split.h"
#include "ir/passes/language.h"

static void check_printing(const void *model) {
  g_autoptr(GBytes) once = IR_LANGUAGE.print(model);
  g_autoptr(GError) error = NULL;
  const void *reread = IR_LANGUAGE.parse("printed", once, &error);
  g_assert_no_error(error);
  g_autoptr(GBytes) twice = IR_LANGUAGE.print(reread);
  g_assert_true(g_bytes_equal(once, twice));
  IR_LANGUAGE.unref(reread);
}

static void run_pass(const Pass *pass, const void *model, size_t choice) {
  size_t alternative = pass->traits & PASS_ALTERNATIVES ? choice % 2 : 0;
  g_autoptr(GArray) counts = IR_LANGUAGE.count_items(pass, alternative, model);
  size_t total = item_total(counts);
  if (total == 0)
    return;
  size_t start = choice % total;
  Span chosen = {start, start + 1 + choice / total % (total - start)};
  const void *result = IR_LANGUAGE.apply(pass, alternative, model, counts, chosen);
  if (!result)
    return;
  g_autoptr(GBytes) text = IR_LANGUAGE.print(result);
  IR_LANGUAGE.weigh(result, g_bytes_get_size(text));
  IR_LANGUAGE.unref(IR_LANGUAGE.control(result, model, NULL));
  IR_LANGUAGE.unref(result);
}

static void run_tools(GBytes *input) {
  g_auto(GStrv) functions = ir_defined_functions("input", input, NULL);
  if (!functions[0])
    return;
  const void *model = IR_LANGUAGE.parse("input", input, NULL);
  IR_LANGUAGE.unref(IR_LANGUAGE.isolate(model, WORDS(functions[0])));
  IR_LANGUAGE.unref(model);
  g_autoptr(GBytes) chosen = NULL;
  g_autoptr(GBytes) rest = NULL;
  ir_split("input", input, (const char *const[]){functions[0], NULL}, SPLIT_CODE, &chosen, &rest,
           NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  g_autoptr(GError) error = NULL;
  const void *model = IR_LANGUAGE.parse("input", input, &error);
  g_assert_true(!model != !error);
  if (!model)
    return 0;
  check_printing(model);
  for (size_t i = 0; IR_LANGUAGE.pass_at(i); i++)
    run_pass(IR_LANGUAGE.pass_at(i), model, g_bytes_hash(input));
  run_tools(input);
  IR_LANGUAGE.unref(model);
  return 0;
}
