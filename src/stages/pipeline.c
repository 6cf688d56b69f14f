#include "stages/pipeline.h"

#include "base/error.h"
#include "mir/document.h"
#include "reduce/languages.h"
#include "stages/divergence.h"
#include "stages/locate.h"
#include "stages/outputs.h"
#include "stages/stages.h"
#include "stages/start.h"
#include "stages/target_flags.h"
#include "text/source.h"

void reproduction_free(Reproduction *reproduction) {
  if (!reproduction)
    return;
  reproducer_clear(&reproduction->ir);
  reproducer_clear(&reproduction->mir);
  g_free(reproduction->why_no_mir);
  g_free(reproduction->first_difference);
  criterion_free(reproduction->criterion);
  statistics_clear(&reproduction->statistics);
  g_free(reproduction);
}

Size reproduction_before(const Reproduction *reproduction) {
  return reproduction->ir.text ? reproduction->ir.before : reproduction->mir.before;
}

// The words of any other program cannot be taken for llc's flags.
static bool runs_llc(const Commands *commands) {
  return commands->command->kind == COMMAND_LLC &&
         (!commands->reference || commands->reference->kind == COMMAND_LLC);
}

static void tidy(const Work *work, Commands *commands) {
  for (size_t i = 0; i < commands_count(commands); i++)
    command_tidy(commands_at(commands, i), test_has_patterns(&work->config->test));
}

// Where both commands succeed, it is their assembly that is compared.
static void print_if_comparing(Work *work, Commands *commands, Sample sample) {
  if (!commands->reference || !runs_llc(commands) || test_has_patterns(&work->config->test))
    return;
  Setup setup = language_setup(sample.language, commands, work->criterion);
  g_autoptr(GBytes) text = plain_text(sample.text);
  Request request = criterion_request(work->criterion, &setup, text);
  request.start = START_COLD;
  g_autoptr(Response) response = runner_run(work->runner, &request, &work->error);
  for (size_t i = 0; response && run_succeeded(response->run) && i < commands_count(commands);
       i++) {
    command_remove(commands_at(commands, i), "filetype");
    command_set(commands_at(commands, i), "o", "-");
  }
}

static void learn(Work *work, const Commands *commands, Sample sample) {
  Setup setup = language_setup(sample.language, commands, work->criterion);
  g_autoptr(GBytes) text = plain_text(sample.text);
  if (!work->error)
    criterion_learn(work->criterion, &setup, work->config->name, text, START_COLD, &work->error);
}

static void from_mir(Work *work, Commands *commands, GBytes *mir) {
  Sample sample = {mir, &MIR_LANGUAGE};
  bool narrows = work->config->narrow && runs_llc(commands);
  if (narrows)
    tidy(work, commands);
  else if (work->config->narrow)
    note(work->notes, NOTE_INFO, "%s is not an llc, so the command is kept as it is",
         command_program(commands->command));
  print_if_comparing(work, commands, sample);
  if (narrows) {
    learn(work, commands, sample);
    target_flags_lift(work, commands, sample);
  }
  // The driver saves an input that has shown the failure, and then stops too.
  if (error_is(work->error, ERROR_STOPPED) && criterion_original(work->criterion))
    g_clear_error(&work->error);
  if (!work->error)
    (narrows ? reduce_mir_and_commands : reduce_mir)(work, commands, mir);
}

// A wrapper of any name may be an llc. If it is none, it lists no machine passes.
static Commands as_llc(const Work *work, const Commands *commands) {
  if (runs_llc(commands))
    return commands_copy(commands);
  g_auto(GStrv) words = command_words(commands->command);
  g_auto(GStrv) other = commands->reference ? command_words(commands->reference) : NULL;
  Commands llc = {command_parse_llc(as_words(words)),
                  other ? command_parse_llc(as_words(other)) : NULL};
  tidy(work, &llc);
  return llc;
}

static void go_on_to_mir(Work *work, const Commands *given, GBytes *ir) {
  Reproduction *reproduction = work->reproduction;
  if (criterion_goal(work->criterion) == GOAL_SUCCESS) {
    reproduction->why_no_mir = g_strdup("only an llc command can print MIR");
    return;
  }
  g_auto(Commands) commands = as_llc(work, given);
  target_flags_lift(work, &commands, (Sample){ir, &IR_LANGUAGE});
  g_autoptr(GBytes) mir = locate_in_ir(work, &commands, ir, &reproduction->why_no_mir);
  if (!mir)
    return;
  g_autofree char *selection = command_describe(commands.command, FLAG_SELECTS);
  note(work->notes, NOTE_INFO, "reproduced from MIR with %s", selection);
  reduce_mir_and_commands(work, &commands, mir);
  // Such as MIR that our parser refuses, or a failure that only a warm llc showed.
  if (!reproduction->mir.text &&
      (error_is(work->error, ERROR_NOT_INTERESTING) ||
       (error_is(work->error, ERROR_INPUT) && !work->config->search.strict))) {
    const char *message = work->error->message;
    reproduction->why_no_mir = g_strndup(message, strcspn(message, "\n"));
    g_clear_error(&work->error);
  }
}

static bool wants_mir(const PipelineConfig *config) {
  return !config->ir_result || config->also_mir;
}

