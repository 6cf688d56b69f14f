// The first stage of --run. It runs the program and the interpreter, and finds out who is to blame
// for a difference: the back end, the optimiser, or the program itself.
#include "base/error.h"
#include "ir/call/plain.h"
#include "ir/edit/target.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/run/batch.h"
#include "mir/document.h"
#include "oracle/wrong_result.h"
#include "stages/front/bitcode.h"
#include "stages/run/close.h"
#include "stages/run/unchecked.h"
#include "stages/run/wrong_code.h"
#include "stages/stages.h"
#include "stages/start.h"

// What the interpreter makes of one text of the program.
typedef struct {
  GBytes *text;
  const Half *optimiser; // what made the text of the user's source, or NULL
  IrRun *run;
  bool agrees;   // with the native run
  GError *doubt; // if not: why that need not be the compiler's fault, or NULL
} View;

static void view_clear(View *view) {
  g_bytes_unref(view->text);
  ir_run_free(view->run);
  g_clear_error(&view->doubt);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, view_clear)

// NULL if the work has an error.
static IrRun *interpret(Work *work, GBytes *text, bool mirrored) {
  IrRunOptions options = run_options(work->runner);
  options.mirrored = mirrored;
  runner_enter(work->runner, "interpreting the program");
  g_autoptr(IrRun) run =
      work->error ? NULL : ir_run_text(work->config->name, text, options, &work->error);
  return run && runner_may_go_on(work->runner, &work->error) ? g_steal_pointer(&run) : NULL;
}

static void doubt_run(View *view, const IrRun *run) {
  if (run->ending == IR_UNDEFINED)
    fail(&view->doubt, ERROR_UNDEFINED, "the program has undefined behaviour: %s", run->message);
  else if (!is_complete(run))
    fail(&view->doubt, ERROR_CANNOT_RUN, "the interpreter cannot run the program: %s",
         run->message);
  else if (run->lapse)
    fail(&view->doubt, ERROR_UNDEFINED, "the program has undefined behaviour: %s", run->lapse);
}

static void compare(Work *work, View *view, const Run *native) {
  view->agrees = is_complete(view->run) && behaves_as(native, view->run);
  if (!view->agrees)
    doubt_run(view, view->run);
  g_autoptr(IrRun) mirrored =
      view->agrees || view->doubt ? NULL : interpret(work, view->text, true);
  if (!mirrored)
    return;
  view->agrees = is_complete(mirrored) && behaves_as(native, mirrored);
  if (!view->agrees)
    doubt_run(view, mirrored);
  if (!view->agrees && !view->doubt && !view->run->loose_math &&
      (mirrored->status != view->run->status ||
       !g_string_equal(mirrored->output, view->run->output)))
    fail(&view->doubt, ERROR_UNDEFINED,
         "what the program does is not fixed: it depends on addresses, on memory that was never "
         "written, on the bits of a NaN, or on more than the sign of a comparison's result");
}

// llc compiles for its own triple and data layout, whatever the module says or leaves unsaid.
GBytes *with_target_of(Work *work, const Command *llc, GBytes *text) {
  const char *name = work->config->name;
  g_autoptr(Command) printer = command_copy(llc);
  command_remove_roles(printer, FLAG_SELECTS | FLAG_PRINTS | FLAG_LATE);
  command_add(printer, "stop-before", FIRST_CODE_GENERATION_PASS);
  g_autoptr(GBytes) blank = llc->kind == COMMAND_LLC ? batch_blank(text) : NULL;
  g_autoptr(GBytes) document =
      blank ? print_with(work->runner, printer, blank, IR_LANGUAGE.suffix, &work->error) : NULL;
  g_autoptr(GBytes) sample = document ? ir_of_mir_document(name, document, NULL) : NULL;
  return sample ? ir_with_target(name, text, sample, &work->error) : g_bytes_ref(text);
}

// Those that let llc round as it likes. Gives whether there were any.
static bool remove_loose_flags(Commands *commands) {
  g_auto(Commands) before = commands_copy(commands);
  for (size_t i = 0; i < commands_count(commands); i++) {
    command_remove(commands_at(commands, i), "enable-*-fp-math");
    if (g_strcmp0(command_value(commands_at(commands, i), "fp-contract"), "fast") == 0)
      command_remove(commands_at(commands, i), "fp-contract");
  }
  return !commands_equal(commands, &before);
}

