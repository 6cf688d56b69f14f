// The input of a verifier bug is invalid MIR, so every pass must stand any text that parses.
#include "fuzz.h"

#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/passes/apply.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  g_autoptr(Module) module = module_parse("input", input, NULL);
  size_t choice = g_bytes_hash(input);
  for (const MirPass *pass = MIR_PASSES; module && pass->pass.name; pass++) {
    g_autoptr(GArray) counts = pass_count_items(pass, 0, module);
    size_t total = item_total(counts);
    if (total == 0)
      continue;
    size_t start = choice % total;
    Span chosen = {start, start + 1 + choice / total % (total - start)};
    g_autoptr(Module) result = pass_apply(pass, 0, module, counts, chosen);
    if (result)
      g_bytes_unref(module_print(result));
  }
  return 0;
}
