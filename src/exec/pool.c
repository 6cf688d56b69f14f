// A job is waiting (in the queue), running (in a slot) or finished (it has had its run). A slot
// whose job was freed runs on without one until its process has died.
#include "exec/pool.h"

#include "exec/cold.h"
#include "exec/linux/warm.h"

// The servers are for a test, the command that it is compared with, and their verifiers.
enum { IDLE_PLACES_PER_JOB = 3, SERVERS_KEPT = 4 };

// A running job has a worker or a place.
typedef struct {
  Job *job;
  Worker *worker;
  ColdPlace *place;
} Slot;

struct Pool {
  size_t jobs;
  Stop *stop;
  Notes notes;
  GPtrArray *servers;        // the last used first
  GHashTable *cold_programs; // a set of paths
  GQueue idle_places;        // the last used first
  GQueue waiting;            // of Job
  GPtrArray *slots;
  size_t pending;
  GError *error; // met where it could not be returned; pool_wait() returns it
};

struct Job {
  Pool *pool;
  JobSpec spec; // borrows all that it points to
  Slot *slot;
  bool finished;
  Run *run;
};

static void slot_free(void *pointer) {
  Slot *slot = pointer;
  g_clear_pointer(&slot->worker, worker_free);
  g_clear_pointer(&slot->place, cold_free);
  g_free(slot);
}

Pool *pool_new(size_t jobs, Stop *stop, Notes notes) {
  Pool *pool = g_new(Pool, 1);
  *pool = (Pool){.jobs = jobs,
                 .stop = stop,
                 .notes = notes,
                 .servers = g_ptr_array_new_with_free_func((GDestroyNotify)server_free),
                 .cold_programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .slots = g_ptr_array_new_with_free_func(slot_free)};
  return pool;
}

void pool_free(Pool *pool) {
  if (!pool)
    return;
  // Each llc takes milliseconds to die, so they all start to before any is waited for.
  for (guint i = 0; i < pool->servers->len; i++)
    server_kill(pool->servers->pdata[i]);
  g_ptr_array_unref(pool->slots);
  g_queue_clear_full(&pool->idle_places, (GDestroyNotify)cold_free);
  g_ptr_array_unref(pool->servers);
  g_hash_table_unref(pool->cold_programs);
  g_clear_error(&pool->error);
  g_free(pool);
}

bool pool_is_warm(const Pool *pool, const char *path) {
  return !g_hash_table_contains(pool->cold_programs, path);
}

void pool_go_cold(Pool *pool, const char *path, const char *reason) {
  if (g_hash_table_add(pool->cold_programs, g_strdup(path)))
    note(&pool->notes, NOTE_DETAIL, "running %s cold: %s", path, reason);
}

static Server *find_server(Pool *pool, const JobSpec *spec, GError **error) {
  GPtrArray *servers = pool->servers;
  Server *server = NULL;
  for (guint i = 0; i < servers->len && !server; i++)
    if (server_is_for(servers->pdata[i], spec))
      server = g_ptr_array_steal_index(servers, i);
  for (guint i = servers->len; i-- > SERVERS_KEPT - 1;)
    if (server_is_idle(servers->pdata[i]))
      g_ptr_array_remove_index(servers, i);
  if (server || (server = server_start(spec, error)))
    g_ptr_array_insert(servers, 0, server);
  return server;
}

static bool start_warm(Pool *pool, Slot *slot) {
  const JobSpec *spec = &slot->job->spec;
  if (spec->warmth == WARM_NEVER || !pool_is_warm(pool, spec->path))
    return false;
  g_autoptr(GError) error = NULL;
  Server *server = find_server(pool, spec, &error);
  slot->worker = server ? worker_begin(server, spec, &error) : NULL;
  if (error)
    pool_go_cold(pool, spec->path, error->message);
  return slot->worker != NULL;
}

static ColdPlace *take_place(GQueue *places, const JobSpec *spec) {
  for (GList *link = places->head; link; link = link->next) {
    ColdPlace *place = link->data;
    if (cold_is_for(place, spec)) {
      g_queue_delete_link(places, link);
      return place;
    }
  }
  return NULL;
}

