// Passes that change only numbers, names and the strings that hold names.
#include "base/rule.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
#include "ir/passes/strings.h"
#include "text/patch.h"

#include <string.h>

void ir_reduce_numbers(IrEdit *edit) {
  if (choose(edit))
    ir_renumber_metadata_and_groups(edit->module);
}

static void rename_locals(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  function->rename_all = choose(edit);
}

static const Phrase *unname_parameters(const Phrase *text, const IrInstruction *line, void *data) {
  IrEdit *edit = data;
  if (line || !word_is(text, 0, "declare"))
    return text;
  Patch patch = {.phrase = text};
  for (size_t i = 0; i < text->count; i++)
    if (ir_is_local(text->words[i].atom) && ir_word_is_value(text, NULL, i) && choose(edit))
      patch_drop(&patch, (Span){i, i + 1});
  return patch_finish(edit->module->arena, &patch);
}

// As long as `data`, and with its zeros and printf's conversions: c"key %d\00" becomes
// c"xxxx%d\00". A backslash is followed by another, or by two hex digits.
static const Phrase *blank_data(Arena *arena, const Phrase *data) {
  static Rule byte = {.source =
                          "(?:\\\\00|%[-#.\\dlhz]*[cdefgisux])(*SKIP)(*FAIL)|\\\\\\\\|\\\\..|[^\"]",
                      .raw = true};
  g_autofree char *blank = rule_replace(&byte, data->text, "x");
  return intern(arena, blank);
}

static const Phrase *blank_constants(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                     void *data) {
  IrEdit *edit = data;
  Arena *arena = edit->module->arena;
  Patch patch = {.phrase = text};
  for (size_t i = 1; i < text->count; i++) {
    const Phrase *string = text->words[i].atom;
    const Phrase *blank = string->kind == TOKEN_STRING && word_is(text, i - 1, "c")
                              ? blank_data(arena, string)
                              : string;
    if (blank != string && choose(edit))
      patch_replace_word(&patch, i, blank);
  }
  return patch_finish(arena, &patch);
}

void ir_reduce_local_names(IrEdit *edit) {
  ir_edit_texts(edit, blank_constants);
  ir_edit_texts(edit, unname_parameters);
  ir_edit_functions(edit, rename_locals, NULL, (IrRepair){0});
}

typedef enum { NAME_FUNCTION, NAME_GLOBAL, NAME_TYPE, NAME_OTHER, NAME_KINDS } NameKind;

typedef struct {
  IrEdit *edit;
  Arena *arena;
  GHashTable *taken; // names without their sigil
  GHashTable *met;
  GHashTable *renaming;
  unsigned counters[NAME_KINDS];
} Renamer;

static const Phrase *free_name(Renamer *renamer, NameKind kind) {
  for (unsigned *counter = &renamer->counters[kind];; ++*counter) {
    const Phrase *name = intern_printf(renamer->arena, "%c%.0u", "fgTx"[kind], *counter);
    if (!g_hash_table_contains(renamer->taken, name))
      return name;
  }
}

// Whether a name stays whatever is chosen. One that is neutral may still get a shorter number,
// unless it is from a string, where "x10" may be a register.
static bool stays(const char *name, NameKind kind) {
  return is_neutral_name(name) ? strlen(name) == 1 || kind == NAME_OTHER
                               : g_str_has_prefix(name, "llvm.");
}

static void offer(Renamer *renamer, const Phrase *atom, NameKind kind) {
  // An intrinsic may end in the name of a type, as in llvm.ssa.copy.s_struct.acmes. llc corrects
  // that end by itself.
  static Rule before_type = {.source = "^\"?(llvm\\..*?\\.)(?:[apv]\\d+)*s_"};
  // BPF's back end reads what follows the type in a global such as "llvm.acme:0:4$0:1".
  static Rule after_type = {.source = "^\"llvm\\.[^:]+(:.*)\"$"};
  const char *old = atom->text + 1;
  g_autofree char *intrinsic = rule_capture(&before_type, old);
  if (atom->kind == TOKEN_GLOBAL)
    phrase_set_add(renamer->met, intern_printf(renamer->arena, "$%s", old));
  if (!phrase_set_add(renamer->met, atom) || (stays(old, kind) && !intrinsic) ||
      !choose(renamer->edit))
    return;
  const Phrase *name = free_name(renamer, kind);
  if (is_neutral_name(old) && strlen(old) <= name->length)
    return;
  phrase_set_add(renamer->taken, name);
  g_autofree char *access = rule_capture(&after_type, old);
  g_autofree char *whole = access ? g_strconcat("llvm.", name->text, access, NULL)
                                  : g_strconcat(intrinsic ? intrinsic : "", name->text, NULL);
  ir_plan_rename(renamer->arena, renamer->renaming, atom, whole);
}

