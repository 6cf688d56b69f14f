// Three ways to leave a pass out. -stop-before=P and then -start-after=P reaches any pass, but the
// restart loses what MIR does not carry. A flag of the pass's own and -opt-bisect-limit lose
// nothing, but each reaches only some passes.
#include "base/rule.h"
#include "stages/blame/good.h"
#include "stages/blame/restart.h"
#include "stages/optimiser/steps.h"

// Once a pass is found, the search for others that hide the bug ends at so many checks in all.
enum { CHECKS_FOR_HIDING = 32 };

typedef struct {
  const Subject *subject;
  // With -verify-machineinstrs, unless the bad code fails that. Most passes that must run leave
  // code that the verifier rejects, which saves running it.
  Command *restarter;
  GBytes *bad_object;
} Omission;

static GBytes *compile_sample(const Subject *subject, const Command *command) {
  return checker_compile(subject->checker, command, subject->sample.text, subject->sample.language);
}

static Behaviour try_sample(const Subject *subject, const Command *command) {
  return behaviour_with(subject, compile_sample(subject, command));
}

static char *letters_of(const char *text) {
  GString *letters = g_string_new(NULL);
  for (; *text; text++)
    if (g_ascii_isalnum(*text))
      g_string_append_c(letters, g_ascii_tolower(*text));
  return g_string_free(letters, false);
}

static bool pipeline_lacks(const Subject *subject, const Command *command, const LlcPass *pass) {
  g_autoptr(LlcPasses) passes = llc_passes(subject->checker->runner, command, NULL);
  return passes && passes->passes->len + 1 == subject->passes->passes->len &&
         llc_pass_index(passes, pass->point) == passes->passes->len;
}

// The bad command with a flag that takes just this pass out of the pipeline; NULL if there is none.
// Such a flag has the pass's name in its own, or in its help.
static Command *switched_off(const Subject *subject, const LlcPass *pass) {
  static Rule switch_line = {.source = "^\\s+--?([-\\w]+)\\s+- "};
  g_autoptr(Command) asker = command_copy(subject->commands->command);
  command_add(asker, "help-hidden", NULL);
  g_autoptr(Response) help = runner_run(
      subject->checker->runner, &(Request){.command = asker, .purpose = PURPOSE_CHECK}, NULL);
  g_auto(GStrv) lines = g_strsplit(help ? help->run->out->str : "", "\n", 0);
  g_autofree char *wanted = letters_of(pass->name);
  for (char **line = lines; *line; line++) {
    g_autofree char *letters = letters_of(*line);
    g_autofree char *flag = strstr(letters, wanted) ? rule_capture(&switch_line, *line) : NULL;
    if (!flag)
      continue;
    g_autoptr(Command) command = command_copy(subject->commands->command);
    command_set(command, flag, strstr(flag, "disable") ? "true" : "false");
    if (pipeline_lacks(subject, command, pass))
      return g_steal_pointer(&command);
  }
  return NULL;
}

static bool behaves_without(const Omission *omission, size_t index) {
  const Subject *subject = omission->subject;
  const LlcPass *pass = llc_pass_at(subject->passes, index);
  bool is_ir = index < subject->passes->selector;
  Place before = {"before", pass->point};
  g_autoptr(GBytes) code = code_at(subject, subject->commands->command, before);
  g_autoptr(GBytes) with = restart(subject, omission->restarter, before, code, is_ir);
  Place after = {"after", pass->point};
  if (with &&
      behaviour_with(subject, restart(subject, omission->restarter, after, code, is_ir)) ==
          BEHAVES &&
      behaviour_with(subject, g_bytes_ref(with)) == MISBEHAVES)
    return true;
  if (with && g_bytes_equal(with, omission->bad_object))
    return false;
  g_autoptr(Command) without = switched_off(subject, pass);
  return without && try_sample(subject, without) == BEHAVES;
}

static Answer ask_after(size_t step, void *data) {
  const Subject *subject = data;
  g_autoptr(Command) limited = command_copy(subject->commands->command);
  stop_after_step(limited, step);
  Behaviour behaviour = try_sample(subject, limited);
  if (behaviour == CANNOT_TELL)
    return subject->checker->error ? ANSWER_STOP : ANSWER_UNKNOWN;
  return behaviour == BEHAVES ? ANSWER_GOOD : ANSWER_BAD;
}

// These two give the index of a pass, or the number of passes if there is none.
static size_t pass_of_step(const LlcPasses *passes, Step step) {
  for (size_t i = 0; step.pass && i < passes->passes->len; i++) {
    const LlcPass *pass = llc_pass_at(passes, i);
    // Older releases call a pass by its title here.
    if ((pass->name == step.pass || pass->title == step.pass) && step.instance-- == 0)
      return i;
  }
  return passes->passes->len;
}

static size_t find_by_skipping(const Subject *subject) {
  Checker *checker = subject->checker;
  g_autoptr(Command) lister = command_copy(subject->commands->command);
  command_add_words(lister, WORDS(LIST_STEPS));
  Request request = {.command = lister,
                     .text = subject->sample.text,
                     .suffix = subject->sample.language->suffix,
                     .purpose = PURPOSE_PROBE};
  g_autoptr(Response) steps =
      checker->error ? NULL : runner_run(checker->runner, &request, &checker->error);
  // Where the middle of the list is cut out, the instances of a pass cannot be counted.
  if (!steps || steps->run->truncated)
    return subject->passes->passes->len;
  size_t guilty = find_guilty_step(last_step(steps->run), ask_after, (void *)subject);
  bool is_sure = guilty > 0 && ask_after(guilty, (void *)subject) == ANSWER_BAD;
  return pass_of_step(subject->passes, is_sure ? find_step(steps->run, guilty) : (Step){0});
}

// A machine pass that runs even at -O0 is taken to be needed for right code. Without the one that
// expands copies, say, a program may still give the right answer, but only by chance.
static bool is_optional(const Subject *subject, const LlcPasses *at_o0, size_t index) {
  return index < subject->passes->selector ||
         (index > subject->passes->selector &&
          llc_pass_index(at_o0, llc_pass_at(subject->passes, index)->point) == at_o0->passes->len);
}

void find_needed_passes(const Subject *subject, Bounds bounds, GArray *needed) {
  g_autoptr(GBytes) bad_object = compile_sample(subject, subject->commands->command);
  g_autoptr(Command) restarter = command_copy(subject->commands->command);
  command_set(restarter, "verify-machineinstrs", NULL);
  g_autoptr(GBytes) verified = compile_sample(subject, restarter);
  if (!verified)
    command_remove(restarter, "verify-machineinstrs");
  Omission omission = {subject, restarter, bad_object};
  const Checker *checker = subject->checker;
  g_autoptr(Command) plain = unoptimised(subject->commands->command);
  g_autoptr(LlcPasses) at_o0 = llc_passes(checker->runner, plain, NULL);
  for (size_t i = bounds.bad; bad_object && at_o0 && !checker->error && i-- > bounds.good;) {
    if (needed->len > 0 && checker->checks >= CHECKS_FOR_HIDING)
      break;
    if (is_optional(subject, at_o0, i) && changes_code(subject, i) && behaves_without(&omission, i))
      g_array_append_val(needed, i);
  }
  size_t skipped = needed->len == 0 ? find_by_skipping(subject) : bounds.bad;
  if (skipped >= bounds.good && skipped < bounds.bad)
    g_array_append_val(needed, skipped);
}
