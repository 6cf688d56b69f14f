#include "exec/program.h"

#include "base/error.h"
#include "exec/guard/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char *first_line(const char *path) {
  char line[256] = "";
  FILE *file = fopen(path, "re");
  if (file) {
    if (!fgets(line, sizeof line, file))
      line[0] = '\0';
    fclose(file);
  }
  return g_strndup(line, strcspn(line, "\n"));
}

bool program_is_script(const char *path) {
  g_autofree char *line = first_line(path);
  return g_str_has_prefix(line, "#!");
}

bool program_is_static(const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ElfW(Ehdr) header;
  bool is_static = read(file, &header, sizeof header) == sizeof header &&
                   memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
  for (size_t i = 0; is_static && i < header.e_phnum; i++) {
    ElfW(Phdr) segment = {0};
    off_t place = (off_t)(header.e_phoff + i * sizeof segment);
    is_static = pread(file, &segment, sizeof segment, place) > 0 && segment.p_type != PT_INTERP;
  }
  close(file);
  return is_static;
}

// Any LLVM program has symbols in the namespace llvm, which a mangled name spells "4llvm".
bool program_is_tool(const char *path) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
  const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
  return !program_is_script(path) &&
         (is_tool_name(basename(path)) ||
          (bytes && memmem(bytes, g_mapped_file_get_length(file), "4llvm", strlen("4llvm"))));
}

static const char *obstacle(const char *path) {
  if (access(path, F_OK) != 0)
    return g_strerror(errno);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return "it is not a file";
  if (access(path, X_OK) != 0)
    return "it is not executable; run chmod +x on it";
  g_autofree char *line = first_line(path);
  if (g_str_has_prefix(line, "\xEF\xBB\xBF#!"))
    return "it has a byte-order mark before its #! line; save it without one";
  if (g_str_has_prefix(line, "#!") && g_str_has_suffix(line, "\r"))
    return "it has CRLF line ends; convert them to LF";
  return NULL;
}

char *program_find(const char *name, GError **error) {
  bool bare = !strchr(name, '/');
  g_autofree char *path = bare ? g_find_program_in_path(name) : g_strdup(name);
  const char *cause = path ? obstacle(path) : "it is not on the PATH";
  if (!cause)
    return g_steal_pointer(&path);
  fail(error, ERROR_USAGE, "cannot run %s: %s", name, cause);
  return NULL;
}

bool program_fail(const char *path, int number, GError **error) {
  g_autofree char *line = first_line(path);
  bool script = g_str_has_prefix(line, "#!");
  if (script && (number == ENOENT || number == EACCES))
    return fail(error, ERROR_USAGE, "cannot run %s: its interpreter %s: %s", path,
                g_strstrip(line + 2), g_strerror(number));
  if (number == ENOEXEC && !script && !g_str_has_prefix(line, "\177ELF"))
    return fail(error, ERROR_USAGE, "cannot run %s: it has no #! line; start it with #!/bin/sh",
                path);
  return fail(error, number == ENOMEM || number == EAGAIN ? ERROR_SYSTEM : ERROR_USAGE,
              "cannot run %s: %s", path, g_strerror(number));
}
