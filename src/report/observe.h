// The run that a lit test or a report is written from.
#pragma once

#include "report/report.h"

// Stands for the path of the input in what llc printed.
#define INPUT_MARK "\002"
// Stands for one byte that is a control character or is not UTF-8.
#define BYTE_MARK "\004"
#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

// Any bytes as UTF-8 with BYTE_MARK, so that no byte of llc's can be taken for a mark of ours. The
// second also has INPUT_MARK. The caller frees each.
char *printable(const char *bytes, size_t size);
char *presentable(const char *bytes, size_t size);

typedef struct {
  Response *response;
  const Signature *signature;
  // From presentable().
  char *out;
  char *err;
} Observation;

void observation_clear(Observation *observation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Observation, observation_clear)

// The reproducer that a file of this name is to hold.
const Reproducer *reproducer_for(const Reproduction *reproduction, const char *path);

// Finds a cold run that shows what was kept, however flaky that is.
bool observe(const Reproduction *reproduction, const Reproducer *reproducer,
             Observation *observation, GError **error);
// Puts a symbolised trace in place of the plain one, where llc can make one.
bool observe_trace(const Reproduction *reproduction, const Reproducer *reproducer,
                   Observation *observation, GError **error);
bool observe_reference(const Reproduction *reproduction, const Reproducer *reproducer,
                       Observation *observation, GError **error);
