#include "cli/blame_folder.h"

#include "base/error.h"
#include "base/files.h"
#include "cli/console.h"
#include "report/blame.h"
#include "report/pass_diff.h"

#include <errno.h>
#include <unistd.h>

// Each name, and what starts the line with its mark.
static const struct {
  const char *name;
  const char *comment;
} FILES[] = {{"function.ll", ";"}, {"function.mir", "#"}, {"before.ll", ";"}, {"before.mir", "#"},
             {"after.ll", ";"},    {"after.mir", "#"},    {"pass.diff", "#"}, {"report.md", ">"}};

bool blame_folder_check(const char *folder, const char *input, GError **error) {
  bool is_file = g_file_test(folder, G_FILE_TEST_IS_REGULAR);
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
    g_autofree char *path = g_build_filename(folder, is_file ? NULL : FILES[i].name, NULL);
    if (is_file || !owned_may_replace(path, &input, 1))
      return fail(error, ERROR_USAGE,
                  "%s is yours, and would be replaced; name another folder with -o", path);
  }
  return true;
}

Claim *blame_folder_claim(const char *input) {
  for (unsigned number = 1;; number++) {
    g_autoptr(Claim) claim = claim_new("blame", number, "");
    if (claim && blame_folder_check(claim->path, input, NULL))
      return g_steal_pointer(&claim);
  }
}

// A file of an earlier run must not pass for one of this.
static bool save(const Blame *blame, const char *diff, const char *folder, GError **error) {
  g_autofree char *report = blame_report(blame, diff);
  g_autoptr(GBytes) diff_text = *diff ? g_bytes_new_static(diff, strlen(diff)) : NULL;
  g_autoptr(GBytes) report_text = g_bytes_new_static(report, strlen(report));
  g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_insert(texts, (void *)blame_code_name(blame), blame->guilty.code);
  g_hash_table_insert(texts, (void *)pass_diff_names(blame)[0], blame->culprit.before);
  g_hash_table_insert(texts, (void *)pass_diff_names(blame)[1], blame->culprit.after);
  g_hash_table_insert(texts, (void *)"pass.diff", diff_text);
  g_hash_table_insert(texts, (void *)"report.md", report_text);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return fail(error, ERROR_SYSTEM, "cannot make %s: %s", folder, g_strerror(errno));
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
    g_autofree char *path = g_build_filename(folder, FILES[i].name, NULL);
    GBytes *text = g_hash_table_lookup(texts, FILES[i].name);
    g_autoptr(GBytes) marked = text ? owned_mark(text, FILES[i].comment) : NULL;
    if (!marked)
      unlink(path);
    else if (!file_replace(path, marked, error))
      return false;
  }
  return true;
}

bool blame_deliver(Runner *runner, const Blame *blame, const char *folder, GError **error) {
  g_autofree char *answer = blame_answer(blame);
  if (blame->guilty.is_loose)
    console_note(NOTE_WARNING, "the difference may be allowed: " LOOSE_MATH);
  if (blame->guilty.has_others)
    console_note(NOTE_WARNING, "other functions make the program misbehave too");
  console_print("Ran the program %zu times in %.1f s.", blame->checks, runner_seconds(runner));
  g_autofree char *diff =
      file_replace_text("-", answer, error) ? pass_diff(runner, blame, error) : NULL;
  if (!diff || !save(blame, diff, folder, error))
    return false;
  console_print("See %s/report.md.", folder);
  return true;
}
