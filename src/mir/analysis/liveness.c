#include "mir/analysis/liveness.h"

// What is known of a block. It holds only while `of` is the register being analysed.
typedef struct {
  const Register *of;
  size_t first_def; // an instruction's index, or SIZE_MAX
  bool live_in;
  bool live_out;
  bool undefined; // on entry, along some path
} BlockState;

struct Liveness {
  const Function *function;
  const Cfg *cfg;
  Dominators *dominators;
  const Register *current;
  BlockState *blocks;
  size_t *work;
};

Liveness *liveness_new(const Function *function, const Cfg *cfg) {
  Liveness *liveness = g_new0(Liveness, 1);
  liveness->function = function;
  liveness->cfg = cfg;
  liveness->dominators = dominators_new(liveness->cfg);
  liveness->blocks = g_new0(BlockState, function_length(function) + 1);
  liveness->work = no_blocks(function_length(function));
  return liveness;
}

void liveness_free(Liveness *liveness) {
  dominators_free(liveness->dominators);
  g_free(liveness->blocks);
  g_free(liveness->work);
  g_free(liveness);
}

static BlockState *state_of(Liveness *liveness, size_t block) {
  BlockState *state = &liveness->blocks[block];
  if (state->of != liveness->current)
    *state = (BlockState){.of = liveness->current, .first_def = SIZE_MAX};
  return state;
}

static void spread_live_in(Liveness *liveness, size_t start) {
  size_t pending = 0;
  state_of(liveness, start)->live_in = true;
  liveness->work[pending++] = start;
  while (pending > 0) {
    BlockList predecessors = cfg_predecessors(liveness->cfg, liveness->work[--pending]);
    for (size_t i = 0; i < predecessors.count; i++) {
      BlockState *state = state_of(liveness, predecessors.at[i]);
      state->live_out = true;
      if (!state->live_in && state->first_def == SIZE_MAX) {
        state->live_in = true;
        liveness->work[pending++] = predecessors.at[i];
      }
    }
  }
}

static void spread_undefined(Liveness *liveness) {
  size_t pending = 0;
  state_of(liveness, 0)->undefined = true;
  liveness->work[pending++] = 0;
  while (pending > 0) {
    size_t block = liveness->work[--pending];
    if (state_of(liveness, block)->first_def != SIZE_MAX)
      continue;
    BlockList successors = cfg_successors(liveness->cfg, block);
    for (size_t i = 0; i < successors.count; i++) {
      BlockState *state = state_of(liveness, successors.at[i]);
      if (state->live_in && !state->undefined) {
        state->undefined = true;
        liveness->work[pending++] = successors.at[i];
      }
    }
  }
}

static void analyse(Liveness *liveness, const Register *reg) {
  if (liveness->current == reg)
    return;
  liveness->current = reg;
  for (const Site *site = reg->def; site; site = site->next) {
    BlockState *state = state_of(liveness, site->block->position);
    if (operand_is_def(site_operand(site)))
      state->first_def = MIN(state->first_def, site->index);
  }
  for (const Site *site = reg->first; site; site = site->next) {
    if (!site_reads(site))
      continue;
    Point point = site_read_point(liveness->function, site);
    BlockState *state = state_of(liveness, point.block);
    state->live_out |= site_is_in_phi(site);
    if (!state->live_in && point.index <= state->first_def)
      spread_live_in(liveness, point.block);
  }
  if (state_of(liveness, 0)->live_in)
    spread_undefined(liveness);
}

bool read_is_undefined(Liveness *liveness, const Register *reg, const Site *site) {
  if (!site_reads(site) || reg->def_count == 0)
    return site_reads(site);
  Point point = site_read_point(liveness->function, site);
  if (!cfg_reaches(liveness->cfg, point.block) ||
      site_dominates(liveness->dominators, reg->def, point))
    return false;
  if (reg->def_count == 1)
    return true;
  analyse(liveness, reg);
  const BlockState *state = state_of(liveness, point.block);
  return state->undefined && point.index <= state->first_def;
}

bool is_live_out(Liveness *liveness, const Register *reg, size_t block) {
  analyse(liveness, reg);
  return state_of(liveness, block)->live_out;
}
