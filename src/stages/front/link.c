// An LTO link by ld.lld. All that we need of it comes out through --lto-obj-path.
#include "base/rule.h"
#include "llc/find.h"
#include "mir/document.h"
#include "stages/front/bitcode.h"
#include "stages/front/cc1.h"
#include "stages/front/line.h"

// The value in the last of the job's words that fits `rule`, or else a copy of `otherwise`.
static char *last_value(const Compilation *compilation, Rule *rule, const char *otherwise) {
  for (size_t i = g_strv_length(compilation->job); i-- > 0;) {
    char *value = rule_capture(rule, compilation->job[i]);
    if (value)
      return value;
  }
  return g_strdup(otherwise);
}

static char *optimisation_level(const Compilation *compilation) {
  static Rule level = {.source = "^--?(?:lto-|plugin-opt=)O(\\d)$"};
  return last_value(compilation, &level, "2");
}

// The flag with which the objects that LTO makes are saved as the files `name`, `name`1 and so on.
static char *saving_as(const Compilation *compilation, const char *name) {
  g_autofree char *path = scratch_path(compilation->folder, name);
  return g_strconcat("--lto-obj-path=", path, NULL);
}

// lld 20 and later print the very passes that they run. A module may be of ThinLTO or of full LTO.
static GStrv list_pipelines(Compilation *compilation) {
  static Rule chosen_passes = {.source = "^--?lto-newpm-passes=(.*)"};
  g_autoptr(GStrvBuilder) pipelines = g_strv_builder_new();
  g_autoptr(Response) response = compilation_run(compilation, as_words(compilation->job),
                                                 WORDS("--mllvm=-print-pipeline-passes"));
  g_auto(GStrv) lines = g_strsplit(response ? response->run->out->str : "", "\n", 0);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (char **line = lines; *line; line++)
    if (g_str_has_prefix(*line, "pipeline-passes: ") && g_hash_table_add(seen, *line))
      g_strv_builder_add(pipelines, strchr(*line, ' ') + 1);
  g_autofree char *level = optimisation_level(compilation);
  g_autofree char *full = g_strdup_printf("lto<O%s>", level);
  g_autofree char *thin = g_strconcat("thin", full, NULL);
  g_autofree char *chosen = last_value(compilation, &chosen_passes, NULL);
  g_strv_builder_add_many(pipelines, chosen ? chosen : full, chosen ? NULL : thin, NULL);
  return g_strv_builder_end(pipelines);
}

// The back end is stopped before its first pass, which makes each "object" a MIR document with the
// IR in it. The linker saves those, and then rejects them.
static GPtrArray *link_units(Compilation *compilation, HalfKind half) {
  static Rule content = {.source = "(?m)^(?:define |@|module asm )"};
  bool is_early = half == HALF_OPTIMISER;
  g_autofree char *save = saving_as(compilation, is_early ? "before" : "after");
  g_auto(GStrv) words = words_join(as_words(compilation->job),
                                   WORDS(save, "--mllvm=-stop-before=" FIRST_CODE_GENERATION_PASS,
                                         is_early ? "--lto-newpm-passes=no-op-module" : NULL));
  response_unref(
      compilation_run_trying(compilation, as_words(words), "--mllvm=-preserve-ll-uselistorder"));
  g_auto(GStrv) pipelines = is_early ? list_pipelines(compilation) : NULL;
  GPtrArray *units = units_new();
  units_add(units, compilation, is_early ? "before*" : "after*", as_words(pipelines));
  for (guint i = units->len; i-- > 0;) {
    Unit *unit = units->pdata[i];
    g_autoptr(GBytes) document = unit->content;
    unit->content = ir_of_mir_document("", document, NULL);
    // With ThinLTO alone, the module of full LTO is empty.
    if (!unit->content || !rule_matches(&content, g_bytes_get_data(unit->content, NULL)))
      g_ptr_array_remove_index(units, i);
  }
  return units;
}

