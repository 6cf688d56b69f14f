// From an LTO link by ld.lld, or by clang through it, to the modules that its back end gets.
#include "base/error.h"
#include "base/rule.h"
#include "llc/find.h"
#include "mir/document.h"
#include "stages/front/compiler.h"

static void add_llc_flags(Compilation *compilation, const char *const *linker) {
  static Rule level = {.source = "^--?(?:lto-(?:CG)?|plugin-opt=)O(\\d)$"};
  static Rule for_llvm = {.source = "^--?(?:mllvm=|plugin-opt=(?=-))(.*)"};
  static Rule cpu = {.source = "^--?plugin-opt=mcpu=(.*)"};
  static Rule relocatable = {.source = "^--?(?:shared|Bshareable|pie|pic-executable)$"};
  g_autofree char *chosen_level = g_strdup("2");
  bool is_pic = false;
  for (const char *const *word = linker; *word; word++) {
    g_autofree char *value = NULL;
    is_pic |= rule_matches(&relocatable, *word);
    if (g_str_equal(*word, "-mllvm") && word[1]) {
      compilation_add_flag(compilation, "%s", *++word);
    } else if ((value = rule_capture(&for_llvm, *word))) {
      compilation_add_flag(compilation, "%s", value);
    } else if ((value = rule_capture(&cpu, *word))) {
      compilation_add_flag(compilation, "-mcpu=%s", value);
    } else if ((value = rule_capture(&level, *word))) {
      g_free(chosen_level);
      chosen_level = g_steal_pointer(&value);
    }
  }
  compilation_add_flag(compilation, "-O%s", chosen_level);
  compilation_add_flag(compilation, "-relocation-model=%s", is_pic ? "pic" : "static");
  compilation_add_flag(compilation, "-function-sections");
  compilation_add_flag(compilation, "-data-sections");
  compilation_add_flag(compilation, "-filetype=obj");
}

// The back end is stopped before its first pass, which makes each "object" a MIR document. The
// linker saves those, and then rejects them.
static Response *print_modules(const Compilation *compilation, const char *const *words,
                               bool through_clang, GError **error) {
  g_autofree char *path = scratch_path(compilation->folder, "module");
  g_autofree char *save = g_strconcat("--lto-obj-path=", path, NULL);
  const char *stop = "--mllvm=-stop-before=" FIRST_CODE_GENERATION_PASS;
  g_auto(GStrv) printer = words_join(
      words, through_clang ? WORDS("-Xlinker", save, "-Xlinker", stop) : WORDS(save, stop));
  return compilation_run(compilation, as_words(printer), error);
}

bool translate_link(Compilation *compilation, const char *const *linker, GError **error) {
  if (!front_is_compiler(WORDS(linker[0])))
    return fail(error, ERROR_USAGE, "%s would link with %s; add -fuse-ld=lld",
                compilation->words[0], linker[0]);
  // A cache must not answer for the back end.
  g_auto(GStrv) words = words_without(
      as_words(compilation->words), "(?:-Wl,)?--?thinlto-cache-dir[=,].*", "--?thinlto-cache-dir");
  if (!compilation_must_fail(compilation, as_words(words), error))
    return false;
  g_autoptr(Response) response =
      print_modules(compilation, as_words(words), linker != as_words(compilation->words), error);
  if (!response)
    return false;
  g_autoptr(GPtrArray) documents = compilation_products(compilation, "module*");
  compilation->modules = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  for (size_t i = 0; i < documents->len; i++) {
    GBytes *ir = ir_of_mir_document("", documents->pdata[i], NULL);
    if (ir)
      g_ptr_array_add(compilation->modules, ir);
  }
  if (compilation->modules->len == 0)
    return fail_before_back_end(
        compilation, (compilation->failure ? compilation->failure : response)->run, error);
  compilation->llc = llc_beside(linker[0]);
  add_llc_flags(compilation, linker);
  return true;
}
