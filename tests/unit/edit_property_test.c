// Random chains of edits, by every pass, on the inputs of tests/cases and tests/golden. The files
// named on the command line are used instead, if there are any.
#include "mir/analysis/cfg.h"
#include "mir/analysis/check.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/passes/apply.h"
#include "support/forms.h"
#include "support/runs.h"

#include <glob.h>

enum { CHAINS = 2, TRIES_IN_CHAIN = 50 };

static GHashTable *passes_that_edited;

static size_t count_unreachable(const Module *module) {
  size_t count = 0;
  for (size_t i = 0; i < module_length(module); i++) {
    g_autoptr(Cfg) cfg = cfg_new(module_at(module, i));
    count += cfg->count - cfg->reached;
  }
  return count;
}

static char *problems_of(const Module *module) {
  GString *problems = g_string_new(NULL);
  check_module(module, "", problems);
  return g_string_free(problems, false);
}

static void expect_sound(const MirPass *pass, const Module *source, const Module *result) {
  g_autoptr(GBytes) text = module_print(result);
  g_autoptr(GError) error = NULL;
  const Target *target = module_length(result) > 0 ? module_at(result, 0)->target : NULL;
  g_autoptr(Module) reread = module_parse_for(target, "result", text, &error);
  if (!reread) {
    fail_msg("after %s: %s", pass->pass.name, error->message);
    return;
  }
  g_autoptr(GBytes) again = module_print(reread);
  if (!g_bytes_equal(text, again))
    fail_msg("after %s, printing is not stable", pass->pass.name);
  g_autofree char *before = problems_of(source);
  g_autofree char *after = problems_of(reread);
  if (!*before && *after)
    fail_msg("after %s: %s", pass->pass.name, after);
  if (count_unreachable(reread) > count_unreachable(source))
    fail_msg("%s made a block unreachable", pass->pass.name);
  const char *flaw = find_new_flaw(source, result);
  if (flaw)
    fail_msg("after %s: %s", pass->pass.name, flaw);
}

// NULL if the pass has no item, refuses or changes nothing.
static Module *random_edit(GRand *random, const MirPass *pass, const Module *module) {
  g_autoptr(GBytes) before = module_print(module);
  size_t alternative =
      pass->pass.traits & PASS_ALTERNATIVES ? (size_t)g_rand_int_range(random, 0, 2) : 0;
  g_autoptr(GArray) counts = pass_count_items(pass, alternative, module);
  int total = (int)item_total(counts);
  if (total == 0)
    return NULL;
  int start = g_rand_int_range(random, 0, total);
  int length = 1 + g_rand_int_range(random, 0, total - start) / g_rand_int_range(random, 1, 6);
  if (pass->pass.traits & PASS_SINGLE_ITEMS)
    length = 1;
  g_autoptr(Module) result = pass_apply(pass, alternative, module, counts,
                                        (Span){(size_t)start, (size_t)(start + length)});
  g_autoptr(GBytes) after = module_print(module);
  if (!g_bytes_equal(before, after))
    fail_msg("%s changed its source", pass->pass.name);
  g_autoptr(GBytes) text = result ? module_print(result) : g_bytes_ref(before);
  return g_bytes_equal(text, before) ? NULL : g_steal_pointer(&result);
}

static void edits_leave_nothing_dangling(void **state) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(*state, false, NULL);
  g_autoptr(GBytes) text = g_mapped_file_get_bytes(file);
  g_autoptr(GRand) random = g_rand_new_with_seed(g_bytes_hash(text));
  int pass_count = 0;
  while (MIR_PASSES[pass_count].pass.name)
    pass_count++;
  for (int chain = 0; chain < CHAINS; chain++) {
    g_autoptr(Module) module = module_parse(*state, text, NULL);
    assert_non_null(module);
    for (int i = 0; i < TRIES_IN_CHAIN; i++) {
      const MirPass *pass = &MIR_PASSES[g_rand_int_range(random, 0, pass_count)];
      Module *result = random_edit(random, pass, module);
      if (!result)
        continue;
      expect_sound(pass, module, result);
      module_unref(module);
      module = result;
      g_hash_table_add(passes_that_edited, (void *)pass);
    }
  }
}

// A refused edit leaves nothing dangling either.
static void every_pass_made_an_edit(G_GNUC_UNUSED void **state) {
  for (const MirPass *pass = MIR_PASSES; pass->pass.name; pass++)
    if (!g_hash_table_contains(passes_that_edited, pass))
      fail_msg("%s made no edit, so it was not checked", pass->pass.name);
}

int main(int argc, char **argv) {
  glob_t found;
  glob(SOURCE_ROOT "/tests/{cases/*/input,golden/*}.mir", GLOB_BRACE, NULL, &found);
  size_t count = argc > 1 ? (size_t)argc - 1 : found.gl_pathc;
  char **paths = argc > 1 ? argv + 1 : found.gl_pathv;
  g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, count + 1);
  for (size_t i = 0; i < count; i++)
    tests[i] = (struct CMUnitTest){paths[i], edits_leave_nothing_dangling, NULL, NULL, paths[i]};
  if (argc == 1)
    tests[count++] = (struct CMUnitTest)cmocka_unit_test(every_pass_made_an_edit);
  passes_that_edited = g_hash_table_new(NULL, NULL);
  int failed = _cmocka_run_group_tests("edits", tests, count, NULL, NULL);
  g_hash_table_unref(passes_that_edited);
  globfree(&found);
  return failed;
}
