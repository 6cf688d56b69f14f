// The bug report.
#include "base/rule.h"
#include "llc/build.h"
#include "llc/code.h"
#include "llc/trace.h"
#include "report/cost.h"
#include "report/miscompile.h"
#include "report/page.h"
#include "report/polish.h"
#include "report/private.h"
#include "report/releases.h"
#include "report/title.h"

enum { HEAD_LINES = 30, TAIL_LINES = 70 };

typedef struct {
  GString *page;
  const Reproduction *reproduction;
  const Reproducer *main;
  const char *name; // of its file
  Observation observation;
} Writer;

// Machine code, if there is any.
static const Reproducer *main_of(const Reproduction *reproduction) {
  return reproduction_has_machine_code(reproduction) ? &reproduction->mir : &reproduction->ir;
}

static char *without_marks(const Writer *writer, const char *output) {
  GString *named = g_string_new(output);
  g_string_replace(named, INPUT_MARK, writer->name, 0);
  g_string_replace(named, BYTE_MARK, REPLACEMENT_CHARACTER, 0);
  return g_string_free(named, false);
}

static void add_output(const Writer *writer, const char *output) {
  // The report gives the command already, and this copy of it has the user's paths.
  static Rule arguments = {.source = "(?m)^\\d+\\.\\tProgram arguments: .*\\n"};
  g_autofree char *rest = rule_replace(&arguments, output, "");
  g_autofree char *trimmed = trace_trim(rest);
  g_autofree char *named = without_marks(writer, trimmed);
  g_auto(GStrv) lines = g_strsplit(named, "\n", 0);
  size_t count = g_strv_length(lines);
  g_autoptr(GString) shown = g_string_new(NULL);
  for (size_t i = 0; i < count; i++)
    if (i < HEAD_LINES || i + TAIL_LINES >= count)
      g_string_append_printf(shown, "%s\n", lines[i]);
    else if (i == HEAD_LINES)
      g_string_append_printf(shown, "[%zu lines left out]\n", count - HEAD_LINES - TAIL_LINES);
  page_add_private(writer->page, "text", g_strchomp(shown->str));
}

static void add_reproducer(const Writer *writer, const Reproducer *reproducer, const char *path) {
  GString *page = writer->page;
  g_autofree char *name = g_path_get_basename(path);
  g_string_append(page, "\nSave this as ");
  page_add_text(page, name);
  g_string_append(page, ":\n");
  page_add_file(page, reproducer);
  const Commands *commands = &reproducer->commands;
  size_t count = criterion_test(writer->reproduction->criterion)->debug_invariance
                     ? 1
                     : commands_count(commands);
  for (size_t i = 0; i < count; i++) {
    g_autoptr(Command) command = command_for_file(reproducer, commands_at(commands, i), name);
    g_string_append(page, i == 0 ? "\nThen run:\n" : "\nAnd, to compare:\n");
    page_add_command(page, command, name);
  }
}

static void add_counts(const Writer *writer, const Observation *reference) {
  g_autofree char *counts = criterion_describe_counts(
      writer->reproduction->criterion, writer->observation.response->run, reference->response->run);
  counts[0] = g_ascii_toupper(counts[0]);
  page_add_text(writer->page, counts);
  g_string_append(writer->page, ". ");
}

// What a pattern finds is often in a comment or a message, so there all the output is compared.
static char *compared_text(const Writer *writer, const Observation *observation) {
  if (criterion_goal(writer->reproduction->criterion) == GOAL_DIFFERENCE)
    return code_normal_form(observation->out);
  g_autofree char *all = g_strconcat(observation->err, observation->out, NULL);
  return without_marks(writer, all);
}

static void add_patterns(GString *page, const char *verb, const char *const *patterns) {
  if (!patterns || !*patterns)
    return;
  g_autofree char *lines = g_strjoinv("\n", (GStrv)patterns);
  g_string_append_printf(page, "\nThe command's output %s:\n", verb);
  page_add_code(page, "text", lines);
}

static bool add_difference(const Writer *writer, GError **error) {
  const Reproduction *reproduction = writer->reproduction;
  const Test *test = criterion_test(reproduction->criterion);
  g_auto(Observation) reference = {0};
  if (!observe_reference(reproduction, writer->main, &reference, error))
    return false;
  g_autofree char *good = compared_text(writer, &reference);
  g_autofree char *bad = compared_text(writer, &writer->observation);
  const char *labels[] = {test->debug_invariance ? "without debug info" : "second command",
                          test->debug_invariance ? "with debug info" : "first command"};
  g_autofree char *diff = unified_diff(criterion_runner(reproduction->criterion), labels,
                                       (const char *[]){good, bad}, error);
  if (!diff)
    return false;
  if (test->count)
    add_counts(writer, &reference);
  g_string_append(writer->page, code_differs(reference.out, writer->observation.out)
                                    ? "The code differs"
                                    : "The output differs");
  if (reproduction->first_difference) {
    g_string_append(writer->page, ", first after ");
    page_add_text(writer->page, reproduction->first_difference);
  }
  g_string_append(writer->page, ":\n");
  page_add_private(writer->page, "diff", diff);
  return true;
}

