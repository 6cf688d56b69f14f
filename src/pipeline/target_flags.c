#include "pipeline/target_flags.h"

#include "report/llc_version.h"

// The first group of `pattern`, if it matches and is the same at every match.
static char *sole_value(const char *text, size_t size, const char *pattern) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *value = NULL;
  g_regex_match_full(regex, size ? text : "", (gssize)size, 0, 0, &match, NULL);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *found = g_match_info_fetch(match, 1);
    if (value && !g_str_equal(value, found))
      return NULL;
    if (!value)
      value = g_steal_pointer(&found);
  }
  return g_steal_pointer(&value);
}

static char *module_value(GBytes *text, const char *pattern) {
  size_t size = 0;
  const char *data = text ? g_bytes_get_data(text, &size) : NULL;
  return sole_value(data, size, pattern);
}

// llc prints bitcode as text when it is stopped before its first pass.
static GBytes *module_text(Probe *probe, const LlcCommand *command, Module module) {
  if (module.kind != INPUT_BITCODE)
    return g_bytes_ref(module.content);
  g_autoptr(LlcCommand) printer = llc_command_copy(command);
  g_ptr_array_set_size(printer->selection, 0);
  flags_add(printer->selection, "-stop-before=pre-isel-intrinsic-lowering");
  return probe_output(probe, printer, module);
}

static char *find_triple(const Probe *probe, const LlcCommand *command, GBytes *text) {
  char *triple = module_value(text, "^\\s*target triple *= *\"([^\"]+)\"");
  if (triple)
    return triple;
  g_auto(GStrv) words = llc_command_words(command);
  g_autofree char *version = llc_version((const char *const *)words, &probe->options, NULL);
  return version ? sole_value(version, strlen(version), "Default target: (\\S+)") : NULL;
}

static bool try_flags(Probe *probe, LlcCommand *command, const LlcCommand *trial, Module module) {
  if (!probe_can_continue(probe) || !probe_reproduces(probe, trial, module))
    return false;
  g_ptr_array_set_size(command->flags, 0);
  g_ptr_array_extend(command->flags, trial->flags, NULL, NULL);
  return true;
}

static void put_triple_first(LlcCommand *command, const char *triple) {
  g_autofree char *flag = g_strconcat("-mtriple=", triple, NULL);
  flags_remove(command->flags, "-mtriple=");
  g_ptr_array_insert(command->flags, 0, (void *)g_intern_string(flag));
}

// -march overrides the triple's first part, which would then name the wrong target. Most of its
// values are also such a part.
static void fold_architecture(Probe *probe, LlcCommand *command, Module module) {
  const char *architecture = flags_find(command->flags, "-march=");
  const char *triple = flags_find(command->flags, "-mtriple=");
  if (!architecture || !triple)
    return;
  g_autofree char *first = g_strdelimit(g_strdup(architecture), "-", '_');
  g_autofree char *folded = g_strconcat(first, strchr(triple, '-'), NULL);
  g_autoptr(LlcCommand) trial = llc_command_copy(command);
  flags_remove(trial->flags, "-march=");
  put_triple_first(trial, folded);
  try_flags(probe, command, trial, module);
}

void target_flags_lift(Probe *probe, LlcCommand *command, Module module) {
  g_autoptr(GBytes) text = module_text(probe, command, module);
  const char *typed = flags_find(command->flags, "-mtriple=");
  g_autofree char *triple = typed ? g_strdup(typed) : find_triple(probe, command, text);
  if (triple)
    put_triple_first(command, triple);
  fold_architecture(probe, command, module);

  g_autofree char *cpu = module_value(text, "\"target-cpu\"=\"([^\"]+)\"");
  g_autofree char *features = module_value(text, "\"target-features\"=\"([^\"]+)\"");
  g_autoptr(LlcCommand) trial = llc_command_copy(command);
  if (cpu && !flags_find(command->flags, "-mcpu="))
    flags_add(trial->flags, "-mcpu=%s", cpu);
  if (features && !flags_find(command->flags, "-mattr="))
    flags_add(trial->flags, "-mattr=%s", features);
  if (!llc_command_equal(command, trial))
    try_flags(probe, command, trial, module);
}

// The flags, with a "-mattr=" of its own for each feature.
static GPtrArray *split_features(const GPtrArray *flags) {
  GPtrArray *items = g_ptr_array_new();
  for (size_t i = 0; i < flags->len; i++)
    if (!g_str_has_prefix(flags->pdata[i], "-mattr="))
      g_ptr_array_add(items, flags->pdata[i]);
  g_autoptr(GPtrArray) features = flags_items(flags, "-mattr=");
  for (size_t i = 0; i < features->len; i++)
    flags_add(items, "-mattr=%s", (char *)features->pdata[i]);
  return items;
}

static void join_features(GPtrArray *flags) {
  g_autoptr(GPtrArray) features = flags_items(flags, "-mattr=");
  g_autofree char *list = flags_join(features, ",");
  flags_remove(flags, "-mattr=");
  if (*list)
    flags_add(flags, "-mattr=%s", list);
}

// clang names hundreds of features, so they go in halves rather than one by one.
void target_flags_narrow(Probe *probe, LlcCommand *command, Module module) {
  g_autoptr(GPtrArray) items = split_features(command->flags);
  guint fixed = items->len > 0 && g_str_has_prefix(items->pdata[0], "-mtriple=");
  for (guint chunk = items->len - fixed; chunk > 0; chunk /= 2) {
    for (guint from = fixed; from < items->len;) {
      guint count = MIN(chunk, items->len - from);
      g_autoptr(LlcCommand) trial = llc_command_copy(command);
      g_ptr_array_set_size(trial->flags, 0);
      g_ptr_array_extend(trial->flags, items, NULL, NULL);
      g_ptr_array_remove_range(trial->flags, from, count);
      join_features(trial->flags);
      if (try_flags(probe, command, trial, module))
        g_ptr_array_remove_range(items, from, count);
      else
        from += count;
    }
  }
}
