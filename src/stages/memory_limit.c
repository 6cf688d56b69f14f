// A command that fails only under --memory-limit gets a limit of its own, by prlimit(1), so that it
// fails for whoever runs it. The lower that limit is, the sooner a test ends.
#include "stages/stages.h"

#define LIMIT_FLAG "--data="

// Half of this is still several times what llc needs for a small function.
enum { LOWEST_LIMIT = 128 << 20 };

static bool has_limit(const Command *command) {
  return command->program->len > 2 && g_str_equal(command->program->pdata[0], "prlimit") &&
         g_str_has_prefix(command->program->pdata[1], LIMIT_FLAG);
}

// A copy with this limit, in place of any that it had. The reference gets it too, or a result could
// need just as much under both commands.
static Commands limited(const Commands *commands, size_t bytes) {
  Commands copy = commands_copy(commands);
  g_autofree char *flag = g_strdup_printf(LIMIT_FLAG "%zu", bytes);
  for (size_t i = 0; i < commands_count(&copy); i++) {
    Command *command = commands_at(&copy, i);
    if (has_limit(command))
      g_ptr_array_remove_range(command->program, 0, 2);
    g_ptr_array_insert(command->program, 0, (void *)g_intern_string(flag));
    g_ptr_array_insert(command->program, 0, (void *)g_intern_static_string("prlimit"));
  }
  return copy;
}

static bool runs_out_at(Work *work, const Reproducer *reproducer, size_t bytes) {
  g_auto(Commands) commands = limited(&reproducer->commands, bytes);
  return probe(work, &commands, sample_of(reproducer));
}

static void set_limit(Work *work, Reproducer *reproducer, size_t bytes) {
  Commands commands = limited(&reproducer->commands, bytes);
  commands_replace(&reproducer->commands, &commands);
  work->reproduction->memory_limit = bytes;
}

void stage_carry_memory_limit(Work *work, Reproducer *first) {
  if (ran_out_of_memory(work->criterion, criterion_original(work->criterion)->run))
    set_limit(work, first, runner_context(work->runner)->memory_limit);
}

// If llc runs out in the same pass at half the limit, it is that pass that takes most of the
// memory.
void stage_lower_memory_limit(Work *work, Reproducer *reproducer) {
  for (size_t bytes = LOWEST_LIMIT; bytes < work->reproduction->memory_limit; bytes *= 2)
    if (runs_out_at(work, reproducer, bytes / 2) && runs_out_at(work, reproducer, bytes))
      set_limit(work, reproducer, bytes);
}

void stage_measure_memory(Work *work, Reproducer *reproducer) {
  size_t bytes = work->reproduction->memory_limit;
  if (bytes == 0)
    return;
  g_auto(Commands) roomy =
      limited(&reproducer->commands, runner_context(work->runner)->memory_limit);
  Request request = work_request(work, &roomy, sample_of(reproducer));
  g_autoptr(Response) response = runner_run(work->runner, &request, &work->error);
  if (response)
    work_record_cost(work, reproducer, response->run);
  // A search leaves a text that barely runs out, which it might not under another build of llc.
  if (runs_out_at(work, reproducer, bytes / 2))
    set_limit(work, reproducer, bytes / 2);
}