// LLVM tells one kind of exception handling from another by the personality's name.
static void spare_personality(const Entity *entity, GHashTable *met) {
  static Rule known = {.source = "^@(?:__|_except_handler|rust_eh_|ProcessCLR)"};
  const Phrase *text = entity_text(entity);
  Span personality = ir_find_attribute(text, phrase_span(text), "personality");
  for (size_t i = personality.start; i < personality.end; i++)
    if (rule_matches(&known, text->words[i].atom->text))
      phrase_set_add(met, text->words[i].atom);
}

static NameKind kind_of(const Phrase *name) {
  if (name->kind == TOKEN_GLOBAL || name->kind == TOKEN_SYMBOL)
    return NAME_GLOBAL;
  return ir_is_local(name) ? NAME_TYPE : NAME_OTHER;
}

// Comdats, kinds of metadata, and the names in strings.
static void list_other_names(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                             void *data) {
  static const char COMMON_KINDS[] = "!dbg !tbaa !tbaa.struct !alias.scope !noalias !prof !range "
                                     "!nonnull !noundef !align !srcloc";
  const StringWalk *walk = data;
  for (size_t i = 0; i < text->count; i++) {
    const Phrase *atom = text->words[i].atom;
    // A bracket follows the class of a node, as in !DIFile(...).
    if (atom->kind == TOKEN_DOLLAR ||
        (atom->kind == TOKEN_METADATA_NAME && !word_is(text, i + 1, "(") &&
         !phrase_in(atom, COMMON_KINDS)))
      g_ptr_array_add(walk->names, (void *)atom);
  }
  walk_strings(walk, text);
}

static const Phrase *rename_in_strings(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                       void *walk) {
  return walk_strings(walk, text);
}

GHashTable *ir_choose_global_names(IrEdit *edit, Arena *arena, GPtrArray *names, size_t functions) {
  g_autoptr(GHashTable) taken = phrase_table_new();
  g_autoptr(GHashTable) met = phrase_table_new();
  Renamer renamer = {edit, arena, taken, met, phrase_table_new(), {0}};
  for (size_t i = 0; i < ir_length(edit->module); i++) {
    const Entity *entity = ir_entity(edit->module, i);
    if (entity->kind == ENTITY_DEFINITION)
      spare_personality(entity, met);
    if (entity->name && entity->kind < ENTITY_ATTRIBUTES)
      phrase_set_add(taken, intern(arena, entity->name->text + 1));
    entity_visit(entity, list_other_names, &(StringWalk){arena, .names = names});
  }
  for (size_t i = 0; i < names->len; i++)
    phrase_set_add(taken, intern(arena, ((const Phrase *)names->pdata[i])->text + 1));
  for (size_t i = 0; i < names->len; i++) {
    const Phrase *name = names->pdata[i];
    offer(&renamer, name, i < functions ? NAME_FUNCTION : kind_of(name));
  }
  for (size_t i = 0; i < ir_length(edit->module); i++)
    ir_rewrite(edit->module, i, rename_in_strings,
               &(StringWalk){arena, .renaming = renamer.renaming});
  return renamer.renaming;
}

void ir_reduce_names(IrEdit *edit) {
  IrModule *module = edit->module;
  ir_reduce_local_names(edit);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION && ir_entity(module, i)->name)
      g_ptr_array_add(names, (void *)ir_entity(module, i)->name);
  size_t functions = names->len;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *name = ir_entity(module, i)->name;
    if (name && (name->kind == TOKEN_GLOBAL || ir_is_local(name)))
      g_ptr_array_add(names, (void *)name);
  }
  g_autoptr(GHashTable) renaming = ir_choose_global_names(edit, module->arena, names, functions);
  ir_rename(module, renaming);
  ir_renumber_unnamed_globals(module);
}
