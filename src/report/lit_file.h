// The form that the two kinds of lit test share.
#pragma once

#include "report/checks.h"

// Everything is borrowed.
typedef struct {
  const Reproducer *reproducer;
  const char *requirement; // a feature of lit; may be NULL
  const char *run;         // the RUN line up to its pipe
  const char *pipe;        // "|" or "2>&1 |"
  // Each list of Check gets a RUN line and a prefix of its own. Empty lists are left out.
  GArray *const *check_lists;
  size_t list_count;
  const char *remark; // lines of comment; may be NULL
} LitFile;

GBytes *lit_file_print(const LitFile *file);

// `command` on the test's own file, as a RUN line has it.
char *lit_command(const Command *command);
