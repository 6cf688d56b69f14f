// A job is waiting (in the queue), running (in a slot) or finished (it has its run). A slot whose
// job was freed runs on without one until its process has died.
#include "exec/pool.h"

#include "base/error.h"
#include "exec/booth.h"
#include "exec/command.h"
#include "exec/program.h"
#include "exec/scratch.h"
#include "exec/warm.h"

#include <sys/resource.h>

// An llc that is stopped at an input of one kind; llc tells kinds apart by the file's name.
typedef struct {
  Scratch *folder;
  Server *server;
  GQueue idle; // of Worker
} Kind;

typedef struct {
  Job *job;
  Kind *kind; // with `worker`, or else `booth`
  Worker *worker;
  Booth *booth;
} Slot;

struct Pool {
  PoolConfig config;
  GStrv command;
  char *program;
  bool warm;
  GHashTable *kinds; // by suffix
  GQueue idle_booths;
  GQueue waiting; // of Job
  GPtrArray *slots;
  size_t pending;
  GError *error; // met where it could not be returned; pool_wait() returns it
};

struct Job {
  Pool *pool;
  GBytes *input;
  char *suffix;
  bool cold;
  Slot *slot;
  Run *run;
};

static void kind_free(void *pointer) {
  Kind *kind = pointer;
  g_queue_clear_full(&kind->idle, (GDestroyNotify)worker_free);
  g_clear_pointer(&kind->server, server_free);
  scratch_free(kind->folder);
  g_free(kind);
}

static void slot_free(void *pointer) {
  Slot *slot = pointer;
  g_clear_pointer(&slot->worker, worker_free);
  g_clear_pointer(&slot->booth, booth_free);
  g_free(slot);
}

// The usual soft limit of 1,024 is too few on a machine with hundreds of cores.
static void allow_descriptors_for(size_t jobs) {
  enum { PER_JOB = 12, OTHERS = 64 };
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < jobs * PER_JOB + OTHERS) {
    limit.rlim_cur = MIN(jobs * PER_JOB + OTHERS, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

Pool *pool_new(const PoolConfig *config, GError **error) {
  char *program = program_find(config->command[0], error);
  if (!program)
    return NULL;
  Pool *pool = g_new(Pool, 1);
  *pool = (Pool){.config = *config,
                 .command = g_strdupv((GStrv)config->command),
                 .program = program,
                 .warm = !config->no_warm && !config->script,
                 .kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, kind_free),
                 .slots = g_ptr_array_new_with_free_func(slot_free)};
  pool->config.command = (const char *const *)pool->command;
  if (config->jobs == 0)
    pool->config.jobs = g_get_num_processors();
  allow_descriptors_for(pool->config.jobs);
  if (program_is_script(program))
    pool_go_cold(pool, "it is a wrapper script");
  else if (!is_llc_name(program))
    pool_go_cold(pool, "its name is not that of an llc");
  else if (config->options.keep_debug_environment)
    pool_go_cold(pool, "stack traces and core dumps are wanted");
  return pool;
}

void pool_free(Pool *pool) {
  if (!pool)
    return;
  g_ptr_array_unref(pool->slots);
  g_queue_clear_full(&pool->idle_booths, (GDestroyNotify)booth_free);
  g_hash_table_unref(pool->kinds);
  g_clear_error(&pool->error);
  g_strfreev(pool->command);
  g_free(pool->program);
  g_free(pool);
}

size_t pool_jobs(const Pool *pool) {
  return pool->config.jobs;
}

size_t pool_pending(const Pool *pool) {
  return pool->pending;
}

void pool_set_timeout(Pool *pool, double seconds) {
  pool->config.options.timeout = seconds;
}

void pool_forget_names(Pool *pool) {
  pool->config.remember_names = false;
}

bool pool_is_warm(const Pool *pool) {
  return pool->warm;
}

void pool_go_cold(Pool *pool, const char *reason) {
  if (pool->warm)
    note(&pool->config.notes, NOTE_DETAIL, "running %s cold: %s", pool->command[0], reason);
  pool->warm = false;
}

static GStrv argv_for(const Pool *pool, const Scratch *folder, const char *input) {
  if (pool->config.script) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)pool->command);
    g_strv_builder_add(words, input);
    return g_strv_builder_end(words);
  }
  g_autofree char *path = scratch_path(folder, NULL);
  g_auto(GStrv) command = command_with_output_in(pool->config.command, path);
  return command_with_input((const char *const *)command, input);
}

