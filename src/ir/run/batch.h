// Many programs in one link, since to link and to start an emulator cost far more than to compile.
//
// Each program is compiled by itself, as a *member* whose symbols are its own. A *driver* runs each
// member in a process of its own, and prints one character for it.
#pragma once

#include <glib.h>

enum {
  BATCH_SUCCEEDED = '.', // its main returned 0
  BATCH_FAILED = 'X',    // it returned something else, crashed or ran out of time
};

// A program for the same target as `program`, whose main only returns 0. NULL if `program` cannot
// be parsed; so too below.
GBytes *batch_blank(GBytes *program);
GBytes *batch_member(GBytes *program, size_t index);
// `blank` is from batch_blank(). Each member gets so much CPU time. One that is left out
// of the link succeeds. The output ends in a newline.
GBytes *batch_driver(GBytes *blank, size_t members, unsigned milliseconds);
