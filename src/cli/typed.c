#include "cli/typed.h"

#include "base/error.h"
#include "base/files.h"
#include "base/rule.h"
#include "llc/command.h"
#include "stages/front/build_log.h"
#include "stages/front/front.h"
#include "stages/front/line.h"

#include <stdint.h>

// People paste the command that crashed, input and all; it would then never see a candidate.
static void mark_input(GStrv words, const char *input) {
  for (size_t i = 1; words && input && words[i]; i++) {
    g_autofree char *path = line_path(as_words(words), words[i]);
    if (!g_str_equal(words[i - 1], "-o") && file_is_same(path, input)) {
      g_free(words[i]);
      words[i] = g_strdup("@@");
    }
  }
}

static bool split_commands(Typed *typed, const char *const *words, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  const char *const *rest = words;
  for (; *rest && !g_str_equal(*rest, "--vs"); rest++)
    g_strv_builder_add(builder, *rest);
  g_auto(GStrv) first = g_strv_builder_end(builder);
  if (rest == words || (*rest && !rest[1]))
    return fail(error, ERROR_USAGE, "--vs stands between two commands");
  return (typed->command = build_log_command(as_words(first), error)) &&
         (!*rest || (typed->reference = build_log_command(rest + 1, error)));
}

static bool find_input(Typed *typed, GError **error) {
  static Rule build_tool = {.source = "(?:^|/)(?:cargo|g?make|ninja|cmake|meson|bazel)$"};
  const char *const *words = as_words(typed->command);
  if (!words)
    return fail(error, ERROR_USAGE, "no input file");
  size_t index = line_find_input(words);
  if (index == SIZE_MAX)
    return fail(error, ERROR_USAGE,
                "the command names several inputs; put the failing one before --");
  const char *program = words[line_program(words)];
  if (index == 0 && rule_matches(&build_tool, program))
    return fail(error, ERROR_USAGE,
                "give the compiler's command, not the build's. To see it, use `cargo build -vv`, "
                "`ninja -v` or `make VERBOSE=1`");
  if (index == 0 && front_is_compiler(words))
    return true;
  if (index == 0 && !is_llc_name(program) && !is_opt_name(program))
    return fail(error, ERROR_USAGE,
                "no input file before --, and %s is not llc, opt, clang, rustc or ld.lld. If it "
                "runs one of those, give that command",
                program);
  if (index == 0)
    return fail(error, ERROR_USAGE, "no input file, before -- or in the command");
  g_autofree char *path = line_path(words, words[index]);
  typed->input = g_intern_string(path);
  return true;
}

static bool read_words(Typed *typed, const Arguments *arguments, GError **error) {
  if (arguments->operand_count > 1)
    return fail(error, ERROR_USAGE, "more than one input file; the command to run goes after --");
  typed->input = arguments->operands[0];
  if (typed->database && (arguments->command || !typed->input))
    return fail(error, ERROR_USAGE, "-p takes the name of a source file, and no command after --");
  if (typed->database)
    return (typed->command = build_database_command(typed->database, typed->input, error));
  return (!arguments->command || split_commands(typed, arguments->command, error)) &&
         (typed->input || find_input(typed, error));
}

const char *typed_read(Typed *typed, const Arguments *arguments) {
  g_autoptr(GError) error = NULL;
  if (!read_words(typed, arguments, &error))
    return g_intern_string(error->message);
  if (!typed->command)
    return NULL;
  mark_input(typed->command, typed->input);
  mark_input(typed->reference, typed->input);
  g_autofree char *name = typed->input ? line_name(as_words(typed->command), typed->input) : NULL;
  typed->whole =
      name ? words_with_input(as_words(typed->command), name) : g_strdupv(typed->command);
  return NULL;
}

void typed_clear(Typed *typed) {
  g_strfreev(typed->command);
  g_strfreev(typed->reference);
  g_strfreev(typed->whole);
}
