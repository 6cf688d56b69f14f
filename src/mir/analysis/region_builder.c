// A region is found by walking back from its ends to its head. Inner regions are built first. When
// a walk meets one, it takes it in whole and goes on from its head, so each block is walked only
// once.
#include "mir/analysis/region_builder.h"

#include "mir/model/target.h"

Flow *flow_new(const Function *function) {
  Flow *flow = g_new0(Flow, 1);
  Cfg *cfg = cfg_new(function);
  *flow =
      (Flow){function, cfg, dominators_new(cfg), no_blocks(cfg->count), no_blocks(cfg->count), {0}};
  for (size_t i = 0; i < cfg->reached; i++) {
    size_t block = cfg->post_order[i];
    flow->tree_order[flow->dominators->number[block]] = block;
    flow->lateness[block] = cfg->reached - i;
  }
  flow->arrivals = cfg_reverse(cfg, (BlockList){flow->tree_order, cfg->reached});
  return flow;
}

void flow_free(Flow *flow) {
  cfg_free(flow->cfg);
  dominators_free(flow->dominators);
  g_free(flow->tree_order);
  g_free(flow->lateness);
  g_free(flow->arrivals.starts);
  g_free(flow->arrivals.targets);
  g_free(flow);
}

// How many of the blocks come before `number` in `tree_order`.
static size_t count_before(const Flow *flow, BlockList blocks, size_t number) {
  size_t low = 0;
  for (size_t high = blocks.count; low < high;) {
    size_t middle = low + ((high - low) / 2);
    if (flow->dominators->number[blocks.at[middle]] < number)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

BlockList arrivals_under(const Flow *flow, size_t block, size_t dominator) {
  BlockList all = adjacent(flow->arrivals, block);
  size_t number = flow->dominators->number[dominator];
  size_t first = count_before(flow, all, number);
  size_t end = count_before(flow, all, number + flow->dominators->size[dominator]);
  return (BlockList){all.at + first, end - first};
}

typedef struct {
  size_t from;
  size_t to;
} Exit;

// Regions are numbered in the order in which they are built: children before parents.
typedef struct {
  const Flow *flow;
  Region *regions;
  size_t current;
  size_t *innermost; // by block
  size_t *above;     // by region: an ancestor, or itself; paths are shortened as they are followed
  size_t *left_from; // by region: the block that goes to its continuation
  GArray *pending;   // blocks that the current region is to take in
  GArray *exits;     // of Exit: edges that may leave it
} Builder;

static size_t outermost(const Builder *builder, size_t block) {
  size_t region = builder->innermost[block];
  while (region != NO_REGION && builder->above[region] != region)
    region = builder->above[region] = builder->above[builder->above[region]];
  return region;
}

// Adds the block, or the outermost region that holds it. Returns the block at which control enters
// what was added; NO_BLOCK if the current region had it already.
static size_t take(Builder *builder, size_t block) {
  size_t inner = outermost(builder, block);
  if (inner == builder->current)
    return NO_BLOCK;
  if (inner == NO_REGION) {
    builder->innermost[block] = builder->current;
    BlockList successors = cfg_successors(builder->flow->cfg, block);
    for (size_t i = 0; i < successors.count; i++)
      g_array_append_vals(builder->exits, &(Exit){block, successors.at[i]}, 1);
    return block;
  }
  Region *nested = &builder->regions[inner];
  nested->parent = builder->above[inner] = builder->current;
  if (nested->continuation != NO_BLOCK)
    g_array_append_vals(builder->exits, &(Exit){builder->left_from[inner], nested->continuation},
                        1);
  return nested->head;
}

// The region has its head already, so the walk stops there.
static void walk_back(Builder *builder, BlockList ends) {
  GArray *pending = builder->pending;
  g_array_append_vals(pending, ends.at, (unsigned)ends.count);
  while (pending->len > 0) {
    size_t way_in = take(builder, g_array_index(pending, size_t, pending->len - 1));
    g_array_set_size(pending, pending->len - 1);
    if (way_in != NO_BLOCK) {
      BlockList from = adjacent(builder->flow->arrivals, way_in);
      g_array_append_vals(pending, from.at, (unsigned)from.count);
    }
  }
}

static void take_dominated(Builder *builder, size_t pad) {
  const Flow *flow = builder->flow;
  const Dominators *tree = flow->dominators;
  for (size_t i = tree->number[pad] + 1; i < tree->number[pad] + tree->size[pad];) {
    size_t block = flow->tree_order[i];
    take(builder, block);
    // What an inner pad dominates came with its handler.
    i += block_is_pad(function_at(flow->function, block)) ? tree->size[block] : 1;
  }
}

// What follows a call that never returns.
static bool is_dead_end(const Block *block) {
  for (size_t i = 0; i < block_length(block); i++)
    if (block_at(block, i)->kind != INSTRUCTION_DEBUG &&
        block_at(block, i)->kind != INSTRUCTION_EH_LABEL &&
        !instruction_is_trap(block_at(block, i)))
      return false;
  return block->successors.count == 0;
}

// The continuation is where the last ordinary edge out of the region leads.
static void find_continuation(Builder *builder) {
  const Flow *flow = builder->flow;
  Exit last = {NO_BLOCK, NO_BLOCK};
  for (size_t i = 0; i < builder->exits->len; i++) {
    Exit edge = g_array_index(builder->exits, Exit, i);
    const Block *to = function_at(flow->function, edge.to);
    if (outermost(builder, edge.to) != builder->current && !block_is_pad(to) && !is_dead_end(to) &&
        (last.from == NO_BLOCK || flow->lateness[edge.from] > flow->lateness[last.from]))
      last = edge;
  }
  builder->regions[builder->current].continuation = last.to;
  builder->left_from[builder->current] = last.from;
}

// So far a try has only the paths to its invokes. This adds the other paths from its head to its
// continuation, and its handler.
static void complete_try(Builder *builder, Region *region) {
  const Flow *flow = builder->flow;
  size_t after = region->continuation;
  BlockList from = after == NO_BLOCK ? (BlockList){0} : arrivals_under(flow, after, region->head);
  for (size_t i = 0; i < from.count; i++)
    if (flow->lateness[from.at[i]] < flow->lateness[after])
      walk_back(builder, (BlockList){&from.at[i], 1});
  if (!region->shared)
    walk_back(builder, (BlockList){&region->pad, 1});
  if (after != NO_BLOCK && outermost(builder, after) == builder->current)
    find_continuation(builder);
}

static void grow(Builder *builder, const Seed *seed) {
  Region *region = &builder->regions[builder->current];
  *region = seed->region;
  region->parent = NO_REGION;
  builder->above[builder->current] = builder->current;
  g_array_set_size(builder->exits, 0);
  take(builder, region->head);
  if (region->kind == REGION_HANDLER)
    take_dominated(builder, region->head);
  else
    walk_back(builder, seed->ends);
  find_continuation(builder);
  if (region->kind == REGION_TRY)
    complete_try(builder, region);
}

static int compare_sizes(size_t first, size_t second) {
  return (first > second) - (first < second);
}

static int compare_seeds(const void *left, const void *right, void *data) {
  const size_t *number = ((const Flow *)data)->dominators->number;
  const Seed *a = left;
  const Seed *b = right;
  int order = compare_sizes(number[b->region.head], number[a->region.head]);
  return order ? order : compare_sizes(a->layer, b->layer);
}

static int compare_heads(const void *left, const void *right, void *data) {
  const Region *regions = data;
  return compare_sizes(regions[*(const size_t *)left].head, regions[*(const size_t *)right].head);
}

// Copies the regions to `forest` in pre-order, and returns the new number of each.
static size_t *arrange(Regions *forest, const Region *built) {
  size_t count = forest->count;
  g_autofree size_t *nested = g_new0(size_t, count + 1); // the last stands for the function
  g_autoptr(GArray) by_head = g_array_new(false, false, sizeof(size_t));
  for (size_t i = 0; i < count; i++) {
    nested[MIN(built[i].parent, count)] += nested[i] + 1;
    g_array_append_val(by_head, i);
  }
  g_array_sort_with_data(by_head, compare_heads, (void *)built);
  size_t *number = no_blocks(count);
  g_autofree size_t *placed = g_new0(size_t, count + 1);
  for (size_t i = 0; i < count; i++) {
    size_t region = g_array_index(by_head, size_t, i);
    number[region] = placed[MIN(built[region].parent, count)];
    placed[MIN(built[region].parent, count)] += nested[region] + 1;
  }
  for (size_t i = count; i-- > 0;) {
    Region region = built[i];
    if (region.parent != NO_REGION) {
      region.parent = number[region.parent];
      region.depth = forest->at[region.parent].depth + 1;
      number[i] += region.parent + 1;
    }
    region.end = number[i] + nested[i] + 1;
    forest->at[number[i]] = region;
  }
  return number;
}

static void list_blocks(Regions *forest, const size_t *number, size_t block_count) {
  for (size_t block = 0; block < block_count; block++)
    if (forest->innermost[block] != NO_REGION) {
      forest->innermost[block] = number[forest->innermost[block]];
      forest->starts[forest->innermost[block] + 2]++;
    }
  for (size_t i = 2; i < forest->count + 2; i++)
    forest->starts[i] += forest->starts[i - 1];
  for (size_t block = 0; block < block_count; block++)
    if (forest->innermost[block] != NO_REGION)
      forest->blocks[forest->starts[forest->innermost[block] + 1]++] = block;
}

Regions *build_regions(const Flow *flow, const GArray *seeds) {
  size_t count = seeds->len;
  size_t block_count = flow->cfg->count;
  Regions *forest = g_new(Regions, 1);
  *forest = (Regions){g_new0(Region, count + 1), count, no_blocks(block_count),
                      no_blocks(block_count), g_new0(size_t, count + 2)};
  g_autoptr(GArray) sorted = g_array_copy((GArray *)seeds);
  g_array_sort_with_data(sorted, compare_seeds, (void *)flow);

  g_autofree Region *built = g_new0(Region, count + 1);
  g_autofree size_t *above = no_blocks(count);
  g_autofree size_t *left_from = no_blocks(count);
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(size_t));
  g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
  Builder builder = {flow, built, 0, forest->innermost, above, left_from, pending, exits};
  for (; builder.current < count; builder.current++)
    grow(&builder, &g_array_index(sorted, Seed, builder.current));

  g_autofree size_t *number = arrange(forest, built);
  list_blocks(forest, number, block_count);
  return forest;
}
