#include "mir/analysis/regions.h"

#include "mir/analysis/region_builder.h"

static void seed_loops(const Flow *flow, GArray *seeds) {
  for (size_t i = 0; i < flow->cfg->reached; i++) {
    size_t header = flow->tree_order[i];
    Seed seed = {{.kind = REGION_LOOP, .head = header, .top_invoke = NO_BLOCK, .pad = NO_BLOCK},
                 LAYER_LOOP,
                 arrivals_under(flow, header, header)};
    if (seed.ends.count > 0)
      g_array_append_val(seeds, seed);
  }
}

// The top invoke may be in a loop while other invokes of its group come after that loop. The try
// then begins at the loop's header, so that the loop is nested in it.
static void widen_to_loops(const Regions *loops, Seed *seed) {
  size_t lowest = NO_REGION;
  size_t highest = 0;
  for (size_t i = 0; i < seed->ends.count; i++) {
    lowest = MIN(lowest, loops->innermost[seed->ends.at[i]]);
    highest = MAX(highest, loops->innermost[seed->ends.at[i]]);
  }
  for (size_t loop = loops->innermost[seed->region.head];
       loop != NO_REGION &&
       !(region_holds(loops, loop, lowest) && region_holds(loops, loop, highest));
       loop = loops->at[loop].parent) {
    seed->region.head = loops->at[loop].head;
    seed->layer = LAYER_TRY_ROUND_LOOP;
  }
}

// The invokes of a pad fall into groups. In each, the top invoke dominates the others.
static void seed_pad(const Flow *flow, const Regions *loops, size_t pad, GArray *seeds) {
  size_t first = seeds->len;
  BlockList invokes = adjacent(flow->arrivals, pad);
  for (size_t i = 0; i < invokes.count;) {
    size_t top = invokes.at[i];
    Seed seed = {{.kind = REGION_TRY, .head = top, .top_invoke = top, .pad = pad},
                 LAYER_TRY,
                 arrivals_under(flow, pad, top)};
    i += seed.ends.count;
    // A handler that unwinds to its own pad is a loop.
    if (dominates(flow->dominators, pad, top))
      continue;
    widen_to_loops(loops, &seed);
    g_array_append_val(seeds, seed);
  }
  bool shared = seeds->len > first + 1;
  Seed handler = {{.kind = REGION_HANDLER, .head = pad, .top_invoke = NO_BLOCK, .pad = pad},
                  LAYER_HANDLER,
                  {0}};
  g_array_append_val(seeds, handler);
  for (size_t i = first; i < seeds->len; i++)
    g_array_index(seeds, Seed, i).region.shared = shared;
}

Regions *regions_new(const Function *function) {
  g_autoptr(Flow) flow = flow_new(function);
  g_autoptr(GArray) seeds = g_array_new(false, false, sizeof(Seed));
  seed_loops(flow, seeds);
  g_autoptr(Regions) loops = build_regions(flow, seeds);
  // Where one block unwinds to several pads, the inner one comes first in the flow.
  for (size_t i = flow->cfg->reached; i-- > 0;)
    if (block_is_pad(function_at(function, flow->cfg->post_order[i])))
      seed_pad(flow, loops, flow->cfg->post_order[i], seeds);
  return seeds->len == loops->count ? g_steal_pointer(&loops) : build_regions(flow, seeds);
}

void regions_free(Regions *regions) {
  g_free(regions->at);
  g_free(regions->innermost);
  g_free(regions->blocks);
  g_free(regions->starts);
  g_free(regions);
}
