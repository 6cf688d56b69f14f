#include "mir/document.h"

#include "base/error.h"
#include "ir/model/print.h"
#include "mir/model/parse.h"

GBytes *ir_as_mir_document(GBytes *ir) {
  g_autoptr(GBytes) plain = plain_text(ir);
  size_t size = 0;
  const char *data = g_bytes_get_data(plain, &size);
  GString *out = g_string_new("--- |\n");
  // YAML takes the indentation of the whole from its first line.
  bool first = true;
  for (Text rest = {data, data + size}, line; next_line(&rest, &line);) {
    Text content = first ? text_skip_blanks(line) : line;
    if (text_length(text_skip_blanks(line)) == 0)
      continue;
    first = false;
    g_string_append_len(g_string_append(out, "  "), content.start, (gssize)text_length(content));
    g_string_append_c(out, '\n');
  }
  return g_string_free_to_bytes(g_string_append(out, "...\n"));
}

GBytes *ir_of_mir_document(const char *name, GBytes *text, GError **error) {
  g_autoptr(Module) module = module_parse(name, text, error);
  if (module && !module->ir)
    fail(error, ERROR_INPUT, "%s: error: this file holds no IR module", name);
  return module && module->ir ? ir_print(module->ir) : NULL;
}