static Launch launch_for(const Pool *pool, GStrv argv, Scratch *folder) {
  return (Launch){.path = pool->program,
                  .argv = (const char *const *)argv,
                  .options = pool->config.options,
                  .folder = folder};
}

static Kind *find_kind(Pool *pool, const char *suffix, GError **error) {
  Kind *kind = g_hash_table_lookup(pool->kinds, suffix);
  if (kind)
    return kind;
  kind = g_new0(Kind, 1);
  g_hash_table_insert(pool->kinds, g_strdup(suffix), kind);
  if (!(kind->folder = scratch_new(error)))
    return NULL;
  g_autofree char *name = g_strconcat("input", suffix, NULL);
  g_autofree char *input = scratch_path(kind->folder, name);
  g_auto(GStrv) argv = argv_for(pool, kind->folder, input);
  Launch launch = launch_for(pool, argv, kind->folder);
  kind->server = server_start(&launch, input, error);
  return kind->server ? kind : NULL;
}

static bool start_warm(Pool *pool, Slot *slot) {
  g_autoptr(GError) error = NULL;
  slot->kind = find_kind(pool, slot->job->suffix, &error);
  if (slot->kind && !(slot->worker = g_queue_pop_head(&slot->kind->idle)))
    slot->worker = worker_new(slot->kind->server, &error);
  if (slot->worker &&
      worker_begin(slot->worker, slot->job->input, pool->config.remember_names, &error))
    return true;
  g_clear_pointer(&slot->worker, worker_free);
  pool_go_cold(pool, error->message);
  return false;
}

static bool start_cold(Pool *pool, Slot *slot) {
  g_autofree char *name = g_strconcat("input", slot->job->suffix, NULL);
  slot->booth = g_queue_pop_head(&pool->idle_booths);
  if (slot->booth && booth_restart(slot->booth, name, slot->job->input))
    return true;
  g_clear_pointer(&slot->booth, booth_free);
  if (!(slot->booth = booth_new(name, &pool->error)))
    return false;
  Scratch *folder = slot->booth->folder;
  g_autofree char *input = scratch_path(folder, name);
  g_auto(GStrv) argv = argv_for(pool, folder, input);
  return booth_start(slot->booth, launch_for(pool, argv, folder), slot->job->input, &pool->error);
}

// A dying worker is worth waiting for, since a new one starts with empty page tables.
static size_t slots_in_use(const Pool *pool) {
  size_t count = 0;
  for (guint i = 0; i < pool->slots->len; i++) {
    const Slot *slot = pool->slots->pdata[i];
    count += slot->job || slot->worker;
  }
  return count;
}

static void start_waiting(Pool *pool) {
  while (!pool->error && pool->waiting.length > 0 && slots_in_use(pool) < pool->config.jobs) {
    Slot *slot = g_new0(Slot, 1);
    slot->job = g_queue_peek_head(&pool->waiting);
    if ((pool->warm && !slot->job->cold && start_warm(pool, slot)) || start_cold(pool, slot)) {
      slot->job->slot = slot;
      g_queue_pop_head(&pool->waiting);
      g_ptr_array_add(pool->slots, slot);
    } else {
      slot_free(slot);
    }
  }
}

