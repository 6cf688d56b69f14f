// Two compilers are compared on the IR of one of them, and each keeps its own target.
#include "base/error.h"
#include "base/rule.h"
#include "stages/front/front.h"

// The attributes by which a function's target overrides the command's.
typedef enum { KEY_CPU, KEY_TUNING, KEY_FEATURES, KEY_COUNT } Key;
static const char *const KEYS[] = {"target-cpu", "tune-cpu", "target-features"};

static Rule definition_name = {.source = "^define [^@]*(@(?:\"[^\"]*\"|[^(]*))"};
static Rule definition_group = {.source = "^define .*\\) [^#]*(#\\d+)"};

// Maps the name of each function that `lines` define to the line with its attributes.
static GHashTable *attributes_by_function(char **lines) {
  static Rule group_name = {.source = "^attributes (#\\d+) "};
  g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (char **line = lines; *line; line++)
    if (g_str_has_prefix(*line, "attributes #"))
      g_hash_table_insert(groups, rule_capture(&group_name, *line), *line);
  for (char **line = lines; *line; line++) {
    g_autofree char *group =
        g_str_has_prefix(*line, "define ") ? rule_capture(&definition_group, *line) : NULL;
    if (group && g_hash_table_contains(groups, group))
      g_hash_table_insert(functions, rule_capture(&definition_name, *line),
                          g_hash_table_lookup(groups, group));
  }
  return functions;
}

// The comma-separated parts of an attribute's value. `attributes` may be NULL.
static GStrv parts_of(const char *attributes, Key key) {
  g_autofree char *start = g_strdup_printf("\"%s\"=\"", KEYS[key]);
  const char *value = attributes ? strstr(attributes, start) : NULL;
  value = value ? value + strlen(start) : "";
  g_autofree char *whole = g_strndup(value, strcspn(value, "\""));
  return g_strsplit(whole, ",", 0);
}

// Appends the target attributes on which both sides agree. A function with target("avx") in its
// source has "+avx" on both, and keeps it. Returns whether that is all of them.
static bool append_shared(GString *text, const char *attributes, const char *others) {
  bool is_all = true;
  for (Key key = 0; key < KEY_COUNT; key++) {
    g_auto(GStrv) own = parts_of(attributes, key);
    g_auto(GStrv) other = parts_of(others, key);
    g_autoptr(GString) shared = g_string_new(NULL);
    for (char **part = own; *part; part++)
      if (g_strv_contains(as_words(other), *part))
        g_string_append_printf(shared, ",%s", *part);
    if (shared->len > 0)
      g_string_append_printf(text, " \"%s\"=\"%s\"", KEYS[key], shared->str + 1);
    is_all &= g_strv_equal(as_words(own), as_words(other));
  }
  return is_all;
}

// `ir` with only those target attributes that `other` has too, so that each side's -mcpu and -mattr
// supply the rest. NULL if the two do not differ in any.
static GBytes *with_shared_target(GBytes *ir, GBytes *other) {
  static Rule target = {.source = " \"(?:target-cpu|tune-cpu|target-features)\"=\"[^\"]*\""};
  g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(ir, NULL), "\n", 0);
  g_auto(GStrv) other_lines = g_strsplit(g_bytes_get_data(other, NULL), "\n", 0);
  g_autoptr(GHashTable) own = attributes_by_function(lines);
  g_autoptr(GHashTable) others = attributes_by_function(other_lines);
  g_autoptr(GString) text = g_string_new(NULL);
  bool differs = false;
  for (char **line = lines; *line; line++) {
    g_autofree char *name =
        g_str_has_prefix(*line, "define ") ? rule_capture(&definition_name, *line) : NULL;
    const char *attributes = name ? g_hash_table_lookup(own, name) : NULL;
    if (attributes) {
      const char *namesake = g_hash_table_lookup(others, name);
      g_autofree char *group = rule_capture(&definition_group, *line);
      const char *rest = g_strrstr(*line, group) + strlen(group);
      g_string_append_len(text, *line, rest - *line);
      differs |= !append_shared(text, attributes, namesake) && namesake;
      g_string_append(text, rest);
    } else if (g_str_has_prefix(*line, "attributes #")) {
      g_autofree char *bare = rule_replace(&target, *line, "");
      g_string_append(text, g_str_has_suffix(bare, "{ }") ? "" : bare);
    } else {
      g_string_append(text, *line);
    }
    g_string_append(text, line[1] ? "\n" : "");
  }
  return differs ? g_string_free_to_bytes(g_steal_pointer(&text)) : NULL;
}

static bool can_read(Runner *runner, const Command *command, GBytes *ir, GError **error) {
  Request request = {.command = command, .text = ir, .suffix = ".ll", .purpose = PURPOSE_PROBE};
  g_autoptr(Response) response = runner_run(runner, &request, error);
  return response && !response->signature->while_reading;
}

Command *front_reference(Runner *runner, const FrontConfig *config, Translation *first,
                         GError **error) {
  bool is_optimiser = !first->back_end.ir;
  FrontConfig wanted = *config;
  bool prints = g_strcmp0(command_value(translation_half(first)->command, "o"), "-") == 0;
  if (is_optimiser && !prints)
    wanted.want = WANT_BOTH_HALVES;
  g_autoptr(Translation) second = front_translate(runner, &wanted, error);
  if (!second)
    return NULL;
  Half *own = translation_half(first);
  Half *other = is_optimiser ? &second->optimiser : &second->back_end;
  if (!other->ir) {
    fail(error, ERROR_USAGE, "the command after --vs has no %s to compare with the first's",
         is_optimiser ? "opt" : "working back end");
    return NULL;
  }
  g_autoptr(GError) cause = NULL;
  // An older release cannot read the IR of a newer.
  bool takes_own = can_read(runner, other->command, own->ir, &cause);
  if (cause) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  if (!g_bytes_equal(own->ir, other->ir))
    note(
        &runner_context(runner)->notes, NOTE_INFO,
        "both sides get the IR of the %s command, so what only changes the IR, as -Os does, is not "
        "compared",
        takes_own ? "first" : "second");
  if (!takes_own && !is_optimiser)
    first->own_ir = g_bytes_ref(own->ir);
  GBytes *base = takes_own ? own->ir : other->ir;
  GBytes *shared = with_shared_target(base, takes_own ? other->ir : own->ir);
  shared = shared ? shared : g_bytes_ref(base);
  g_bytes_unref(own->ir);
  own->ir = shared;
  return g_steal_pointer(&other->command);
}
