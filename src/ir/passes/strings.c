#include "ir/passes/strings.h"

#include "base/rule.h"
#include "text/patch.h"

// Attributes and module flags whose value, if they have one, is LLVM's too.
#define SETTINGS                                                                                   \
  "target-(?:cpu|features|abi)|tune-cpu|frame-pointer|denormal-fp-math(?:-f32)?"                   \
  "|sign-return-address(?:-key)?"

// This list need not be complete. It spares the test the strings that most modules have.
#define KEYWORDS                                                                                   \
  "llvm\\.[\\w.]+|amdgpu-[a-z-]+|true|false|no-trapping-math|[a-z-]+-fp-math"                      \
  "|min-legal-vector-width|stack-protector-buffer-size|Debug Info Version|Dwarf Version|CodeView"  \
  "|wchar_size|PI[CE] Level|uwtable|riscv-isa|rv(?:32|64)[ie]\\w*|branch_weights|expected"         \
  "|function_entry_count|(?:round|fpexcept)\\.[a-z]+"                                              \
  "|(?:singlethread|wavefront|workgroup|agent)(?:-one-as)?"

// The string at `index` is one that names nothing of the user's.
static bool is_llvms(const Phrase *text, size_t index) {
  static Rule setting = {.source = "^\"(?:" SETTINGS ")\"$"};
  static Rule keyword = {.source = "^\"(?:" SETTINGS "|" KEYWORDS "|[^[:alpha:]]*)\"$"};
  // As in "target-abi"="lp64", and in !"target-abi", !"lp64".
  size_t key = index - (word_is(text, index - 1, "!") ? 3 : 2);
  bool is_value = word_in(text, index - 1, "= !") && word_kind(text, key) == TOKEN_STRING;
  bool is_constraints = word_is(text, index - 1, ",") && word_kind(text, index - 2) == TOKEN_STRING;
  bool is_bundle_tag = word_is(text, index + 1, "(");
  return is_constraints || is_bundle_tag || word_is(text, 0, "target") ||
         word_in(text, index - 2, "target checksum allockind") ||
         rule_matches(&keyword, text->words[index].atom->text) ||
         (is_value && rule_matches(&setting, text->words[key].atom->text));
}

bool is_neutral_name(const char *name) {
  return *name && strchr("fgTx", *name) && strspn(name + 1, "0123456789") == strlen(name + 1);
}

// "sp", "lsl" and "xmm12" are most likely the target's own. llc gives the same error for a register
// that it wrongly refuses as for one that we have misspelt, so the test would not notice.
static bool is_like_a_register(const char *name) {
  static Rule rule = {.source = "^[a-zA-Z]{1,3}\\d*$"};
  return rule_matches(&rule, name) && !is_neutral_name(name);
}

// NULL if the name stays.
static const char *new_name(const StringWalk *walk, const char *spelling, bool may_be_register) {
  g_autofree char *name = decode_name((Text){spelling, spelling + strlen(spelling)});
  const Phrase *key = intern_name(walk->arena, "$", name);
  if (walk->names && !(may_be_register && is_like_a_register(name)))
    g_ptr_array_add(walk->names, (void *)key);
  const Phrase *renamed = walk->renaming ? g_hash_table_lookup(walk->renaming, key) : NULL;
  return renamed ? atom_spelling(renamed) : NULL;
}

static gboolean rename_word(const GMatchInfo *match, GString *result, void *walk) {
  g_autofree char *word = g_match_info_fetch(match, 0);
  g_autofree char *quoted = g_strdup_printf("\"%s\"", word);
  const char *name = new_name(walk, quoted, true);
  g_string_append(result, name ? name : word);
  return false;
}

// Word by word, so that ".bss.acme" can keep the part that LLVM acts on.
const Phrase *walk_assembly(const StringWalk *walk, const Phrase *assembly) {
  // It passes over an escaped ASCII character, an operand such as ${0:w}, a register such as %eax,
  // a number such as 1f or 16b, and the ".L" of a local label.
  static Rule word = {.source = "(?:\\\\\\\\|\\\\[0-7].|\\$\\{[^}]*\\}"
                                "|(?:%\\w{1,5}|0x\\w+|\\d+\\w{0,3})\\b|\\.L)(*SKIP)(*FAIL)"
                                "|(?:[\\w\\x80-\\xff]++|\\\\[89A-Fa-f].)++",
                      .raw = true};
  g_autofree char *renamed = g_regex_replace_eval(rule_regex(&word), assembly->text, -1, 0, 0,
                                                  rename_word, (void *)walk, NULL);
  return renamed ? intern(walk->arena, renamed) : assembly;
}

// As in `section ".bss.acme"` and in "data-section"="__ACME,__data".
static bool is_section(const Phrase *text, size_t index) {
  static Rule key = {.source = "-section(?:-name)?\"$"};
  return word_is(text, index - 1, "section") ||
         (index >= 2 && word_is(text, index - 1, "=") &&
          rule_matches(&key, text->words[index - 2].atom->text));
}

static const Phrase *walk_word(const StringWalk *walk, const Phrase *text, size_t index) {
  const Phrase *atom = text->words[index].atom;
  if (word_is(text, index - 1, "mcsymbol"))
    return walk_assembly(walk, atom);
  // c"..." is data, whose length counts.
  if (atom->kind != TOKEN_STRING || word_is(text, index - 1, "c") || is_llvms(text, index))
    return atom;
  if (is_section(text, index) ||
      word_in(text, index - 1, "asm sideeffect alignstack inteldialect unwind"))
    return walk_assembly(walk, atom);
  // llvm.read_register takes a node such as !{!"sp"}.
  const char *name = new_name(walk, atom->text, word_is(text, index - 1, "!"));
  return name ? intern_printf(walk->arena, "\"%s\"", name) : atom;
}

const Phrase *walk_strings(const StringWalk *walk, const Phrase *text) {
  Patch patch = {.phrase = text};
  for (size_t i = 0; i < text->count; i++) {
    const Phrase *renamed = walk_word(walk, text, i);
    if (renamed != text->words[i].atom)
      patch_replace_word(&patch, i, renamed);
  }
  return patch_finish(walk->arena, &patch);
}
