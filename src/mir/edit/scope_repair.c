// The passes know nothing of scopes. This reads the source's, and works out what is left of them.
// An instruction of the edited function is matched with the source's by its line.
#include "mir/edit/scope_repair.h"

#include "mir/analysis/scopes.h"
#include "mir/edit/edges.h"
#include "mir/edit/instructions.h"
#include "mir/model/flow.h"

typedef struct {
  Block *home; // where the marker is or is to be put back; NULL if it has gone for good
  bool present;
} Fate;

typedef struct {
  Function *function;
  const Scopes *scopes;
  GHashTable *by_line; // to 1 + the marker's index
  Fate *fates;         // by marker
  bool *alive;         // by scope
  size_t *levels;      // by scope: how many of it and those round it are alive
} Repair;

// SIZE_MAX for an instruction that is no marker.
static size_t find_marker(const Repair *repair, const Instruction *instruction) {
  size_t index =
      GPOINTER_TO_SIZE(g_hash_table_lookup(repair->by_line, GUINT_TO_POINTER(instruction->line)));
  return index && marker_at(repair->scopes, index - 1)->instruction->opcode == instruction->opcode
             ? index - 1
             : SIZE_MAX;
}

// DELEGATE ends its block, so it cannot stand at the start of another.
static bool can_move(const Marker *marker) {
  return (marker->role == MARKER_OPEN || marker->role == MARKER_CLOSE) &&
         !phrase_is(marker->instruction->opcode, "DELEGATE");
}

static void find_fates(Repair *repair, const Function *source) {
  FOR_EACH_INSTRUCTION (repair->function, block, i) {
    size_t index = find_marker(repair, block_at(block, i));
    if (index != SIZE_MAX)
      repair->fates[index] = (Fate){block, true};
  }
  Block *next = NULL;
  for (size_t i = repair->scopes->markers->len, position = function_length(source); i-- > 0;) {
    const Marker *marker = marker_at(repair->scopes, i);
    while (position > marker->block->position) {
      Block *kept = function_block(repair->function, function_at(source, --position)->label);
      next = kept ? kept : next;
    }
    if (!repair->fates[i].present && can_move(marker) && next &&
        next->label != marker->block->label)
      repair->fates[i].home = next;
  }
}

// A scope is alive while the function has one of its markers or a branch to it. The exception is a
// scope that has lost a marker which cannot be put back: the rest of it must then go too.
static void find_whole_scopes(Repair *repair) {
  const Scopes *scopes = repair->scopes;
  for (size_t i = 0; i < scopes->markers->len; i++) {
    const Marker *marker = marker_at(scopes, i);
    if (repair->fates[i].present && marker->scope != NO_SCOPE)
      repair->alive[marker->scope] = true;
    for (size_t j = marker->targets.start; j < marker->targets.end; j++)
      if (repair->fates[i].present && target_at(scopes, j) != NO_SCOPE)
        repair->alive[target_at(scopes, j)] = true;
  }
  for (size_t i = 0; i < scopes->markers->len; i++)
    if (!repair->fates[i].home && marker_at(scopes, i)->scope != NO_SCOPE)
      repair->alive[marker_at(scopes, i)->scope] = false;
}

static bool is_alive(const Repair *repair, size_t scope) {
  return scope == NO_SCOPE || repair->alive[scope];
}

// A TRY_TABLE needs the blocks that it unwinds to, and such a block's catch needs a TRY_TABLE.
static void match_try_tables(Repair *repair) {
  const Scopes *scopes = repair->scopes;
  g_autofree bool *unwound_to = g_new0(bool, scopes->scopes->len + 1);
  for (size_t i = 0; i < scopes->scopes->len; i++) {
    Span targets = marker_at(scopes, scope_at(scopes, i)->open)->targets;
    for (size_t j = targets.start; j < targets.end; j++)
      repair->alive[i] &= is_alive(repair, target_at(scopes, j));
    for (size_t j = targets.start; repair->alive[i] && j < targets.end; j++)
      unwound_to[MIN(target_at(scopes, j), scopes->scopes->len)] = true;
  }
  for (size_t i = 0; i < scopes->scopes->len; i++)
    if (scope_at(scopes, i)->unwound_to && !unwound_to[i])
      repair->alive[i] = false;
}

