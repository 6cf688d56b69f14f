#include "stages/work.h"

#include "base/error.h"
#include "llc/output.h"
#include "text/source.h"

void work_keep(Work *work, Criterion *criterion) {
  criterion_free(work->criterion);
  work->criterion = work->reproduction->criterion = criterion;
}

bool probe(Work *work, const Commands *commands, Sample sample) {
  Setup setup = criterion_setup(work->criterion, commands, sample.language);
  g_autoptr(Oracle) oracle = oracle_new(work->criterion, &setup, NULL);
  g_autoptr(Trial) trial = work->error ? NULL : oracle_start(oracle, sample.text, MARGIN_NARROW);
  return trial && trial_await(trial, &work->error) == VERDICT_INTERESTING;
}

Request work_request(const Work *work, const Commands *commands, Sample sample) {
  Setup setup = criterion_setup(work->criterion, commands, sample.language);
  return criterion_request(work->criterion, &setup, sample.text);
}

bool work_read(const Work *work, Reproducer *reproducer, const char *name, Sample sample,
               GError **error) {
  const Language *language = sample.language;
  const void *model = language->parse(name, sample.text, error);
  if (!model)
    return false;
  Size size = language->weigh(model, g_bytes_get_size(sample.text)).size;
  g_auto(GStrv) pins = language->describe_pins ? language->describe_pins(model) : NULL;
  if (pins && *pins && work->config->search.strict) {
    language->unref(model);
    g_autofree char *all = g_strjoinv("\n", pins);
    return fail(error, ERROR_INPUT, "%s: %s", name, all);
  }
  for (char **pin = pins; pin && *pin; pin++)
    note(work->notes, NOTE_WARNING, "%s", *pin);
  if (reproducer->language != language) {
    reproducer->name = name;
    reproducer->before = size;
  }
  reproducer->language = reproducer->file = language;
  g_autoptr(GBytes) plain = plain_text(sample.text);
  reproducer_set_text(reproducer, plain, size);
  reproducer->parsed = (Parsed){language, model};
  return true;
}

void work_record_cost(const Work *work, const Reproducer *reproducer, const Run *run) {
  statistics_add_cost(&work->reproduction->statistics,
                      (Cost){reproducer->language, reproducer->after.instructions,
                             criterion_cost(work->criterion, run)});
}

GBytes *print_with(Runner *runner, const Command *command, GBytes *text, const char *suffix,
                   GError **error) {
  Request request = {.command = command, .text = text, .suffix = suffix, .purpose = PURPOSE_CHECK};
  g_autoptr(GBytes) output = runner_output(runner, request, NULL, error);
  char *named = output ? with_input_name(g_bytes_get_data(output, NULL), "input") : NULL;
  return named ? g_bytes_new_take(named, strlen(named)) : NULL;
}
