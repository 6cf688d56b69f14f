#include "exec/servers.h"

#include "base/words.h"
#include "exec/process.h"
#include "exec/shim/protocol.h"

// For a test, the command that it is compared with, and their verifiers.
enum { SERVERS_KEPT = 4 };

typedef struct {
  char *path;
  char *name; // its first word, with which llc starts its messages
  Process *process;
  int socket;
  GQueue idle; // of Worker
  GQueue busy;
} Server;

struct Servers {
  Notes notes;
  GPtrArray *all;      // the last used first
  GHashTable *refused; // the paths of the programs that cannot be warm
};

static void server_free(Server *server) {
  g_queue_clear_full(&server->idle, (GDestroyNotify)worker_free);
  g_queue_clear_full(&server->busy, (GDestroyNotify)worker_free);
  process_free(server->process);
  clear_descriptor(&server->socket);
  g_free(server->name);
  g_free(server->path);
  g_free(server);
}

// llc looks for its response file before it opens it, so an empty one must exist.
static Server *server_start(const char *path, const char *name, GError **error) {
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  JobSpec spec = {.path = path,
                  .argv = WORDS(name, "@" JOB_FOLDER "/" WARM_FLAGS_NAME),
                  .input = nothing,
                  .input_name = WARM_FLAGS_NAME,
                  .guarded = true};
  Server *server = g_new(Server, 1);
  *server = (Server){.path = g_strdup(path), .name = g_strdup(name), .socket = -1};
  int theirs = -1;
  if (open_sockets(&server->socket, &theirs))
    server->process = process_start(&spec, (Launch){.warm_socket = theirs}, error);
  clear_descriptor(&theirs);
  if (!server->process)
    g_clear_pointer(&server, server_free);
  return server;
}

Servers *servers_new(Notes notes) {
  Servers *servers = g_new(Servers, 1);
  *servers = (Servers){.notes = notes,
                       .all = g_ptr_array_new_with_free_func((GDestroyNotify)server_free),
                       .refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return servers;
}

static Server *server_at(const Servers *servers, guint index) {
  return servers->all->pdata[index];
}

void servers_free(Servers *servers) {
  // Each llc takes milliseconds to die, so they all start to before any is waited for.
  for (guint i = 0; i < servers->all->len; i++)
    process_cancel(server_at(servers, i)->process);
  g_ptr_array_unref(servers->all);
  g_hash_table_unref(servers->refused);
  g_free(servers);
}

// Ends the idle servers that are refused, or have gone unused for too long.
static void end_unused(Servers *servers) {
  for (guint i = servers->all->len; i-- > 0;) {
    const Server *server = server_at(servers, i);
    if (server->busy.length == 0 &&
        (i >= SERVERS_KEPT || g_hash_table_contains(servers->refused, server->path)))
      g_ptr_array_remove_index(servers->all, i);
  }
}

static void refuse(Servers *servers, const char *path, const char *reason) {
  if (g_hash_table_add(servers->refused, g_strdup(path)))
    note(&servers->notes, NOTE_DETAIL, "running %s cold: %s", path, reason);
}

static Server *find_server(Servers *servers, const JobSpec *spec) {
  Server *server = NULL;
  for (guint i = 0; i < servers->all->len && !server; i++)
    if (g_str_equal(server_at(servers, i)->path, spec->path) &&
        g_str_equal(server_at(servers, i)->name, spec->argv[0]))
      server = g_ptr_array_steal_index(servers->all, i);
  g_autoptr(GError) error = NULL;
  if (server || (server = server_start(spec->path, spec->argv[0], &error)))
    g_ptr_array_insert(servers->all, 0, server);
  if (error)
    refuse(servers, spec->path, error->message);
  end_unused(servers);
  return server;
}

// A run gets its words from a response file, which cannot hold an empty one. Of a script's
// descriptors it has only the standard three, so not that of `<(...)`.
static bool can_be_passed(const char *const *words) {
  for (; *words; words++)
    if (!**words || strstr(*words, "/dev/fd/") || strstr(*words, "/proc/self/"))
      return false;
  return true;
}

Worker *servers_begin(Servers *servers, const JobSpec *spec, const Message *call) {
  bool can_be_warm =
      can_be_passed(spec->argv) && !g_hash_table_contains(servers->refused, spec->path);
  Server *server = can_be_warm ? find_server(servers, spec) : NULL;
  if (!server)
    return NULL;
  g_autofree char *folder = process_folder(server->process);
  Worker *worker =
      server->idle.length > 0 ? g_queue_pop_head(&server->idle) : worker_new(server->socket);
  if (worker && worker_begin(worker, spec, folder, call))
    g_queue_push_tail(&server->busy, worker);
  else
    g_clear_pointer(&worker, worker_free);
  return worker;
}

static char *find_refusal(const Server *server, const Worker *worker) {
  g_autofree char *reason = worker_refusal(worker);
  if (*reason)
    return g_steal_pointer(&reason);
  g_autofree char *tail = run_output_tail(process_peek(server->process), 1);
  return g_strconcat("it did not stop, as a static binary or a sanitizer build does not",
                     *tail ? "; it said: " : "", tail, NULL);
}

bool servers_advance(Servers *servers, Worker *worker, const Events *events, Run **run) {
  WorkerState state = worker_advance(worker, events, run);
  if (state == WORKER_RUNNING)
    return false;
  guint owner = 0;
  while (!g_queue_remove(&server_at(servers, owner)->busy, worker))
    owner++;
  Server *server = server_at(servers, owner);
  if (state == WORKER_REFUSED) {
    g_autofree char *reason = find_refusal(server, worker);
    refuse(servers, server->path, reason);
  }
  if (state == WORKER_DONE)
    g_queue_push_tail(&server->idle, worker);
  else
    worker_free(worker);
  end_unused(servers);
  return true;
}
