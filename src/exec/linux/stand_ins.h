// Links to the client, under the names by which a script finds llc and opt, and the socket that
// the client calls.
#pragma once

#include "exec/scratch.h"

typedef struct StandIns StandIns;

// Stands in for each program on the PATH whose name `is_wanted`, and for those of $LLC and $OPT.
StandIns *stand_ins_new(bool (*is_wanted)(const char *name), GError **error);
void stand_ins_free(StandIns *stand_ins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StandIns, stand_ins_free)

// Leads a script to the stand-ins. Takes over `environment`, as g_environ_setenv() does.
GStrv stand_ins_offer(const StandIns *stand_ins, GStrv environment);
Scratch *stand_ins_folder(const StandIns *stand_ins);
int stand_ins_socket(const StandIns *stand_ins);
