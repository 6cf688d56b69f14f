#include "stages/work.h"

#include "base/error.h"
#include "text/source.h"

// Larger outputs do not fit a pipe's buffer in the runner, and go through a file.
enum { LARGEST_PIPED_INPUT = 1 << 20 };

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
  bool to_file = g_bytes_get_size(text) > LARGEST_PIPED_INPUT;
  g_autoptr(Command) printer = command_copy(command);
  for (;; to_file = true) {
    command_set(printer, "o", to_file ? "output" : "-");
    Request request = {.command = printer,
                       .text = text,
                       .suffix = suffix,
                       .purpose = PURPOSE_CHECK,
                       .wants_product = to_file};
    g_autoptr(Response) response = runner_run(runner, &request, error);
    const Run *run = response ? response->run : NULL;
    if (!run || !run_succeeded(run) || (to_file && !run->product))
      return NULL;
    if (!to_file && run->truncated)
      continue;
    char *named =
        with_input_name(to_file ? g_bytes_get_data(run->product, NULL) : run->out->str, "input");
    return g_bytes_new_take(named, strlen(named));
  }
}
