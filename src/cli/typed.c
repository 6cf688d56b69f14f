#include "cli/typed.h"

#include "base/files.h"
#include "base/rule.h"
#include "stages/front/front.h"

#include <stdint.h>

// A shell would have taken assignments at the start for itself.
static GStrv copy_command(const char *const *words, size_t count) {
  static Rule assignment = {.source = "^[A-Za-z_]\\w*="};
  g_autoptr(GStrvBuilder) copy = g_strv_builder_new();
  if (rule_matches(&assignment, words[0]))
    g_strv_builder_add(copy, "env");
  for (size_t i = 0; i < count; i++)
    g_strv_builder_add(copy, words[i]);
  return g_strv_builder_end(copy);
}

// People paste the command that crashed, input and all; it would then never see a candidate.
static void mark_input(GStrv words, const char *input) {
  for (size_t i = 1; words && input && words[i]; i++)
    if (!g_str_equal(words[i - 1], "-o") && file_is_same(words[i], input)) {
      g_free(words[i]);
      words[i] = g_strdup("@@");
    }
}

static const char *split_commands(Typed *typed, const char *const *words) {
  size_t count = g_strv_length((GStrv)words);
  size_t first = 0;
  while (first < count && !g_str_equal(words[first], "--vs"))
    first++;
  if (first == 0 || first + 1 == count)
    return "--vs stands between two commands";
  typed->command = copy_command(words, first);
  typed->reference = first < count ? copy_command(words + first + 1, count - first - 1) : NULL;
  return NULL;
}

static const char *find_input(Typed *typed) {
  const char *const *words = as_words(typed->command);
  size_t index = words ? front_find_input(words) : 0;
  if (index == SIZE_MAX)
    return "the command names several inputs; put the failing one before --";
  if (index == 0 && !(words && front_is_compiler(words)))
    return words ? "no input file, before -- or in the command" : "no input file";
  typed->input = index ? g_intern_string(words[index]) : NULL;
  return NULL;
}

const char *typed_read(Typed *typed, const Arguments *arguments) {
  if (arguments->operand_count > 1)
    return "more than one input file; the command to run goes after --";
  typed->input = arguments->operands[0];
  const char *mistake = arguments->command ? split_commands(typed, arguments->command) : NULL;
  if (!mistake && !typed->input)
    mistake = find_input(typed);
  if (mistake || !typed->command)
    return mistake;
  mark_input(typed->command, typed->input);
  mark_input(typed->reference, typed->input);
  typed->whole = typed->input ? words_with_input(as_words(typed->command), typed->input)
                              : g_strdupv(typed->command);
  return NULL;
}

void typed_clear(Typed *typed) {
  g_strfreev(typed->command);
  g_strfreev(typed->reference);
  g_strfreev(typed->whole);
}
