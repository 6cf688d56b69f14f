#include "exec/linux/stand_ins.h"

#include "base/error.h"
#include "exec/client/protocol.h"
#include "exec/linux/companions.h"
#include "exec/linux/descriptors.h"
#include "exec/program.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

// A socket's path must be short, so it goes through a descriptor of the folder.
static bool listen_in_folder(StandIns *stand_ins) {
  g_autofree char *path = scratch_path(stand_ins->folder, NULL);
  int folder = open(path, O_PATH | O_CLOEXEC);
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" CALL_SOCKET_NAME,
             folder);
  stand_ins->socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  bool bound = bind(stand_ins->socket, (struct sockaddr *)&address, sizeof address) == 0;
  clear_descriptor(&folder);
  return bound;
}

// The path of the new folder, or NULL.
static char *add_folder(const StandIns *stand_ins, const char *variable) {
  g_autofree char *path = scratch_path(stand_ins->folder, variable);
  return mkdir(path, S_IRWXU) == 0 ? g_steal_pointer(&path) : NULL;
}

// The path of the stand-in for the program that a shell would run for `word`. NULL if that cannot
// be warm: a wrapper script is left as it is, and the llc that it runs may have a stand-in.
static char *add_link(const StandIns *stand_ins, const char *folder, const char *word) {
  g_autofree char *name = g_path_get_basename(word);
  g_autofree char *program = stand_ins->is_wanted(name) ? program_find(word, NULL) : NULL;
  if (!program || program_is_script(program))
    return NULL;
  g_autofree char *here = g_get_current_dir();
  g_autofree char *real = g_build_filename(*program == '/' ? "/" : here, program, NULL);
  g_autofree char *link = g_build_filename(folder, name, NULL);
  g_autofree char *real_link = g_strconcat(link, CALL_REAL_SUFFIX, NULL);
  bool made = symlink(real, real_link) == 0 && symlink(stand_ins->client, link) == 0;
  return made ? g_steal_pointer(&link) : NULL;
}

static void stand_in_on_path(StandIns *stand_ins) {
  const char *path = g_getenv("PATH");
  g_autofree char *own = add_folder(stand_ins, "PATH");
  if (!path || !own || strchr(own, ':'))
    return;
  g_auto(GStrv) folders = g_strsplit(path, ":", 0);
  for (char **entry = folders; *entry; entry++) {
    g_autoptr(GDir) folder = g_dir_open(*entry, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
      g_free(add_link(stand_ins, own, name));
  }
  g_autofree char *longer = g_strjoin(":", own, path, NULL);
  stand_ins->environment = g_environ_setenv(stand_ins->environment, "PATH", longer, true);
}

// A bare name is looked up on the PATH.
static void stand_in_for_variable(StandIns *stand_ins, const char *variable) {
  const char *word = g_getenv(variable);
  g_autofree char *own = word && strchr(word, '/') ? add_folder(stand_ins, variable) : NULL;
  g_autofree char *link = own ? add_link(stand_ins, own, word) : NULL;
  if (link)
    stand_ins->environment = g_environ_setenv(stand_ins->environment, variable, link, true);
}

StandIns *stand_ins_new(bool (*is_wanted)(const char *name), GError **error) {
  g_autoptr(StandIns) stand_ins = g_new(StandIns, 1);
  *stand_ins = (StandIns){.socket = -1, .is_wanted = is_wanted, .environment = g_get_environ()};
  if (!(stand_ins->client = companion_path(COMPANION_CLIENT, error)) ||
      !(stand_ins->folder = scratch_new(error)))
    return NULL;
  if (!listen_in_folder(stand_ins)) {
    fail(error, ERROR_SYSTEM, "cannot make a socket in %s: %s", g_get_tmp_dir(), g_strerror(errno));
    return NULL;
  }
  stand_in_on_path(stand_ins);
  stand_in_for_variable(stand_ins, "LLC");
  stand_in_for_variable(stand_ins, "OPT");
  return g_steal_pointer(&stand_ins);
}

void stand_ins_free(StandIns *stand_ins) {
  if (!stand_ins)
    return;
  clear_descriptor(&stand_ins->socket);
  scratch_free(stand_ins->folder);
  g_strfreev(stand_ins->environment);
  g_free(stand_ins->client);
  g_free(stand_ins);
}
