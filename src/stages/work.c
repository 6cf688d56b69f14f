#include "stages/work.h"

#include "reduce/languages.h"

// Larger outputs do not fit a pipe's buffer in the runner, and go through a file.
enum { LARGEST_PIPED_INPUT = 1 << 20 };

// Borrows its parts.
typedef struct {
  const Commands *commands;
  Sample sample;
} Question;

static size_t first_yes(Work *work, const Question *questions, size_t count,
                        Trial *(*start)(Oracle *, GBytes *)) {
  g_autoptr(GPtrArray) oracles = g_ptr_array_new_with_free_func((GDestroyNotify)oracle_free);
  g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
  size_t jobs = runner_context(work->runner)->jobs;
  for (size_t i = 0; i < count && !work->error; i++) {
    while (trials->len < MIN(i + jobs, count)) {
      const Question *next = &questions[trials->len];
      Setup setup = language_setup(next->sample.language, next->commands, work->criterion);
      Oracle *oracle = oracle_new(work->criterion, &setup, NULL);
      g_ptr_array_add(oracles, oracle);
      g_ptr_array_add(trials, start(oracle, next->sample.text));
    }
    if (trial_await(trials->pdata[i], &work->error) == VERDICT_INTERESTING)
      return i;
  }
  return count;
}

size_t probe_first(Work *work, const Commands *alternatives, size_t count, Sample sample) {
  g_autofree Question *questions = g_new(Question, count);
  for (size_t i = 0; i < count; i++)
    questions[i] = (Question){&alternatives[i], sample};
  return first_yes(work, questions, count, oracle_start);
}

size_t probe_texts(Work *work, const Commands *commands, const GPtrArray *texts,
                   const Language *language) {
  g_autofree Question *questions = g_new(Question, texts->len);
  for (size_t i = 0; i < texts->len; i++)
    questions[i] = (Question){commands, {texts->pdata[i], language}};
  return first_yes(work, questions, texts->len, oracle_start);
}

bool probe(Work *work, const Commands *commands, Sample sample) {
  return first_yes(work, &(Question){commands, sample}, 1, oracle_start) == 0;
}

bool probe_cold(Work *work, const Commands *commands, Sample sample) {
  return first_yes(work, &(Question){commands, sample}, 1, oracle_start_cold) == 0;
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

void reproducer_clear(Reproducer *reproducer) {
  g_bytes_unref(reproducer->text);
  commands_clear(&reproducer->commands);
  *reproducer = (Reproducer){0};
}

void reproducer_replace(Reproducer *reproducer, Reproducer next) {
  if (reproducer->text)
    next.before = reproducer->before;
  reproducer_clear(reproducer);
  *reproducer = next;
}
