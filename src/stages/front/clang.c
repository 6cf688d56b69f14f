// From clang's driver to the one of its jobs that matters, and from that job to its IR.
#include "base/files.h"
#include "base/rule.h"
#include "llc/find.h"
#include "stages/front/cc1.h"
#include "stages/front/line.h"

enum { SHOWN_LINES = 10 };

// Each job is printed as a shell would read it, after a space. Nothing is ever expanded.
GPtrArray *read_jobs(const char *text) {
  GPtrArray *jobs = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) words = NULL;
    int count = 0;
    if (g_shell_parse_argv(*line, &count, &words, NULL) && count > 2 &&
        (g_str_has_prefix(*line, " \"") || g_str_equal(words[1], "-cc1")))
      g_ptr_array_add(jobs, g_steal_pointer(&words));
  }
  return jobs;
}

bool is_cc1(const char *const *job) {
  return g_strcmp0(job[1], "-cc1") == 0;
}

// With -flto, clang leaves the back end to the linker.
static bool prints_ir(const char *const *job) {
  return is_cc1(job) &&
         (g_strv_contains(job, "-emit-llvm") || g_strv_contains(job, "-emit-llvm-bc"));
}

static bool runs_back_end(const char *const *job) {
  return is_cc1(job) && (g_strv_contains(job, "-emit-obj") || g_strv_contains(job, "-S")) &&
         !prints_ir(job);
}

static bool is_link(const char *const *job) {
  return line_tool(job) == TOOL_LLD || line_tool(job) == TOOL_OTHER_LINKER;
}

static GPtrArray *jobs_of_driver(Compilation *compilation) {
  static Rule no_complaint = {
      .source = "(?m)^(?:.*clang version |(?:Target|Thread model|InstalledDir): | [\"(]).*\\n?"};
  // These split a compile into several jobs, and change no code. The second may itself fail.
  const char *unwanted = compilation->config->want == WANT_FAILURE
                             ? "--?save-temps(?:=.*)?"
                             : "--?save-temps(?:=.*)?|-fembed-bitcode(?:=.*)?";
  g_auto(GStrv) flags = words_without(as_words(compilation->words + 1), unwanted, NULL);
  g_autofree char *folder = scratch_path(compilation->folder, NULL);
  g_autofree char *temporary = g_strconcat("TMPDIR=", folder, NULL);
  // The compiler may be ccache under another name, as /usr/lib/ccache/clang is.
  g_autoptr(Response) response = compilation_run(
      compilation, WORDS("env", temporary, "CCACHE_DISABLE=1", compilation->words[0], "-###"),
      as_words(flags));
  const char *printed = response ? response->run->err->str : "";
  GPtrArray *jobs = read_jobs(printed);
  g_autofree char *complaint = rule_replace(&no_complaint, printed, "");
  const char *source = compilation->config->name;
  if (strstr(printed, "COLLECT_GCC"))
    refuse(compilation, ERROR_USAGE, "%s is GCC, which has no LLVM back end", compilation->name);
  // The driver prints its jobs even after an error that would keep it from running them.
  else if (response && (jobs->len == 0 || !run_succeeded(response->run)))
    refuse(compilation, ERROR_USAGE, "%s would not compile %s:\n%s", compilation->name,
           source ? source : "anything", g_strchomp(complaint));
  return jobs;
}

static GPtrArray *list_jobs(Compilation *compilation) {
  GBytes *input = compilation->config->input;
  bool is_script = input && input_kind(input) == INPUT_CRASH_SCRIPT;
  if (!is_script && !is_cc1(as_words(compilation->words)))
    return jobs_of_driver(compilation);
  GPtrArray *jobs = read_jobs("");
  GStrv job = is_script ? read_crash_script(compilation) : g_strdupv(compilation->words);
  if (job)
    g_ptr_array_add(jobs, job);
  if (job && !compilation->name)
    compilation->name = g_path_get_basename(job[0]);
  return jobs;
}

// Has the job write into our folder, as temporary files do already, and later jobs read from there.
static void move_output(const Compilation *compilation, GPtrArray *jobs, size_t index) {
  g_autofree char *old = g_strdup(cc1_value(jobs->pdata[index], "-o"));
  g_autofree char *folder = scratch_path(compilation->folder, NULL);
  if (!old || g_str_has_prefix(old, folder))
    return;
  for (size_t i = index; i < jobs->len; i++)
    for (char **word = (char **)jobs->pdata[i] + 1; *word; word++)
      if (g_str_equal(*word, old) && (i > index || g_str_equal(word[-1], "-o"))) {
        g_free(*word);
        *word = g_strdup_printf("%s/output%zu", folder, index);
      }
}

// Runs the job with other words for its action. Its output is the file `name` in the folder.
static Response *run_action(Compilation *compilation, const char *name, const char *const *action) {
  g_autofree char *path = scratch_path(compilation->folder, name);
  g_auto(GStrv) words = cc1_redirect(as_words(compilation->job), path, action);
  return compilation_run(compilation, as_words(words), NULL);
}

