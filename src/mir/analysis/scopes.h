// The structured control flow of a WebAssembly function after CFG stackification. Markers open and
// close scopes in layout order, and a branch names a scope by its depth: how many others lie
// between.
#pragma once

#include "mir/model/function.h"

// As a target, the function itself: a branch returns, and a DELEGATE unwinds to the caller.
#define NO_SCOPE SIZE_MAX

typedef enum {
  MARKER_OPEN,  // BLOCK, LOOP, TRY, TRY_TABLE
  MARKER_CLOSE, // END_BLOCK and its kin, DELEGATE
  MARKER_CATCH,
  MARKER_BRANCH,
  MARKER_RETHROW,
} MarkerRole;

typedef struct {
  MarkerRole role;
  const Block *block;
  const Instruction *instruction;
  size_t scope;     // that it opens, closes or catches for; else NO_SCOPE
  size_t enclosing; // the scope that its depth 0 means
  Span targets;     // in Scopes.targets: one for each of depth_operands()
} Marker;

typedef enum { SCOPE_BLOCK, SCOPE_LOOP, SCOPE_TRY, SCOPE_TRY_TABLE } ScopeKind;

typedef struct {
  ScopeKind kind;
  size_t parent;
  // Markers. A TRY's catch stands inside it. A TRY_TABLE unwinds to the end of a BLOCK, and the
  // catch after that end counts as the BLOCK's.
  size_t open;
  size_t close;
  size_t catch;    // the first, or SIZE_MAX
  bool unwound_to; // by a TRY_TABLE
} Scope;

typedef struct {
  GArray *markers; // in layout order
  GArray *scopes;  // in the order in which they open
  GArray *targets; // of size_t: scopes
} Scopes;

// NULL if markers do not match or a depth names no scope.
Scopes *scopes_new(const Function *function);
void scopes_free(Scopes *scopes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scopes, scopes_free)

// Whether the function has a marker that closes a scope, as no other target has.
bool has_scopes(const Function *function);

// An array of size_t: the indices of the operands that are depths.
GArray *depth_operands(const Instruction *instruction);

static inline const Marker *marker_at(const Scopes *scopes, size_t index) {
  return &g_array_index(scopes->markers, Marker, index);
}

static inline Scope *scope_at(const Scopes *scopes, size_t index) {
  return &g_array_index(scopes->scopes, Scope, index);
}

static inline size_t target_at(const Scopes *scopes, size_t index) {
  return g_array_index(scopes->targets, size_t, index);
}

// The marker at which a branch to the scope arrives.
static inline size_t scope_destination(const Scope *scope) {
  return scope->kind == SCOPE_LOOP ? scope->open : scope->close;
}
