// A job is waiting (in the queue), running (in a slot) or finished (it has had its run). A slot
// whose job was freed runs on without one until its process has died.
#include "exec/pool.h"

#include "exec/cold.h"
#include "exec/linux/calls.h"

enum { IDLE_PLACES_PER_JOB = 3 };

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
  bool (*is_llvm)(const char *name);
  Servers *servers;
  Calls *calls; // NULL until a script needs it
  bool has_tried_calls;
  GQueue idle_places; // the last used first
  GQueue waiting;     // of Job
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

Pool *pool_new(size_t jobs, Stop *stop, Notes notes, bool (*is_llvm)(const char *name)) {
  Pool *pool = g_new(Pool, 1);
  *pool = (Pool){.jobs = jobs,
                 .stop = stop,
                 .notes = notes,
                 .is_llvm = is_llvm,
                 .servers = servers_new(notes),
                 .slots = g_ptr_array_new_with_free_func(slot_free)};
  return pool;
}

void pool_free(Pool *pool) {
  if (!pool)
    return;
  // Each llc takes milliseconds to die, so they all start to before any is waited for.
  servers_kill(pool->servers);
  g_ptr_array_unref(pool->slots);
  g_queue_clear_full(&pool->idle_places, (GDestroyNotify)cold_free);
  g_clear_pointer(&pool->calls, calls_free);
  servers_free(pool->servers);
  g_clear_error(&pool->error);
  g_free(pool);
}

static bool start_warm(Pool *pool, Slot *slot) {
  const JobSpec *spec = &slot->job->spec;
  if (spec->warmth == WARM_SHARED || spec->warmth == WARM_DEDICATED)
    slot->worker = servers_begin(pool->servers, spec, NULL);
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

// False where there can be no stand-ins, as on a file system without sockets.
static bool takes_calls(Pool *pool) {
  g_autoptr(GError) error = NULL;
  if (!pool->has_tried_calls && !(pool->calls = calls_new(pool->servers, pool->is_llvm, &error)))
    note(&pool->notes, NOTE_DETAIL, "running the script's llc cold: %s", error->message);
  pool->has_tried_calls = true;
  return pool->calls != NULL;
}

static bool start_cold(Pool *pool, Slot *slot) {
  const JobSpec *spec = &slot->job->spec;
  bool calls = spec->warmth == WARM_CALLS && takes_calls(pool);
  slot->place = take_place(&pool->idle_places, spec);
  if (slot->place && !cold_restart(slot->place, spec))
    g_clear_pointer(&slot->place, cold_free);
  if (!slot->place)
    slot->place = cold_start(spec, calls ? calls_stand_ins(pool->calls) : NULL, &pool->error);
  if (slot->place && calls)
    calls_admit(pool->calls, cold_process(slot->place), spec->remember_names);
  return slot->place != NULL;
}

// A dying worker is worth waiting for, since a new one starts with empty page tables.
static size_t slots_in_use(const Pool *pool) {
  size_t count = pool->calls ? calls_ending(pool->calls) : 0;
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

static void dismiss(const Pool *pool, const Slot *slot) {
  if (pool->calls)
    calls_dismiss(pool->calls, cold_process(slot->place));
}

static void cancel(const Pool *pool, Slot *slot) {
  slot->job = NULL;
  if (slot->worker) {
    worker_cancel(slot->worker);
  } else {
    process_cancel(cold_process(slot->place));
    dismiss(pool, slot);
  }
}

void job_free(Job *job) {
  if (!job)
    return;
  if (job->slot)
    cancel(job->pool, job->slot);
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
  dismiss(pool, slot);
  *run = cold_take_run(slot->place, spec, pool->error ? NULL : &pool->error);
  if (*run && spec)
    (*run)->warm = spec->warmth == WARM_CALLS && pool->calls;
  if (cold_clear(slot->place))
    g_queue_push_head(&pool->idle_places, g_steal_pointer(&slot->place));
  if (pool->idle_places.length > IDLE_PLACES_PER_JOB * pool->jobs)
    cold_free(g_queue_pop_tail(&pool->idle_places));
  return true;
}

static bool advance_warm(Pool *pool, Slot *slot, const Events *events, Run **run) {
  const JobSpec *spec = slot->job ? &slot->job->spec : NULL;
  WorkerState state = worker_advance(slot->worker, events, spec ? spec->options.timeout : 0);
  if (state == WORKER_DONE)
    *run = worker_finish(g_steal_pointer(&slot->worker));
  else if (state == WORKER_REFUSED && spec)
    servers_refuse(pool->servers, g_steal_pointer(&slot->worker));
  return state != WORKER_RUNNING;
}

// True if a job finished.
static bool advance(Pool *pool, const Events *events) {
  size_t pending = pool->pending;
  if (pool->calls)
    calls_advance(pool->calls, events);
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
  if (pool->calls)
    calls_watch(pool->calls, events);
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
