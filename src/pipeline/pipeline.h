// From any input and the command that fails on it to reduced MIR and the command that fails on
// that.
#pragma once

#include "reduce/reduce.h"

typedef enum { INPUT_MIR, INPUT_IR, INPUT_BITCODE, INPUT_CRASH_SCRIPT } InputKind;

// By content alone. What is none of the others counts as MIR, whose parser then says what is wrong.
InputKind input_kind(GBytes *content);
// ".mir", ".ll", ".bc" or ".sh": llc goes by a file's name.
const char *input_suffix(InputKind kind);

// False if MIR must first be made from the input.
bool pipeline_starts_from_mir(const ReduceConfig *config);

typedef struct {
  Reduction *reduction; // of all steps together; `before` is the first MIR
  char **command;       // what fails on the result, as for OracleConfig; NULL without a command
} Reproducer;

// Like reduce(), also in what it returns, but `config->input` may be IR, bitcode, clang's crash
// script or, with clang as the command, a source file. For those, and with `narrow`, the command is
// narrowed too. If the failure cannot be had from MIR, fails with ERROR_NOT_INTERESTING and says
// why.
Reproducer *pipeline_reduce(const ReduceConfig *config, bool narrow, GError **error);
void reproducer_free(Reproducer *reproducer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reproducer, reproducer_free)
