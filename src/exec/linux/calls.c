#include "exec/linux/calls.h"

#include "exec/client/protocol.h"
#include "exec/linux/stand_ins.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>

typedef struct {
  Process *process;
  bool remember_names;
} Script;

// A call that a worker is running.
typedef struct {
  Process *script; // NULL once it is dismissed
  Worker *worker;
  int channel; // to the client; -1 once that no longer waits
} Served;

struct Calls {
  Servers *servers;
  StandIns *stand_ins;
  GArray *scripts;
  GArray *served;
  Call received;
};

static Script *script_at(const Calls *calls, guint index) {
  return &g_array_index(calls->scripts, Script, index);
}

static Served *served_at(const Calls *calls, guint index) {
  return &g_array_index(calls->served, Served, index);
}

static void served_clear(void *pointer) {
  Served *served = pointer;
  g_clear_pointer(&served->worker, worker_free);
  clear_descriptor(&served->channel);
}

Calls *calls_new(Servers *servers, bool (*is_llvm)(const char *name), GError **error) {
  StandIns *stand_ins = stand_ins_new(is_llvm, error);
  if (!stand_ins)
    return NULL;
  Calls *calls = g_new0(Calls, 1);
  calls->servers = servers;
  calls->stand_ins = stand_ins;
  calls->scripts = g_array_new(false, false, sizeof(Script));
  calls->served = g_array_new(false, false, sizeof(Served));
  g_array_set_clear_func(calls->served, served_clear);
  return calls;
}

void calls_free(Calls *calls) {
  g_array_unref(calls->served);
  g_array_unref(calls->scripts);
  stand_ins_free(calls->stand_ins);
  g_free(calls);
}

const StandIns *calls_stand_ins(const Calls *calls) {
  return calls->stand_ins;
}

void calls_admit(Calls *calls, Process *script, bool remember_names) {
  g_array_append_val(calls->scripts, ((Script){script, remember_names}));
}

void calls_dismiss(Calls *calls, const Process *script) {
  for (guint i = calls->scripts->len; i-- > 0;)
    if (script_at(calls, i)->process == script)
      g_array_remove_index_fast(calls->scripts, i);
  for (guint i = 0; i < calls->served->len; i++)
    if (served_at(calls, i)->script == script) {
      worker_cancel(served_at(calls, i)->worker);
      served_at(calls, i)->script = NULL;
    }
}

static size_t count_served(const Calls *calls, const Process *script) {
  size_t count = 0;
  for (guint i = 0; i < calls->served->len; i++)
    count += served_at(calls, i)->script == script;
  return count;
}

size_t calls_ending(const Calls *calls) {
  return count_served(calls, NULL);
}

static const Script *find_caller(const Calls *calls) {
  for (guint i = 0; i < calls->scripts->len; i++)
    if (process_session(script_at(calls, i)->process) == calls->received.session)
      return script_at(calls, i);
  return NULL;
}

// The next `count` strings of a call. The caller frees the array alone.
static const char **take_texts(const char **text, size_t count) {
  const char **texts = g_new0(const char *, count + 1);
  for (size_t i = 0; i < count; i++, *text += strlen(*text) + 1)
    texts[i] = *text;
  return texts;
}

// The loader and the allocator read their variables as llc starts, which was under ours.
static bool starts_alike(const char *const *variables) {
  for (; *variables; variables++) {
    if (!g_str_has_prefix(*variables, "LD_") && !g_str_has_prefix(*variables, "MALLOC_") &&
        !g_str_has_prefix(*variables, "GLIBC_"))
      continue;
    g_auto(GStrv) parts = g_strsplit(*variables, "=", 2);
    if (g_strcmp0(g_getenv(parts[0]), parts[1]) != 0)
      return false;
  }
  return true;
}

// A run gets its words from a response file, which cannot hold an empty one. Of the script's
// descriptors it has only the standard three, so not that of `<(...)`.
static bool can_be_passed(const char *const *words) {
  for (; *words; words++)
    if (!**words || strstr(*words, "/dev/fd/") || strstr(*words, "/proc/self/"))
      return false;
  return true;
}

