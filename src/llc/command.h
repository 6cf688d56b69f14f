// What is run on a candidate: mostly an llc or an opt, whose flags are parsed here and nowhere
// else.
#pragma once

#include "base/words.h"
#include "llc/flags.h"

#include <stdbool.h>

typedef enum {
  COMMAND_LLC,     // perhaps behind a wrapper, such as `env` or `timeout`
  COMMAND_OPT,     // likewise
  COMMAND_PROGRAM, // any other program
  COMMAND_SCRIPT,  // every word is taken as it is, and the input's path is appended
  COMMAND_CALLBACK,
} CommandKind;

typedef bool (*TestCallback)(const char *text, size_t size, void *data);

// A flag with its value, or a word that is neither. Strings are interned.
typedef struct {
  const char *name;  // without dashes; NULL if it is no flag
  const char *value; // NULL if there is none
  FlagRoles roles;
  const char *words[2]; // as typed; the second is NULL unless it is the value
} Argument;

typedef struct {
  CommandKind kind;
  GPtrArray *program; // its words up to llc or opt itself, interned
  GArray *arguments;  // of Argument
  bool tidy;          // see command_tidy()
  TestCallback callback;
  void *callback_data;
} Command;

// Whether a program's name says that it is an llc: "llc", "/opt/bin/llc-22", "rocm-llc".
bool is_llc_name(const char *program);
// "opt" or "/usr/bin/opt-22", but not "mlir-opt" or "opt-test.sh".
bool is_opt_name(const char *program);

// The input's path replaces "@@" in `words`, or else is appended. Response files are read.
Command *command_parse(const char *const *words);
// The same, but the first word is taken for llc, or opt, if none is named like one.
Command *command_parse_llc(const char *const *words);
Command *command_parse_opt(const char *const *words);
// The words as they are, for a script or a tool of our own.
Command *command_verbatim(const char *const *words);
Command *command_of_callback(TestCallback callback, void *data);
Command *command_copy(const Command *command);
void command_free(Command *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Command, command_free)

// Whether it is an llc or an opt, whose flags we can read and change.
static inline bool command_is_llvm(const Command *command) {
  return command->kind == COMMAND_LLC || command->kind == COMMAND_OPT;
}
// The last word of `program`.
const char *command_program(const Command *command);
// "llc" or "opt" if that program has the name of one, and otherwise NULL.
const char *command_tool(const Command *command);
// The caller frees the words. NULL for a callback.
GStrv command_words(const Command *command);
// As words_to_line(), with `path` as the input.
char *command_line(const Command *command, const char *path);
// The words to run: with `input` (may be NULL), and with the file that -o names
// moved into `folder`.
GStrv command_argv(const Command *command, const char *input, const char *folder);
// The name in that folder of a file that the command calls `path`. The caller frees it.
char *command_output_name(const char *path);
bool command_equal(const Command *first, const Command *second);

// Makes an llc or opt command fit to show: each flag is one word with one dash, the choice of
// passes and the output come last, and neither the input nor its language is named. The output
// becomes /dev/null, except that `keep_stdout` keeps one that goes to stdout.
void command_tidy(Command *command, bool keep_stdout);
// Has llc print assembly, or opt print IR, on stdout.
void command_print_text(Command *command);
// The opt of `command`, with only the flags that it needs to read a file. It verifies the file and
// does nothing else.
Command *command_opt_reader(const Command *command);

static inline const Argument *command_argument(const Command *command, size_t index) {
  return &g_array_index(command->arguments, Argument, index);
}
// The last flag of this name, or NULL.
const Argument *command_find(const Command *command, const char *name);
// Its value, or NULL.
const char *command_value(const Command *command, const char *name);
// The comma-separated parts of the values of all flags of this name. The caller frees them.
GStrv command_values(const Command *command, const char *name);
bool command_has_role(const Command *command, FlagRoles roles);
// The flags with any of these roles, as text for people. The caller frees it.
char *command_describe(const Command *command, FlagRoles roles);

// `value` may be NULL.
void command_add(Command *command, const char *name, const char *value);
// Parses `words`, which may be NULL, as more flags.
void command_add_words(Command *command, const char *const *words);
// Replaces all flags of this name.
void command_set(Command *command, const char *name, const char *value);
// In `pattern`, "*" stands for anything.
void command_remove(Command *command, const char *pattern);
void command_remove_roles(Command *command, FlagRoles roles);
// Takes out every word that stands for the input.
void command_remove_input(Command *command);
