// What makes a candidate interesting, and what it is run under.
#pragma once

#include "llc/command.h"
#include "llc/response.h"
#include "text/language.h"

// The reference is the command that does it right: a fixed llc, or the last good release. It may be
// NULL.
typedef struct {
  Command *command;
  Command *reference;
} Commands;

Commands commands_copy(const Commands *commands);
void commands_clear(Commands *commands);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Commands, commands_clear)
bool commands_equal(const Commands *first, const Commands *second);
// Clears `commands` and moves `others` there.
void commands_replace(Commands *commands, Commands *others);
// Whether both are an llc, or both an opt. The words of any other program cannot be taken for
// flags.
bool commands_are(const Commands *commands, CommandKind kind);
static inline bool commands_are_llvm(const Commands *commands) {
  return commands_are(commands, COMMAND_LLC) || commands_are(commands, COMMAND_OPT);
}
// As command_tidy() and command_remove(), for both.
void commands_tidy(Commands *commands, bool keep_stdout);
void commands_remove(Commands *commands, const char *pattern);
// Has llc or opt time its passes. False, and no change, if a command is neither.
bool commands_add_timers(Commands *commands);
// For a change to both: 1 or 2, and each by its index.
static inline size_t commands_count(const Commands *commands) {
  return commands->reference ? 2 : 1;
}
static inline Command *commands_at(const Commands *commands, size_t index) {
  return index == 0 ? commands->command : commands->reference;
}

// By default a command must fail as it does on the input, and a script or a callback must succeed.
// Everything is borrowed. Lists end in NULL, and a NULL list is empty.
typedef struct {
  const char *const *match; // patterns that replace the signature
  const char *const *no_match;
  const char *count;    // a pattern that the command must print more often than the reference
  const char *function; // the one in which it must; NULL: any
  bool of_pass; // the reference is the command with -run-pass=none, and the command is right
  bool slow;    // one pass takes most of the time; the commands need commands_add_timers()
  bool debug_invariance; // the reference gets each candidate without its debug info
  bool runs;             // the input is a program, which must misbehave when it is run
  const char *runner;    // links and runs it; see llc/execute.h
  // Told once of each other failure that a candidate shows after llc has read it.
  void (*other_failure)(const Command *command, GBytes *candidate, const Response *response,
                        void *data);
  void *other_failure_data;
} Test;

static inline bool test_has_patterns(const Test *test) {
  return (test->match && *test->match) || (test->no_match && *test->no_match);
}

// How the texts of one language are run. Everything is borrowed.
typedef struct {
  Commands commands;
  const Language *language;
  bool strips_debug_info; // from the text that the reference gets
} Setup;

// What the reference gets in place of `text`. The caller frees it.
GBytes *setup_reference_text(const Setup *setup, GBytes *text);
