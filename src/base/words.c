#include "base/words.h"

#include "base/files.h"

enum { DEEPEST_RESPONSE_FILE = 16 };

GStrv words_join(const char *const *first, const char *const *second) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  if (first)
    g_strv_builder_addv(words, (const char **)first);
  if (second)
    g_strv_builder_addv(words, (const char **)second);
  return g_strv_builder_end(words);
}

GStrv words_with_input(const char *const *words, const char *input) {
  g_autoptr(GStrvBuilder) all = g_strv_builder_new();
  bool placed = false;
  for (; *words; words++) {
    g_autoptr(GString) word = g_string_new(*words);
    placed |= g_string_replace(word, "@@", input, 0) > 0;
    g_strv_builder_add(all, word->str);
  }
  if (!placed)
    g_strv_builder_add(all, input);
  return g_strv_builder_end(all);
}

char *words_to_line(const char *const *words) {
  static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:=@_";
  GString *line = g_string_new(NULL);
  for (size_t i = 0; words[i]; i++) {
    const char *word = words[i];
    // A first word with "=" would be read as an assignment.
    bool bare = *word && !word[strspn(word, plain)] && (i > 0 || !strchr(word, '='));
    g_autofree char *quoted = bare ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, "%s%s", i > 0 ? " " : "", quoted);
  }
  return g_string_free(line, false);
}

// NULL if the word is to stay as it is.
static GStrv read_response_file(const char *word) {
  bool is_file = word[0] == '@' && g_file_test(word + 1, G_FILE_TEST_IS_REGULAR);
  g_autoptr(GBytes) content = is_file ? file_read(word + 1, MAX_RESPONSE_FILE_BYTES, NULL) : NULL;
  if (!content)
    return NULL;
  const char *start = g_bytes_get_data(content, NULL);
  g_autofree char *text = g_strdup(start + (g_str_has_prefix(start, "\xEF\xBB\xBF") ? 3 : 0));
  GStrv words = NULL;
  if (!*g_strstrip(g_strdelimit(text, "\r", ' ')))
    return g_new0(char *, 1);
  g_shell_parse_argv(text, NULL, &words, NULL);
  return words;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth`
static void expand(GStrvBuilder *all, const char *const *words, int depth) {
  for (; *words; words++) {
    g_auto(GStrv) inner = depth < DEEPEST_RESPONSE_FILE ? read_response_file(*words) : NULL;
    if (inner)
      expand(all, as_words(inner), depth + 1);
    else
      g_strv_builder_add(all, *words);
  }
}

GStrv words_expand(const char *const *words) {
  g_autoptr(GStrvBuilder) all = g_strv_builder_new();
  expand(all, words, 0);
  return g_strv_builder_end(all);
}

char *path_as_operand(const char *path) {
  return g_strconcat((path[0] == '-' && path[1]) || path[0] == '@' ? "./" : "", path, NULL);
}