// clang 17 and later print the very passes that they would run. Their last one writes the output.
// That list fills a screen, so a short name such as "default<O2>" is tried first, unless the code
// must be exactly the compiler's.
static GStrv list_pipelines(Compilation *compilation) {
  static Rule passes = {
      .source = "(?m)^(?:pipeline-passes: )?(\\S+?,\\S+?)(?:,print|,\\w*BitcodeWriterPass)?$"};
  g_autoptr(Response) response =
      run_action(compilation, "unused", WORDS("-emit-llvm", "-mllvm", "-print-pipeline-passes"));
  g_autofree char *printed = response ? rule_capture(&passes, response->run->out->str) : NULL;
  g_autofree char *usual = cc1_usual_pipeline(as_words(compilation->job));
  return compilation->config->want == WANT_BOTH_HALVES ? words_join(WORDS(printed), WORDS(usual))
                                                       : words_join(WORDS(usual), WORDS(printed));
}

// The compile of a distributed ThinLTO build always runs its passes. But it can save the module as
// it is before them, with the functions that it has imported.
static Response *print_imported_module(Compilation *compilation, const char *name) {
  response_unref(run_action(compilation, "thin", WORDS("-emit-llvm", "-O0", "-save-temps=obj")));
  g_autofree char *module = scratch_path(compilation->folder, "thin.3.import.bc");
  g_autofree char *path = scratch_path(compilation->folder, name);
  const char *triple = cc1_value(as_words(compilation->job), "-triple");
  return compilation_run(
      compilation,
      WORDS(compilation->job[0], "-cc1", "-emit-llvm", "-disable-llvm-passes", "-o", path, module),
      triple ? WORDS("-triple", triple) : NULL);
}

static GPtrArray *clang_units(Compilation *compilation, HalfKind half) {
  bool is_early = half == HALF_OPTIMISER;
  const char *name = is_early ? "before.ll" : "after.ll";
  const char *const *action =
      WORDS("-emit-llvm", "-emit-llvm-uselists", is_early ? "-disable-llvm-passes" : NULL);
  g_autoptr(Response) response = is_early && cc1_has_thin_index(as_words(compilation->job))
                                     ? print_imported_module(compilation, name)
                                     : run_action(compilation, name, action);
  GPtrArray *units = units_new();
  if (response && run_succeeded(response->run)) {
    g_auto(GStrv) pipelines = is_early ? list_pipelines(compilation) : NULL;
    units_add(units, compilation, name, as_words(pipelines));
  }
  return units;
}

static GPtrArray *clang_codes(Compilation *compilation) {
  if (!compilation->prints_ir)
    response_unref(run_action(compilation, "code.s", WORDS("-S", "-fno-verbose-asm")));
  return compilation_products(compilation, "code.s");
}

static void choose(Compilation *compilation, const char *const *job, const Response *outcome) {
  static const Compiler CLANG = {clang_units, clang_codes, "asm"};
  compilation->compiler = &CLANG;
  compilation->job = words_join(job, NULL);
  // Its name on the PATH reads better in a report than its path.
  g_autofree char *name = tool_beside("clang", job[0]);
  g_autofree char *path = name ? g_find_program_in_path(name) : NULL;
  compilation->cc1 = words_join(WORDS(path && file_is_same(path, job[0]) ? name : job[0]), job + 1);
  compilation->outcome = response_ref(outcome);
  compilation->prints_ir = !runs_back_end(job);
  compilation_find_tools(compilation, job[0]);
  cc1_add_flags(job, compilation);
}

// The index of the job whose code is wanted if all succeed. A link counts only with LTO.
static size_t job_with_the_code(Compilation *compilation, const GPtrArray *jobs) {
  const FrontConfig *config = compilation->config;
  g_autofree char *source = g_path_get_basename(config->name ? config->name : "");
  size_t first = jobs->len - 1;
  size_t count = 0;
  for (size_t i = 0; i < jobs->len; i++) {
    if (!runs_back_end(jobs->pdata[i]))
      continue;
    if (g_strcmp0(cc1_value(jobs->pdata[i], "-main-file-name"), source) == 0)
      return i;
    first = count++ == 0 ? i : first;
  }
  if (count > 1 && config->want != WANT_FAILURE)
    refuse(compilation, ERROR_USAGE, "%s compiles %zu sources; name the one to reduce before --",
           compilation->name, count);
  return first;
}

