// The semi-NCA algorithm. Within it, a vertex is a block's number in the depth-first pre-order.
#include "mir/analysis/dominators.h"

typedef struct {
  size_t *semi;
  size_t *ancestor; // in the forest of vertices that are done, with paths compressed
  size_t *lowest;   // the least semidominator on the way to `ancestor`
  size_t *path;
} Forest;

// The least semidominator on the path from `vertex` up through the vertices from `first_done` on.
static size_t evaluate(const Forest *forest, size_t vertex, size_t first_done) {
  if (vertex < first_done)
    return vertex;
  size_t length = 0;
  for (size_t v = vertex; forest->ancestor[v] >= first_done; v = forest->ancestor[v])
    forest->path[length++] = v;
  while (length > 0) {
    size_t v = forest->path[--length];
    size_t above = forest->ancestor[v];
    forest->lowest[v] = MIN(forest->lowest[v], forest->lowest[above]);
    forest->ancestor[v] = forest->ancestor[above];
  }
  return forest->lowest[vertex];
}

static size_t *find_semidominators(const Cfg *cfg) {
  g_autofree size_t *ancestor = no_blocks(cfg->reached);
  g_autofree size_t *lowest = no_blocks(cfg->reached);
  g_autofree size_t *path = no_blocks(cfg->reached);
  Forest forest = {no_blocks(cfg->reached), ancestor, lowest, path};
  for (size_t vertex = cfg->reached; vertex-- > 1;) {
    size_t block = cfg->pre_order[vertex];
    BlockList predecessors = cfg_predecessors(cfg, block);
    size_t semi = vertex;
    for (size_t i = 0; i < predecessors.count; i++)
      if (cfg_reaches(cfg, predecessors.at[i])) {
        size_t through = evaluate(&forest, cfg->pre_number[predecessors.at[i]], vertex + 1);
        semi = MIN(semi, through);
      }
    forest.semi[vertex] = lowest[vertex] = semi;
    ancestor[vertex] = cfg->pre_number[cfg->parent[block]];
  }
  return forest.semi;
}

// A dominator comes before what it dominates in the pre-order, so two sweeps number the tree.
static void number_tree(Dominators *tree, const Cfg *cfg) {
  for (size_t vertex = 0; vertex < cfg->reached; vertex++)
    tree->size[cfg->pre_order[vertex]] = 1;
  for (size_t vertex = cfg->reached; vertex-- > 1;)
    tree->size[tree->immediate[cfg->pre_order[vertex]]] += tree->size[cfg->pre_order[vertex]];
  g_autofree size_t *next_number = no_blocks(cfg->count);
  for (size_t vertex = 0; vertex < cfg->reached; vertex++) {
    size_t block = cfg->pre_order[vertex];
    tree->number[block] = 0;
    if (vertex > 0) {
      tree->number[block] = next_number[tree->immediate[block]];
      next_number[tree->immediate[block]] += tree->size[block];
    }
    next_number[block] = tree->number[block] + 1;
  }
}

Dominators *dominators_new(const Cfg *cfg) {
  Dominators *tree = g_new(Dominators, 1);
  *tree = (Dominators){no_blocks(cfg->count), no_blocks(cfg->count), no_blocks(cfg->count)};
  g_autofree size_t *semi = find_semidominators(cfg);
  for (size_t vertex = 1; vertex < cfg->reached; vertex++) {
    size_t block = cfg->pre_order[vertex];
    size_t candidate = cfg->parent[block];
    while (cfg->pre_number[candidate] > semi[vertex])
      candidate = tree->immediate[candidate];
    tree->immediate[block] = candidate;
  }
  number_tree(tree, cfg);
  return tree;
}

void dominators_free(Dominators *dominators) {
  g_free(dominators->immediate);
  g_free(dominators->number);
  g_free(dominators->size);
  g_free(dominators);
}

bool dominates(const Dominators *dominators, size_t upper, size_t lower) {
  size_t first = dominators->number[upper];
  size_t number = dominators->number[lower];
  return first != NO_BLOCK && number != NO_BLOCK && number >= first &&
         number - first < dominators->size[upper];
}
