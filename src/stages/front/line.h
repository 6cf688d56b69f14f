// The parts of one command: its launchers, its program, the folder in which it runs, and its input.
// In `env -C build ccache clang -c a.c` the program is clang, and the input is our build/a.c.
// Strings and lists that are returned are the caller's to free.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  TOOL_OTHER,
  TOOL_CLANG,
  TOOL_RUSTC,
  TOOL_LLD,          // ld.lld
  TOOL_OTHER_LINKER, // known, so that a refusal can say what is wrong with it
} Tool;

// The index of the program's word, after launchers such as `env` and `ccache`.
size_t line_program(const char *const *words);
// The words before it, less any cache or remote builder, which must not answer for a compiler.
GStrv line_launcher(const char *const *words);
// The program's word, or its path where only that gets past a cache of the same name.
char *line_program_path(const char *const *words);
Tool line_tool(const char *const *words);

// Where `name` leads from `folder`, which may be NULL for our own.
char *path_from(const char *folder, const char *name);
// The path, from our own folder, of a file that the command calls `name`.
char *line_path(const char *const *words, const char *name);
// The reverse: what the command must call our file `path`.
char *line_name(const char *const *words, const char *path);

// The index of the word that names the command's input. It is 0 if there is none, or if a compiler
// has several, as in a link. It is SIZE_MAX if another program has several.
size_t line_find_input(const char *const *words);
