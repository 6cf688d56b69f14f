#include "ir/call/language.h"
#include "stages/locate.h"
#include "stages/optimiser/locate.h"
#include "stages/stages.h"
#include "stages/target_flags.h"

enum { MAX_NARROWING_ROUNDS = 4 };

typedef struct {
  Work *work;
  Reproducer draft;
} Drafting;

static bool offer_draft(GBytes *text, Size size, void *data, GError **error) {
  Drafting *drafting = data;
  Work *work = drafting->work;
  reproducer_set_text(&drafting->draft, text, size);
  work->offer_draft(work, &drafting->draft);
  if (!work->error)
    return true;
  g_propagate_error(error, g_steal_pointer(&work->error));
  return false;
}

typedef enum { WITH_DRAFTS, WITHOUT_DRAFTS } Drafts;

// False if the search could not start, or has ended in an error.
static bool search(Work *work, Reproducer *reproducer, SearchOptions options, Drafts drafts) {
  const PipelineConfig *config = work->config;
  // --delta-passes says what to reduce. It is no request to publish the user's names.
  g_auto(GStrv) with_names = words_join(options.passes, WORDS("names"));
  if (config->hides_names && options.passes && *options.passes)
    options.passes = as_words(with_names);
  Drafting drafting = {work, reproducer_copy(reproducer)};
  bool is_parsed = reproducer->parsed.language == reproducer->language;
  ReduceConfig reducing = {.name = reproducer->name,
                           .input = reproducer->text,
                           .model = is_parsed ? reproducer->parsed.model : NULL,
                           .language = reproducer->language,
                           .criterion = work->criterion,
                           .commands = reproducer->commands,
                           .verifier = config->verifier,
                           .search = options,
                           .statistics = &work->reproduction->statistics,
                           .improved = drafts == WITH_DRAFTS ? offer_draft : NULL,
                           .data = &drafting};
  // An llc command of our own making verifies for itself.
  if (may_narrow(reproducer))
    reducing.verifier = (VerifierConfig){.off = config->verifier.off || config->test.runs,
                                         .show_errors = config->verifier.show_errors};
  g_autoptr(GError) cause = NULL;
  g_autoptr(Reduction) reduction = reduce(&reducing, &cause);
  reproducer_clear(&drafting.draft);
  work->is_disputed |= !reduction && !cause;
  work->error = g_steal_pointer(&cause);
  if (!reduction)
    return false;
  reproducer_set_text(reproducer, reduction->text, reduction->size);
  reproducer->control = g_steal_pointer(&reduction->control);
  reproducer->is_renamed |= reduction->is_finished;
  return true;
}

static bool search_fully(Work *work, Reproducer *reproducer, Drafts drafts) {
  SearchOptions options = work->config->search;
  bool keeps_target = target_must_stay(work, &reproducer->commands);
  g_auto(GStrv) skipped =
      words_join(options.skipped_passes, WORDS(keeps_target ? "target-features" : NULL));
  options.skipped_passes = as_words(skipped);
  return search(work, reproducer, options, drafts);
}

void stage_reduce(Work *work, Reproducer *reproducer) {
  search_fully(work, reproducer, WITH_DRAFTS);
}

// The passes that keep values take away the most for the fewest runs, but only by turns.
void stage_reduce_call(Work *work, Reproducer *call) {
  SearchOptions first = work->config->search;
  if (!reproducer_is_call(call))
    return;
  first.passes = CALL_FIRST_PASSES;
  first.keep_names = true;
  if (work->config->search.passes || search(work, call, first, WITH_DRAFTS)) {
    call->is_renamed = false;
    search(work, call, work->config->search, WITH_DRAFTS);
  }
}

// Changes the commands to run fewer passes, and gives the text from just before those.
typedef GBytes *Locate(Work *work, Commands *commands, GBytes *text);

// A round may start from a larger text than the result so far, so only its end is a draft.
static bool narrow_once(Work *work, Reproducer *best, Locate *locate) {
  g_auto(Reproducer) next = reproducer_copy(best);
  g_autoptr(GBytes) text = locate(work, &next.commands, best->text);
  if (work->error || commands_equal(&next.commands, &best->commands) ||
      !work_read(work, &next, "", (Sample){text, best->language}, NULL) ||
      !search_fully(work, &next, WITHOUT_DRAFTS) ||
      (runner_is_late(work->runner) && next.after.bytes > best->after.bytes))
    return false;
  reproducer_replace(best, reproducer_copy(&next));
  work->offer_draft(work, best);
  return !work->error;
}

static void narrow(Work *work, Reproducer *best, Locate *locate) {
  for (int round = 0; round < MAX_NARROWING_ROUNDS && narrow_once(work, best, locate);)
    round++;
}

void stage_narrow_pipeline(Work *work, Reproducer *ir) {
  if (may_cut_pipeline(work, ir))
    narrow(work, ir, locate_in_optimiser);
}

void stage_narrow_passes(Work *work, Reproducer *mir) {
  if (may_narrow(mir))
    narrow(work, mir, locate_in_mir);
}

void stage_rename(Work *work, Reproducer *reproducer) {
  const PipelineConfig *config = work->config;
  if (config->hides_names && !config->search.keep_names && !reproducer->is_renamed)
    search(work, reproducer, (SearchOptions){.passes = WORDS("names")}, WITH_DRAFTS);
}
