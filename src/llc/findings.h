// What one reading of a failed run's output finds, before any of it is judged.
#pragma once

#include "llc/signature.h"
#include "llc/trace.h"

enum { FAILURE_KINDS = FAILURE_OTHER + 1, LINE_LIMIT = 2000 };

// Each line is valid UTF-8, cut at LINE_LIMIT, or NULL if there is none.
typedef struct {
  bool failed;                      // nothing is read from a run that succeeded or hung
  const char *first[FAILURE_KINDS]; // the first line of each kind; but the last, of FAILURE_OTHER
  const char *before_assertion;
  const char *first_sentence; // the first line of plain words, as the verifier of IR complains
  const char *running;        // the innermost "Running pass" line
  bool crashed;               // the crash handler has begun to print
  Trace *trace;
  Trace *sanitizer_trace; // the first in a sanitizer's report

  // Of the verifier's first complaint.
  const char *banner;       // the last "After ..." or "Before ..." ahead of it
  const char *broken_after; // the same under the new pass manager
  const char *instruction;
  const char *operand;

  GPtrArray *complaints; // the distinct lines of the verifier and of diagnostics
  size_t verifier_lines;
  bool sanitizer_trace_ended;
  GStringChunk *lines; // owns them all
} Findings;

Findings findings_read(const Run *run);
void findings_clear(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)
