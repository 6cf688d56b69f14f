// A job is waiting, running or finished. One that is freed while it runs is abandoned: it keeps its
// place among the running until its processes have died.
#include "exec/pool.h"

#include "exec/linux/calls.h"
#include "exec/linux/stand_ins.h"
#include "exec/process.h"

struct Pool {
  size_t jobs;
  Stop *stop;
  Notes notes;
  bool (*is_llvm)(const char *name);
  Servers *servers;
  StandIns *stand_ins; // NULL until a script needs them
  bool has_tried_stand_ins;
  GQueue waiting; // of Job
  GQueue running;
  GError *error; // met where it could not be returned; pool_wait() returns it
};

struct Job {
  Pool *pool;
  JobSpec spec;     // borrows all that it points to, so it is void once the job is abandoned
  Worker *worker;   // while it runs warm
  Process *process; // while it runs cold
  Calls calls;      // that this process makes
  bool is_abandoned;
  Run *run;
};

static void job_destroy(void *pointer) {
  Job *job = pointer;
  process_free(job->process);
  calls_clear(&job->calls);
  run_free(job->run);
  g_free(job);
}

Pool *pool_new(size_t jobs, Stop *stop, Notes notes, bool (*is_llvm)(const char *name)) {
  Pool *pool = g_new(Pool, 1);
  *pool = (Pool){.jobs = jobs,
                 .stop = stop,
                 .notes = notes,
                 .is_llvm = is_llvm,
                 .servers = servers_new(notes)};
  return pool;
}

void pool_free(Pool *pool) {
  g_queue_clear_full(&pool->running, job_destroy);
  stand_ins_free(pool->stand_ins);
  servers_free(pool->servers);
  g_clear_error(&pool->error);
  g_free(pool);
}

// False where there can be none, as on a file system without sockets.
static bool has_stand_ins(Pool *pool) {
  g_autoptr(GError) error = NULL;
  if (!pool->has_tried_stand_ins && !(pool->stand_ins = stand_ins_new(pool->is_llvm, &error)))
    note(&pool->notes, NOTE_DETAIL, "running the script's llc cold: %s", error->message);
  pool->has_tried_stand_ins = true;
  return pool->stand_ins != NULL;
}

static bool start(Pool *pool, Job *job) {
  JobSpec *spec = &job->spec;
  if (spec->warmth == WARM_ITSELF && (job->worker = servers_begin(pool->servers, spec, NULL)))
    return true;
  Launch launch = {0};
  if (spec->warmth == WARM_CALLS && has_stand_ins(pool))
    launch.environment = pool->stand_ins->environment;
  else
    spec->warmth = WARM_NEVER;
  job->process = process_start(spec, launch, &pool->error);
  return job->process != NULL;
}

static void start_waiting(Pool *pool) {
  while (!pool->error && pool->waiting.length > 0 && pool->running.length < pool->jobs &&
         start(pool, g_queue_peek_head(&pool->waiting)))
    g_queue_push_tail(&pool->running, g_queue_pop_head(&pool->waiting));
}

Job *pool_start(Pool *pool, const JobSpec *spec) {
  Job *job = g_new(Job, 1);
  *job = (Job){.pool = pool, .spec = *spec, .calls.remember_names = spec->remember_names};
  g_queue_push_tail(&pool->waiting, job);
  start_waiting(pool);
  return job;
}

static bool is_running(const Job *job) {
  return job->worker || job->process || job->calls.count > 0;
}

void job_free(Job *job) {
  if (!job)
    return;
  job->is_abandoned = true;
  if (job->worker)
    worker_cancel(job->worker);
  if (job->process)
    process_cancel(job->process);
  if (!is_running(job)) {
    g_queue_remove(&job->pool->waiting, job);
    job_destroy(job);
  }
}

Run *job_take_run(Job *job) {
  return g_steal_pointer(&job->run);
}

static void advance_cold(Pool *pool, Job *job, const Events *events) {
  Helpers helpers = calls_helpers(&job->calls);
  if (!process_advance(job->process, events, &helpers))
    return;
  if (!job->is_abandoned && !pool->error)
    job->run = process_take_run(job->process, &job->spec, &pool->error);
  if (job->run)
    job->run->warm = job->spec.warmth == WARM_CALLS;
  g_clear_pointer(&job->process, process_free);
}

static void advance_warm(Pool *pool, Job *job, const Events *events) {
  if (!servers_advance(pool->servers, job->worker, events, &job->run))
    return;
  job->worker = NULL;
  if (!job->run && !job->is_abandoned) {
    job->spec.warmth = WARM_NEVER;
    g_queue_push_head(&pool->waiting, job);
  }
}

static void advance(Pool *pool, Job *job, const Events *events) {
  calls_advance(&job->calls, pool->servers, events);
  if (job->process)
    advance_cold(pool, job, events);
  if (job->worker)
    advance_warm(pool, job, events);
  if (is_running(job))
    return;
  g_queue_remove(&pool->running, job);
  if (job->is_abandoned)
    job_destroy(job);
}

static void watch(const Job *job, Events *events) {
  calls_watch(&job->calls, events);
  if (job->process)
    process_watch(job->process, events);
  if (job->worker)
    worker_watch(job->worker, events);
}

static Calls *find_calls(pid_t session, void *pool) {
  for (const GList *link = ((Pool *)pool)->running.head; link; link = link->next) {
    Job *job = link->data;
    if (job->process && process_session(job->process) == session)
      return &job->calls;
  }
  return NULL;
}

bool pool_wait(Pool *pool, GError **error) {
  int socket = pool->stand_ins ? pool->stand_ins->socket : -1;
  g_autoptr(Events) events = events_new();
  events_add(events, socket);
  for (const GList *link = pool->running.head; link; link = link->next)
    watch(link->data, events);
  if (!events_wait(events, pool->stop, error))
    return false;
  for (const GList *link = pool->running.head, *next = NULL; link; link = next) {
    next = link->next;
    advance(pool, link->data, events);
  }
  if (events_ready(events, socket))
    calls_take(socket, pool->servers, find_calls, pool);
  start_waiting(pool);
  if (pool->error)
    g_propagate_error(error, g_error_copy(pool->error));
  return !pool->error;
}