static GPtrArray *link_codes(Compilation *compilation) {
  return compilation_products(compilation, "code*");
}

// Adds the flags of clang -cc1 for those that the link hands on to LLVM.
static void add_llvm_flags(GStrvBuilder *cc1, const char *const *link) {
  static Rule joined = {.source = "^--?(?:mllvm=|plugin-opt=(?=-))(.*)"};
  static Rule sections = {.source = "^--?lto-(basic-block-(?:sections=.*|address-map)"
                                    "|unique-basic-block-section-names)$"};
  for (; *link; link++) {
    bool is_pair = link[1] && g_strv_contains(WORDS("-mllvm", "--mllvm"), *link);
    g_autofree char *flag = is_pair ? g_strdup(*++link) : rule_capture(&joined, *link);
    g_autofree char *section_flag =
        rule_matches(&sections, *link) ? rule_replace(&sections, *link, "-f\\1") : NULL;
    if (flag)
      g_strv_builder_add_many(cc1, "-mllvm", flag, NULL);
    else if (section_flag)
      g_strv_builder_add(cc1, section_flag);
  }
}

// The words after the program's of a clang -cc1 that generates code as the link does.
static GStrv as_cc1(const Compilation *compilation) {
  static Rule code_level = {.source = "^--?lto-CGO(\\d)$"};
  static Rule cpu_flag = {.source = "^--?plugin-opt=mcpu=(.*)"};
  static Rule output_kind = {.source = "^--?(shared|Bshareable|(?:no-)?(?:pie|pic-executable))$"};
  g_autofree char *level = optimisation_level(compilation);
  // Unless it is told otherwise, lld generates code at level 2 or 3.
  g_autofree char *code = last_value(compilation, &code_level, *level == '3' ? "3" : "2");
  g_autofree char *level_flag = g_strconcat("-O", code, NULL);
  g_autofree char *cpu = last_value(compilation, &cpu_flag, NULL);
  g_autofree char *kind = last_value(compilation, &output_kind, "no-pie");
  g_autoptr(GStrvBuilder) cc1 = g_strv_builder_new();
  g_strv_builder_add_many(cc1, "-cc1", level_flag, "-mrelocation-model",
                          g_str_has_prefix(kind, "no-") ? "static" : "pic", "-ffunction-sections",
                          "-fdata-sections", "-faddrsig", "-emit-obj", "-vectorize-loops",
                          "-vectorize-slp", cpu ? "-target-cpu" : NULL, cpu, NULL);
  add_llvm_flags(cc1, as_words(compilation->job));
  return g_strv_builder_end(cc1);
}

void start_link(Compilation *compilation, const char *const *linker) {
  static const Compiler LLD = {link_units, link_codes, "obj"};
  if (line_tool(linker) != TOOL_LLD) {
    refuse(compilation, ERROR_USAGE,
           "the linker is %s, but only ld.lld can be asked for the IR of an LTO link. Link with "
           "ld.lld (clang's flag is -fuse-ld=lld); if that fails too, give that command",
           linker[0]);
    return;
  }
  compilation->compiler = &LLD;
  compilation->links = true;
  // A cache must not answer for the back end.
  g_auto(GStrv) uncached = words_without(linker, "--?thinlto-cache-dir=.*", "--?thinlto-cache-dir");
  g_autofree char *output = scratch_path(compilation->folder, "linked");
  compilation->job = words_join(as_words(uncached), WORDS("-o", output));
  g_autofree char *save = saving_as(compilation, "code");
  compilation->outcome = compilation_run(compilation, as_words(compilation->job), WORDS(save));
  compilation_find_tools(compilation, linker[0]);
  g_auto(GStrv) flags = as_cc1(compilation);
  cc1_add_flags(as_words(flags), compilation);
  // Toolchains that come without llc, such as Android's, do have a clang beside the linker.
  g_autofree char *clang = tool_beside("clang", linker[0]);
  compilation->cc1 = clang ? words_join(WORDS(clang), as_words(flags)) : NULL;
}
