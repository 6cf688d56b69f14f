// One reduction under way, and the probes by which it finds its way: does another command, or
// another file, still show what is kept?
//
// The first error, such as a request to stop, is kept in `error`. From then on nothing runs and
// every answer is no, so that a search can simply end and have its caller look.
#pragma once

#include "stages/front/front.h"
#include "stages/pipeline.h"

typedef struct Work Work;
struct Work {
  const PipelineConfig *config;
  Runner *runner;
  const Notes *notes;
  Criterion *criterion;
  Reproduction *reproduction;
  Translation *translation; // of the user's command, if that is a compiler's; else NULL
  GError *error;

  // For a stage to call with its best so far, so that a stop loses nothing.
  void (*offer_draft)(Work *work, const Reproducer *draft);
  // For a stage to set if the test rejects the very reproducer that it was given.
  bool is_disputed;
};

// Takes over `criterion`, which says from now on what is kept.
void work_keep(Work *work, Criterion *criterion);

// A file for llc. Borrows `text`.
typedef struct {
  GBytes *text;
  const Language *language;
} Sample;

bool probe(Work *work, const Commands *commands, Sample sample);

// The first run of such a probe, for a caller that wants more of it than yes or no.
Request work_request(const Work *work, const Commands *commands, Sample sample);

static inline Sample sample_of(const Reproducer *reproducer) {
  return (Sample){reproducer->text, reproducer->file};
}

// Gives `reproducer` a text that no search has made, and warns of what cannot be edited in it.
// Fails with ERROR_INPUT, and changes nothing, if it cannot be parsed or --strict refuses it.
bool work_read(const Work *work, Reproducer *reproducer, const char *name, Sample sample,
               GError **error);

// Notes what `run`, which was of `reproducer`, has cost; see criterion_cost().
void work_record_cost(const Work *work, const Reproducer *reproducer, const Run *run);

// What `command` writes as its output, with "input" for the path of its input; NULL if it fails.
// `suffix` is that of the text.
GBytes *print_with(Runner *runner, const Command *command, GBytes *text, const char *suffix,
                   GError **error);