static void from_ir(Work *work, Commands *commands, GBytes *ir) {
  Sample sample = {ir, &IR_LANGUAGE};
  if (runs_llc(commands))
    tidy(work, commands);
  print_if_comparing(work, commands, sample);
  learn(work, commands, sample);
  const void *model = work->error ? NULL : IR_LANGUAGE.parse(work->config->name, ir, &work->error);
  if (!model)
    return;
  Size size = IR_LANGUAGE.weigh(model, g_bytes_get_size(ir)).size;
  IR_LANGUAGE.unref(model);
  work->reproduction->ir = (Reproducer){g_bytes_ref(ir),         &IR_LANGUAGE, &IR_LANGUAGE,
                                        commands_copy(commands), size,         size};
  g_array_append_vals(work->reproduction->statistics.history,
                      &(Milestone){runner_seconds(work->runner), size}, 1);
  g_autoptr(GBytes) reduced = reduce_ir(work, commands, ir);
  // A command that the user typed is the one to fail. That of a compiler is of our own making.
  if (!work->error && starts_from_compiler(work->config))
    narrow_flags(work, &work->reproduction->ir);
  if (!work->error && wants_mir(work->config))
    go_on_to_mir(work, commands, reduced);
}

// llc compiles a MIR document that has no machine function from its IR. Should that not show the
// failure, the file holds plain IR, and llc is told so.
static void wrap_ir(Work *work) {
  const Reproducer *ir = &work->reproduction->ir;
  Reproducer *wrapped = &work->reproduction->mir;
  *wrapped = *ir;
  wrapped->text = ir_as_mir_document(ir->text);
  wrapped->file = &MIR_LANGUAGE;
  wrapped->commands = commands_copy(&ir->commands);
  if (error_is(work->error, ERROR_OUT_OF_TIME)) {
    g_clear_error(&work->error);
    runner_allow(work->runner, GRACE_SECONDS);
  }
  if (!probe_cold(work, &wrapped->commands, (Sample){wrapped->text, &MIR_LANGUAGE}) &&
      !work->error) {
    g_bytes_unref(wrapped->text);
    wrapped->text = g_bytes_ref(ir->text);
    wrapped->file = &IR_LANGUAGE;
    for (size_t i = 0; runs_llc(&wrapped->commands) && i < commands_count(&wrapped->commands); i++)
      command_add(commands_at(&wrapped->commands, i), "x", "ir");
  }
  wrapped->after.bytes = g_bytes_get_size(wrapped->text);
}

static void find_first_difference(Work *work) {
  Reproduction *reproduction = work->reproduction;
  const Reproducer *compared = reproduction->ir.text ? &reproduction->ir : &reproduction->mir;
  if (work->error || !compared->commands.reference || !runs_llc(&compared->commands) ||
      !run_succeeded(criterion_original(work->criterion)->run))
    return;
  g_auto(Commands) commands = commands_copy(&compared->commands);
  for (size_t i = 0; i < commands_count(&commands); i++)
    target_flags_name_triple(work->runner, commands_at(&commands, i), compared->text);
  Setup setup = language_setup(compared->language, &commands, work->criterion);
  runner_enter(work->runner, "finding the pass");
  reproduction->first_difference =
      find_divergence(work->runner, &setup, compared->text, &work->error).passes;
}

static void finish(Work *work) {
  Reproduction *reproduction = work->reproduction;
  find_first_difference(work);
  if (!reproduction->mir.text && wants_mir(work->config))
    wrap_ir(work);
  bool is_ir = work->config->ir_result && reproduction->ir.text;
  reproduction->result = is_ir ? &reproduction->ir : &reproduction->mir;
  reproduction->runs = runner_runs(work->runner);
  reproduction->seconds = runner_seconds(work->runner);
  reproduction->out_of_time = runner_is_late(work->runner);
  if (error_is(work->error, ERROR_OUT_OF_TIME))
    g_clear_error(&work->error);
  save_reproduction(work, work->error ? NULL : &work->error);
}

static bool start_work(Work *work) {
  reproduction_free(work->reproduction);
  work->reproduction = g_new0(Reproduction, 1);
  work->reproduction->statistics = statistics_new();
  work->criterion = work->reproduction->criterion =
      criterion_new(work->runner, &work->config->test, &work->error);
  return work->criterion != NULL;
}

static void reduce_from(Work *work, const Beginning *beginning) {
  g_auto(Commands) commands = commands_copy(&beginning->commands);
  runner_enter(work->runner, "running the input");
  (beginning->language == &MIR_LANGUAGE ? from_mir : from_ir)(work, &commands, beginning->text);
}

// What to keep was learnt from a warm run, and llc has since proved to do otherwise when cold.
static bool was_misled(const Work *work, const Command *command) {
  const Response *original = criterion_original(work->criterion);
  return error_is(work->error, ERROR_NOT_INTERESTING) && original && original->run->warm &&
         !runner_is_warm(work->runner, command);
}

static void reduce_or_start_again(Work *work, const Beginning *beginning) {
  reduce_from(work, beginning);
  if (!was_misled(work, beginning->commands.command))
    return;
  note(work->notes, NOTE_INFO, "only a warm llc shows that on the input; starting again, cold");
  g_clear_error(&work->error);
  if (start_work(work))
    reduce_from(work, beginning);
}

Reproduction *pipeline_reduce(Runner *runner, const PipelineConfig *config, GError **error) {
  g_auto(Beginning) beginning = {0};
  bool compares = config->reference || config->test.debug_invariance;
  Work work = {.config = config, .runner = runner, .notes = &runner_context(runner)->notes};
  runner_allow(runner, GRACE_SECONDS);
  if (search_check_names(&config->search, &work.error) && start_work(&work) &&
      begin(runner, config, compares, &beginning, &work.error))
    reduce_or_start_again(&work, &beginning);
  g_autoptr(Reproduction) reproduction = work.reproduction;
  bool has_result = reproduction && (reproduction->ir.text || reproduction->mir.text);
  if (has_result)
    finish(&work);
  if (work.error)
    g_propagate_error(error, work.error);
  return has_result ? g_steal_pointer(&reproduction) : NULL;
}