// The program differs from `run`. If it may round as it likes, it must differ without that too.
static void make_math_exact(Work *work, Reproducer *program, const IrRun *run) {
  if (!remove_loose_flags(&program->commands) && !run->loose_math)
    return;
  g_autoptr(IrModule) module = ir_parse_file(work->config->name, program->text, NULL);
  ir_make_math_exact(module);
  g_autoptr(GBytes) text = ir_print(module);
  reproducer_set_text(program, text, ir_size(module));
  if (!probe(work, &(Commands){program->commands.command, NULL}, sample_of(program)) &&
      !work->error)
    fail(&work->error, ERROR_NOT_INTERESTING,
         "the difference is allowed: it goes away without fast-math and without the fusing of "
         "multiplies and adds%s%s",
         run->loose_math ? ". The first such instruction is " : "",
         run->loose_math ? run->loose_math : "");
}

// `doubt` is a reason why the compiler need not be at fault. So it is to blame only if some call
// goes wrong by itself. `level` is that of the note that then tells of the doubt.
static void accuse_one_call(Work *work, Reproducer *program, const GError *doubt, NoteLevel level) {
  remove_loose_flags(&program->commands);
  drop_unchecked_promises(program);
  if (close_wrong_call(work, program, false))
    note(work->notes, level, "that call goes wrong by itself, but %s", doubt->message);
  else if (!work->error)
    work->error = g_error_copy(doubt);
}

static void accuse_whole(Work *work, Reproducer *program, const View *view) {
  make_math_exact(work, program, view->run);
  g_autoptr(GError) doubt = NULL;
  if (!work->error)
    doubt_unchecked_promises(work, program, view->optimiser, &doubt);
  if (work->error)
    return;
  if (doubt)
    accuse_one_call(work, program, doubt, NOTE_WARNING);
  else if (program->commands.reference && !probe(work, &program->commands, sample_of(program)) &&
           !work->error)
    fail(&work->error, ERROR_NOT_INTERESTING,
         "the program misbehaves under the command after --vs too");
}

// The program does not do what `view` says, or the interpreter could not tell. `doubt` may be NULL.
static void accuse(Work *work, Reproducer *program, const View *view, const GError *doubt) {
  reproducer_set_text(program, view->text, program->before);
  if (doubt) {
    accuse_one_call(work, program, doubt, NOTE_WARNING);
  } else if (view->run->choice) {
    g_autoptr(GError) choice = NULL;
    fail(&choice, ERROR_UNDEFINED, "what the program does may not be fixed: %s", view->run->choice);
    // That is seldom the program's fault: the vectoriser adds a choice to many loops.
    accuse_one_call(work, program, choice, NOTE_DETAIL);
  } else {
    accuse_whole(work, program, view);
  }
}

static void accuse_optimiser(Work *work, Reproducer *program, const View *source) {
  const Command *opt = work->translation->optimiser.command;
  commands_replace(&program->commands, &(Commands){command_copy(opt), NULL});
  if (wrong_result_learn(work->criterion, opt, source->text, NULL, &work->error))
    accuse(work, program, source, source->doubt);
  if (!work->error)
    note(work->notes, NOTE_INFO, "the program is wrong by the time that it leaves the optimiser");
}

