// Finds a smallest set of suspects that makes a program misbehave.
#pragma once

#include "oracle/behaviour.h"

// What the program does with the flagged suspects built badly, and the others well.
typedef Behaviour (*TrySuspects)(const bool *bad, void *data);

// All `count` together must misbehave. Returns a flag for each, which the caller frees; NULL if no
// small set can be told. Each suspect of the set takes about log2(count) tries.
bool *find_guilty(size_t count, TrySuspects try_suspects, void *data);
