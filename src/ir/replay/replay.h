// Turns one call of a function, deep inside a large program, into a program of its own. An
// instrumented copy of the function writes a log of its arguments, of the memory that it reads and
// writes, and of what its callees return. That is enough to replay the call with nothing else.
//
// `part` is IR that defines only the functions of interest, as ir_split() gives it with SPLIT_CODE.
// Only calls from outside the part count as calls here.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Three modules that together, and with ir_recorder_runtime(), take the place of the part.
typedef struct {
  GBytes *earlier;  // runs the calls before the chosen one
  GBytes *recorder; // runs the chosen call, and hands the others on
  GBytes *later;    // runs the calls after it
} IrRecorder;

// False if the calls cannot be handed on, as with variable arguments.
bool ir_recorder_make(IrRecorder *recorder, GBytes *part);
void ir_recorder_clear(IrRecorder *recorder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IrRecorder, ir_recorder_clear)

// A module that chooses a call, counting from 1, and appends its log to the file `path`. It needs
// the C library.
GBytes *ir_recorder_runtime(uint64_t call, const char *path);

// A whole program for each run of the recorder that is complete in `log`. Each is a GBytes.
GPtrArray *ir_replay_programs(GBytes *part, GBytes *log);
