// One reduction under way, and the probes by which it finds its way: does another command, or
// another file, still show what is kept?
//
// The first error, such as a request to stop, is kept in `error`. From then on nothing runs and
// every answer is no, so that a search can simply end and have its caller look.
#pragma once

#include "stages/pipeline.h"

typedef struct {
  const PipelineConfig *config;
  Runner *runner;
  const Notes *notes;
  Criterion *criterion;
  Reproduction *reproduction;
  GError *error;
} Work;

// A file for llc. Borrows `text`.
typedef struct {
  GBytes *text;
  const Language *language;
} Sample;

bool probe(Work *work, const Commands *commands, Sample sample);
// The same, as the user would run it.
bool probe_cold(Work *work, const Commands *commands, Sample sample);
// Asks several questions at once. Returns the index of the first whose answer is yes, or `count`.
size_t probe_first(Work *work, const Commands *alternatives, size_t count, Sample sample);
// The same for several texts, which are GBytes.
size_t probe_texts(Work *work, const Commands *commands, const GPtrArray *texts,
                   const Language *language);

// What `command` writes as its output, with "input" for the path of its input; NULL if it fails.
// `suffix` is that of the text.
GBytes *print_with(Runner *runner, const Command *command, GBytes *text, const char *suffix,
                   GError **error);

// Takes over the references of `next`, but keeps the size that `reproducer` first had.
void reproducer_replace(Reproducer *reproducer, Reproducer next);
void reproducer_clear(Reproducer *reproducer);
