#include "triage/run_line.h"

#include "base/error.h"
#include "base/rule.h"
#include "llc/command.h"
#include "llc/find.h"

#include <string.h>

// The next RUN line at or after `*cursor`, joined to those that continue it; NULL if there is none.
static char *next_run_line(const char **cursor, const char *end) {
  static const char KEYWORD[] = "RUN:";
  g_autoptr(GString) joined = g_string_new(NULL);
  for (const char *start; (start = memmem(*cursor, (size_t)(end - *cursor), KEYWORD, 4));) {
    start += strlen(KEYWORD);
    const char *newline = memchr(start, '\n', (size_t)(end - start));
    *cursor = newline ? newline : end;
    g_autofree char *line = g_strstrip(g_strndup(start, (size_t)(*cursor - start)));
    g_string_append(joined, line);
    if (!g_str_has_suffix(line, "\\"))
      return g_string_free(g_steal_pointer(&joined), false);
    joined->str[joined->len - 1] = ' ';
  }
  return NULL;
}

#define QUOTED "'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\."

// The commands between "|", "&" and ";", less where their output goes. Of "< %s", "%s" stays.
static GStrv split_commands(const char *line) {
  static Rule redirection = {.source = "(?:" QUOTED ")(*SKIP)(*FAIL)|<"
                                       "|(?: [12])?>[>&]*\\s*(?:" QUOTED "|[^\\s|&;<>])*+",
                             .raw = true};
  static Rule separator = {.source = "(?:" QUOTED ")(*SKIP)(*FAIL)|[|&;]+", .raw = true};
  g_autofree char *plain = rule_replace(&redirection, line, " ");
  return g_regex_split(rule_regex(&separator), plain, 0);
}

// Passes over "not --crash" and "env NAME=VALUE".
static const char *const *find_program(const char *const *words) {
  static const char *const PREFIXES[] = {"not", "--crash", "env", NULL};
  while (*words && (g_strv_contains(PREFIXES, *words) || strchr(*words, '=')))
    words++;
  return words;
}

// NULL if `word` needs a substitution that only lit can make, such as %t.
static char *substitute(const char *word, const char *folder) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (; *word; word++) {
    if (*word != '%' || !word[1]) {
      g_string_append_c(text, *word);
      continue;
    }
    word++;
    if (*word == 'S' || *word == 'p')
      g_string_append(text, folder);
    else if (*word == '%')
      g_string_append_c(text, '%');
    else if (g_ascii_isalpha(*word) || *word == '{')
      return NULL;
    else
      g_string_append_len(text, word - 1, 2);
  }
  return g_string_free(g_steal_pointer(&text), false);
}

static bool has_role(const char *word, FlagRole role) {
  const char *start = word + strspn(word, "-");
  g_autofree char *name = g_strndup(start, strcspn(start, "="));
  return start != word && (flag_roles(name) & role);
}

// Whether the word after `flag` is its value.
static bool has_separate_value(const char *const *flag) {
  const char *next = flag[1];
  return next && flag[0][0] == '-' && !strchr(flag[0], '=') && !g_str_equal(next, "%s") &&
         (next[0] != '-' || !next[1]);
}

// Inputs come from fuzzers and strangers, so their flags may neither write files nor run code.
static GStrv build_command(const char *const *words, const char *program, const char *folder,
                           GError **error) {
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  g_strv_builder_add(command, program);
  for (; *words; words++) {
    const char *flag = *words;
    const char *value = has_separate_value(words) ? *++words : "";
    if (flag[0] == '@' || value[0] == '@' || has_role(flag, FLAG_LOADS)) {
      fail(error, ERROR_INPUT, "its RUN line has %s, which is taken only from the command line",
           value[0] == '@' ? value : flag);
      return NULL;
    }
    g_autofree char *flag_text = substitute(flag, folder);
    g_autofree char *value_text = substitute(value, folder);
    if (!flag_text || !value_text || g_str_equal(flag, "-") || has_role(flag, FLAG_WRITES))
      continue;
    g_strv_builder_add(command, flag_text);
    if (*value && !g_str_equal(value, "-"))
      g_strv_builder_add(command, value_text);
  }
  g_strv_builder_add_many(command, "-o", "/dev/null", NULL);
  return g_strv_builder_end(command);
}

static bool names_llc(const char *program) {
  return is_llc_name(program) || g_str_has_prefix(program, "%llc");
}

// The words after the program of the first command that runs such a program on the file; or NULL.
static GStrv find_arguments(GBytes *text, bool (*is_wanted)(const char *program)) {
  size_t size;
  const char *cursor = g_bytes_get_data(text, &size);
  const char *end = size ? cursor + size : cursor;
  while (cursor != end) {
    g_autofree char *line = next_run_line(&cursor, end);
    if (!line)
      break;
    g_auto(GStrv) commands = split_commands(line);
    for (char **command = commands; *command; command++) {
      g_auto(GStrv) words = NULL;
      g_shell_parse_argv(*command, NULL, &words, NULL);
      const char *const *program = words ? find_program(as_words(words)) : NULL;
      if (program && *program && is_wanted(*program) && g_strv_contains(program, "%s"))
        return words_join(program + 1, NULL);
    }
  }
  return NULL;
}

GStrv run_line_command(GBytes *text, const char *llc, const char *folder, GError **error) {
  g_auto(GStrv) for_llc = find_arguments(text, names_llc);
  if (for_llc)
    return build_command(as_words(for_llc), llc, folder, error);
  g_auto(GStrv) for_opt = find_arguments(text, is_opt_name);
  g_autofree char *opt = for_opt ? tool_beside("opt", llc) : NULL;
  if (opt)
    return build_command(as_words(for_opt), opt, folder, error);
  if (for_opt)
    fail(error, ERROR_INPUT, "its RUN line runs opt, and there is no opt beside %s", llc);
  else
    fail(error, ERROR_INPUT, "it has no RUN line that runs llc on %%s, and no command was given");
  return NULL;
}
