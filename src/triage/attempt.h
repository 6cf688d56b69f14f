// What came of reducing one input.
#pragma once

#include "reduce/statistics.h"
#include "triage/failure.h"

// A different failure that a candidate showed on the way.
typedef struct {
  Failure *failure;
  GStrv command;
  bool is_ir;
  GBytes *text; // NULL if the find was read back
} Find;

typedef struct {
  char *problem;    // why there is no reproducer; then only `finds` is set besides
  GStrv command;    // what fails on the reproducer
  GStrv ir_command; // the same for the reduced IR, before flags were dropped
  Failure *shown;   // by the IR, or else by the reproducer; NULL in version 1
  Digest form;      // equal for reproducers that show one bug
  bool has_ir;      // reduced IR and its lit test are stored too
  bool only_ir;     // and no MIR is: the failure is not llc's, or is wrong code
  bool predates_ir; // it was stored by a release that could not reduce IR
  Size before;
  Size after;
  size_t runs;
  double seconds;
  double reached_limit; // the time limit, if that ended the reduction; else 0
  GArray *history;      // of Milestone
  GArray *finds;        // of Find
} Attempt;

Attempt *attempt_new(void);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

// Whether `a` has the better reproducer: fewer instructions, then blocks, then bytes.
bool attempt_is_better(const Attempt *a, const Attempt *b);

json_t *attempt_store(const Attempt *attempt);
// Adds to `object` the fields that a summary repeats.
void attempt_store_figures(const Attempt *attempt, json_t *object);
// Fails as stored_parse() does.
Attempt *attempt_parse(const char *name, GBytes *text, GError **error);

static inline const char *find_suffix(const Find *find) {
  return find->is_ir ? ".ll" : ".mir";
}
json_t *find_store(const Find *find);
