// FileCheck's lines, as data: they can be printed, and tried on an output without FileCheck.
#pragma once

#include "report/observe.h"

typedef enum { CHECK_ANYWHERE, CHECK_LABEL, CHECK_NEXT } CheckKind;

// Within a text, these stand for any text, and for the two ends of a variable's name. A variable is
// a virtual register, which its first mention defines.
#define ANY_TEXT INPUT_MARK
#define VARIABLE_MARK "\003"

typedef struct {
  CheckKind kind;
  char *text;
} Check;

// Each gives an array of Check, which is empty if the output has nothing to go by.
GArray *checks_for_failure(const Observation *observation);
GArray *checks_for_pattern(const char *pattern, const Observation *observation);
// Every line of each function.
GArray *checks_for_code(const char *output);

// `comment` starts each line.
void checks_print(GString *out, const GArray *checks, const char *comment, const char *prefix);
bool checks_hold(const GArray *checks, const char *output);
