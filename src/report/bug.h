// What the writers of reports know of a bug. Text from llc is valid UTF-8 and names no temporary
// file.
#pragma once

#include "oracle/signature.h"
#include "report/report.h"

struct Bug {
  GStrv command;
  GStrv patterns; // that the output had to match; never NULL
  char *mir;      // ends in a newline
  Size before;
  Size after;
  double timeout;
  Signature *signature;
  char *ending; // see run_describe_ending()
  char *out;
  char *err; // with a symbolised trace, where llc can make one
  char *version;
};

// What follows `prefix` in the command's last word that starts with it, or NULL.
const char *bug_flag(const Bug *bug, const char *prefix);

// `command`, told that the file `path` is MIR if its name does not say so.
GStrv command_reading_mir(const char *const *command, const char *path);

// The target, the pass and the message, on one line.
char *bug_title(const Bug *bug);
