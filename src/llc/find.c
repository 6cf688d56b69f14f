#include "llc/find.h"

#include "base/files.h"
#include "base/rule.h"

#include <stdlib.h>
#include <string.h>

const char *llc_chosen(const char *chosen) {
  const char *name = chosen ? chosen : g_getenv("LLC");
  return name && *name ? name : NULL;
}

static int compare_versions(const void *a, const void *b) {
  const char *first = *(const char *const *)a;
  const char *second = *(const char *const *)b;
  if (!strchr(first, '-') != !strchr(second, '-'))
    return strchr(first, '-') ? 1 : -1;
  return strverscmp(second, first);
}

GStrv tool_installed(const char *tool) {
  static Rule versioned = {.source = "^(?:-[0-9.]+)?$"};
  GPtrArray *names = g_ptr_array_new();
  const char *path = g_getenv("PATH");
  g_auto(GStrv) folders = g_strsplit(path ? path : "", ":", 0);
  for (size_t i = 0; folders[i]; i++) {
    g_autoptr(GDir) folder = g_dir_open(*folders[i] ? folders[i] : ".", 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
      if (!g_str_has_prefix(name, tool) || !rule_matches(&versioned, name + strlen(tool)) ||
          g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        continue;
      g_autofree char *found = g_find_program_in_path(name);
      if (found)
        g_ptr_array_add(names, g_strdup(name));
    }
  }
  g_ptr_array_sort(names, compare_versions);
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(names, false);
}

// Its name on the PATH, if it has one, reads better in a report than its path.
char *tool_beside(const char *tool, const char *program) {
  g_autofree char *found = g_find_program_in_path(program);
  g_autofree char *real = found ? realpath(found, NULL) : NULL;
  g_autofree char *folder = g_path_get_dirname(real ? real : program);
  g_autofree char *beside = g_build_filename(folder, tool, NULL);
  if (!g_file_test(beside, G_FILE_TEST_IS_EXECUTABLE))
    return NULL;
  g_auto(GStrv) names = tool_installed(tool);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_find_program_in_path(*name);
    if (file_is_same(path, beside))
      return g_strdup(*name);
  }
  return g_steal_pointer(&beside);
}
