// One table per command both parses its options and prints its --help. As in LLVM's tools, an
// option takes one dash or two, its value follows `=` or a space, and a flag takes `=false`.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Each kind names what `Option.target` points to. A list starts as NULL and ends in NULL.
typedef enum {
  OPTION_FLAG,       // bool
  OPTION_TEXT,       // const char *
  OPTION_COUNT,      // size_t; with a one-letter name also as in -j4
  OPTION_SECONDS,    // double
  OPTION_BYTES,      // size_t; takes K, M and G
  OPTION_LIST,       // const char *const *: an item each time it is given
  OPTION_COMMA_LIST, // const char *const *: the same, split at commas
  OPTION_FORWARD,    // const char *const *: gets the item "-NAME=VALUE"
  OPTION_HEADING,    // no option: `help` starts a section of --help
} OptionKind;

typedef struct {
  const char *name; // without dashes
  OptionKind kind;
  void *target;      // NULL: accepted and ignored
  const char *value; // what --help calls the value
  const char *help;  // one short line; NULL hides the option
} Option;

typedef struct {
  const char *usage; // printed before the options
  const Option *options;
  size_t option_count;
  const char *epilogue; // printed after them; may be NULL
  bool takes_command;   // "--" starts a command, rather than more operands

  // An option that is not in the table joins the list `foreign` if `is_foreign` accepts its name.
  bool (*is_foreign)(const char *name);
  const char *const **foreign;
} Syntax;

// Owns the lists that parsing has stored in the options' targets.
typedef struct {
  const char *const *operands; // ends in NULL
  size_t operand_count;
  const char *const *command; // ends in NULL; NULL if there is none
  GHashTable *lists;
} Arguments;

// Skips argv[0]. Exits after --help, after --version and on a usage error.
Arguments *arguments_parse(const Syntax *syntax, int argc, char **argv);
void arguments_free(Arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arguments, arguments_free)
