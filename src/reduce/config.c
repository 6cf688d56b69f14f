#include "reduce/config.h"

#include "base/error.h"

static bool is_named(const Pass *pass, const char *const *names) {
  g_auto(GStrv) aliases = g_strsplit(pass->aliases, " ", -1);
  for (; names && *names; names++)
    if (g_str_equal(pass->name, *names) || g_strv_contains(as_words(aliases), *names))
      return true;
  return false;
}

static bool is_pass_name(const Language *const *languages, const char *name) {
  for (const Language *const *language = languages; *language; language++)
    for (size_t i = 0; (*language)->pass_at(i); i++)
      if (is_named((*language)->pass_at(i), WORDS(name)))
        return true;
  return false;
}

bool search_check_names(const SearchOptions *options, const Language *const *languages,
                        GError **error) {
  g_auto(GStrv) names = words_join(options->passes, options->skipped_passes);
  for (char **name = names; *name; name++)
    if (!is_pass_name(languages, *name))
      return fail(error, ERROR_USAGE, "unknown pass '%s'; --print-delta-passes lists them", *name);
  return true;
}

bool search_selects(const SearchOptions *options, const Pass *pass) {
  bool all = !options->passes || !*options->passes;
  return (all || is_named(pass, options->passes)) && !is_named(pass, options->skipped_passes) &&
         !(options->keep_names && g_str_equal(pass->name, "names"));
}
