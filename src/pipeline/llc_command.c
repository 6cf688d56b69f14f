#include "pipeline/llc_command.h"

#include "report/llc_version.h"

static GPtrArray *copy_words(GPtrArray *words) {
  return g_ptr_array_copy(words, NULL, NULL);
}

static bool is_selection(const char *flag) {
  return g_regex_match_simple("^-(run-pass|(start|stop)-(before|after))=", flag, G_REGEX_RAW, 0);
}

// The input is not in the command, so a word without a dash can only be the value of a flag.
static bool takes_next_word(const char *flag, const char *next) {
  if (!next || flag[0] != '-' || strchr(flag, '='))
    return false;
  return g_str_equal(flag, "-o") || g_str_equal(flag, "-mattr") ||
         (next[0] != '-' && next[0] != '@');
}

LlcCommand *llc_command_parse(const char *const *words, bool keep_stdout) {
  LlcCommand *command = g_new(LlcCommand, 1);
  *command = (LlcCommand){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), "/dev/null"};
  size_t position = llc_position(words);
  for (size_t i = 0; i <= position; i++)
    flags_add(command->program, "%s", words[i]);
  for (const char *const *word = words + position + 1; *word; word++) {
    const char *name = *word + g_str_has_prefix(*word, "--");
    const char *value = takes_next_word(name, word[1]) ? *++word : NULL;
    g_autofree char *flag = g_strjoin("=", name, value, NULL);
    if (g_str_has_prefix(flag, "-o="))
      command->output = keep_stdout && g_str_equal(flag, "-o=-") ? "-" : "/dev/null";
    else if (!g_str_equal(flag, "@@") && !g_str_equal(flag, "-x=ir") &&
             !g_str_equal(flag, "-x=mir"))
      flags_add(is_selection(flag) ? command->selection : command->flags, "%s", flag);
  }
  return command;
}

LlcCommand *llc_command_copy(const LlcCommand *command) {
  LlcCommand *copy = g_new(LlcCommand, 1);
  *copy = (LlcCommand){copy_words(command->program), copy_words(command->flags),
                       copy_words(command->selection), command->output};
  return copy;
}

void llc_command_free(LlcCommand *command) {
  if (!command)
    return;
  g_ptr_array_unref(command->program);
  g_ptr_array_unref(command->flags);
  g_ptr_array_unref(command->selection);
  g_free(command);
}

GStrv llc_command_words(const LlcCommand *command) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  const GPtrArray *parts[] = {command->program, command->flags, command->selection};
  for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
    for (size_t i = 0; i < parts[part]->len; i++)
      g_strv_builder_add(words, parts[part]->pdata[i]);
  g_strv_builder_add_many(words, "-o", command->output, NULL);
  return g_strv_builder_end(words);
}

bool llc_command_equal(const LlcCommand *first, const LlcCommand *second) {
  g_auto(GStrv) one = llc_command_words(first);
  g_auto(GStrv) other = llc_command_words(second);
  return g_strv_equal((const char *const *)one, (const char *const *)other);
}

void flags_add(GPtrArray *flags, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *flag = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(flags, (void *)g_intern_string(flag));
}

const char *flags_find(const GPtrArray *flags, const char *prefix) {
  for (size_t i = flags->len; i-- > 0;) {
    const char *flag = flags->pdata[i];
    if (g_str_has_prefix(flag, prefix))
      return flag + strlen(prefix);
  }
  return NULL;
}

void flags_remove(GPtrArray *flags, const char *prefix) {
  for (guint i = flags->len; i-- > 0;)
    if (g_str_has_prefix(flags->pdata[i], prefix))
      g_ptr_array_remove_index(flags, i);
}

char *flags_join(const GPtrArray *flags, const char *separator) {
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < flags->len; i++)
    g_string_append_printf(text, "%s%s", i ? separator : "", (char *)flags->pdata[i]);
  return g_string_free(text, false);
}

GPtrArray *flags_items(const GPtrArray *flags, const char *prefix) {
  GPtrArray *items = g_ptr_array_new();
  for (size_t i = 0; i < flags->len; i++) {
    const char *flag = flags->pdata[i];
    if (!g_str_has_prefix(flag, prefix))
      continue;
    g_auto(GStrv) parts = g_strsplit(flag + strlen(prefix), ",", 0);
    for (char **part = parts; *part; part++)
      flags_add(items, "%s", *part);
  }
  return items;
}
