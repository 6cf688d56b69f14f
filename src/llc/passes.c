#include "llc/passes.h"

#include "base/rule.h"

static void add_pass(LlcPasses *list, const char *text, const char *title, bool is_machine) {
  // -verify-machineinstrs puts one after each pass, and what it finds is that pass's doing.
  if (g_strv_contains(WORDS("machineverifier", "verify", "free-machine-function"), text))
    return;
  const char *name = g_intern_string(text);
  size_t instance = 0;
  for (size_t i = 0; i < list->passes->len; i++)
    instance += llc_pass_at(list, i)->name == name;
  // The new pass manager counts instances from 1.
  g_autofree char *point = g_strdup_printf("%s,%zu", name, instance + list->new_manager);
  g_array_append_vals(
      list->passes,
      &(LlcPass){name, instance ? g_intern_string(point) : name, g_intern_string(title)}, 1);
  if (!is_machine && list->selector + 1 == list->passes->len)
    list->selector++;
}

// Any function goes through the same pipeline as the input. This one does so at once and to the
// end, and has a loop so that loop passes run too.
static Response *run_with(Runner *runner, const Command *command, const char *const *flags,
                          GError **error) {
  static const char function[] = "define void @f() {\n  br label %l\nl:\n  br label %l\n}\n";
  g_autoptr(GBytes) text = g_bytes_new_static(function, strlen(function));
  g_autoptr(Command) lister = command_copy(command);
  command_remove_roles(lister, FLAG_SELECTS | FLAG_PRINTS);
  command_add_words(lister, flags);
  command_set(lister, "o", "-");
  return runner_run(runner,
                    &(Request){.command = lister,
                               .text = text,
                               .suffix = ".ll",
                               .purpose = PURPOSE_PROBE,
                               .expected = DBL_MIN},
                    error);
}

static void read_banners(LlcPasses *list, const char *output) {
  static Rule banner = {.source = "(?m)^(# )?\\*\\*\\* IR Dump Before (.*) \\((\\S+)\\) \\*\\*\\*"};
  g_autofree char *text = g_utf8_make_valid(output, -1);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match(rule_regex(&banner), text, 0, &match);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *machine = g_match_info_fetch(match, 1);
    g_autofree char *title = g_match_info_fetch(match, 2);
    g_autofree char *name = g_match_info_fetch(match, 3);
    add_pass(list, name, title, *machine);
  }
}

// "function(verify,machine-function(isel,greedy<sgpr>,require<live-vars>))"
static void read_pipeline(LlcPasses *list, const char *output) {
  static Rule pass = {.source = "([-\\w]+)(?:<[^>]*>+)?(\\()?"};
  g_autofree char *text = g_utf8_make_valid(output, -1);
  g_autoptr(GMatchInfo) match = NULL;
  bool is_machine = false;
  g_regex_match(rule_regex(&pass), text, 0, &match);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    is_machine |= g_str_equal(name, "machine-function");
    if (g_match_info_get_match_count(match) < 3 &&
        !g_strv_contains(WORDS("require", "invalidate"), name))
      add_pass(list, name, NULL, is_machine);
  }
}

// The banners of the new pass manager name classes, which no flag takes.
LlcPasses *llc_passes(Runner *runner, const Command *command, GError **error) {
  g_autoptr(LlcPasses) list = g_new(LlcPasses, 1);
  *list = (LlcPasses){.passes = g_array_new(false, false, sizeof(LlcPass))};
  g_autoptr(Response) banners = run_with(runner, command, WORDS("-print-before-all"), error);
  if (!banners)
    return NULL;
  read_banners(list, banners->run->err->str);
  if (list->passes->len > 0)
    return g_steal_pointer(&list);
  g_autoptr(Response) pipeline = run_with(runner, command, WORDS("-print-pipeline-passes"), error);
  list->new_manager = pipeline && strstr(pipeline->run->out->str, "machine-function(");
  if (list->new_manager)
    read_pipeline(list, pipeline->run->out->str);
  return pipeline ? g_steal_pointer(&list) : NULL;
}

void llc_passes_free(LlcPasses *passes) {
  if (passes)
    g_array_unref(passes->passes);
  g_free(passes);
}

size_t llc_pass_index(const LlcPasses *passes, const char *point) {
  size_t i = 0;
  for (; point && i < passes->passes->len; i++) {
    const LlcPass *pass = llc_pass_at(passes, i);
    g_autofree char *first_instance = g_strdup_printf("%s,%d", pass->point, passes->new_manager);
    if (g_str_equal(point, pass->point) || g_str_equal(point, first_instance))
      return i;
  }
  return passes->passes->len;
}

size_t llc_start_index(const LlcPasses *passes, const Command *command) {
  const char *after = command_value(command, "start-after");
  size_t count = passes->passes->len;
  size_t index = llc_pass_index(passes, after ? after : command_value(command, "start-before"));
  if (index == count)
    return passes->selector;
  index = MIN(index + (after != NULL), count - 1);
  return MAX(index, passes->selector);
}

const char *llc_alone_flag(const LlcPasses *passes) {
  return passes->new_manager ? "passes" : "run-pass";
}

bool llc_can_stop_at(Runner *runner, const Command *command, const LlcPass *pass) {
  g_autofree char *stop = g_strconcat("-stop-before=", pass->point, NULL);
  g_autoptr(Response) response = run_with(runner, command, WORDS("-print-before-all", stop), NULL);
  if (!response || response->signature->bad_flags)
    return false;
  g_autoptr(GArray) passes = g_array_new(false, false, sizeof(LlcPass));
  LlcPasses ran = {.passes = passes};
  read_banners(&ran, response->run->err->str);
  return llc_pass_index(&ran, pass->point) == passes->len;
}
