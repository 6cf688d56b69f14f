#include "exec/servers.h"

// For a test, the command that it is compared with, and their verifiers.
enum { SERVERS_KEPT = 4 };

struct Servers {
  Notes notes;
  GPtrArray *all;      // the last used first
  GHashTable *refused; // a set of paths
};

Servers *servers_new(Notes notes) {
  Servers *servers = g_new(Servers, 1);
  *servers = (Servers){.notes = notes,
                       .all = g_ptr_array_new_with_free_func((GDestroyNotify)server_free),
                       .refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return servers;
}

void servers_kill(Servers *servers) {
  for (guint i = 0; i < servers->all->len; i++)
    server_kill(servers->all->pdata[i]);
}

void servers_free(Servers *servers) {
  g_ptr_array_unref(servers->all);
  g_hash_table_unref(servers->refused);
  g_free(servers);
}

// Ends the idle servers from place `first` on, or only those for `path` if that is not NULL.
static void end_idle(Servers *servers, guint first, const char *path) {
  for (guint i = servers->all->len; i-- > first;) {
    const Server *server = servers->all->pdata[i];
    if (server_is_idle(server) && (!path || g_str_equal(server_path(server), path)))
      g_ptr_array_remove_index(servers->all, i);
  }
}

static void give_up(Servers *servers, const char *path, const char *reason) {
  if (g_hash_table_add(servers->refused, g_strdup(path)))
    note(&servers->notes, NOTE_DETAIL, "running %s cold: %s", path, reason);
  end_idle(servers, 0, path);
}

static Server *find_server(Servers *servers, const JobSpec *spec, GError **error) {
  Server *server = NULL;
  for (guint i = 0; i < servers->all->len && !server; i++)
    if (server_is_for(servers->all->pdata[i], spec))
      server = g_ptr_array_steal_index(servers->all, i);
  end_idle(servers, SERVERS_KEPT - 1, NULL);
  if (server || (server = server_start(spec, error)))
    g_ptr_array_insert(servers->all, 0, server);
  return server;
}

Worker *servers_begin(Servers *servers, const JobSpec *spec, const Message *call) {
  if (g_hash_table_contains(servers->refused, spec->path))
    return NULL;
  g_autoptr(GError) error = NULL;
  Server *server = find_server(servers, spec, &error);
  Worker *worker = server ? worker_begin(server, spec, call, &error) : NULL;
  if (error)
    give_up(servers, spec->path, error->message);
  return worker;
}

void servers_refuse(Servers *servers, Worker *worker) {
  g_autofree char *reason = worker_refusal(worker);
  g_autofree char *path = g_strdup(server_path(worker_server(worker)));
  worker_free(worker);
  give_up(servers, path, reason);
}
