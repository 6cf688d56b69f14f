// Takes a command and a text, and gives back the run and its signature. Every process of a
// reduction is started here, so this is where the number of jobs, the warm llc, the cache,
// timeouts, retries and the time limit are decided. Single-threaded: runs make progress only inside
// runner_wait().
#pragma once

#include "llc/context.h"
#include "llc/request.h"

typedef struct Runner Runner;
typedef struct Task Task;

// Copies `context`, and starts its clock.
Runner *runner_new(const Context *context);
void runner_free(Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

// With `jobs` at least 1, and notes that say nothing twice but details.
const Context *runner_context(const Runner *runner);
// How often a test or a probe has really been run.
size_t runner_runs(const Runner *runner);
double runner_seconds(const Runner *runner);

// How many tasks wait for a response.
size_t runner_pending(const Runner *runner);

// When runs must end, by g_get_monotonic_time(); 0: never.
gint64 runner_deadline(const Runner *runner);
// Whether a repeated run has ever been accepted where the first was not.
bool runner_is_flaky(const Runner *runner);
// Whether the time limit has passed.
bool runner_is_late(const Runner *runner);
// Lets runs go on for so many seconds from now, even past the time limit. 0 ends that.
void runner_allow(Runner *runner, double seconds);

// Both tell the context's `progress`. The strings are static.
void runner_enter(Runner *runner, const char *phase);
void runner_show(Runner *runner, const char *pass, Size size);

// Changes the context's `timeout` for the runs that start from now on.
void runner_set_timeout(Runner *runner, double seconds);
// Makes every run cold from now on. False if that changes nothing, since none has been warm.
bool runner_go_cold(Runner *runner);
// Fails with ERROR_USAGE, naming the cause, if the command's program cannot be run.
bool runner_can_run(Runner *runner, const Command *command, GError **error);

// Never waits. The caller frees the task, before the runner. A request for a run that is under way
// shares its task, and the run is cancelled once all who asked have freed it.
Task *runner_start(Runner *runner, const Request *request);
void task_free(Task *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Task, task_free)
// NULL while it is pending. Owned by the task.
const Response *task_response(const Task *task);
bool task_was_cached(const Task *task);

// Fails as runner_wait() does, but never waits.
bool runner_may_go_on(const Runner *runner, GError **error);
// Waits until some pending task has its response; returns at once if none is pending. Fails with
// ERROR_STOPPED, ERROR_OUT_OF_TIME or ERROR_SYSTEM, or with ERROR_USAGE if a program cannot be run.
bool runner_wait(Runner *runner, GError **error);
// These wait for one response, and fail as runner_wait() does. The caller frees the second's.
const Response *task_await(Task *task, GError **error);
Response *runner_run(Runner *runner, const Request *request, GError **error);
