// How a run failed, without what is incidental to the input: equal for one bug on any input, and
// different for two bugs.
#pragma once

#include "exec/run.h"

typedef enum {
  OUTCOME_SUCCESS,
  OUTCOME_ERROR, // a non-zero exit status
  OUTCOME_SIGNAL,
  OUTCOME_HANG,
} Outcome;

typedef enum {
  FAILURE_SILENT,      // no message: success, a hang, a bare signal or a bare exit status
  FAILURE_ASSERTION,   // also UNREACHABLE and a sanitizer's report
  FAILURE_VERIFIER,    // "Bad machine code"
  FAILURE_FATAL_ERROR, // "LLVM ERROR"
  FAILURE_DIAGNOSTIC,  // "error:"
  FAILURE_OTHER,       // a message in no known form
} FailureKind;

// Strings are valid UTF-8. Lists end in NULL and are never NULL themselves.
typedef struct {
  Outcome outcome;
  int code; // the exit status or the signal
  FailureKind kind;
  bool while_reading; // llc's parser or verifier rejected the file before any pass ran
  char *message;      // normalised; NULL with FAILURE_SILENT
  char *pass;         // "Greedy Register Allocator", "loop-vectorize", "LICMPass"; NULL if unknown
  GStrv frames;       // innermost first; only where the message does not tell bugs apart
  char *detail;       // what else does: the offending opcode, or more callers; may be NULL

  // These take no part in equality.
  bool bad_flags;     // llc refused its command line
  char *function;     // the one being compiled, without its "@"; NULL if unknown
  char *raw_message;  // the line of output that `message` was made from; NULL with it
  GStrv complaints;   // of the verifier and of diagnostics: all of them, normalised
  GStrv stable_parts; // the pieces of the output that `message` keeps literally, in order
} Signature;

Signature *signature_new(const Run *run);
void signature_free(Signature *signature);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signature, signature_free)

bool signature_equal(const Signature *a, const Signature *b);

// One line for people, which the caller frees. Lines are equal exactly when signatures are, and
// hold no path or address, so a hash of the line names a failure on any machine with that llc.
char *signature_line(const Signature *signature);
// Appends the end of that line: the frames and the detail.
void signature_append_place(const Signature *signature, GString *line);
