#include "triage/finds.h"

#include "exec/pool.h"
#include "triage/bucket.h"

typedef struct {
  Failure *failure;
  GBytes *candidate;
} Sighting;

struct Sightings {
  GArray *list; // of Sighting
};

static void clear_sighting(void *data) {
  Sighting *sighting = data;
  failure_unref(sighting->failure);
  g_bytes_unref(sighting->candidate);
}

Sightings *sightings_new(void) {
  Sightings *sightings = g_new(Sightings, 1);
  sightings->list = g_array_new(false, false, sizeof(Sighting));
  g_array_set_clear_func(sightings->list, clear_sighting);
  return sightings;
}

void sightings_free(Sightings *sightings) {
  g_array_unref(sightings->list);
  g_free(sightings);
}

void sightings_add(const Signature *signature, GBytes *candidate, void *sightings) {
  GArray *list = ((Sightings *)sightings)->list;
  g_autoptr(Failure) failure = failure_new(signature);
  for (size_t i = 0; i < list->len; i++)
    if (digest_equal(&g_array_index(list, Sighting, i).failure->id, &failure->id))
      return;
  const Sighting sighting = {failure_ref(failure), g_bytes_ref(candidate)};
  g_array_append_val(list, sighting);
}

char *find_path(const Triage *triage, const Input *input, const Find *find) {
  g_autofree char *name = g_strdup_printf("find-%s.mir", find->failure->id.text);
  return input_attempt_path(triage, input, name);
}

bool sightings_confirm(Sightings *sightings, const char *const *command, const Triage *triage,
                       const Input *input, Attempt *attempt, GError **error) {
  const PoolConfig config = {.command = command, .options = triage_run_options(triage)};
  g_autoptr(Pool) pool = pool_new(&config, error);
  for (guint i = 0; pool && i < sightings->list->len;) {
    const Sighting *sighting = &g_array_index(sightings->list, Sighting, i);
    g_autoptr(Signature) signature = signature_of_input(pool, sighting->candidate, ".mir", error);
    if (!signature)
      return false;
    g_autoptr(Failure) failure = failure_new(signature);
    if (!digest_equal(&failure->id, &sighting->failure->id)) {
      i++;
      continue;
    }
    const Find find = {failure_ref(failure), g_strdupv((GStrv)command)};
    g_array_append_val(attempt->finds, find);
    g_autofree char *path = find_path(triage, input, &find);
    if (!stored_write_bytes(path, sighting->candidate, error))
      return false;
    g_array_remove_index(sightings->list, i);
  }
  return pool != NULL;
}