static bool start_cold(Pool *pool, Slot *slot) {
  const JobSpec *spec = &slot->job->spec;
  slot->place = take_place(&pool->idle_places, spec);
  if (slot->place && cold_restart(slot->place, spec))
    return true;
  g_clear_pointer(&slot->place, cold_free);
  return (slot->place = cold_start(spec, &pool->error)) != NULL;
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
  while (!pool->error && pool->waiting.length > 0 && slots_in_use(pool) < pool->jobs) {
    Slot *slot = g_new0(Slot, 1);
    slot->job = g_queue_peek_head(&pool->waiting);
    if (start_warm(pool, slot) || start_cold(pool, slot)) {
      slot->job->slot = slot;
      g_queue_pop_head(&pool->waiting);
      g_ptr_array_add(pool->slots, slot);
    } else {
      slot_free(slot);
    }
  }
}

Job *pool_start(Pool *pool, const JobSpec *spec) {
  Job *job = g_new(Job, 1);
  *job = (Job){.pool = pool, .spec = *spec};
  pool->pending++;
  g_queue_push_tail(&pool->waiting, job);
  start_waiting(pool);
  return job;
}

void job_free(Job *job) {
  if (!job)
    return;
  Slot *slot = job->slot;
  if (slot && slot->worker)
    worker_cancel(slot->worker);
  else if (slot)
    process_cancel(cold_process(slot->place));
  if (slot)
    slot->job = NULL;
  else if (!job->finished)
    g_queue_remove(&job->pool->waiting, job);
  job->pool->pending -= !job->finished;
  run_free(job->run);
  g_free(job);
}

Run *job_take_run(Job *job) {
  return g_steal_pointer(&job->run);
}

// This and the next are true when the slot has ended, with `*run` set unless its job must be run
// again.
static bool advance_cold(Pool *pool, Slot *slot, const Events *events, Run **run) {
  const JobSpec *spec = slot->job ? &slot->job->spec : NULL;
  bool limited = spec && spec->options.timeout > 0;
  double timeout = limited ? spec->options.timeout + spec->start_seconds : 0;
  if (!process_advance(cold_process(slot->place), events, timeout))
    return false;
  *run = cold_take_run(slot->place, spec, pool->error ? NULL : &pool->error);
  if (cold_clear(slot->place))
    g_queue_push_head(&pool->idle_places, g_steal_pointer(&slot->place));
  if (pool->idle_places.length > IDLE_PLACES_PER_JOB * pool->jobs)
    cold_free(g_queue_pop_tail(&pool->idle_places));
  return true;
}

static bool advance_warm(Pool *pool, Slot *slot, const Events *events, Run **run) {
  const JobSpec *spec = slot->job ? &slot->job->spec : NULL;
  WorkerState state = worker_advance(slot->worker, events, spec ? spec->options.timeout : 0);
  if (state == WORKER_DONE) {
    *run = worker_finish(g_steal_pointer(&slot->worker));
  } else if (state == WORKER_REFUSED && spec) {
    g_autofree char *reason = worker_refusal(slot->worker);
    pool_go_cold(pool, spec->path, reason);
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
    if (!(slot->place ? advance_cold : advance_warm)(pool, slot, events, &run))
      continue;
    g_ptr_array_remove_index(pool->slots, i);
    if (!job)
      continue;
    job->slot = NULL;
    job->run = g_steal_pointer(&run);
    job->finished = job->run != NULL;
    pool->pending -= job->finished;
    if (!job->finished) {
      job->spec.warmth = WARM_NEVER;
      g_queue_push_head(&pool->waiting, job);
    }
  }
  return pool->pending < pending;
}

static void watch(const Pool *pool, Events *events) {
  for (guint i = 0; i < pool->slots->len; i++) {
    const Slot *slot = pool->slots->pdata[i];
    if (slot->place)
      process_watch(cold_process(slot->place), events);
    else
      worker_watch(slot->worker, events);
  }
}

bool pool_wait(Pool *pool, gint64 deadline, GError **error) {
  for (bool done = false;;) {
    start_waiting(pool);
    if (pool->error) {
      g_propagate_error(error, g_error_copy(pool->error));
      return false;
    }
    if (done || pool->pending == 0)
      return true;
    g_autoptr(Events) events = events_new(deadline);
    watch(pool, events);
    if (!events_wait(events, pool->stop, error))
      return false;
    done = advance(pool, events) || (deadline != 0 && g_get_monotonic_time() >= deadline);
  }
}
