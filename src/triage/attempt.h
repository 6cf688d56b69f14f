// What came of reducing one input.
#pragma once

#include "reduce/statistics.h"
#include "triage/witness.h"

typedef struct {
  char *problem;        // why there is no reproducer; then only `finds` is set besides
  GStrv command;        // what fails on the reproducer
  GStrv ir_command;     // the same for the reduced IR, before flags were dropped
  const Failure *shown; // by the IR, or else by the reproducer; NULL in version 1
  Digest form;          // equal for reproducers that show one bug
  bool has_ir;          // reduced IR and its lit test are stored too
  bool only_ir;         // and no MIR is: the failure is not llc's, or is wrong code
  bool predates_ir;     // it was stored by a release that could not reduce IR
  Size before;
  Size after;
  size_t runs;
  double seconds;
  double reached_limit; // the time limit, if that ended the reduction; else 0
  GArray *history;      // of Milestone
  GPtrArray *finds;     // of Witness: the other failures that candidates showed on the way
} Attempt;

Attempt *attempt_new(void);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

// The names of a reduction's files, and of their copies in the bucket's folder.
#define REDUCED_FILE "reduced.mir"
#define LIT_TEST_FILE "test.mir"
#define REDUCED_IR_FILE "reduced.ll"
#define IR_LIT_TEST_FILE "test.ll"
#define REPORT_FILE "report.md"
// The attempt itself. It is written last, so it says that the reduction is done.
#define RECORD_FILE "reduction.json"

typedef enum {
  FILE_REPRODUCER,
  FILE_LIT_TEST,
  FILE_IR,
  FILE_IR_LIT_TEST,
  FILE_REPORT,
  ATTEMPT_FILES,
} AttemptFile;

// One of those names, for an attempt that has a reproducer; NULL if it has no such file.
const char *attempt_file(const Attempt *attempt, AttemptFile file);

// Whether `a` has the better reproducer: fewer instructions, then blocks, then bytes.
bool attempt_is_better(const Attempt *a, const Attempt *b);

json_t *attempt_store(const Attempt *attempt);
// Adds to `object` the fields that a summary repeats.
void attempt_store_figures(const Attempt *attempt, json_t *object);
// Fails as stored_parse() does.
Attempt *attempt_parse(const char *name, GBytes *text, GError **error);

// Without its text, which is a file of its own.
json_t *find_store(const Witness *find);
