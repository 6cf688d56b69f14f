// Where cold runs of one command take place, one after another: a supervisor, and a folder that
// holds the input and is also $TMPDIR. The folder is emptied after each run.
#pragma once

#include "exec/job_spec.h"
#include "exec/process.h"

typedef struct ColdPlace ColdPlace;

// Starts the first run. `stand_ins` may be NULL.
ColdPlace *cold_start(const JobSpec *spec, const StandIns *stand_ins, GError **error);
void cold_free(ColdPlace *place);
// Starts a later run, of a command that the place is for. False if it is of no more use.
bool cold_restart(ColdPlace *place, const JobSpec *spec);
bool cold_is_for(const ColdPlace *place, const JobSpec *spec);

Process *cold_process(const ColdPlace *place);
// After the process has ended: as process_take_run(), with the product that `spec`, which may be
// NULL, asks for.
Run *cold_take_run(ColdPlace *place, const JobSpec *spec, GError **error);
// Makes it ready for another run. False if that cannot be done.
bool cold_clear(ColdPlace *place);
