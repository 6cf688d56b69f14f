#include "mir/analysis/region_builder.h"
#include "mir/inspect.h"
#include "mir/model/module.h"
#include "mir/passes/language.h"

// Deeper regions are not indented further, so that the output stays linear in the input.
enum { DEEPEST_INDENT = 32 };

static const char *block_name(const Function *function, size_t position) {
  return position == NO_BLOCK ? "none" : function_at(function, position)->label->text + 1;
}

static void indent(GString *out, size_t depth) {
  g_string_append_printf(out, "%*s", 2 * (int)(MIN(depth, DEEPEST_INDENT) + 1), "");
}

static void describe(GString *out, const Function *function, const Region *region) {
  if (region->kind == REGION_LOOP)
    g_string_append_printf(out, "loop, header %s", block_name(function, region->head));
  else if (region->kind == REGION_TRY)
    g_string_append_printf(out, "try, top invoke %s", block_name(function, region->top_invoke));
  else
    g_string_append(out, "handler");
  if (region->pad != NO_BLOCK)
    g_string_append_printf(out, ", %spad %s", region->shared ? "shared " : "",
                           block_name(function, region->pad));
  g_string_append_printf(out, ", continuation %s", block_name(function, region->continuation));
}

// An edge that closes a cycle whose target does not dominate it.
static void list_irreducible_edges(GString *out, const Function *function) {
  g_autoptr(Flow) flow = flow_new(function);
  for (size_t to = 0; to < flow->cfg->count; to++) {
    BlockList from = adjacent(flow->arrivals, to);
    for (size_t i = 0; i < from.count; i++)
      if (flow->lateness[from.at[i]] > flow->lateness[to] &&
          !dominates(flow->dominators, to, from.at[i]))
        g_string_append_printf(out, "  irreducible edge %s -> %s\n",
                               block_name(function, from.at[i]), block_name(function, to));
  }
}

static void print_tree(GString *out, const Function *function, const Regions *regions) {
  g_string_append_printf(out, "function %s\n", function_global(function)->text);
  if (regions->count == 0)
    g_string_append(out, "  no regions\n");
  for (size_t i = 0; i < regions->count; i++) {
    indent(out, regions->at[i].depth);
    g_string_append_printf(out, "[%zu] ", regions->at[i].depth + 1);
    describe(out, function, &regions->at[i]);
    BlockList own = region_own_blocks(regions, i);
    for (size_t j = 0; j < own.count; j++)
      g_string_append_printf(out, "%s %s", j ? "" : ":", block_name(function, own.at[j]));
    g_string_append_c(out, '\n');
  }
  list_irreducible_edges(out, function);
}

// In a label, Graphviz gives a meaning to backslashes and to HTML entities.
static void append_label(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GString) label = g_string_new(valid);
  g_string_replace(label, "\\", "\\\\", 0);
  g_string_replace(label, "\"", "\\\"", 0);
  g_string_replace(label, "&", "&amp;", 0);
  g_string_append_printf(out, "label=\"%s\"", label->str);
}

static void print_node(GString *out, const Function *function, size_t position, size_t depth) {
  const Block *block = function_at(function, position);
  g_autofree char *name = g_strjoin(".", block_name(function, position),
                                    block->ir_name ? block->ir_name->text : NULL, NULL);
  indent(out, depth);
  g_string_append_printf(out, "f%u_%zu [", function->id, position);
  append_label(out, name);
  g_string_append(out, block_is_pad(block) ? ", style=filled];\n" : "];\n");
}

static void print_clusters(GString *out, const Function *function, const Regions *regions) {
  static const char *const COLOURS[] = {
      [REGION_LOOP] = "blue", [REGION_TRY] = "darkgreen", [REGION_HANDLER] = "red"};
  for (size_t i = 0; i < regions->count; i++) {
    const Region *region = &regions->at[i];
    indent(out, region->depth + 1);
    g_string_append_printf(out, "subgraph cluster_%u_%zu { color=%s; label=\"", function->id, i,
                           COLOURS[region->kind]);
    describe(out, function, region);
    g_string_append(out, "\";\n");
    BlockList own = region_own_blocks(regions, i);
    for (size_t j = 0; j < own.count; j++)
      print_node(out, function, own.at[j], region->depth + 2);
    for (size_t open = i; open != NO_REGION && regions->at[open].end == i + 1;
         open = regions->at[open].parent) {
      indent(out, regions->at[open].depth + 1);
      g_string_append(out, "}\n");
    }
  }
}

static void print_graph(GString *out, const Function *function, const Regions *regions) {
  g_string_append_printf(out, "  subgraph cluster_%u { ", function->id);
  append_label(out, function->name->text);
  g_string_append(out, ";\n");
  for (size_t i = 0; i < function_length(function); i++)
    if (regions->innermost[i] == NO_REGION)
      print_node(out, function, i, 1);
  print_clusters(out, function, regions);
  for (size_t i = 0; i < function_length(function); i++) {
    const Block *block = function_at(function, i);
    for (size_t j = 0; j < block->successors.count; j++) {
      const Block *to = successor_block(function, block, j);
      g_string_append_printf(out, "    f%u_%zu -> f%u_%zu%s;\n", function->id, i, function->id,
                             to->position, block_is_pad(to) ? " [style=dashed]" : "");
    }
  }
  g_string_append(out, "  }\n");
}

GBytes *inspect_regions(const char *name, GBytes *text, RegionFormat format, GError **error) {
  g_autoptr(Module) module = (Module *)MIR_LANGUAGE.parse(name, text, error);
  if (!module)
    return NULL;
  bool dot = format == REGIONS_AS_DOT;
  GString *out = g_string_new(dot ? "digraph regions {\n  node [shape=box];\n" : "");
  for (size_t i = 0; i < module_length(module); i++) {
    g_autoptr(Regions) regions = regions_new(module_at(module, i));
    (dot ? print_graph : print_tree)(out, module_at(module, i), regions);
  }
  g_string_append(out, dot ? "}\n" : "");
  return g_string_free_to_bytes(out);
}