static size_t level_of(const Repair *repair, size_t scope) {
  return scope == NO_SCOPE ? 0 : repair->levels[scope];
}

static void put_markers_back(Repair *repair) {
  for (size_t i = repair->scopes->markers->len; i-- > 0;) {
    const Marker *marker = marker_at(repair->scopes, i);
    if (!repair->fates[i].present && can_move(marker) && repair->alive[marker->scope])
      block_insert(repair->fates[i].home, 0, instruction_ref(marker->instruction));
  }
}

// Where a branch to a scope that is alive arrives now.
static const Block *destination_of(const Repair *repair, size_t scope) {
  const Block *home = repair->fates[scope_destination(scope_at(repair->scopes, scope))].home;
  g_assert(home);
  return home;
}

// Whether a branch in `from` still goes to the scope. If the scope's end has moved, so does the
// edge.
static bool follow_branch(const Repair *repair, Block *from, size_t target) {
  if (target == NO_SCOPE || !repair->alive[target])
    return target == NO_SCOPE;
  const Scope *scope = scope_at(repair->scopes, target);
  const Block *to = destination_of(repair, target);
  if (to->label == marker_at(repair->scopes, scope_destination(scope))->block->label)
    return block_has_successor(from, to->label);
  if (block_is_pad(to) || (to == from && scope->kind != SCOPE_LOOP))
    return false;
  block_add_successor(from, to->label);
  return true;
}

// If the TRY that a DELEGATE names has gone, the DELEGATE unwinds to the next TRY further out. A
// TRY does not count if the DELEGATE is in its handler.
static size_t follow_delegate(const Repair *repair, size_t marker, size_t target) {
  if (is_alive(repair, target))
    return target;
  const Scopes *scopes = repair->scopes;
  while (target != NO_SCOPE &&
         !(repair->alive[target] && scope_at(scopes, target)->kind == SCOPE_TRY &&
           scope_at(scopes, target)->catch > marker))
    target = scope_at(scopes, target)->parent;
  return target;
}

// An array of the scopes that the marker names now.
static GArray *follow_targets(const Repair *repair, Block *block, size_t index) {
  const Marker *marker = marker_at(repair->scopes, index);
  GArray *targets = g_array_new(false, false, sizeof(size_t));
  for (size_t i = marker->targets.start; i < marker->targets.end; i++) {
    size_t target = target_at(repair->scopes, i);
    if (marker->role == MARKER_CLOSE)
      target = follow_delegate(repair, index, target);
    if (marker->role == MARKER_BRANCH ? follow_branch(repair, block, target)
                                      : is_alive(repair, target))
      g_array_append_val(targets, target);
  }
  return targets;
}

// A signature, and the count and kinds of a TRY_TABLE's clauses, are codes that cannot be reduced.
static void restore_immediates(const Instruction *original, Instruction *instruction) {
  for (size_t i = 0; i < MIN(original->count, instruction->count); i++)
    if (original->operands[i].kind == OPERAND_IMMEDIATE)
      instruction->operands[i] = original->operands[i];
}

static void write_depths(const Repair *repair, const Marker *marker, const GArray *targets,
                         Instruction *instruction) {
  g_autoptr(GArray) indices = depth_operands(instruction);
  g_autofree bool *spare = g_new0(bool, instruction->count + 1);
  for (size_t i = 0; i < indices->len; i++) {
    size_t operand = g_array_index(indices, size_t, i);
    spare[operand] = i >= targets->len;
    if (!spare[operand])
      instruction->operands[operand].value =
          intern_printf(repair->function->arena, "%zu",
                        level_of(repair, marker->enclosing) -
                            level_of(repair, g_array_index(targets, size_t, i)));
  }
  instruction_remove_operands(instruction, spare);
}