// `last` is the IR that llc gets. If it came from source, the IR before the optimiser is run too.
static void learn_from_llc(Work *work, Reproducer *program, View *last) {
  const Translation *translation = work->translation;
  runner_enter(work->runner, "running the program");
  g_autoptr(Response) native =
      programs_run_input(wrong_result_programs(work->criterion), program->commands.command,
                         is_complete(last->run) ? last->run->steps : 0, &work->error);
  if (!native)
    return;
  compare(work, last, native->run);
  g_auto(View) source = {0};
  if (translation && translation->optimiser.ir) {
    last->optimiser = &translation->optimiser;
    source.text = g_bytes_ref(translation->optimiser.ir);
    source.run = interpret(work, source.text, false);
  }
  if (source.run)
    compare(work, &source, native->run);
  if (work->error)
    return;
  bool optimiser_adds_undefined = !source.doubt && error_is(last->doubt, ERROR_UNDEFINED);
  if (source.run ? source.agrees : last->agrees)
    fail(&work->error, ERROR_NOT_INTERESTING,
         "the program behaves rightly: it prints and returns what its IR says");
  else if (last->agrees && error_is(source.doubt, ERROR_CANNOT_RUN))
    work->error = g_error_copy(source.doubt);
  else if (source.run && (last->agrees || optimiser_adds_undefined))
    accuse_optimiser(work, program, &source);
  else
    accuse(work, program, last, last->doubt && source.doubt ? source.doubt : last->doubt);
}

static void learn_from_opt(Work *work, Reproducer *program, View *view) {
  const char *obstacle = wrong_result_programs(work->criterion)->obstacle;
  doubt_run(view, view->run);
  reproducer_set_text(program, view->text, program->before);
  if (view->doubt || probe(work, &(Commands){program->commands.command, NULL}, sample_of(program)))
    accuse(work, program, view, view->doubt);
  else if (!work->error && obstacle)
    fail(&work->error, ERROR_CANNOT_RUN, "the interpreter cannot run the optimised program: %s",
         obstacle);
  else if (!work->error)
    fail(&work->error, ERROR_NOT_INTERESTING,
         "the program behaves rightly: the optimised IR does what the input does");
}

void learn_program(Work *work, Reproducer *program) {
  const Command *command = program->commands.command;
  const char *const *link_words =
      work->translation ? as_words(work->translation->link_words) : NULL;
  g_auto(View) view = {.text = with_target_of(work, command, program->text)};
  runner_enter(work->runner, "compiling the program");
  if (work->error ||
      !wrong_result_learn(work->criterion, command, view.text, link_words, &work->error))
    return;
  view.run = interpret(work, view.text, false);
  if (view.run)
    (command->kind == COMMAND_OPT ? learn_from_opt : learn_from_llc)(work, program, &view);
}

bool begin_program(Work *work, Reproducer *program) {
  if (!begin(work, WANT_BOTH_HALVES, program))
    return false;
  if (!commands_are_llvm(&program->commands))
    return fail(&work->error, ERROR_USAGE,
                "wrong code is looked for in a command of llc or opt, or else of clang or rustc");
  commands_tidy(&program->commands, false);
  return true;
}

bool take_second_look(Work *work, Reproducer *program) {
  Translation *translation = work->translation;
  if (!translation || !error_is(work->error, ERROR_NOT_INTERESTING))
    return false;
  g_autoptr(GBytes) own_ir = g_steal_pointer(&translation->own_ir);
  if (!own_ir && translation->is_link)
    g_prefix_error(&work->error, "only the link was examined, but the compiles before it optimise "
                                 "too: try each one's command, with -c. As for the link, ");
  if (!own_ir)
    return false;
  g_clear_error(&work->error);
  note(work->notes, NOTE_INFO,
       "the IR of the second command shows no bug, so that of the first is taken, without --vs");
  commands_replace(&program->commands,
                   &(Commands){command_copy(translation->back_end.command), NULL});
  return work_read(work, program, work->config->name, (Sample){own_ir, &IR_LANGUAGE}, &work->error);
}

static void find_wrong_code(Work *work, Reproducer *first) {
  if (!work->config->check) {
    g_auto(Reproducer) input = reproducer_copy(first);
    learn_program(work, first);
    if (!work->config->unreduced || !go_on_without_interpreter(work))
      return;
    reproducer_replace(first, reproducer_copy(&input));
  }
  learn_from_recording(work, first);
}

void stage_learn_program(Work *work, Reproducer *first) {
  if (!begin_program(work, first))
    return;
  if (first->language != &IR_LANGUAGE) {
    fail(&work->error, ERROR_USAGE, "--run and --check reduce IR; for MIR, use `mir-reduce blame`");
    return;
  }
  do
    find_wrong_code(work, first);
  while (take_second_look(work, first));
}
