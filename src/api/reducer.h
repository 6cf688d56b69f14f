// The inside of the public MirReduce. The command line sets and reads here what is too particular
// to freeze in the public header.
#pragma once

#include "mirreduce.h"
#include "pipeline/pipeline.h"

struct MirReduce {
  ReduceConfig config; // owns `input` and `test.stop`
  bool narrow;
  GPtrArray *copies; // of GStrv: what the setters have lent to `config`
  MirReduceLog log;
  void *log_data;

  // Of the last run.
  Reproducer *reproducer;
  char *result;
  GError *error;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MirReduce, mir_reduce_free)