// The other objects of the link, and the libraries that a C compiler would not add by itself.
static GStrv list_link_words(const Compilation *compilation, const GPtrArray *jobs, size_t own) {
  static Rule file = {.source = "^[^-].*\\.(?:o|a|so[.\\d]*)$"};
  static Rule joined_folder = {.source = "^-L(.+)"};
  static Rule library = {.source = "^-l(?!c$|gcc|unwind)."};
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  const char *const *link = jobs->pdata[jobs->len - 1];
  if (!is_link(link))
    return g_strv_builder_end(words);
  for (size_t i = 0; i + 1 < jobs->len; i++) {
    const char *object = cc1_value(jobs->pdata[i], "-o");
    if (i != own && object && runs_back_end(jobs->pdata[i]) && g_strv_contains(link, object))
      g_strv_builder_add(words, object);
  }
  for (char **word = compilation->words + 1; *word; word++) {
    g_autofree char *folder =
        g_str_equal(word[-1], "-L") ? g_strdup(*word) : rule_capture(&joined_folder, *word);
    g_autofree char *path = compilation_path(compilation, folder ? folder : *word);
    if (folder)
      g_strv_builder_add_many(words, "-L", path, NULL);
    else if (rule_matches(&file, *word) && !g_str_equal(word[-1], "-o"))
      g_strv_builder_add(words, path);
  }
  for (; *link; link++)
    if (rule_matches(&library, *link))
      g_strv_builder_add(words, *link);
  return g_strv_builder_end(words);
}

static bool links_bitcode(const char *const *link) {
  static Rule lto = {.source = "LLVMgold|^--?plugin-opt|^[-/]opt:lld|^-object_path_lto"};
  for (const char *const *word = link; *word; word++)
    if (rule_matches(&lto, *word))
      return true;
  return line_tool(link) == TOOL_LLD;
}

// Leaves out the last jobs if they only pack finished code, as objcopy or a link without LTO does.
static void drop_idle_jobs(const Compilation *compilation, GPtrArray *jobs, size_t wanted) {
  while (jobs->len > wanted + 1) {
    const char *const *last = jobs->pdata[jobs->len - 1];
    if (is_link(last) ? compilation->config->want == WANT_FAILURE && links_bitcode(last)
                      : is_cc1(last) || cc1_value(last, "-o"))
      return;
    g_ptr_array_set_size(jobs, (int)jobs->len - 1);
  }
}

static void take_failure(Compilation *compilation, const char *const *job,
                         const Response *outcome) {
  static Rule assembler = {.source = "(?:^|[-/])(?:as|ptxas)$"};
  g_autofree char *tail = run_output_tail(outcome->run, SHOWN_LINES);
  if (is_cc1(job))
    choose(compilation, job, outcome);
  else if (rule_matches(&assembler, job[0]) || g_str_equal(job[1], "-cc1as"))
    refuse(compilation, ERROR_NOT_INTERESTING,
           "the failure is in the assembler, which compiles no IR. If it rejects what the back end "
           "wrote, reduce the IR with the ready script assembler-rejects.sh:\n%s",
           tail);
  else
    refuse(compilation, ERROR_NOT_INTERESTING,
           "the failure is in `%s %s`, which %s runs and which compiles no IR:\n%s", job[0], job[1],
           compilation->name, tail);
}

// If a ThinLTO compile cannot read its index or a module to import, clang says so, compiles
// nothing, and exits with 0.
static void check_thin_compile(Compilation *compilation, const Response *outcome) {
  static Rule unread = {.source = "(?m)^(Error (?:loading|running) .*)"};
  g_autofree char *complaint = rule_capture(&unread, outcome->run->err->str);
  if (complaint)
    refuse(compilation, ERROR_INPUT,
           "%s compiles nothing, since it cannot read a file of the ThinLTO build. Run the command "
           "in the build's folder, after the link with --thinlto-index-only:\n%s",
           compilation->name, complaint);
}

// There are several jobs for several sources, architectures or devices, and one may read what
// another wrote. So they are run in order, until one fails.
void start_clang(Compilation *compilation) {
  g_autoptr(GPtrArray) jobs = list_jobs(compilation);
  size_t wanted = compilation->error ? 0 : job_with_the_code(compilation, jobs);
  if (compilation->error)
    return;
  compilation->link_words = list_link_words(compilation, jobs, wanted);
  drop_idle_jobs(compilation, jobs, wanted);
  g_autoptr(Response) wanted_outcome = NULL;
  for (size_t i = 0; i < jobs->len; i++) {
    const char *const *job = jobs->pdata[i];
    if (is_link(job) && (i == wanted || i + 1 == jobs->len)) {
      start_link(compilation, job);
      return;
    }
    move_output(compilation, jobs, i);
    // A message that is broken into lines would not be that of llc.
    g_autoptr(Response) outcome =
        compilation_run(compilation, job, is_cc1(job) ? WORDS("-fmessage-length=0") : NULL);
    if (outcome && cc1_has_thin_index(job))
      check_thin_compile(compilation, outcome);
    if (!outcome || compilation->error)
      return;
    if (!run_succeeded(outcome->run)) {
      take_failure(compilation, job, outcome);
      return;
    }
    if (i == wanted)
      wanted_outcome = g_steal_pointer(&outcome);
  }
  if (runs_back_end(jobs->pdata[wanted]) || prints_ir(jobs->pdata[wanted]))
    choose(compilation, jobs->pdata[wanted], wanted_outcome);
  else
    refuse(compilation, ERROR_USAGE, "%s would compile no IR with these flags", compilation->name);
}
