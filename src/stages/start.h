// From what the user gave to a text of IR or MIR, and commands that take it.
#pragma once

#include "stages/pipeline.h"

typedef struct {
  Commands commands;
  GBytes *text;
  const Language *language;
} Beginning;

void beginning_clear(Beginning *beginning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Beginning, beginning_clear)

// Whether the llc command is to be made from that of a compiler or a linker.
bool starts_from_compiler(const PipelineConfig *config);

// A compiler's command must fail, unless it is to be compared with another: `compares` says so.
bool begin(Runner *runner, const PipelineConfig *config, bool compares, Beginning *beginning,
           GError **error);

// As with llvm-reduce, the name "test.sh" means the file in this folder. The caller frees the path.
char *script_path(const char *name);
