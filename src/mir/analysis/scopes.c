#include "mir/analysis/scopes.h"

static const struct {
  const char *opener;
  const char *closers;
} MARKERS[] = {
    [SCOPE_BLOCK] = {"BLOCK", "END_BLOCK"},
    [SCOPE_LOOP] = {"LOOP", "END_LOOP"},
    [SCOPE_TRY] = {"TRY", "END_TRY DELEGATE"},
    [SCOPE_TRY_TABLE] = {"TRY_TABLE", "END_TRY_TABLE"},
};

static const char *const CATCHES =
    "CATCH CATCH_REF CATCH_ALL CATCH_ALL_REF CATCH_LEGACY CATCH_ALL_LEGACY";

static bool is_branch(const Instruction *instruction) {
  return phrase_in(instruction->opcode, "BR BR_IF BR_UNLESS BR_TABLE_I32 BR_TABLE_I64");
}

bool has_scopes(const Function *function) {
  FOR_EACH_INSTRUCTION (function, block, i)
    if (phrase_in(block_at(block, i)->opcode, "END_BLOCK END_LOOP END_TRY DELEGATE END_TRY_TABLE"))
      return true;
  return false;
}

static bool is_immediate(const Instruction *instruction, size_t index) {
  return index < instruction->count && instruction->operands[index].kind == OPERAND_IMMEDIATE;
}

GArray *depth_operands(const Instruction *instruction) {
  GArray *indices = g_array_new(false, false, sizeof(size_t));
  if (phrase_is(instruction->opcode, "TRY_TABLE")) {
    // After the signature and a count, each clause is a kind, perhaps a tag, and a depth.
    for (size_t i = 2; is_immediate(instruction, i); i++) {
      i += is_immediate(instruction, i + 1) ? 1 : 2;
      if (is_immediate(instruction, i))
        g_array_append_val(indices, i);
    }
  } else if (is_branch(instruction) || phrase_in(instruction->opcode, "RETHROW DELEGATE")) {
    for (size_t i = 0; i < instruction->count; i++)
      if (is_immediate(instruction, i))
        g_array_append_val(indices, i);
  }
  return indices;
}

typedef struct {
  Scopes *scopes;
  GArray *open; // the stack of scopes
} Reader;

static size_t scope_at_depth(const Reader *reader, size_t depth) {
  size_t count = reader->open->len;
  return depth < count ? g_array_index(reader->open, size_t, count - 1 - depth) : NO_SCOPE;
}

static bool add_marker(Reader *reader, Marker marker) {
  Scopes *scopes = reader->scopes;
  g_autoptr(GArray) indices = depth_operands(marker.instruction);
  marker.enclosing = scope_at_depth(reader, 0);
  marker.targets = (Span){scopes->targets->len, scopes->targets->len + indices->len};
  for (size_t i = 0; i < indices->len; i++) {
    uint32_t depth = 0;
    const Phrase *text = marker.instruction->operands[g_array_index(indices, size_t, i)].value;
    if (!atom_number(text, &depth) || depth > reader->open->len)
      return false;
    size_t target = scope_at_depth(reader, depth);
    g_array_append_val(scopes->targets, target);
    if (marker.role == MARKER_OPEN && target != NO_SCOPE)
      scope_at(scopes, target)->unwound_to = true;
  }
  g_array_append_val(scopes->markers, marker);
  return true;
}

static bool open_scope(Reader *reader, Marker marker, ScopeKind kind) {
  Scopes *scopes = reader->scopes;
  Scope scope = {kind, scope_at_depth(reader, 0), scopes->markers->len, SIZE_MAX, SIZE_MAX, false};
  marker.role = MARKER_OPEN;
  marker.scope = scopes->scopes->len;
  g_array_append_val(scopes->scopes, scope);
  bool valid = add_marker(reader, marker);
  g_array_append_val(reader->open, marker.scope);
  return valid;
}

static bool close_scope(Reader *reader, Marker marker, ScopeKind kind) {
  marker.role = MARKER_CLOSE;
  marker.scope = scope_at_depth(reader, 0);
  if (marker.scope == NO_SCOPE || scope_at(reader->scopes, marker.scope)->kind != kind)
    return false;
  scope_at(reader->scopes, marker.scope)->close = reader->scopes->markers->len;
  g_array_set_size(reader->open, reader->open->len - 1);
  return add_marker(reader, marker);
}

static bool add_catch(Reader *reader, Marker marker) {
  const Scopes *scopes = reader->scopes;
  marker.role = MARKER_CATCH;
  marker.scope = scope_at_depth(reader, 0);
  if (marker.scope != NO_SCOPE && scope_at(scopes, marker.scope)->kind != SCOPE_TRY)
    marker.scope = NO_SCOPE;
  for (size_t i = scopes->markers->len; i-- > 0 && marker_at(scopes, i)->block == marker.block;) {
    const Marker *earlier = marker_at(scopes, i);
    if (earlier->role == MARKER_CLOSE && scope_at(scopes, earlier->scope)->unwound_to) {
      marker.scope = earlier->scope;
      break;
    }
  }
  if (marker.scope == NO_SCOPE)
    return true;
  Scope *scope = scope_at(scopes, marker.scope);
  scope->catch = MIN(scope->catch, scopes->markers->len);
  return add_marker(reader, marker);
}

static bool read_instruction(Reader *reader, const Block *block, const Instruction *instruction) {
  Marker marker = {.block = block, .instruction = instruction, .scope = NO_SCOPE};
  for (size_t kind = 0; kind < G_N_ELEMENTS(MARKERS); kind++) {
    if (phrase_is(instruction->opcode, MARKERS[kind].opener))
      return open_scope(reader, marker, (ScopeKind)kind);
    if (phrase_in(instruction->opcode, MARKERS[kind].closers))
      return close_scope(reader, marker, (ScopeKind)kind);
  }
  if (phrase_in(instruction->opcode, CATCHES))
    return add_catch(reader, marker);
  marker.role = is_branch(instruction) ? MARKER_BRANCH : MARKER_RETHROW;
  bool has_depth = is_branch(instruction) || phrase_is(instruction->opcode, "RETHROW");
  return !has_depth || instruction_find(instruction, OPERAND_BLOCK) || add_marker(reader, marker);
}

Scopes *scopes_new(const Function *function) {
  g_autoptr(Scopes) scopes = g_new(Scopes, 1);
  *scopes =
      (Scopes){g_array_new(false, false, sizeof(Marker)), g_array_new(false, false, sizeof(Scope)),
               g_array_new(false, false, sizeof(size_t))};
  g_autoptr(GArray) open = g_array_new(false, false, sizeof(size_t));
  Reader reader = {scopes, open};
  FOR_EACH_INSTRUCTION (function, block, i)
    if (!read_instruction(&reader, block, block_at(block, i)))
      return NULL;
  return open->len == 0 ? g_steal_pointer(&scopes) : NULL;
}

void scopes_free(Scopes *scopes) {
  g_array_unref(scopes->markers);
  g_array_unref(scopes->scopes);
  g_array_unref(scopes->targets);
  g_free(scopes);
}
