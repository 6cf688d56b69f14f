#include "mir/analysis/cfg.h"

size_t *no_blocks(size_t count) {
  size_t *blocks = g_new(size_t, count + 1);
  for (size_t i = 0; i <= count; i++)
    blocks[i] = NO_BLOCK;
  return blocks;
}

static Adjacency list_successors(const Function *function) {
  size_t count = function_length(function);
  size_t most = 0;
  for (size_t i = 0; i < count; i++)
    most += function_at(function, i)->successors.count;
  Adjacency edges = {g_new0(size_t, count + 1), g_new0(size_t, most + 1)};
  g_autofree size_t *last_seen_from = no_blocks(count);
  size_t total = 0;
  for (size_t i = 0; i < count; i++) {
    const Block *block = function_at(function, i);
    for (size_t j = 0; j < block->successors.count; j++) {
      size_t target = successor_block(function, block, j)->position;
      if (last_seen_from[target] != i)
        edges.targets[total++] = target;
      last_seen_from[target] = i;
    }
    edges.starts[i + 1] = total;
  }
  return edges;
}

Adjacency cfg_reverse(const Cfg *cfg, BlockList sources) {
  Adjacency edges = {g_new0(size_t, cfg->count + 2), no_blocks(cfg->successors.starts[cfg->count])};
  for (size_t i = 0; i < sources.count; i++) {
    BlockList to = cfg_successors(cfg, sources.at[i]);
    for (size_t j = 0; j < to.count; j++)
      edges.starts[to.at[j] + 2]++;
  }
  for (size_t i = 2; i < cfg->count + 2; i++)
    edges.starts[i] += edges.starts[i - 1];
  for (size_t i = 0; i < sources.count; i++) {
    BlockList to = cfg_successors(cfg, sources.at[i]);
    for (size_t j = 0; j < to.count; j++)
      edges.targets[edges.starts[to.at[j] + 1]++] = sources.at[i];
  }
  return edges;
}

static void search(Cfg *cfg) {
  g_autofree size_t *edges_taken = g_new0(size_t, cfg->count);
  size_t finished = 0;
  cfg->pre_number[0] = 0;
  cfg->pre_order[cfg->reached++] = 0;
  for (size_t block = 0; block != NO_BLOCK;) {
    BlockList successors = cfg_successors(cfg, block);
    if (edges_taken[block] == successors.count) {
      cfg->post_order[finished++] = block;
      block = cfg->parent[block];
      continue;
    }
    size_t next = successors.at[edges_taken[block]++];
    if (!cfg_reaches(cfg, next)) {
      cfg->parent[next] = block;
      cfg->pre_number[next] = cfg->reached;
      cfg->pre_order[cfg->reached++] = block = next;
    }
  }
}

Cfg *cfg_new(const Function *function) {
  Cfg *cfg = g_new0(Cfg, 1);
  cfg->count = function_length(function);
  cfg->successors = list_successors(function);
  g_autofree size_t *all = g_new(size_t, cfg->count);
  for (size_t i = 0; i < cfg->count; i++)
    all[i] = i;
  cfg->predecessors = cfg_reverse(cfg, (BlockList){all, cfg->count});
  cfg->pre_order = no_blocks(cfg->count);
  cfg->post_order = no_blocks(cfg->count);
  cfg->pre_number = no_blocks(cfg->count);
  cfg->parent = no_blocks(cfg->count);
  if (cfg->count > 0)
    search(cfg);
  return cfg;
}

void cfg_free(Cfg *cfg) {
  g_free(cfg->successors.starts);
  g_free(cfg->successors.targets);
  g_free(cfg->predecessors.starts);
  g_free(cfg->predecessors.targets);
  g_free(cfg->pre_order);
  g_free(cfg->post_order);
  g_free(cfg->pre_number);
  g_free(cfg->parent);
  g_free(cfg);
}