static Worker *begin_run(Calls *calls, const Script *script, Message call) {
  const char *text = calls->received.text;
  g_autofree const char **path = take_texts(&text, 1);
  g_autofree const char **words = take_texts(&text, calls->received.word_count);
  g_autofree const char **variables = take_texts(&text, calls->received.variable_count);
  if (!can_be_passed(words) || !starts_alike(variables))
    return NULL;
  JobSpec spec = {.path = *path,
                  .argv = words,
                  .warmth = WARM_SHARED,
                  .remember_names = script->remember_names};
  call.descriptor_count = CALL_CHANNEL;
  return servers_begin(calls->servers, &spec, &call);
}

// False if none has come.
static bool take_call(Calls *calls) {
  int descriptors[CALL_DESCRIPTORS];
  Message call = {&calls->received, sizeof calls->received, descriptors, CALL_DESCRIPTORS};
  if (!receive_message(stand_ins_socket(calls->stand_ins), &call, MSG_DONTWAIT | MSG_CMSG_CLOEXEC))
    return false;
  const Script *script = call.descriptor_count == CALL_DESCRIPTORS ? find_caller(calls) : NULL;
  bool has_room = script && count_served(calls, script->process) < METER_MOST_HELPERS;
  Worker *worker = has_room ? begin_run(calls, script, call) : NULL;
  if (worker) {
    Served served = {script->process, worker, descriptors[--call.descriptor_count]};
    g_array_append_val(calls->served, served);
  }
  for (size_t i = 0; i < call.descriptor_count; i++)
    clear_descriptor(&descriptors[i]);
  return true;
}

void calls_watch(const Calls *calls, Events *events) {
  events_add(events, stand_ins_socket(calls->stand_ins));
  for (guint i = 0; i < calls->served->len; i++) {
    worker_watch(served_at(calls, i)->worker, events);
    events_add(events, served_at(calls, i)->channel);
  }
}

// The client has been sent a signal, or has died. One whose run has not begun takes the signal
// itself.
static void hear_client(Served *served) {
  char signal = 0;
  if (recv(served->channel, &signal, 1, MSG_DONTWAIT) != 1 ||
      !worker_signal(served->worker, signal)) {
    worker_cancel(served->worker);
    clear_descriptor(&served->channel);
  }
}

// True when the call is over.
static bool advance(Calls *calls, Served *served, const Events *events) {
  if (events_ready(events, served->channel))
    hear_client(served);
  WorkerState state = worker_advance(served->worker, events, 0);
  if (state == WORKER_REFUSED && served->channel >= 0)
    servers_refuse(calls->servers, g_steal_pointer(&served->worker));
  if (state == WORKER_DONE) {
    g_autoptr(Run) run = worker_finish(g_steal_pointer(&served->worker));
    int status = run->ending == ENDING_EXIT ? W_EXITCODE(run->code, 0) : run->code;
    send(served->channel, &status, sizeof status, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (served->script)
      process_helpers(served->script)->finished_seconds += run->cpu_seconds;
  }
  return state != WORKER_RUNNING;
}

static void list_helpers(const Calls *calls, Process *script) {
  Helpers *helpers = process_helpers(script);
  helpers->count = 0;
  for (guint i = 0; i < calls->served->len; i++)
    if (served_at(calls, i)->script == script)
      helpers->running[helpers->count++] = worker_run_pid(served_at(calls, i)->worker);
}

void calls_advance(Calls *calls, const Events *events) {
  for (guint i = calls->served->len; i-- > 0;)
    if (advance(calls, served_at(calls, i), events))
      g_array_remove_index_fast(calls->served, i);
  while (events_ready(events, stand_ins_socket(calls->stand_ins)) && take_call(calls))
    continue;
  for (guint i = 0; i < calls->scripts->len; i++)
    list_helpers(calls, script_at(calls, i)->process);
}
