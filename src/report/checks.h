// FileCheck's lines, as data: they can be printed, and tried on an output without FileCheck.
#pragma once

#include "report/observe.h"

typedef enum {
  CHECK_ANYWHERE,
  CHECK_LABEL,
  CHECK_NEXT,
  CHECK_EMPTY, // the next line is empty
  CHECK_BLANK, // the next line has only blanks, as between a block's live-ins and its instructions
} CheckKind;

// Marks in the text of a check, besides BYTE_MARK.
#define ANY_TEXT INPUT_MARK
// Stands on both sides of the name of a variable: a virtual register, which its first mention
// defines.
#define VARIABLE_MARK "\003"
#define LINE_START "\005"
#define LINE_END "\006"

typedef struct {
  CheckKind kind;
  char *text;
  char *function; // for a label, the name that the output gives the function; else NULL
} Check;

GArray *checks_new(void);
void checks_add(GArray *checks, CheckKind kind, const char *text);

// Each gives an array of Check, which is empty if the output has nothing to go by.
GArray *checks_for_failure(const Observation *observation);
GArray *checks_for_pattern(const char *pattern, const Observation *observation);
// Every line of each function. FileCheck finds "or a, 1" in "xor a, 12". So if plain checks would
// also hold for the `other` output, which may be NULL, these hold only for whole lines, and only if
// a function has no more lines at its end.
GArray *checks_for_code(const char *output, const char *other);

// filecheck.c

// FileCheck takes any run of blanks for one. The caller frees the result.
char *with_single_blanks(const char *text);
// One line, with no comment sign before it and no line break after. `defined` is the set of the
// variables that earlier lines have defined, and takes over its strings.
char *check_line(const Check *check, const char *prefix, GHashTable *defined);
bool checks_hold(const GArray *checks, const char *output);
