// From what the user gave to a text of IR or MIR, and commands that take it.
#pragma once

#include "stages/front/front.h"
#include "stages/pipeline.h"

typedef struct {
  Commands commands;
  GBytes *text;
  const Language *language;
  Translation *translation; // NULL unless it starts from a compiler
} Beginning;

void beginning_clear(Beginning *beginning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Beginning, beginning_clear)

// Whether the llc command is to be made from that of a compiler or a linker.
bool starts_from_compiler(const PipelineConfig *config);

// `want` says what is asked of a compiler's command.
bool begin(Runner *runner, const PipelineConfig *config, Want want, Beginning *beginning,
           GError **error);

// As with llvm-reduce, the name "test.sh" means the file in this folder. The caller frees the path.
char *script_path(const char *name);