static bool add_result(const Writer *writer, GError **error) {
  GString *page = writer->page;
  const Observation *observation = &writer->observation;
  const Test *test = criterion_test(writer->reproduction->criterion);
  Outcome outcome = observation->signature->outcome;
  g_string_append(page, "\n## What happens\n\n");
  if (criterion_goal(writer->reproduction->criterion) == GOAL_SLOWNESS) {
    cost_add_times(page, writer->reproduction->criterion, observation);
    return true;
  }
  if (outcome == OUTCOME_SUCCESS && writer->main->commands.reference)
    return add_difference(writer, error);
  g_autofree char *ending = run_describe_ending(observation->response->run);
  if (outcome == OUTCOME_HANG)
    g_string_append_printf(page, "The command is still running after %g seconds.",
                           MAX(observation->response->timeout, writer->reproduction->hang_seconds));
  else
    g_string_append_printf(page, "The command ends with %s.", ending);
  if (runner_is_flaky(criterion_runner(writer->reproduction->criterion)))
    g_string_append(page, " It may take several runs to show this.");
  if (writer->main->commands.reference)
    g_string_append(page, test->debug_invariance ? " Without debug info it succeeds."
                                                 : " The other succeeds.");
  g_string_append_c(page, '\n');
  if (*observation->err)
    add_output(writer, observation->err);
  if (*observation->out && (outcome == OUTCOME_SUCCESS || !*observation->err))
    add_output(writer, observation->out);
  return true;
}

// The title, and the sections on a bug that is no miscompile.
static bool add_bug(GString *page, const Reproduction *reproduction, const ReportNames *names,
                    GError **error) {
  bool has_mir = reproduction_has_machine_code(reproduction);
  g_auto(Reproducer) main = polish_commands(reproduction->criterion, main_of(reproduction));
  g_auto(Observation) observation = {0};
  if (!observe(reproduction, &main, &observation, error) ||
      !observe_trace(reproduction, &main, &observation, error))
    return false;
  g_autofree char *name = g_path_get_basename(has_mir ? names->mir : names->ir);
  Writer writer = {page, reproduction, &main, name, observation};
  g_autofree char *title = bug_title(reproduction, &main, &observation);
  page_add_text(page, title);
  g_string_append(page, "\n\n## To reproduce\n");
  add_reproducer(&writer, &main, name);
  if (!add_result(&writer, error))
    return false;
  add_patterns(page, "matches", criterion_test(reproduction->criterion)->match);
  add_patterns(page, "does not match", criterion_test(reproduction->criterion)->no_match);
  cost_add_growth(page, reproduction);
  if (has_mir && reproduction->ir.text) {
    g_string_append(page, "\n## From IR\n\n" WHICH_TO_USE "\n");
    g_auto(Reproducer) ir = polish_commands(reproduction->criterion, &reproduction->ir);
    add_reproducer(&writer, &ir, names->ir);
  }
  return releases_add(page, reproduction, error);
}

static bool add_versions(GString *page, const Reproduction *reproduction, GError **error) {
  const Commands *commands = &main_of(reproduction)->commands;
  g_autofree char *last = NULL;
  for (size_t i = 0; i < commands_count(commands); i++) {
    if (!command_is_llvm(commands_at(commands, i)))
      continue;
    char *version =
        llc_version(criterion_runner(reproduction->criterion), commands_at(commands, i), error);
    if (!version)
      return false;
    if (*version && g_strcmp0(version, last) != 0) {
      g_string_append(page, last ? "" : "\n## Version\n");
      page_add_private(page, "text", version);
    }
    g_free(last);
    last = version;
  }
  return true;
}

static void add_size(GString *page, const char *label, Size size) {
  g_string_append_printf(page, "| %s | %zu | %zu | %zu | %zu |\n", label, size.functions,
                         size.blocks, size.instructions, size.bytes);
}

static void add_origin(GString *page, const Reproduction *reproduction, const char *const *typed) {
  g_string_append(page, "\n## Reduced with mir-reduce\n");
  if (typed) {
    g_autofree char *line = public_flags(typed);
    g_string_append(page, "\nThe failure was first seen under:\n");
    page_add_code(page, "text", line);
  }
  g_string_append(page,
                  "\n| | functions | blocks | instructions | bytes |\n|---|--:|--:|--:|--:|\n");
  add_size(page, "before", reproduction_before(reproduction));
  if (reproduction->ir.text && reproduction_has_machine_code(reproduction))
    add_size(page, "reduced IR", reproduction->ir.after);
  add_size(page, "after", main_of(reproduction)->after);
}

GBytes *report_markdown(const Reproduction *reproduction, const ReportNames *names,
                        GError **error) {
  g_autoptr(GString) page = g_string_new("# ");
  bool has_bug = criterion_goal(reproduction->criterion) == GOAL_WRONG_RESULT
                     ? miscompile_add(page, reproduction, names->ir, error)
                     : add_bug(page, reproduction, names, error);
  if (!has_bug || !add_versions(page, reproduction, error))
    return NULL;
  add_origin(page, reproduction, names->typed);
  return g_string_free_to_bytes(g_steal_pointer(&page));
}
