// Keeps that the command runs into the limit on its memory, in the same pass. Which allocation is
// the one to fail, and so what the message is, varies with the input.
#include "base/rule.h"
#include "oracle/goal.h"

bool ran_out_of_memory(const Criterion *criterion, const Run *run) {
  static Rule rule = {.source = "(?m)^LLVM ERROR: out of memory|\\bstd::bad_alloc\\b"
                                "|^memory allocation of \\d+ bytes failed|Cannot allocate memory"};
  return runner_context(criterion->runner)->memory_limit > 0 && !run_succeeded(run) &&
         rule_matches(&rule, run->err->str);
}

static bool applies(const Criterion *criterion, G_GNUC_UNUSED const Setup *setup, const Run *run) {
  return ran_out_of_memory(criterion, run);
}

static void learn(Criterion *criterion) {
  const char *pass = criterion->costly_pass = criterion->original->signature->pass;
  criterion->failure =
      pass ? g_strdup_printf("out of memory in '%s'", pass) : g_strdup("out of memory");
  note(&runner_context(criterion->runner)->notes, NOTE_INFO, "keeping this failure: %s",
       criterion->failure);
}

static bool accepts(const Criterion *criterion, const Response *response) {
  return ran_out_of_memory(criterion, response->run) &&
         g_strcmp0(response->signature->pass, criterion->costly_pass) == 0 &&
         match_accepts(criterion, response);
}

static double cost(G_GNUC_UNUSED const Criterion *criterion, const Run *run) {
  return run_succeeded(run) ? (double)run->peak_bytes : 0;
}

const GoalRules MEMORY_RULES = {.goal = GOAL_MEMORY,
                                .applies = applies,
                                .check_input = match_check_input,
                                .accepts = accepts,
                                .learn = learn,
                                .cost = cost};
