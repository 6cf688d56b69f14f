// Where cold runs of one command take place, one after another: a keeper, and a folder that holds
// the input and is also $TMPDIR. The folder is emptied after each run.
#pragma once

#include "exec/process.h"

typedef struct {
  Scratch *folder;
  char *input_name;
  Process *process; // NULL until the first run
} Booth;

Booth *booth_new(const char *input_name, GError **error);
void booth_free(Booth *booth);

// The first run. `launch` must name the booth's folder and input, and set no variables.
bool booth_start(Booth *booth, Launch launch, GBytes *input, GError **error);
// Any later run, once the folder has been emptied. False if it needs a new booth.
bool booth_restart(const Booth *booth, const char *input_name, GBytes *input);
