#include "stages/outputs.h"

#include "base/files.h"
#include "mir/document.h"

#include <xxhash.h>

// The hash is of the rest of the file, so that a file which the user has edited is theirs.
static char *mark_of(const char *text, size_t size) {
  return g_strdup_printf("; Written by mir-reduce (%08x).\n", (unsigned)XXH3_64bits(text, size));
}

static bool save_marked(const char *path, GBytes *text, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(text, &size);
  g_autofree char *mark = mark_of(data, size);
  g_autoptr(GBytes) marked =
      g_string_free_to_bytes(g_string_append_len(g_string_new(mark), data, (gssize)size));
  return file_replace(path, marked, error);
}

static bool is_ours(const char *path) {
  g_autoptr(GBytes) content = file_is_stream(path) ? NULL : file_read(path, MAX_INPUT_BYTES, NULL);
  const char *text = content ? g_bytes_get_data(content, NULL) : "";
  const char *newline = strchr(text, '\n');
  g_autofree char *mark = newline ? mark_of(newline + 1, strlen(newline + 1)) : NULL;
  return mark && g_str_has_prefix(text, mark);
}

char *free_ir_output(const char *input) {
  for (unsigned number = 1;; number++) {
    g_autofree char *path =
        number == 1 ? g_strdup("reduced.ll") : g_strdup_printf("reduced-%u.ll", number);
    bool exists =
        g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    if (!exists || (is_ours(path) && !(input && file_is_same(path, input))))
      return g_steal_pointer(&path);
  }
}

bool save_ir(GBytes *text, void *work, GError **error) {
  const PipelineConfig *config = ((const Work *)work)->config;
  if (config->ir_output && !save_marked(config->ir_output, text, error))
    return false;
  if (!config->output)
    return true;
  g_autoptr(GBytes) result = config->ir_result ? g_bytes_ref(text) : ir_as_mir_document(text);
  return file_replace(config->output, result, error);
}

bool save_mir(GBytes *text, void *data, GError **error) {
  const Work *work = data;
  const char *output = work->config->output;
  bool is_result = !work->config->ir_result || !work->reproduction->ir.text;
  return !output || !is_result || file_replace(output, text, error);
}

bool save_reproduction(const Work *work, GError **error) {
  const PipelineConfig *config = work->config;
  const Reproduction *reproduction = work->reproduction;
  GBytes *ir = reproduction->ir.text;
  return (!config->output || file_replace(config->output, reproduction->result->text, error)) &&
         (!config->ir_output || !ir || save_marked(config->ir_output, ir, error));
}