// Adds the blocks that its branches go to to `taken`.
static void rewrite_block(const Repair *repair, Block *block, GHashTable *taken) {
  g_autofree bool *doomed = g_new0(bool, block_length(block) + 1);
  for (size_t i = 0; i < block_length(block); i++) {
    size_t index = find_marker(repair, block_at(block, i));
    if (index == SIZE_MAX)
      continue;
    const Marker *marker = marker_at(repair->scopes, index);
    doomed[i] = !is_alive(repair, marker->scope);
    if (marker->role == MARKER_OPEN && block_at(block, i) != marker->instruction)
      restore_immediates(marker->instruction, block_edit(block, i));
    if (doomed[i] || marker->targets.start == marker->targets.end)
      continue;
    g_autoptr(GArray) targets = follow_targets(repair, block, index);
    doomed[i] = targets->len == 0;
    write_depths(repair, marker, targets, block_edit(block, i));
    for (size_t j = 0; marker->role == MARKER_BRANCH && j < targets->len; j++)
      if (g_array_index(targets, size_t, j) != NO_SCOPE)
        phrase_set_add(taken, destination_of(repair, g_array_index(targets, size_t, j))->label);
  }
  delete_instructions(repair->function, block, doomed);
}

// `markers` are those that the block had in the source.
static void drop_edges_of_lost_branches(const Repair *repair, Block *block, Span markers,
                                        GHashTable *taken) {
  const Scopes *scopes = repair->scopes;
  block_find_fall_through(repair->function, block);
  g_autoptr(GHashTable) lost = phrase_table_new();
  for (size_t i = markers.start; i < markers.end; i++) {
    const Marker *marker = marker_at(scopes, i);
    for (size_t j = marker->targets.start; marker->role == MARKER_BRANCH && j < marker->targets.end;
         j++) {
      if (target_at(scopes, j) == NO_SCOPE)
        continue;
      size_t destination = scope_destination(scope_at(scopes, target_at(scopes, j)));
      const Block *to =
          function_block(repair->function, marker_at(scopes, destination)->block->label);
      if (to && !g_hash_table_contains(taken, to->label))
        phrase_set_add(lost, to->label);
    }
  }
  drop_untaken_edges(repair->function, block, lost);
}

static void rewrite_blocks(const Repair *repair, const Function *source) {
  const Scopes *scopes = repair->scopes;
  g_autoptr(GHashTable) taken = phrase_table_new();
  Span markers = {0, 0};
  for (size_t i = 0; i < function_length(source); i++) {
    markers.start = markers.end;
    while (markers.end < scopes->markers->len &&
           marker_at(scopes, markers.end)->block->position == i)
      markers.end++;
    Block *block = function_block(repair->function, function_at(source, i)->label);
    if (!block)
      continue;
    g_hash_table_remove_all(taken);
    rewrite_block(repair, block, taken);
    drop_edges_of_lost_branches(repair, block, markers, taken);
  }
}

static void cut_off_dead_pads(const Repair *repair) {
  Function *function = repair->function;
  g_autofree bool *dead = g_new0(bool, function_length(function) + 1);
  for (size_t i = 0; i < repair->scopes->markers->len; i++) {
    const Marker *marker = marker_at(repair->scopes, i);
    const Block *pad = function_block(function, marker->block->label);
    if (marker->role == MARKER_CATCH && !repair->alive[marker->scope] && pad && block_is_pad(pad))
      dead[pad->position] = true;
  }
  for (size_t i = 0; i < function_length(function); i++)
    delete_edges_to(function, function_at(function, i), dead);
}

void repair_scopes(Function *function, const Function *source) {
  g_autoptr(Scopes) scopes = has_scopes(source) ? scopes_new(source) : NULL;
  if (!scopes)
    return;
  g_autoptr(GHashTable) by_line = g_hash_table_new(NULL, NULL);
  for (size_t i = 0; i < scopes->markers->len; i++)
    g_hash_table_insert(by_line, GUINT_TO_POINTER(marker_at(scopes, i)->instruction->line),
                        GSIZE_TO_POINTER(i + 1));
  g_autofree Fate *fates = g_new0(Fate, scopes->markers->len);
  g_autofree bool *alive = g_new0(bool, scopes->scopes->len);
  g_autofree size_t *levels = g_new0(size_t, scopes->scopes->len);
  Repair repair = {function, scopes, by_line, fates, alive, levels};
  find_fates(&repair, source);
  find_whole_scopes(&repair);
  match_try_tables(&repair);
  for (size_t i = 0; i < scopes->scopes->len; i++)
    levels[i] = level_of(&repair, scope_at(scopes, i)->parent) + alive[i];
  put_markers_back(&repair);
  rewrite_blocks(&repair, source);
  cut_off_dead_pads(&repair);
}
