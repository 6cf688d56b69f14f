// Keeps that the user's script or callback succeeds.
#include "base/error.h"
#include "oracle/goal.h"

static bool applies(G_GNUC_UNUSED const Criterion *criterion, const Setup *setup,
                    G_GNUC_UNUSED const Run *run) {
  CommandKind kind = setup->commands.command->kind;
  return kind == COMMAND_SCRIPT || kind == COMMAND_CALLBACK;
}

static bool check_input(G_GNUC_UNUSED const Criterion *criterion, const Setup *setup,
                        const Response *response, GError **error) {
  bool is_callback = setup->commands.command->kind == COMMAND_CALLBACK;
  return run_succeeded(response->run) ||
         fail(error, ERROR_NOT_INTERESTING,
              is_callback ? "the test rejects it" : "the test does not exit with 0");
}

static bool accepts(G_GNUC_UNUSED const Criterion *criterion, const Response *response) {
  return run_succeeded(response->run);
}

const GoalRules SCRIPT_RULES = {
    .goal = GOAL_SUCCESS, .applies = applies, .check_input = check_input, .accepts = accepts};
