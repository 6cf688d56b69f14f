// What a file holds, told from its content alone.
#pragma once

#include <glib.h>

typedef enum { INPUT_MIR, INPUT_IR, INPUT_BITCODE, INPUT_CRASH_SCRIPT } InputKind;

// What is none of the others counts as MIR, whose parser then says what is wrong.
InputKind input_kind(GBytes *content);
// ".mir", ".ll", ".bc" or ".sh": llc goes by a file's name.
const char *input_suffix(InputKind kind);
