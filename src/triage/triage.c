#include "triage/triage.h"

#include "base/error.h"
#include "llc/find.h"
#include "triage/setup.h"
#include "triage/source.h"
#include "triage/walk.h"

#include <errno.h>
#include <unistd.h>

static const double DEFAULT_TIMEOUT = 10;

static void input_clear(Input *input) {
  g_free(input->name);
  result_clear(&input->result);
  attempt_free(input->attempt);
  g_strfreev(input->command);
}

static void input_free(void *input) {
  input_clear(input);
  g_free(input);
}

Triage *triage_new(const TriageConfig *config, GError **error) {
  g_autoptr(Triage) triage = g_new0(Triage, 1);
  triage->config = *config;
  triage->builds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  triage->carried = g_ptr_array_new_with_free_func(input_free);

  Context context = config->context;
  context.timeout = triage_timeout(triage);
  triage->runner = runner_new(&context);
  g_autoptr(GPtrArray) names = walk_folder(config->folder, config->output, error);
  if (!names)
    return NULL;
  g_autofree char *scripts_llc = scripts_gather(triage->runner, config->folder, names);
  const char *llc = llc_chosen(config->llc) ? llc_chosen(config->llc) : scripts_llc;
  triage->llc = config->command ? NULL : g_strdup(llc ? llc : "llc");
  if (!triage_learn_setup(triage, error))
    return NULL;
  triage->input_count = names->len;
  triage->inputs = g_new0(Input, names->len);
  for (size_t i = 0; i < names->len; i++)
    triage->inputs[i].name = g_steal_pointer(&names->pdata[i]);

  if (g_mkdir_with_parents(config->output, 0777) != 0 || access(config->output, W_OK) != 0) {
    fail(error, ERROR_USAGE, "cannot write in %s: %s", config->output, g_strerror(errno));
    return NULL;
  }
  return g_steal_pointer(&triage);
}

void triage_free(Triage *triage) {
  for (size_t i = 0; i < triage->input_count; i++)
    input_clear(&triage->inputs[i]);
  g_ptr_array_unref(triage->carried);
  g_free(triage->inputs);
  runner_free(triage->runner);
  g_hash_table_unref(triage->builds);
  g_free(triage->llc);
  g_free(triage);
}

GStrv triage_words(const Triage *triage) {
  return words_join(triage->config.command, WORDS(triage->llc));
}

bool shard_holds(Shard shard, const char *name) {
  const Digest digest = digest_of_text(name);
  return g_ascii_strtoull(digest.text, NULL, 16) % shard.count == shard.index;
}

bool triage_can_go_on(const GError *problem, GError **error) {
  return !(error_is(problem, ERROR_STOPPED) || error_is(problem, ERROR_SYSTEM)) ||
         fail(error, (ErrorCode)problem->code, "%s", problem->message);
}

double triage_timeout(const Triage *triage) {
  return triage->config.context.timeout > 0 ? triage->config.context.timeout : DEFAULT_TIMEOUT;
}

char *triage_path(const Triage *triage, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *name = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return g_build_filename(triage->config.output, name, NULL);
}
