#include "stages/front/candidates.h"

#include "base/rule.h"
#include "llc/find.h"
#include "stages/front/bitcode.h"
#include "stages/front/cc1.h"

Half half_copy(const Half *half) {
  return (Half){g_bytes_ref(half->ir), command_copy(half->command)};
}

void half_clear(Half *half) {
  g_bytes_unref(half->ir);
  command_free(half->command);
  *half = (Half){0};
}

void refuse_for_lack_of_tool(Compilation *compilation, HalfKind half) {
  refuse(compilation, ERROR_USAGE,
         "found no %s of the same release as %s. Install LLVM's tools (for Rust, `rustup component "
         "add llvm-tools`), or name an llc with --llc",
         tool_name(half), compilation->name);
}

static char *find_tool(const Compilation *compilation, HalfKind half) {
  const char *chosen = llc_chosen(compilation->config->llc);
  if (half == HALF_BACK_END)
    return g_strdup(chosen ? chosen : compilation->tools[half]);
  return compilation->tools[half] || !chosen ? g_strdup(compilation->tools[half])
                                             : tool_beside("opt", chosen);
}

// Which flags a tool has, and which values they take, depends on its release and the target.
static void drop_refused_flags(Compilation *compilation, Command *tool) {
  static Rule refusal = {
      .source = "(?|Unknown command line argument '--?([^'=]+)|for the --?(\\S+) option"
                "|backend ignores --?(\\S+))"};
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  Request request = {.command = tool, .text = nothing, .suffix = ".ll", .purpose = PURPOSE_CHECK};
  for (;;) {
    g_autoptr(Response) response = compilation_ask(compilation, &request);
    g_autofree char *name = response ? rule_capture(&refusal, response->run->err->str) : NULL;
    if (!name || !command_find(tool, name))
      return;
    note(compilation->notes, NOTE_DETAIL, "%s does not take -%s, so that is left out",
         command_program(tool), name);
    command_remove(tool, name);
  }
}

// -mattr overrides a function's own features, which the compiler's flag does not. So "-avx" must go
// if a function has "+avx". The functions that lack a feature say so themselves.
static void respect_own_features(Command *tool, GBytes *ir) {
  const char *text = g_bytes_get_data(ir, NULL);
  const char *groups = strstr(text, "\nattributes #");
  for (guint i = tool->arguments->len; groups && i-- > 0;) {
    const Argument *flag = command_argument(tool, i);
    if (g_strcmp0(flag->name, "mattr") != 0 || !flag->value || !*flag->value)
      continue;
    g_autofree char *opposite =
        g_strdup_printf("[\",]\\Q%c%s\\E[\",]", *flag->value == '+' ? '-' : '+', flag->value + 1);
    if (g_regex_match_simple(opposite, groups, G_REGEX_RAW, 0))
      g_array_remove_index(tool->arguments, i);
  }
}

// The tool does not run in the compiler's folder, so a flag that names a file there gets its path.
static char *flag_from_here(const Compilation *compilation, const char *flag) {
  const char *equals = strchr(flag, '=');
  if (!equals || g_file_test(equals + 1, G_FILE_TEST_EXISTS))
    return g_strdup(flag);
  g_autofree char *path = compilation_path(compilation, equals + 1);
  if (!strpbrk(equals, "./") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return g_strdup(flag);
  return g_strdup_printf("%.*s=%s", (int)(equals - flag), flag, path);
}

static Command *tool_command(Compilation *compilation, HalfKind half) {
  g_autofree char *program = find_tool(compilation, half);
  if (!program)
    return NULL;
  Command *tool =
      half == HALF_BACK_END ? command_parse_llc(WORDS(program)) : command_parse_opt(WORDS(program));
  for (size_t i = 0; i < compilation->flags[half]->len; i++) {
    g_autofree char *flag = flag_from_here(compilation, compilation->flags[half]->pdata[i]);
    command_add_words(tool, WORDS(flag));
  }
  command_tidy(tool, false);
  drop_refused_flags(compilation, tool);
  return tool;
}

static GBytes *text_of(Compilation *compilation, const Unit *unit) {
  if (input_kind(unit->content) != INPUT_BITCODE)
    return g_bytes_ref(unit->content);
  g_autofree char *program = find_tool(compilation, HALF_BACK_END);
  if (!program || compilation->error)
    return NULL;
  g_autoptr(Command) llc = command_parse_llc(WORDS(program));
  GBytes *text = bitcode_as_text(compilation->runner, llc, unit->content, &compilation->error);
  if (!text)
    refuse(compilation, ERROR_USAGE,
           "%s cannot read the bitcode of %s; name an llc of the same release with --llc", program,
           compilation->name);
  return text;
}

static void add_candidate(GArray *candidates, GBytes *ir, const Command *command) {
  static Rule order = {.source = "(?m)^(?: *uselistorder(?:_bb)? .*|; uselistorder directives)\\n",
                       .raw = true};
  if (strstr(g_bytes_get_data(ir, NULL), "uselistorder"))
    g_array_append_vals(candidates, &(Half){text_without(ir, &order), command_copy(command)}, 1);
  g_array_append_vals(candidates, &(Half){g_bytes_ref(ir), command_copy(command)}, 1);
}

static void add_compiler(GArray *candidates, Compilation *compilation, const Unit *unit,
                         HalfKind half, bool prints) {
  // clang would take these for places in the IR.
  static Rule source_place = {.source = ",? !srcloc !\\d+", .raw = true};
  if (!compilation->cc1)
    return;
  g_autoptr(Command) clang = cc1_on_ir(compilation, half, unit->content, prints);
  g_autoptr(GBytes) ir = text_without(unit->content, &source_place);
  add_candidate(candidates, ir, clang);
}

static void add_tool(GArray *candidates, Compilation *compilation, const Unit *unit, HalfKind half,
                     bool prints) {
  g_autoptr(Command) tool = tool_command(compilation, half);
  g_autoptr(GBytes) ir = tool ? text_of(compilation, unit) : NULL;
  if (!tool || !ir)
    return;
  respect_own_features(tool, ir);
  if (prints)
    command_print_text(tool);
  if (half == HALF_BACK_END) {
    command_add_words(tool, compilation->config->llc_arguments);
    add_candidate(candidates, ir, tool);
  }
  for (char **pipeline = unit->pipelines; *pipeline; pipeline++) {
    command_set(tool, "passes", *pipeline);
    add_candidate(candidates, ir, tool);
  }
}

GArray *list_candidates(Compilation *compilation, const Unit *unit, HalfKind half, Means means,
                        bool prints) {
  GArray *candidates = g_array_new(false, false, sizeof(Half));
  g_array_set_clear_func(candidates, (GDestroyNotify)half_clear);
  (means == BY_TOOL ? add_tool : add_compiler)(candidates, compilation, unit, half, prints);
  return candidates;
}
