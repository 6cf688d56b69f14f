// Random C++ programs of nested try, catch, destructors and loops.
#pragma once

#include <glib.h>

// One function. The caller frees the text.
char *try_program_new(GRand *random);
