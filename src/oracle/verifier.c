#include "oracle/verifier.h"

#include "base/error.h"
#include "base/files.h"
#include "oracle/criterion.h"
#include "oracle/explain.h"
#include "oracle/llc_flags.h"
#include "oracle/rule.h"

#include <string.h>

enum { TIMEOUT_SECONDS = 60 };

struct Verifier {
  const OracleConfig *config;
  GBytes *input;
  GStrv flags;
  GPtrArray *programs; // to try in turn, until one reads the input
  guint chosen;
  bool is_command;
  bool on;
  bool input_checked;
  bool input_has_broken_debug_info;
  Pool *pool;
  Job *input_job;
};

// Plain "llc" first, and then the newest.
static int compare_versions(const void *a, const void *b) {
  const char *first = *(const char *const *)a;
  const char *second = *(const char *const *)b;
  if (g_str_equal(first, "llc") != g_str_equal(second, "llc"))
    return g_str_equal(first, "llc") ? -1 : 1;
  return strverscmp(second, first);
}

static void add_installed(GPtrArray *programs) {
  static Rule versioned = {.source = "^llc(?:-[0-9.]+)?$"};
  const char *path = g_getenv("PATH");
  g_auto(GStrv) folders = g_strsplit(path ? path : "", ":", 0);
  for (size_t i = 0; folders[i]; i++) {
    g_autoptr(GDir) folder = g_dir_open(*folders[i] ? folders[i] : ".", 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
      if (!g_str_has_prefix(name, "llc") || !rule_matches(&versioned, name) ||
          g_ptr_array_find_with_equal_func(programs, name, g_str_equal, NULL))
        continue;
      g_autofree char *found = g_find_program_in_path(name);
      if (found)
        g_ptr_array_add(programs, g_strdup(name));
    }
  }
  g_ptr_array_sort(programs, compare_versions);
}

// The llc that a script names is the likeliest to have written the input.
static void prefer_named_by_script(GPtrArray *programs, const OracleConfig *config) {
  static Rule mention = {.source = "(?m)^[^#\\n]*?\\b(llc-[0-9]+)\\b"};
  g_auto(GStrv) words = test_words(config);
  g_autoptr(GBytes) content = file_read(words[0], SCRIPT_LIMIT, NULL);
  g_autofree char *arguments = g_strjoinv(" ", words);
  g_autofree char *name = rule_capture(&mention, arguments);
  if (!name && content)
    name = rule_capture(&mention, g_bytes_get_data(content, NULL));
  guint index = 0;
  if (name && g_ptr_array_find_with_equal_func(programs, name, g_str_equal, &index))
    g_ptr_array_insert(programs, 0, g_ptr_array_steal_index(programs, index));
}

// The part of a command from its llc on, as in "timeout 5 llc ..."; NULL if it has none.
static const char *const *find_llc(const char *const *command) {
  for (const char *const *word = command; word && *word; word++) {
    g_autofree char *path = is_llc_name(*word) ? g_find_program_in_path(*word) : NULL;
    if (path)
      return word;
  }
  return command && llc_chooses_passes(command) ? command : NULL;
}

static void choose(Verifier *verifier) {
  const OracleConfig *config = verifier->config;
  const char *const *own = find_llc(config->command);
  const char *named = config->llc ? config->llc : own ? own[0] : g_getenv("LLC");
  if (named && *named)
    g_ptr_array_add(verifier->programs, g_strdup(named));
  else
    add_installed(verifier->programs);
  if (verifier->programs->len > 1 && !config->callback)
    prefer_named_by_script(verifier->programs, config);

  g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
  g_auto(GStrv) own_flags = own ? llc_target_flags(own) : g_new0(char *, 1);
  g_strv_builder_addv(flags, (const char **)own_flags);
  for (const char *const *flag = config->llc_arguments; flag && *flag; flag++)
    if (!g_strv_contains((const char *const *)own_flags, *flag))
      g_strv_builder_add(flags, *flag);
  verifier->flags = g_strv_builder_end(flags);
  verifier->is_command = own && own == config->command && is_llc_name(own[0]) &&
                         g_strcmp0(own[0], named) == 0 &&
                         g_strv_length(verifier->flags) == g_strv_length(own_flags);
}

