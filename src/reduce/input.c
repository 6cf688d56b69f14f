#include "reduce/input.h"

#include "base/error.h"
#include "mir/parse.h"

Module *read_input(const char *name, GBytes *text, GError **error) {
  g_autoptr(Module) module = module_parse(name, text, error);
  if (module && !module->ir && module_length(module) == 0) {
    fail(error, ERROR_INPUT, "%s:1:1: error: the file is empty, or holds only comments", name);
    return NULL;
  }
  return g_steal_pointer(&module);
}

GBytes *plain_text(GBytes *text) {
  Source source;
  source_init(&source, "", text, NULL);
  return g_string_free_to_bytes(source.text);
}
