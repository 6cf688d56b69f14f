#include "report/private.h"

#include "base/rule.h"

#include <limits.h>

// How much of `text` is folders that exist here. Nothing else can tell that "/my work/a.c" is one
// path.
static size_t existing_folders(const char *text) {
  size_t known = 0;
  for (const char *slash = text + strspn(text, "/"); (slash = strchr(slash, '/'));) {
    g_autofree char *folder = g_strndup(text, (size_t)(++slash - text));
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
      break;
    known = strlen(folder);
  }
  return known;
}

#define FOLDER "[^\\s/'\":(),=]+/"

// The length of the user's folders in the path that `text` starts with; 0 if it starts with none.
static size_t users_folders(const char *text) {
  static Rule system = {.source = "^/(?:dev/(?!shm/)|usr/(?:bin|lib|include)/|lib(?:64)?/|bin/)"};
  // "and/or" is no path, but "src/a.c" is one.
  static Rule folders = {.source = "^(\\.{0,2}/(?:" FOLDER ")+|(?:" FOLDER ")+(?=[\\w-]+\\.\\w))"};
  static Rule above_llvm = {.source = "^(.*?)\\bllvm/(?:lib|include|tools)/"};
  g_autofree char *path = g_strndup(text, strnlen(text, PATH_MAX));
  path[strcspn(path, "\n")] = '\0';
  if (!strchr(path, '/') || rule_matches(&system, path))
    return 0;
  size_t known = existing_folders(path);
  // A rule would mend bytes that are not UTF-8, and lengths would then be wrong.
  for (char *byte = path; *byte; byte++)
    *byte = g_ascii_isspace(*byte) || g_ascii_isprint(*byte) ? *byte : '_';
  size_t start = known > 0 ? known - 1 : 0;
  g_autofree char *more = rule_capture(&folders, path + start);
  size_t length = more ? start + strlen(more) : known;
  path[length] = '\0';
  g_autofree char *above = rule_capture(&above_llvm, path);
  return above ? strlen(above) : length;
}

char *without_folders(const char *text, const char *instead) {
  static const char BEFORE_PATHS[] = " \t\n'\"`([:,=@";
  GString *plain = g_string_new(NULL);
  while (*text) {
    // A path may be joined to a flag, as in "-I/home/me".
    size_t flag = *text == '-' ? 1 + strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z "-") : 0;
    size_t folders = users_folders(text + flag);
    g_string_append(g_string_append_len(plain, text, (gssize)flag), folders ? instead : "");
    text += flag + folders;
    size_t rest = strcspn(text, BEFORE_PATHS);
    rest += strspn(text + rest, BEFORE_PATHS);
    g_string_append_len(plain, text, (gssize)rest);
    text += rest;
  }
  return g_string_free(plain, false);
}

// A guess. If it misses a file, that still loses its folders.
static bool names_an_output(const Argument *flag) {
  static Rule name = {.source = "^o$|output$|output-(?:file|path|dir)|dump-|(?:trace|stats)-file"};
  static Rule no_file = {.source = "^(?:-|/dev/null|true|false|\\d+)$"};
  return flag->value && rule_matches(&name, flag->name) && !rule_matches(&no_file, flag->value);
}

char *public_line(const Command *command, const char *input, const char *here, const char *out) {
  g_autoptr(Command) plain = command_copy(command);
  if (command_tool(command)) {
    g_autofree char *name = without_folders(command_program(command), "");
    plain->program->pdata[plain->program->len - 1] = (void *)g_intern_string(name);
  }
  // The folder of `env -C build` is the user's, and the files that the command names are `here`.
  for (guint i = 1; i + 2 < plain->program->len; i++)
    if (g_str_equal(plain->program->pdata[i], "-C"))
      g_ptr_array_remove_range(plain->program, i, 2);
  for (size_t i = 0; i < plain->arguments->len; i++) {
    Argument *flag = &g_array_index(plain->arguments, Argument, i);
    g_autofree char *file = g_strconcat(out, flag->name, NULL);
    if (names_an_output(flag))
      flag->value = g_intern_string(file);
  }
  g_auto(GStrv) words = command_argv(plain, "@@", NULL);
  for (char **word = words; *word; word++) {
    g_autofree char *own = *word;
    *word = without_folders(own, here);
  }
  g_autofree char *operand = path_as_operand(input);
  g_auto(GStrv) all = words_with_input(as_words(words), operand);
  return words_to_line(as_words(all));
}

char *public_flags(const char *const *words) {
  // Each word is on a line of its own.
  static Rule harmless = {
      .source = "(?m)^(?:.*/)?\\K(?:clang(?:\\+\\+|-cl)?|rustc|ld\\.lld|llc|opt)(?:-\\d+)?$"
                "|^(?:-[-C]?|-C\\n)(?:target|triple|target-cpu|target-feature|opt-level|std"
                "|m(?:arch|cpu|tune|attr|triple|abi|fpu|float-abi|cmodel)|run-pass|passes"
                "|(?:start|stop)-(?:before|after))[=\\n][\\w.,+-]+$"
                "|^-(?:O\\w*|cc1|(?:mllvm\\n-|[fgm])[a-z0-9-]*(?:=(?:\\d+|true|false|thin))?)$"};
  g_autofree char *joined = g_strjoinv("\n", (GStrv)words);
  g_autofree char *lines = g_utf8_make_valid(joined, -1);
  GString *flags = g_string_new(NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(rule_regex(&harmless), lines, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *found = g_match_info_fetch(match, 0);
    g_string_append_printf(flags, "%s ", g_strdelimit(found, "\n", ' '));
  }
  return g_string_free(g_string_append(flags, "..."), false);
}
