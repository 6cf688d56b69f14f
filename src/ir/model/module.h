// A module of LLVM IR, be it a .ll file or the first document of a .mir file: a list of entities.
//
// - Entities are immutable. An edit works on a clone, and replaces them.
// - An entity's text and body are read when they are first asked for. So taking one function out of
//   a huge module costs little more than finding where each entity starts.
// - A removed entity keeps its place until ir_collect(), so indices last through an edit.
// - What an edit allocates, other than phrases, is freed with its module and that module's clones.
#pragma once

#include "ir/model/instruction.h"
#include "text/size.h"

typedef enum {
  ENTITY_REMOVED,
  ENTITY_OTHER,   // module asm, a use-list order, a summary entry, or something unknown
  ENTITY_SETTING, // source_filename, target triple, target datalayout
  ENTITY_TYPE,
  ENTITY_COMDAT,
  ENTITY_GLOBAL, // a variable, an alias or an ifunc
  ENTITY_DECLARATION,
  ENTITY_DEFINITION,
  ENTITY_ATTRIBUTES,
  ENTITY_NAMED_METADATA,
  ENTITY_METADATA,
} EntityKind;

typedef struct {
  size_t count;
  const IrInstruction *const *lines;
} IrBody;

typedef struct IrStore IrStore;

typedef struct {
  EntityKind kind;
  const Phrase *name; // the atom by which others refer to it, or NULL

  // Behind entity_text() and entity_body().
  IrStore *store;
  Text source;
  const char *brace; // in `source`: the one that opens a body that is still to be read
  const Phrase *text;
  IrBody body;
} Entity;

// The machine functions of a .mir file refer into its module. This is how edits learn of those
// references, and keep them right. `function` is a name such as "@f".
typedef struct {
  void *data;
  bool (*needs_personality)(void *data, const Phrase *function);
  // These add to a set: the entities that are named, or the function's values and labels, as "%x".
  void (*collect_entities)(void *data, GHashTable *names);
  void (*collect_locals)(void *data, const Phrase *function, GHashTable *names);
  void (*rename_entities)(void *data, GHashTable *renaming);
  void (*rename_locals)(void *data, const Phrase *function, GHashTable *renaming);
} IrLinks;

typedef struct {
  grefcount references;
  Arena *arena;
  IrStore *store;
  GPtrArray *entities;
  Text source;          // what it was parsed from; empty in a clone
  bool typed_pointers;  // the input has "i8*", as up to LLVM 14, so new pointers must be typed too
  const IrLinks *links; // set only while the module of a .mir file is being edited
} IrModule;

IrModule *ir_module_new(Arena *arena);
IrModule *ir_module_clone(const IrModule *source);
const IrModule *ir_module_ref(const IrModule *module);
void ir_module_unref(const IrModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrModule, ir_module_unref)

// 0 for NULL.
static inline size_t ir_length(const IrModule *module) {
  return module ? module->entities->len : 0;
}

static inline const Entity *ir_entity(const IrModule *module, size_t index) {
  return module->entities->pdata[index];
}

// All but a definition's body.
const Phrase *entity_text(const Entity *entity);
// Empty unless it is a definition.
IrBody entity_body(const Entity *entity);

// Maps the name of each entity to 1 + its index. This reads no entity.
GHashTable *ir_positions(const IrModule *module);
// `positions` is from ir_positions(). NULL if there is no such entity.
const Entity *ir_lookup(const IrModule *module, GHashTable *positions, const Phrase *name);
// For a single name, without such a table. The module's length if there is no such entity.
size_t ir_position_of(const IrModule *module, const Phrase *name);
// Defined functions, their blocks and their instructions; not `bytes`.
Size ir_size(const IrModule *module);

// For the parser: `source` must be part of what ir_keep_text() has returned.
Text ir_keep_text(IrModule *module, Text text);
void ir_add_unread(IrModule *module, Entity outline);

void ir_add(IrModule *module, const Phrase *text);
// The entities from `index` on move up by one.
void ir_insert(IrModule *module, size_t index, const Phrase *text);
void ir_remove(IrModule *module, size_t index);
// The kind and the name follow the text. A definition keeps its body.
void ir_set_text(IrModule *module, size_t index, const Phrase *text);
// `lines` holds instructions.
void ir_set_body(IrModule *module, size_t index, const GPtrArray *lines);

const IrInstruction *ir_instruction_new(IrModule *module, const Phrase *name, const Phrase *text);
// The instruction itself if that is its text.
const IrInstruction *ir_with_text(IrModule *module, const IrInstruction *instruction,
                                  const Phrase *text);

// Gives a new text for that of `line`, or for the entity's own if `line` is NULL. It may give NULL
// to delete a line that defines nothing.
typedef const Phrase *IrRewriter(const Phrase *text, const IrInstruction *line, void *data);
// Puts the entity's text, and then each line of its body but the labels, through `rewriter`.
void ir_rewrite(IrModule *module, size_t index, IrRewriter *rewriter, void *data);

typedef void IrVisitor(const Phrase *text, const IrInstruction *line, void *data);
// The same walk, only to look.
void entity_visit(const Entity *entity, IrVisitor *visitor, void *data);

// What an entity is that starts with this token.
EntityKind entity_kind_of(Token first);
// An entity's name is its first token of one of these kinds.
TokenKinds entity_name_kinds(EntityKind kind);