static bool open_pool(Verifier *verifier, GError **error) {
  const OracleConfig *config = verifier->config;
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add(words, verifier->programs->pdata[verifier->chosen]);
  g_strv_builder_addv(words, (const char **)verifier->flags);
  g_strv_builder_addv(words, (const char **)config->verifier_flags);
  g_strv_builder_add_many(words, "-o", "/dev/null", NULL);
  g_auto(GStrv) command = g_strv_builder_end(words);
  pool_free(verifier->pool);
  verifier->pool =
      pool_new(&(PoolConfig){.command = (const char *const *)command,
                             .jobs = config->jobs,
                             .no_warm = config->no_warm,
                             .remember_names = true,
                             .options = {.timeout = MAX(config->timeout, TIMEOUT_SECONDS),
                                         .stop = config->stop},
                             .notes = config->notes},
               error);
  return verifier->pool != NULL;
}

Verifier *verifier_new(const OracleConfig *config, GBytes *input, GError **error) {
  Verifier *verifier = g_new(Verifier, 1);
  *verifier = (Verifier){.config = config,
                         .input = g_bytes_ref(input),
                         .programs = g_ptr_array_new_with_free_func(g_free)};
  if (config->no_verify)
    return verifier;
  choose(verifier);
  verifier->on = verifier->programs->len > 0;
  if (!verifier->on)
    note(&config->notes, NOTE_WARNING,
         "found no llc to verify candidates with, so the result may be invalid MIR; name one with "
         "--llc");
  else if (!open_pool(verifier, error))
    g_clear_pointer(&verifier, verifier_free);
  return verifier;
}

void verifier_free(Verifier *verifier) {
  job_free(verifier->input_job);
  pool_free(verifier->pool);
  g_ptr_array_unref(verifier->programs);
  g_strfreev(verifier->flags);
  g_bytes_unref(verifier->input);
  g_free(verifier);
}

bool verifier_is_command(const Verifier *verifier) {
  return verifier->is_command;
}

bool verifier_is_on(const Verifier *verifier) {
  return verifier->on;
}

Pool *verifier_pool(const Verifier *verifier) {
  return verifier->pool;
}

void verifier_begin_input_check(Verifier *verifier) {
  if (verifier->on && !verifier->input_job)
    verifier->input_job = pool_start(verifier->pool, verifier->input, verifier->config->suffix);
}

static const Run *await_input(Verifier *verifier, GError **error) {
  while (!job_run(verifier->input_job))
    if (!pool_wait(verifier->pool, 0, error))
      return NULL;
  return job_run(verifier->input_job);
}

// Only a cold run's word is taken for a rejection.
static const Run *run_on_input(Verifier *verifier, GError **error) {
  verifier_begin_input_check(verifier);
  const Run *run = await_input(verifier, error);
  if (!run || run_succeeded(run) || !pool_is_warm(verifier->pool))
    return run;
  job_free(verifier->input_job);
  verifier->input_job = pool_start_cold(verifier->pool, verifier->input, verifier->config->suffix);
  run = await_input(verifier, error);
  if (run && run_succeeded(run))
    pool_go_cold(verifier->pool, "warm and cold runs disagree on the input");
  return run;
}

bool verifier_check_input(Verifier *verifier, GError **error) {
  g_autofree char *complaint = NULL;
  while (verifier->on && !verifier->input_checked) {
    const Run *run = run_on_input(verifier, error);
    if (!run)
      return false;
    const char *program = verifier->programs->pdata[verifier->chosen];
    verifier->input_checked = run_succeeded(run);
    verifier->input_has_broken_debug_info = run_dropped_debug_info(run);
    if (!verifier->input_checked && !complaint)
      complaint = explain_invalid_input(verifier->config, program, run);
    g_clear_pointer(&verifier->input_job, job_free);
    if (verifier->input_checked) {
      note(&verifier->config->notes, NOTE_DETAIL, "verifying candidates with %s", program);
    } else if (++verifier->chosen == verifier->programs->len) {
      note(&verifier->config->notes, NOTE_WARNING, "%s", complaint);
      verifier->on = false;
    } else if (!open_pool(verifier, error)) {
      return false;
    }
  }
  return true;
}

void verifier_show(const Verifier *verifier, const Run *run) {
  if (!verifier->config->show_verifier_errors)
    return;
  g_autofree char *text = g_strstrip(g_utf8_make_valid(run->err->str, -1));
  note(&verifier->config->notes, NOTE_WARNING, "invalid candidate:\n%s", text);
}

static bool passes(const Verifier *verifier, const Run *run) {
  return run_succeeded(run) &&
         (verifier->input_has_broken_debug_info || !run_dropped_debug_info(run));
}

bool verifier_judge(Verifier *verifier, const Run *run, bool *valid, GError **error) {
  if (!passes(verifier, run) && !verifier_check_input(verifier, error))
    return false;
  *valid = passes(verifier, run) || !verifier->on;
  if (!*valid)
    verifier_show(verifier, run);
  return true;
}
