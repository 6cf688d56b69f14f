// Passes that change only numbers, names and the strings that hold names.
#include "base/rule.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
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

// Whether the string at `index` holds words of the user's, which mean nothing to LLVM.
static bool is_users_string(const Phrase *text, size_t index) {
  if (word_is(text, 0, "source_filename") || word_is(text, index - 1, "section"))
    return !strstr(text->words[index].atom->text, "llvm.");
  // An attribute whose value is a section, a symbol or a message, as in "bss-section"="mine".
  static Rule naming = {
      .source = "^\"(?:[\\w-]+-section(?:-name)?|dontcall-\\w+|wasm-(?:im|ex)port-\\w+)\"$"};
  if (index >= 2 && word_is(text, index - 1, "=") &&
      rule_matches(&naming, text->words[index - 2].atom->text))
    return true;
  // The identifier of a C++ type, wherever it stands.
  if (word_is(text, index - 1, "!") && g_str_has_prefix(text->words[index].atom->text, "\"_Z"))
    return true;
  if (word_kind(text, 0) != TOKEN_METADATA && text->text[0] != '^')
    return false;
  // A field of debug info or of ThinLTO's summary, as in `name: "main"`.
  if (word_is(text, index - 1, ":"))
    return !word_is(text, index - 2, "checksum");
  // A type of TBAA, a command line, or an alias scope; not a module flag or a hint to a pass.
  static Rule users = {.source = "!\\{!\"(?!llvm\\.)(?:[^\"]*\", !\\d|[^\"]* )"
                                 "|distinct !\\{(?:!\\d+, )+!\""};
  return rule_matches(&users, text->text);
}

// A section of Mach-O is "segment,section". Without its comma, llc would fail for that alone.
static const Phrase *blank_name(Arena *arena, const Phrase *name) {
  return intern(arena, strchr(name->text, ',') ? "\"x,x\"" : "\"x\"");
}

// As long as `data`, and with its zeros, so that c"key\00" becomes c"xxx\00".
static const Phrase *blank_data(Arena *arena, const Phrase *data) {
  g_autoptr(GString) blank = g_string_new("\"");
  for (const char *at = data->text + 1; at < data->text + data->length - 1;) {
    g_string_append(blank, strncmp(at, "\\00", strlen("\\00")) == 0 ? "\\00" : "x");
    // A backslash is followed by another, or by two hex digits.
    at += *at != '\\' ? 1 : at[1] == '\\' ? 2 : 3;
  }
  return intern(arena, g_string_append_c(blank, '"')->str);
}

static const Phrase *blank_strings(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                   void *data) {
  IrEdit *edit = data;
  Arena *arena = edit->module->arena;
  Patch patch = {.phrase = text};
  for (size_t i = 1; i < text->count; i++) {
    const Phrase *string = text->words[i].atom;
    if (string->kind != TOKEN_STRING || string->length == strlen("\"\""))
      continue;
    const Phrase *blank = word_is(text, i - 1, "c")  ? blank_data(arena, string)
                          : is_users_string(text, i) ? blank_name(arena, string)
                                                     : string;
    if (blank != string && choose(edit))
      patch_replace_word(&patch, i, blank);
  }
  return patch_finish(arena, &patch);
}

// A comdat that is named like a global is renamed with it. The others become $c, $c1 and so on;
// clang makes one for each pair of constructors or destructors.
static void rename_lone_comdats(IrEdit *edit) {
  static Rule neutral = {.source = "^\\$c\\d*$"};
  IrModule *module = edit->module;
  Arena *arena = module->arena;
  g_autoptr(GHashTable) taken = phrase_table_new();
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->name)
      phrase_set_add(taken, ir_entity(module, i)->name);
  unsigned number = 0;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *old = ir_entity(module, i)->name;
    if (ir_entity(module, i)->kind != ENTITY_COMDAT || !old || rule_matches(&neutral, old->text) ||
        g_hash_table_contains(taken, intern_printf(arena, "@%s", old->text + 1)) || !choose(edit))
      continue;
    while (g_hash_table_contains(taken, intern_printf(arena, "$c%.0u", number)) ||
           g_hash_table_contains(taken, intern_printf(arena, "@c%.0u", number)))
      number++;
    phrase_table_put(renaming, old, intern_printf(arena, "$c%.0u", number++));
  }
  ir_rename(module, renaming);
}

void ir_reduce_local_names(IrEdit *edit) {
  rename_lone_comdats(edit);
  ir_edit_texts(edit, blank_strings);
  ir_edit_texts(edit, unname_parameters);
  ir_edit_functions(edit, rename_locals, NULL, (IrRepair){0});
}

typedef enum { NAME_FUNCTION, NAME_GLOBAL, NAME_TYPE, NAME_KINDS } NameKind;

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
    const Phrase *name = intern_printf(renamer->arena, "%c%.0u", "fgT"[kind], *counter);
    if (!g_hash_table_contains(renamer->taken, name))
      return name;
  }
}

static bool is_neutral(const char *name) {
  return *name && strchr("fgT", *name) && strspn(name + 1, "0123456789") == strlen(name + 1);
}

static void offer(Renamer *renamer, const Phrase *atom, NameKind kind) {
  const char *old = atom->text + 1;
  if (!phrase_set_add(renamer->met, atom) || g_str_has_prefix(old, "llvm.") ||
      (is_neutral(old) && strlen(old) == 1) || !choose(renamer->edit))
    return;
  const Phrase *name = free_name(renamer, kind);
  if (is_neutral(old) && strlen(old) <= name->length)
    return;
  phrase_set_add(renamer->taken, name);
  ir_plan_rename(renamer->arena, renamer->renaming, atom, name->text);
}

// LLVM tells one kind of exception handling from another by the personality's name.
static void spare_personality(const Entity *entity, GHashTable *met) {
  const Phrase *text = entity_text(entity);
  Span personality = ir_find_attribute(text, phrase_span(text), "personality");
  for (size_t i = personality.start; i < personality.end; i++)
    if (word_kind(text, i) == TOKEN_GLOBAL)
      phrase_set_add(met, text->words[i].atom);
}

GHashTable *ir_choose_global_names(IrEdit *edit, Arena *arena, const GPtrArray *names,
                                   size_t functions) {
  g_autoptr(GHashTable) taken = phrase_table_new();
  g_autoptr(GHashTable) met = phrase_table_new();
  Renamer renamer = {edit, arena, taken, met, phrase_table_new(), {0}};
  for (size_t i = 0; i < ir_length(edit->module); i++) {
    const Entity *entity = ir_entity(edit->module, i);
    if (entity->kind == ENTITY_DEFINITION)
      spare_personality(entity, met);
    if (entity->name && entity->kind < ENTITY_ATTRIBUTES)
      phrase_set_add(taken, intern(arena, entity->name->text + 1));
  }
  for (size_t i = 0; i < names->len; i++)
    phrase_set_add(taken, intern(arena, ((const Phrase *)names->pdata[i])->text + 1));
  for (size_t i = 0; i < names->len; i++) {
    const Phrase *name = names->pdata[i];
    offer(&renamer, name,
          i < functions       ? NAME_FUNCTION
          : ir_is_local(name) ? NAME_TYPE
                              : NAME_GLOBAL);
  }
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
