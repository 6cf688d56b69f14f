// The passes that the user's own llc runs, in order.
#pragma once

#include "llc/runner.h"

// Strings are interned.
typedef struct {
  const char *name;  // for -run-pass: "dead-mi-elimination"
  const char *point; // for -start-before, with its instance if not the first: "...,1"
  const char *title; // for people: "Remove dead machine instructions"; may be NULL
} LlcPass;

typedef struct {
  // Of LlcPass. A pass without a name is left out, and thus counts as part of the one before.
  GArray *passes;
  size_t selector; // the index of the first machine pass, before which no MIR exists
  bool new_manager;
} LlcPasses;

// The whole pipeline, whatever `command` selects; it must name its target. Fails as runner_wait()
// does. The list is empty if llc gives none.
LlcPasses *llc_passes(Runner *runner, const Command *command, GError **error);
void llc_passes_free(LlcPasses *passes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlcPasses, llc_passes_free)

static inline const LlcPass *llc_pass_at(const LlcPasses *passes, size_t index) {
  return &g_array_index(passes->passes, LlcPass, index);
}

// The index of the pass that is at `point`; the length of the list if there is none.
size_t llc_pass_index(const LlcPasses *passes, const char *point);
// The index of the pass at which `command` starts; `selector` unless that is a later one.
size_t llc_start_index(const LlcPasses *passes, const Command *command);
// The flag with which this llc runs one pass alone.
const char *llc_alone_flag(const LlcPasses *passes);

// A few passes have a name that no flag takes, and llc runs on past an analysis such as
// slotindexes. False also if llc cannot be run.
bool llc_can_stop_at(Runner *runner, const Command *command, const LlcPass *pass);