static Job *add_job(Pool *pool, GBytes *input, const char *suffix, bool cold) {
  Job *job = g_new(Job, 1);
  *job = (Job){.pool = pool, .input = g_bytes_ref(input), .suffix = g_strdup(suffix), .cold = cold};
  pool->pending++;
  g_queue_push_tail(&pool->waiting, job);
  start_waiting(pool);
  return job;
}

Job *pool_start(Pool *pool, GBytes *input, const char *suffix) {
  return add_job(pool, input, suffix, false);
}

Job *pool_start_cold(Pool *pool, GBytes *input, const char *suffix) {
  return add_job(pool, input, suffix, true);
}

void job_free(Job *job) {
  if (!job)
    return;
  Slot *slot = job->slot;
  if (slot && slot->worker)
    worker_cancel(slot->worker);
  else if (slot)
    process_cancel(slot->booth->process);
  if (slot)
    slot->job = NULL;
  else if (!job->run)
    g_queue_remove(&job->pool->waiting, job);
  if (!job->run)
    job->pool->pending--;
  run_free(job->run);
  g_bytes_unref(job->input);
  g_free(job->suffix);
  g_free(job);
}

const Run *job_run(const Job *job) {
  return job->run;
}

// True when the slot has ended, with `*run` set unless its job must be run again.
static bool advance_slot(Pool *pool, Slot *slot, const Events *events, Run **run) {
  double timeout = pool->config.options.timeout;
  if (slot->booth) {
    if (!process_advance(slot->booth->process, events, timeout))
      return false;
    *run = process_take_run(slot->booth->process, pool->error ? NULL : &pool->error);
    if (scratch_empty(slot->booth->folder))
      g_queue_push_tail(&pool->idle_booths, g_steal_pointer(&slot->booth));
    return true;
  }
  WorkerState state = worker_advance(slot->worker, events, timeout);
  if (state == WORKER_DONE) {
    *run = worker_take_run(slot->worker);
    g_queue_push_tail(&slot->kind->idle, g_steal_pointer(&slot->worker));
  } else if (state == WORKER_REFUSED) {
    g_autofree char *reason = worker_refusal(slot->worker);
    pool_go_cold(pool, reason);
  }
  return state != WORKER_RUNNING;
}

// True if a job finished.
static bool advance(Pool *pool, const Events *events) {
  size_t pending = pool->pending;
  for (guint i = pool->slots->len; i-- > 0;) {
    Slot *slot = pool->slots->pdata[i];
    Job *job = slot->job;
    g_autoptr(Run) run = NULL;
    if (!advance_slot(pool, slot, events, &run))
      continue;
    g_ptr_array_remove_index(pool->slots, i);
    if (!job)
      continue;
    job->slot = NULL;
    job->run = g_steal_pointer(&run);
    if (job->run) {
      pool->pending--;
    } else {
      job->cold = true;
      g_queue_push_head(&pool->waiting, job);
    }
  }
  return pool->pending < pending;
}

static void watch(const Pool *pool, Events *events) {
  for (guint i = 0; i < pool->slots->len; i++) {
    const Slot *slot = pool->slots->pdata[i];
    if (slot->booth)
      process_watch(slot->booth->process, events);
    else
      worker_watch(slot->worker, events);
  }
}

bool pools_wait(Pool *const *pools, size_t count, gint64 deadline, GError **error) {
  for (bool done = false;;) {
    g_autoptr(Events) events = events_new(deadline);
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
      start_waiting(pools[i]);
      if (pools[i]->error) {
        g_propagate_error(error, g_error_copy(pools[i]->error));
        return false;
      }
      pending += pools[i]->pending;
      watch(pools[i], events);
    }
    if (done || pending == 0)
      return true;
    if (!events_wait(events, pools[0]->config.options.stop, error))
      return false;
    done = deadline != 0 && g_get_monotonic_time() >= deadline;
    for (size_t i = 0; i < count; i++)
      done |= advance(pools[i], events);
  }
}

bool pool_wait(Pool *pool, gint64 deadline, GError **error) {
  return pools_wait(&pool, 1, deadline, error);
}
