#include "exec/linux/calls.h"

#include "exec/client/protocol.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>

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

// NULL if the call is declined.
static Worker *begin_run(const Calls *calls, Servers *servers, Message message) {
  const Call *call = message.data;
  const char *text = call->text;
  g_autofree const char **path = take_texts(&text, 1);
  g_autofree const char **words = take_texts(&text, call->word_count);
  g_autofree const char **variables = take_texts(&text, call->variable_count);
  if (calls->count == MOST_HELPERS || !starts_alike(variables))
    return NULL;
  JobSpec spec = {.path = *path, .argv = words, .remember_names = calls->remember_names};
  message.descriptor_count = CALL_CHANNEL;
  return servers_begin(servers, &spec, &message);
}

void calls_take(int socket, Servers *servers, FindCalls find, void *data) {
  g_autofree Call *call = g_new(Call, 1);
  int descriptors[CALL_DESCRIPTORS];
  const Message room = {call, sizeof *call, descriptors, CALL_DESCRIPTORS};
  for (Message message = room; receive_message(socket, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
       message = room) {
    Calls *calls = message.descriptor_count == CALL_DESCRIPTORS ? find(call->session, data) : NULL;
    Worker *worker = calls ? begin_run(calls, servers, message) : NULL;
    if (worker)
      calls->served[calls->count++] = (Served){worker, descriptors[--message.descriptor_count]};
    for (size_t i = 0; i < message.descriptor_count; i++)
      clear_descriptor(&descriptors[i]);
  }
}

void calls_clear(Calls *calls) {
  while (calls->count > 0)
    clear_descriptor(&calls->served[--calls->count].channel);
}

void calls_watch(const Calls *calls, Events *events) {
  for (size_t i = 0; i < calls->count; i++) {
    worker_watch(calls->served[i].worker, events);
    events_add(events, calls->served[i].channel);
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

void calls_advance(Calls *calls, Servers *servers, const Events *events) {
  for (size_t i = calls->count; i-- > 0;) {
    Served *served = &calls->served[i];
    g_autoptr(Run) run = NULL;
    if (events_ready(events, served->channel))
      hear_client(served);
    if (!servers_advance(servers, served->worker, events, &run))
      continue;
    if (run) {
      int status = run->ending == ENDING_EXIT ? W_EXITCODE(run->code, 0) : run->code;
      send(served->channel, &status, sizeof status, MSG_NOSIGNAL | MSG_DONTWAIT);
      calls->finished_seconds += run->cpu_seconds;
    }
    clear_descriptor(&served->channel);
    *served = calls->served[--calls->count];
  }
}

Helpers calls_helpers(const Calls *calls) {
  Helpers helpers = {.count = calls->count, .finished_seconds = calls->finished_seconds};
  for (size_t i = 0; i < calls->count; i++)
    helpers.running[i] = worker_run_pid(calls->served[i].worker);
  return helpers;
}
