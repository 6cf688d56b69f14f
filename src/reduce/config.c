#include "reduce/config.h"

#include "base/error.h"
#include "reduce/languages.h"

static bool is_named(const Language *language, const Pass *pass, const char *const *names) {
  for (; names && *names; names++)
    if (language->pass_answers_to(pass, *names))
      return true;
  return false;
}

static bool is_pass_name(const char *name) {
  for (const Language *const *language = LANGUAGES; *language; language++)
    for (size_t i = 0; (*language)->pass_at(i); i++)
      if ((*language)->pass_answers_to((*language)->pass_at(i), name))
        return true;
  return false;
}

bool search_check_names(const SearchOptions *options, GError **error) {
  g_auto(GStrv) names = words_join(options->passes, options->skipped_passes);
  for (char **name = names; *name; name++)
    if (!is_pass_name(*name))
      return fail(error, ERROR_USAGE, "unknown pass '%s'; --print-delta-passes lists them", *name);
  return true;
}

bool search_selects(const SearchOptions *options, const Language *language, const Pass *pass) {
  bool all = !options->passes || !*options->passes;
  return (all || is_named(language, pass, options->passes)) &&
         !is_named(language, pass, options->skipped_passes) &&
         !(options->keep_names && g_str_equal(pass->name, "names"));
}
