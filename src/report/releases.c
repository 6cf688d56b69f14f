#include "report/releases.h"

#include "base/files.h"
#include "base/rule.h"
#include "llc/find.h"
#include "report/doubt.h"

// Places in the source, the names of passes and addresses all move from release to release.
static bool is_much_the_same(const Signature *one, const Signature *other) {
  static Rule place = {.source = " \\([^()]*\\)$"};
  if (one->kind != other->kind || (one->kind == FAILURE_SILENT && one->outcome != other->outcome))
    return false;
  if (one->kind == FAILURE_SILENT)
    return g_strcmp0(one->pass, other->pass) == 0;
  g_autofree char *first = rule_replace(&place, one->message, "");
  g_autofree char *second = rule_replace(&place, other->message, "");
  return g_str_equal(first, second);
}

// NULL if the release succeeds, and without the wanted output.
static const char *failure_of(Criterion *criterion, const Response *response) {
  const Signature *signature = response->signature;
  if (criterion_accepts(criterion, response) ||
      (criterion_goal(criterion) == GOAL_FAILURE &&
       is_much_the_same(signature, criterion_original(criterion)->signature)))
    return "fails the same way";
  if (signature->while_reading || signature->bad_flags)
    return "cannot read it";
  return run_succeeded(response->run) ? NULL : "fails otherwise";
}

// A release has not shown that it lacks the bug if it ignores a part of the input, or if it was
// built without the check that fails.
static char *verdict(Criterion *criterion, const char *program, const Response *response) {
  const Response *original = criterion_original(criterion);
  const char *failure = failure_of(criterion, response);
  g_autofree char *ignored = ignored_by(response->run);
  g_autofree char *ignored_anyway = ignored_by(original->run);
  if (ignored && g_strcmp0(ignored, ignored_anyway) != 0)
    return g_strdup_printf("%s%sdoes not know %s", failure ? failure : "", failure ? ", but " : "",
                           ignored);
  const Safeguard *needed = failure ? NULL : safeguard_behind(original->signature->message);
  g_autoptr(Command) command = command_parse(WORDS(program));
  if (needed && !safeguard_is_in(criterion_runner(criterion), needed, command))
    return g_strdup_printf("cannot tell: built without %s", needed->name);
  return g_strdup(failure ? failure : "passes");
}

// Two names for one file count once, and the llc under test not at all.
static GPtrArray *other_releases(const Command *command) {
  const char *own = command_program(command);
  g_auto(GStrv) names = tool_installed(command->kind == COMMAND_OPT ? "opt" : "llc");
  GPtrArray *others = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(paths, g_find_program_in_path(own));
  for (guint i = g_strv_length(names); i-- > 0;) {
    char *path = g_find_program_in_path(names[i]);
    bool is_new = path != NULL;
    for (size_t j = 0; is_new && j < paths->len; j++)
      is_new = !paths->pdata[j] || !file_is_same(path, paths->pdata[j]);
    g_ptr_array_add(paths, path);
    if (is_new)
      g_ptr_array_add(others, g_strdup(names[i]));
  }
  return others;
}

static Task *start_with(const Reproduction *reproduction, const Reproducer *reproducer,
                        const char *program) {
  g_auto(Commands) commands = {command_copy(reproducer->commands.command), NULL};
  g_ptr_array_set_size(commands.command->program, 0);
  g_ptr_array_add(commands.command->program, (void *)g_intern_string(program));
  // ignored_by() reads the assembly.
  if (criterion_goal(reproduction->criterion) == GOAL_FAILURE)
    command_set(commands.command, "o", "-");
  // The user's build may run the verifier unasked, as one with expensive checks does.
  if (criterion_original(reproduction->criterion)->signature->kind == FAILURE_VERIFIER)
    command_set(commands.command, "verify-machineinstrs", NULL);
  Setup setup = criterion_setup(reproduction->criterion, &commands, reproducer->file);
  Request request = criterion_request(reproduction->criterion, &setup, reproducer->text);
  request.start = START_COLD;
  request.insists = runner_is_flaky(criterion_runner(reproduction->criterion));
  return runner_start(criterion_runner(reproduction->criterion), &request);
}

bool releases_add(GString *page, const Reproduction *reproduction, GError **error) {
  Criterion *criterion = reproduction->criterion;
  const Command *command = reproduction->result->commands.command;
  Goal goal = criterion_goal(criterion);
  if (!command_is_llvm(command) || (goal != GOAL_FAILURE && goal != GOAL_PATTERNS) ||
      runner_is_late(criterion_runner(criterion)))
    return true;
  const Reproducer *columns[2] = {&reproduction->ir};
  size_t count = reproduction->ir.text != NULL;
  if (reproduction_has_machine_code(reproduction))
    columns[count++] = &reproduction->mir;
  g_autoptr(GPtrArray) programs = other_releases(command);
  g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func((GDestroyNotify)task_free);
  for (size_t i = 0; i < programs->len * count; i++)
    g_ptr_array_add(tasks,
                    start_with(reproduction, columns[i % count], programs->pdata[i / count]));
  if (programs->len == 0 || count == 0)
    return true;
  g_string_append(page, "\n## Other releases\n\n| |");
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(page, " %s |", columns[i]->language->name);
  g_string_append(page, count == 1 ? "\n|---|---|" : "\n|---|---|---|");
  for (size_t i = 0; i < tasks->len; i++) {
    const Response *response = task_await(tasks->pdata[i], error);
    if (!response)
      return false;
    if (i % count == 0)
      g_string_append_printf(page, "\n| %s |", (char *)programs->pdata[i / count]);
    g_autofree char *words = verdict(criterion, programs->pdata[i / count], response);
    g_string_append_printf(page, " %s |", words);
  }
  g_string_append_c(page, '\n');
  return true;
}
