// The machine code in what llc prints, as assembly or as MIR.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { CODE_FUNCTION, CODE_LABEL, CODE_INSTRUCTION } CodeKind;

typedef struct {
  CodeKind kind;
  size_t number; // of its line in the output, from 0
  char *text;    // a function's name; else the line without its comment, and with single spaces
} CodeLine;

bool code_is_mir(const char *output);
// NVPTX's assembly, in which a function starts with "f(" and not with "f:".
bool code_is_ptx(const char *output);

// An array of CodeLine. It leaves out directives, comments, fields and debug instructions.
GArray *code_lines(const char *output);

// All that the output says of one function. Both point into the output.
typedef struct {
  const char *name;
  size_t name_size;
  const char *text;
  size_t size;
} CodePart;

// An array of CodePart, from IR, MIR, assembly with comments, or what -print-after dumps.
GArray *code_parts(const char *output);

// The functions in the order of their names, each with its instructions alone. Labels and virtual
// registers are numbered in order of appearance, so equal code gives an equal text.
char *code_normal_form(const char *output);
bool code_differs(const char *first, const char *second);
