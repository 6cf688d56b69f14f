// Links to the client, under the names by which a script finds llc and opt, and the socket that
// the client calls.
#pragma once

#include "exec/scratch.h"

typedef struct {
  Scratch *folder; // holds the socket, and a folder of links for each of PATH, LLC and OPT
  int socket;
  GStrv environment; // ours, with those variables changed to lead to the links
  char *client;
  bool (*is_wanted)(const char *name);
} StandIns;

// Stands in for each program on the PATH whose name `is_wanted`, and for those of $LLC and $OPT.
StandIns *stand_ins_new(bool (*is_wanted)(const char *name), GError **error);
void stand_ins_free(StandIns *stand_ins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StandIns, stand_ins_free)
