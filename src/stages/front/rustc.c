// From rustc to the modules that its back end gets.
#include "base/rule.h"
#include "llc/find.h"
#include "stages/front/compiler.h"

// rustc takes "-C key=value" in one word or two. Here each is one: "-Ckey=value".
static GStrv join_codegen_options(const char *const *words) {
  g_autoptr(GStrvBuilder) joined = g_strv_builder_new();
  for (; *words; words++) {
    bool apart = words[1] && (g_str_equal(*words, "-C") || g_str_equal(*words, "--codegen"));
    g_autofree char *word = apart ? g_strconcat("-C", *++words, NULL) : g_strdup(*words);
    g_strv_builder_add(joined, word);
  }
  return g_strv_builder_end(joined);
}

static GStrv emitting(const Compilation *compilation, const char *const *words, const char *what) {
  g_autofree char *folder = scratch_path(compilation->folder, NULL);
  g_auto(GStrv) quiet = words_without(
      words, "--(?:emit|out-dir|error-format|json)=.*|-o.+|-C(?:incremental|save-temps).*",
      "-o|--(?:emit|out-dir|error-format|json)");
  return words_join(as_words(quiet), WORDS("--emit", what, "--out-dir", folder));
}

static void add_llc_flags(Compilation *compilation, const char *const *words) {
  static Rule option = {.source = "^-C(?:opt-level|relocation-model|code-model|llvm-args)=(.*)"};
  char level = '0';
  g_autofree char *relocation = g_strdup("pic");
  for (; *words; words++) {
    g_autofree char *value = rule_capture(&option, *words);
    if (g_str_equal(*words, "-O")) {
      level = '3';
    } else if (value && g_str_has_prefix(*words, "-Copt-level")) {
      level = g_ascii_isdigit(*value) ? *value : '2';
    } else if (value && g_str_has_prefix(*words, "-Ccode-model")) {
      compilation_add_flag(compilation, "-code-model=%s", value);
    } else if (value && g_str_has_prefix(*words, "-Crelocation-model")) {
      g_free(relocation);
      relocation = g_strdup(g_str_equal(value, "pie") ? "pic" : value);
    } else if (value) {
      g_auto(GStrv) flags = g_strsplit(value, " ", 0);
      for (char **flag = flags; *flag; flag++)
        if (**flag)
          compilation_add_flag(compilation, "%s", *flag);
    }
  }
  compilation_add_flag(compilation, "-O%c", level);
  compilation_add_flag(compilation, "-relocation-model=%s", relocation);
  compilation_add_flag(compilation, "-function-sections");
  compilation_add_flag(compilation, "-filetype=obj");
}

// That of rustup's llvm-tools is built from the very same source. Else any of that release will do.
static char *find_llc(const Compilation *compilation) {
  static Rule host_line = {.source = "(?m)^host: (\\S+)"};
  static Rule release_line = {.source = "(?m)^LLVM version: (\\d+)"};
  char *const *words = compilation->words;
  g_auto(GStrv) rustc =
      words_join(WORDS(words[0], words[1] && *words[1] == '+' ? words[1] : NULL), NULL);
  g_auto(GStrv) asks_version = words_join(as_words(rustc), WORDS("-vV"));
  g_auto(GStrv) asks_root = words_join(as_words(rustc), WORDS("--print=sysroot"));
  g_autoptr(Response) version = compilation_run(compilation, as_words(asks_version), NULL);
  g_autoptr(Response) root = compilation_run(compilation, as_words(asks_root), NULL);
  if (!version || !root)
    return NULL;
  g_autofree char *host = rule_capture(&host_line, version->run->out->str);
  g_autofree char *sysroot = g_strchomp(g_strdup(root->run->out->str));
  g_autofree char *own =
      g_build_filename(sysroot, "lib/rustlib", host ? host : "", "bin/llc", NULL);
  if (g_file_test(own, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer(&own);
  g_autofree char *release = rule_capture(&release_line, version->run->out->str);
  g_autofree char *name = g_strconcat("llc-", release, NULL);
  g_autofree char *path = g_find_program_in_path(name);
  return path ? g_steal_pointer(&name) : NULL;
}

bool translate_rustc(Compilation *compilation, GError **error) {
  g_auto(GStrv) words = join_codegen_options(as_words(compilation->words));
  g_auto(GStrv) compiler = emitting(compilation, as_words(words), "obj");
  g_auto(GStrv) emitter = emitting(compilation, as_words(words), "llvm-ir");
  if (!compilation_must_fail(compilation, as_words(compiler), error))
    return false;
  g_autoptr(Response) response = compilation_run(compilation, as_words(emitter), error);
  if (!response)
    return false;
  if (!run_succeeded(response->run))
    return fail_before_back_end(compilation, response->run, error);
  compilation->modules = compilation_products(compilation, "*.ll");
  compilation->llc = find_llc(compilation);
  add_llc_flags(compilation, as_words(words));
  return true;
}
