#include "exec/job_spec.h"

GStrv words_in_folder(const char *const *words, const char *folder) {
  g_autoptr(GStrvBuilder) placed = g_strv_builder_new();
  for (; *words; words++) {
    g_autoptr(GString) word = g_string_new(*words);
    g_string_replace(word, JOB_FOLDER, folder, 0);
    g_strv_builder_add(placed, word->str);
  }
  return g_strv_builder_end(placed);
}
